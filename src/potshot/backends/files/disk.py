"""Writing and locking files so that a crash or a second copy spoils nothing."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

_LOCKED_BYTE = 1 << 30
"""Windows' locks also stop readers, so we lock a byte past the end of any file."""


def _rename(source: Path, target: Path) -> None:
    """On Windows this fails for as long as anything, such as a virus scanner, has either file open."""
    for _ in range(10):
        with suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(0.02)
    source.replace(target)


def write_atomically(path: Path, data: bytes) -> None:
    """Whatever happens, `path` holds the old bytes or the new."""
    path = path.resolve()  # write through a link, not over it
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{os.urandom(6).hex()}.tmp")
    try:
        with temporary.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        _rename(temporary, path)
    finally:
        with suppress(OSError):
            temporary.unlink(missing_ok=True)
    with suppress(OSError):  # Windows cannot open a folder, and does not need this
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def try_lock(file: BinaryIO) -> bool:
    """Lock an open file until it is closed or the process ends. False if someone else holds it."""
    try:
        if sys.platform == "win32":
            import msvcrt

            file.seek(_LOCKED_BYTE)
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    except OSError:
        pass  # a file system without locks: better to play than to refuse
    return True


def is_locked(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return not try_lock(file)
    except OSError:
        return False


@contextmanager
def locked_folder(folder: Path) -> Iterator[None]:
    """Keep other copies from editing this folder's files meanwhile. A copy that has hung is not waited for long."""
    with ExitStack() as held:
        with suppress(OSError):  # the edit itself will say what is wrong with the folder
            folder.mkdir(parents=True, exist_ok=True)
            file = held.enter_context((folder / ".lock").open("ab"))
            for _ in range(200):
                if try_lock(file):
                    break
                time.sleep(0.01)
        yield
