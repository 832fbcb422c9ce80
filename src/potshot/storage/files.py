"""Where the files live, and how they are written so that a crash or a second copy spoils nothing."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

_LOCKED_BYTE = 1 << 30
"""Windows' locks also stop readers, so we lock a byte past the end of any file."""


def _home() -> Path | None:
    given = os.environ.get("POTSHOT_HOME")
    return Path(os.path.expanduser(given)) if given else None  # noqa: PTH111 - Path's raises for ~nobody


def _platform_folder(kind: str) -> Path:
    from platformdirs import PlatformDirs

    return Path(getattr(PlatformDirs("potshot", appauthor=False), kind))


def is_portable() -> bool:
    """Whether the player has asked for everything to stay in one folder."""
    return _home() is not None


def settings_folder() -> Path:
    return _home() or _platform_folder("user_config_dir")


def data_folder() -> Path:
    return _home() or _platform_folder("user_data_dir")


def cause(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


def read_if_it_starts(path: Path, signature: bytes) -> bytes | None:
    """The whole file, unless it is missing or of another kind."""
    if not path.is_file():
        return None
    with path.open("rb") as file:
        return signature + file.read() if file.read(len(signature)) == signature else None


def _rename(source: Path, target: Path) -> None:
    """On Windows this fails for as long as anything, such as a virus scanner, has either file open."""
    for _ in range(10):
        with suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(0.02)
    source.replace(target)


def write_whole(path: Path, data: bytes) -> None:
    """Replace `path` at a stroke: whatever happens, it holds the old bytes or the new."""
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


def unused_name(path: Path) -> Path:
    """`path`, or the first of NAME-2, NAME-3... that does not exist."""
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
    return next(candidate for candidate in numbered if not candidate.exists()) if path.exists() else path


def keep_copy(path: Path, data: bytes) -> Path:
    copy = unused_name(path.with_name(f"{path.name}.bak"))
    write_whole(copy, data)
    return copy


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


def in_use(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return not try_lock(file)
    except OSError:
        return False


@contextmanager
def turn_to_edit(folder: Path) -> Iterator[None]:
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
