"""Public names that are imported when first used, so that a game's package can be entered without loading its rules."""

from collections.abc import Callable
from importlib import import_module
from typing import Any


def lazy_names(package: dict[str, Any], source: str) -> tuple[Callable[[str], Any], Callable[[], list[str]]]:
    """A `__getattr__` and a `__dir__` for the package with these globals. Its `__all__` is in the module `source`."""

    def get(name: str) -> Any:
        if name not in package["__all__"]:
            raise AttributeError(f"module {package['__name__']!r} has no attribute {name!r}")
        package[name] = getattr(import_module(source), name)
        return package[name]

    return get, lambda: sorted({*package, *package["__all__"]})
