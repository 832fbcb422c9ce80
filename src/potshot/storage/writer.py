"""Keeping a file on disk equal to a growing string of bytes, on a thread, whatever else happens to that file."""

import os
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import BinaryIO

from potshot.core.errors import PotshotError
from potshot.storage import files, library
from potshot.storage import format as layout


class MatchInUse(PotshotError):
    def __init__(self) -> None:
        super().__init__("That match is open in another Potshot window.")


def _stamp(status: os.stat_result) -> tuple[int, ...]:
    """Changes when a file is written to, or another takes its name."""
    return status.st_ino, status.st_size, status.st_mtime_ns


class MatchWriter:
    """Holds the whole match, so that the next save makes up for a failed one, or for a file that was replaced."""

    def __init__(self, path: Path, data: bytes, warn: Callable[[str], None], *, resumed: bool) -> None:
        """Raises MatchInUse if a resumed match is open in another copy, or was played on there since we read it."""
        self.path, self._warn = path, warn
        self.failure: OSError | None = None
        self.data = bytearray(data)
        """The thread's own, until `close`."""
        self._is_new = not resumed
        self._file: BinaryIO | None = None
        self._written = 0
        self._stamp: tuple[int, ...] = ()
        self._queue: SimpleQueue[bytes | None] = SimpleQueue()
        if resumed:
            with suppress(OSError):  # the first save will say what is wrong
                self._open()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def append(self, frame: bytes) -> None:
        self._queue.put(frame)

    def close(self) -> None:
        self._queue.put(None)
        self._thread.join()

    def _run(self) -> None:
        while (frame := self._queue.get()) is not None:
            self.data += frame
            if self._queue.empty():
                self._save()
        self._save()
        if not self._stamp and not self.failure:  # it was replaced during that very save
            self._save()
        self._let_go()

    def _let_go(self) -> None:
        file, self._file = self._file, None
        if file:
            with suppress(OSError):
                file.close()

    def _open(self) -> BinaryIO:
        """Lock the file, and find how much of the match it has. Raises MatchInUse if it has anything else."""
        self._let_go()
        self._file = file = self.path.open("r+b", buffering=0)
        try:
            for _ in range(10):  # another copy holds the lock for a moment when it lists the matches
                if files.try_lock(file):
                    file.seek(0)
                    stamp, shared = _stamp(self.path.stat()), layout.shared_start(self.data, file.readall())
                    if shared is None:
                        break
                    self._stamp, self._written = stamp, shared
                    return file
                time.sleep(0.02)
            raise MatchInUse
        except (OSError, MatchInUse):
            self._let_go()
            raise

    def _create(self) -> BinaryIO:
        self._let_go()
        files.write_whole(self.path, bytes(self.data))
        self._is_new = False
        return self._open()

    def _current_file(self) -> BinaryIO:
        """The file that has our name now. A sync tool may have replaced, overwritten or removed the one we opened."""
        try:
            if self._is_new:
                library.keep_unfinished(self.path)
                return self._create()
            return self._file if self._file and _stamp(self.path.stat()) == self._stamp else self._open()
        except FileNotFoundError:
            return self._create()
        except MatchInUse:
            taken, self.path = self.path, files.unused_name(self.path)
            file = self._create()
            self._warn(f"Something else has changed {taken.name}, so this match is now saved as {self.path.name}.")
            return file

    def _save(self) -> None:
        try:
            file = self._current_file()
            if self._written < len(self.data):
                file.truncate(self._written)  # drops a torn chunk
                file.seek(self._written)
                done = self._written
                while done < len(self.data):
                    done += file.write(self.data[done:])
                os.fsync(file.fileno())
                self._written, status = done, self.path.stat()
                untouched = status.st_size == done and os.path.samestat(status, os.fstat(file.fileno()))
                self._stamp = _stamp(status) if untouched else ()
            self.failure = None
        except OSError as error:
            self.failure = error
            self._warn(f"The match cannot be saved in {self.path.parent}: {files.cause(error)}. Play goes on.")
        except MatchInUse as error:
            self._warn(f"{error} It is not being saved from this one.")
