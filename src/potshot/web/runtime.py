"""Fetching what runs Python in a browser. Each download is checked against its hash, and kept in the user's cache."""

import hashlib
import io
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
import urllib.request
import zlib
from collections.abc import Callable
from http.client import HTTPException
from importlib.util import find_spec
from pathlib import Path

import platformdirs

from potshot.backends.files.disk import write_atomically
from potshot.core.errors import PotshotError
from potshot.storage.store import cause

PYODIDE = "314.0.8"
PYTHON = "3.14"
PLATFORM = "pyemscripten_2026_0_wasm32"
MSGSPEC = "0.23.0"
MSGSPEC_WHEEL = f"msgspec-{MSGSPEC}-cp314-cp314-{PLATFORM}.whl"
PYODIDE_HASHES = {
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
    "pyodide-lock.json": "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010",
}
HASHES = {**PYODIDE_HASHES, MSGSPEC_WHEEL: "1836f50ad87e7c56600b648a1b75c3bbcce62835cb1f489435fc5fee8d068831"}
"""SHA-256."""
MIRROR = f"https://cdn.jsdelivr.net/npm/pyodide@{PYODIDE}/"
"""jsDelivr's copy of the npm package, for a machine with no npm."""
_WAIT_SECONDS = 300


class _DownloadFailed(Exception):
    """The message is the reason."""


def cache_folder() -> Path:
    chosen = os.environ.get("POTSHOT_CACHE") or platformdirs.user_cache_dir("potshot", appauthor=False)
    return Path(chosen).absolute()


def _is_right(name: str, data: bytes) -> bool:
    return hashlib.sha256(data).hexdigest() == HASHES[name]


def _output_of(pattern: str, command: Callable[[str], list[str]]) -> bytes:
    """Run `command` for an empty folder, and return the file that it leaves there."""
    with tempfile.TemporaryDirectory() as folder:
        try:
            done = subprocess.run(command(folder), capture_output=True, cwd=folder, timeout=_WAIT_SECONDS, check=False)
        except subprocess.TimeoutExpired:
            raise _DownloadFailed(f"it took over {_WAIT_SECONDS // 60} minutes") from None
        except OSError as error:
            raise _DownloadFailed(f"{command(folder)[0]} cannot be run: {cause(error)}") from None
        for path in Path(folder).glob(pattern) if done.returncode == 0 else ():
            return path.read_bytes()
    lines = [line for line in done.stderr.decode(errors="replace").splitlines() if "error" in line.lower()]
    raise _DownloadFailed(lines[0].strip() if lines else "it left no file")


def _pyodide_from_npm(npm: str) -> dict[str, bytes]:
    packed = _output_of("*.tgz", lambda folder: [npm, "pack", "--ignore-scripts", f"pyodide@{PYODIDE}"])
    try:
        with tarfile.open(fileobj=io.BytesIO(packed)) as archive:
            return {name: file.read() for name in PYODIDE_HASHES if (file := archive.extractfile(f"package/{name}"))}
    except (tarfile.TarError, KeyError, EOFError, OSError, zlib.error):
        raise _DownloadFailed("the package is damaged") from None


def _pyodide_from_mirror() -> dict[str, bytes]:
    files = {}
    for name in PYODIDE_HASHES:
        try:
            with urllib.request.urlopen(MIRROR + name, timeout=60) as response:
                files[name] = response.read()
        except HTTPException:
            raise _DownloadFailed(f"{MIRROR}{name}: it was cut short") from None
        except OSError as error:
            raise _DownloadFailed(f"{MIRROR}{name}: {getattr(error, 'reason', error)}") from None
    return files


def _pyodide() -> dict[str, bytes]:
    npm = shutil.which("npm")
    return _pyodide_from_npm(npm) if npm else _pyodide_from_mirror()


def _pip() -> list[str]:
    """Any pip will do, since it only downloads. An environment that uv made has none of its own."""
    if find_spec("pip"):
        return [sys.executable, "-m", "pip"]
    if other := shutil.which("pip3") or shutil.which("pip"):
        return [other]
    raise PotshotError(
        "The browser version needs pip, to download msgspec once, and there is none. "
        f"Install it with: {sys.executable} -m ensurepip"
    )


def _msgspec() -> dict[str, bytes]:
    pip = [*_pip(), "download", "--no-deps", "--only-binary=:all:", "--disable-pip-version-check"]
    wanted = ["--platform", PLATFORM, "--python-version", PYTHON, f"msgspec=={MSGSPEC}"]
    return {MSGSPEC_WHEEL: _output_of("*.whl", lambda folder: [*pip, "--dest", folder, *wanted])}


def _is_cached(path: Path) -> bool:
    try:
        return _is_right(path.name, path.read_bytes())
    except OSError:
        return False


def runtime_folder(say: Callable[[str], object] = lambda text: None) -> Path:
    """The folder that holds each of HASHES. Raises PotshotError if they cannot be had."""
    folder = cache_folder() / f"pyodide-{PYODIDE}"
    for title, names, fetch in (
        (f"Pyodide {PYODIDE}", PYODIDE_HASHES, _pyodide),
        ("msgspec", [MSGSPEC_WHEEL], _msgspec),
    ):
        if all(_is_cached(folder / name) for name in names):
            continue
        say(f"Downloading {title} for the browser (needed once)...")
        try:
            files = fetch()
        except _DownloadFailed as error:
            advice = "Check the connection, then try again."
            raise PotshotError(
                f"{title}, which the browser version needs, could not be downloaded ({error}). {advice}"
            ) from None
        for name in names:
            if not _is_right(name, files.get(name, b"")):
                raise PotshotError(
                    f"The download of {title} is not the one that Potshot was tested with: {name} differs. "
                    "It was damaged or altered on the way, and has not been used. Try again, or on another network."
                )
        try:
            for name in names:
                write_atomically(folder / name, files[name])
        except OSError as error:
            raise PotshotError(
                f"{folder} cannot be written: {cause(error)}. POTSHOT_CACHE names another place."
            ) from None
    return folder
