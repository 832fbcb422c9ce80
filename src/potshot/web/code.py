"""The Python that a browser downloads: the standard library and the program, as two zip files."""

import io
import shutil
import subprocess
import tempfile
import zipfile
from collections.abc import Callable, Mapping
from contextlib import suppress
from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path

from potshot.backends.files.disk import write_atomically
from potshot.core import codec
from potshot.shell.text import FONTS
from potshot.web import runtime

PACKAGE = Path(__file__).parents[1]
_DESKTOP_ONLY = (
    *("bench/", "cli/", "envs/", "server/", "__main__.py"),
    *("backends/", "web/"),
    "shell/fonts/",
)
_BROWSER_TOO = ("backends/__init__.py", "backends/web/", "web/__init__.py", "web/start.py")
_UNUSED_LIBRARY = (
    *("email/", "multiprocessing/", "xml/", "xmlrpc/", "_pyrepl/", "unittest/", "http/", "wsgiref/", "ctypes/"),
    *("sqlite3/", "dbm/", "curses/", "pydoc_data/", "zoneinfo/", "concurrent/interpreters/", "html/", "test/"),
    *("pdb.py", "bdb.py", "doctest.py", "pydoc.py", "tarfile.py", "_pyio.py", "_pydecimal.py", "_pydatetime.py"),
    *("mailbox.py", "imaplib.py", "smtplib.py", "ftplib.py", "poplib.py", "optparse.py", "pickletools.py"),
    *("argparse.py", "configparser.py", "plistlib.py", "statistics.py", "trace.py", "profile.py", "pstats.py"),
    *("urllib/request.py", "urllib/robotparser.py", "logging/handlers.py", "logging/config.py", "socketserver.py"),
)
_USED_ENCODINGS = ("__init__", "aliases", "ascii", "cp1252", "cp437", "idna", "latin_1", "punycode", "unicode", "utf_")


def program_files() -> dict[str, bytes]:
    """Potshot's own part, by name in the zip."""
    files = {}
    for path in sorted(PACKAGE.rglob("*")):
        name = path.relative_to(PACKAGE).as_posix()
        wanted = name.startswith(_BROWSER_TOO) or not name.startswith(_DESKTOP_ONLY)
        if wanted and path.is_file() and "__pycache__" not in name and "/page/" not in name and path.suffix != ".html":
            files[f"potshot/{name}"] = path.read_bytes()
    return files


def _tomlkit() -> dict[str, bytes]:
    """It is plain Python, so the installed copy serves."""
    spec = find_spec("tomlkit")
    assert spec and spec.origin
    return {f"tomlkit/{path.name}": path.read_bytes() for path in sorted(Path(spec.origin).parent.glob("*.py"))}


def _unzipped(data: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def _zipped(files: Mapping[str, bytes]) -> bytes:
    """The same bytes for the same files. They are not packed one by one, since the whole packs smaller."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(name), data)
    return packed.getvalue()


def _standard_library(folder: Path) -> dict[str, bytes]:
    def used(name: str) -> bool:
        encoding = name.removeprefix("encodings/")
        return encoding.startswith(_USED_ENCODINGS) if encoding != name else not name.startswith(_UNUSED_LIBRARY)

    return {name: data for name, data in _unzipped((folder / "python_stdlib.zip").read_bytes()).items() if used(name)}


def _compiled(folder: Path, archives: list[bytes]) -> list[bytes] | None:
    """Only the browser's own Python can make its bytecode, and Node.js can run that. None if it cannot."""
    node = shutil.which("node")
    if not node:
        return None
    with tempfile.TemporaryDirectory() as scratch:
        paths = [Path(scratch, f"{number}.zip") for number in range(len(archives))]
        for path, archive in zip(paths, archives, strict=True):
            path.write_bytes(archive)
        command: list[str | Path] = [node, Path(__file__).with_name("compile.mjs"), folder, *paths]
        if subprocess.run(command, capture_output=True, check=False).returncode:
            return None
        return [_zipped(_unzipped(path.read_bytes())) for path in paths]


def _compiled_once(folder: Path, archive: bytes) -> bytes | None:
    """For the standard library, which is the slow part and changes only with the runtime."""
    kept = folder / f"compiled-{codec.checksum(archive)}.zip"
    if zipfile.is_zipfile(kept):
        return kept.read_bytes()
    compiled = _compiled(folder, [archive])
    if compiled:
        with suppress(OSError):
            write_atomically(kept, compiled[0])
    return compiled[0] if compiled else None


def python_archives(folder: Path, say: Callable[[str], object]) -> tuple[bytes, bytes]:
    """The standard library, and the program with its libraries. `folder` is the runtime's."""
    wheel = _unzipped((folder / runtime.MSGSPEC_WHEEL).read_bytes())
    msgspec = {name: data for name, data in wheel.items() if name.endswith((".py", ".so"))}
    library, program = _zipped(_standard_library(folder)), _zipped({**program_files(), **_tomlkit(), **msgspec})
    compiled_library = _compiled_once(folder, library)
    compiled_program = compiled_library and _compiled(folder, [program])
    if compiled_library and compiled_program:
        return compiled_library, compiled_program[0]
    say("Node.js 18 or later was not found, so this site compiles its Python at each start, which is slower.")
    return library, program


def licences(folder: Path) -> list[str]:
    """The texts that must go with msgspec, tomlkit and the font."""
    wheel = _unzipped((folder / runtime.MSGSPEC_WHEEL).read_bytes())
    texts = [data.decode() for name, data in wheel.items() if name.endswith("LICENSE")]
    texts += [path.read_text("utf-8") for path in distribution("tomlkit").files or () if path.name == "LICENSE"]
    return [*texts, (FONTS / "OFL.txt").read_text("utf-8")]
