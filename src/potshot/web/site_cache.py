"""Keeping built sites in the user's cache. Several copies of Potshot may use it at once."""

import atexit
import hashlib
import shutil
import tempfile
from collections.abc import Callable
from contextlib import ExitStack, suppress
from itertools import count
from pathlib import Path

from potshot.backends.files.disk import is_locked, try_lock, write_atomically
from potshot.web import runtime

SITES_KEPT = 4
"""Beside those that are being served."""

_until_exit = ExitStack()
atexit.register(_until_exit.close)


def _checksum_of(folder: Path) -> bytes:
    digest = hashlib.sha256()
    for path in sorted(folder.rglob("[!.]*")):  # a file that another build is writing starts with a dot
        if path.is_file():
            digest.update(path.relative_to(folder).as_posix().encode() + path.read_bytes())
    return digest.hexdigest().encode()


def _is_whole(entry: Path) -> bool:
    try:
        return (entry / "checksum").read_bytes() == _checksum_of(entry / "site")
    except OSError:
        return False


def _hold(entry: Path) -> None:
    """Keep it from being removed until this process ends. Raises OSError if the cache cannot be written."""
    entry.mkdir(parents=True, exist_ok=True)
    entry.touch()
    for number in count():
        with ExitStack() as opened:
            if try_lock(opened.enter_context((entry / f"{number}.lock").open("ab"))):
                _until_exit.enter_context(opened.pop_all())
                return


def _remove_old(sites: Path) -> None:
    with suppress(OSError):
        for entry in sorted(sites.iterdir(), key=lambda path: -path.stat().st_mtime)[SITES_KEPT:]:
            if not any(map(is_locked, entry.glob("*.lock"))):
                shutil.rmtree(entry, ignore_errors=True)


def site_named(name: str, build: Callable[[Path], object]) -> Path:
    """Its folder, which lasts as long as this process. It is built unless the cache has it whole."""
    entry = runtime.cache_folder() / "built" / name
    try:
        _hold(entry)
    except OSError:
        if not _is_whole(entry):
            entry = Path(_until_exit.enter_context(tempfile.TemporaryDirectory(prefix="potshot-")), name)
    if not _is_whole(entry):
        build(entry / "site")
        with suppress(OSError):
            write_atomically(entry / "checksum", _checksum_of(entry / "site"))
        _remove_old(entry.parent)
    return entry / "site"
