"""The Python that a browser downloads: the standard library and the program, as two zip files."""

from collections.abc import Callable
from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path

from potshot.shell.text import FONTS
from potshot.web import bytecode, library, runtime
from potshot.web.archives import unzipped, zipped

PACKAGE = Path(__file__).parents[1]
PLAIN_LIBRARIES = ("tomlkit", "segno")
"""These are plain Python, so the installed copies serve."""
_LEFT_EMPTY = ("segno/writers.py", "segno/cli.py", "segno/helpers.py")
"""We draw QR codes ourselves, and these would bring XML, HTTP and mail into the download."""
_NOT_IN_THE_BUILD = ("bench/", "cli/", "envs/", "server/", "__main__.py", "py.typed")
_DESKTOP_ONLY = (
    *("backends/", "web/", "shell/fonts/"),
    *("arena/", "net/headless_", "net/phone.", "screens/offscreen.py"),
)
_BROWSER_TOO = (
    "arena/__init__.py",
    "arena/report.py",
    "backends/__init__.py",
    "backends/web/",
    "web/__init__.py",
    "web/start.py",
)


def _files_in(folder: Path) -> dict[str, bytes]:
    paths = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*")}
    return {
        name: path.read_bytes()
        for name, path in sorted(paths.items())
        if "__pycache__" not in name and not path.name.startswith(".") and path.is_file()
    }


def own_sources() -> dict[str, bytes]:
    """Every file of Potshot's that the site depends on, by name in the package."""
    return {name: data for name, data in _files_in(PACKAGE).items() if not name.startswith(_NOT_IN_THE_BUILD)}


def program_files() -> dict[str, bytes]:
    """Potshot's own part, by name in the zip."""
    return {
        f"potshot/{name}": data
        for name, data in own_sources().items()
        if "/page/" not in name and (name.startswith(_BROWSER_TOO) or not name.startswith(_DESKTOP_ONLY))
    }


def library_files() -> dict[str, bytes]:
    """PLAIN_LIBRARIES, by name in the zip."""
    files: dict[str, bytes] = {}
    for package in PLAIN_LIBRARIES:
        spec = find_spec(package)
        assert spec and spec.origin
        found = _files_in(Path(spec.origin).parent)
        files |= {f"{package}/{name}": data for name, data in found.items() if name.endswith(".py")}
    return files | dict.fromkeys(_LEFT_EMPTY, b"")


def python_archives(folder: Path, say: Callable[[str], object]) -> tuple[bytes, bytes]:
    """The standard library, and the program with its libraries. `folder` is the runtime's."""
    wheel = unzipped((folder / runtime.MSGSPEC_WHEEL).read_bytes())
    msgspec = {name: data for name, data in wheel.items() if name.endswith((".py", ".so"))}
    program = {**program_files(), **library_files(), **msgspec}
    standard = library.reachable(unzipped((folder / "python_stdlib.zip").read_bytes()), program)
    sources = {name: data for name, data in (standard | program).items() if name.endswith(".py")}
    try:
        compiled = bytecode.compiled(folder, sources)
    except bytecode.CannotCompile as error:
        say(f"{error}, so this site will start more slowly. Node.js 18 or later lets the build compile it beforehand.")
        compiled = {}

    def archive(files: dict[str, bytes]) -> bytes:
        return zipped({name + "c" * (name in compiled): compiled.get(name, data) for name, data in files.items()})

    return archive(standard), archive(program)


def licences(folder: Path) -> list[str]:
    """The texts that must go with the libraries and the font, each under its name."""
    wheel = unzipped((folder / runtime.MSGSPEC_WHEEL).read_bytes())
    texts = [("msgspec", data.decode()) for name, data in wheel.items() if name.endswith("LICENSE")]
    for package in PLAIN_LIBRARIES:
        paths = distribution(package).files or ()
        texts += [(package, path.read_text("utf-8")) for path in paths if path.name == "LICENSE"]
    texts.append(("The B612 font", (FONTS / "OFL.txt").read_text("utf-8")))
    return [f"{name}\n{'=' * len(name)}\n\n{text}" for name, text in texts]
