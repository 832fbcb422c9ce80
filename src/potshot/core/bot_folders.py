"""Each bot imports the files beside it, and never another bot's files of the same name.

Python keeps one module of each name, so a folder's modules are in `sys.modules` only while it is the current folder.
"""

import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType

_current: "BotFolder | None" = None


def _take_modules(names: set[str]) -> dict[str, ModuleType]:
    """Remove these modules and their submodules from `sys.modules`."""
    taken = {name: sys.modules.pop(name) for name in names if name in sys.modules}
    packages = tuple(f"{name}." for name, module in taken.items() if hasattr(module, "__path__"))
    inner = [name for name in list(sys.modules) if name.startswith(packages)] if packages else []
    return taken | {name: sys.modules.pop(name) for name in inner}


class BotFolder:
    """An import finder while it is current."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._search = [str(folder)]
        """With any folders inside it that the bot has added to `sys.path`."""
        self._usual_search = usual_search_path()
        self._names: set[str] = set()
        self._modules: dict[str, ModuleType] = {}
        self._hidden: dict[str, ModuleType] = {}
        """The calling program's own modules of the same names."""
        self._checked_loaded = False

    def _added(self) -> list[str]:
        new = [entry for entry in sys.path if entry not in self._usual_search]
        return [entry for entry in new if entry in self._search or Path(entry).resolve().is_relative_to(self._folder)]

    def _installed(self, name: str) -> bool:
        """What is installed comes first, so that a stray `random.py` breaks nothing."""
        if name in sys.stdlib_module_names or name in ("potshot", "__main__"):
            return True
        libraries = [
            entry for entry in self._usual_search[1:] if Path(entry).resolve() not in (Path.cwd(), self._folder)
        ]
        others = [finder for finder in sys.meta_path if finder not in (self, PathFinder)]
        return bool(PathFinder.find_spec(name, libraries)) or any(
            finder.find_spec(name, None) for finder in others if hasattr(finder, "find_spec")
        )

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = None if path else PathFinder.find_spec(name, [*self._added(), str(self._folder)])
        if spec is None or self._installed(name):
            return None
        if not spec.origin and (usual := PathFinder.find_spec(name)) and usual.origin:
            return None  # a folder of data does not hide a module
        self._names.add(name)
        return spec

    def _claim_loaded_names(self) -> None:
        """Where the calling program has imported another file with the name of one of ours."""
        with suppress(OSError):
            for name in {path.stem for path in self._folder.iterdir()} & sys.modules.keys():
                loaded, spec = getattr(sys.modules[name], "__file__", None), self.find_spec(name)
                if spec and (not spec.origin or not loaded or Path(loaded).resolve() == Path(spec.origin)):
                    self._names.discard(name)

    def enter(self) -> None:
        """Call before running any of the bot's code."""
        global _current
        if _current is self:
            return
        leave_folder()
        self._usual_search = list(sys.path)
        if not self._checked_loaded:
            self._checked_loaded = True
            self._claim_loaded_names()
        self._hidden = _take_modules(self._names)
        sys.modules.update(self._modules)
        sys.path += [entry for entry in self._search if entry not in sys.path]
        sys.meta_path.insert(0, self)
        _current = self

    def _leave(self) -> None:
        added = self._added()
        self._search = list(dict.fromkeys([*added, *self._search]))
        sys.path[:] = [entry for entry in sys.path if entry not in added]
        with suppress(ValueError):
            sys.meta_path.remove(self)
        self._modules = _take_modules(self._names)
        sys.modules.update(self._hidden)


@cache
def bot_folder(folder: Path) -> BotFolder:
    return BotFolder(folder)


def leave_folder() -> None:
    """Put imports back as the calling program had them."""
    global _current
    folder, _current = _current, None
    if folder:
        folder._leave()


def usual_search_path() -> list[str]:
    """`sys.path` without any bot's folder."""
    added = _current._added() if _current else []
    return [entry for entry in sys.path if entry not in added]
