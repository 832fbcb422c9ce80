"""Writing a match as it is played. Each save appends one chunk on a thread, so it costs the same at any length."""

import os
import tempfile
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import Any, BinaryIO

from msgspec import Raw

from potshot.core import codec
from potshot.core.errors import PotshotError
from potshot.core.local import LocalSession
from potshot.core.match import Match
from potshot.core.rules import Over, Tick, event_type
from potshot.storage import files
from potshot.storage import format as layout
from potshot.storage.format import Body, Extras, Header, Label, Mark
from potshot.storage.recording import Recording

CHUNK_STEPS = 100
"""Five seconds of Spacewar."""


class MatchInUse(PotshotError):
    def __init__(self) -> None:
        super().__init__("That match is open in another Potshot window.")


def check_writable(path: Path) -> None:
    """For --record: fail before the match, and not after it."""
    try:
        if path.exists() and not path.is_file():
            raise PotshotError(f"{path} cannot be written: it is not an ordinary file.")
        if files.in_use(path):
            raise MatchInUse
        tempfile.TemporaryFile(dir=path.absolute().parent).close()
    except OSError as error:
        raise PotshotError(f"{path} cannot be written: {files.cause(error)}.") from None


class _Appender:
    """Keeps what it could not write, so that a failed save is made up for by the next that works."""

    def __init__(self, path: Path, opening: bytes, warn: Callable[[str], None], *, on_disk: bool) -> None:
        self._unwritten = bytearray(b"" if on_disk else opening)
        self.failure: OSError | None = None
        self._path, self._warn = path, warn
        self._file: BinaryIO | None = None
        self._written = len(opening) if on_disk else 0
        self._queue: SimpleQueue[tuple[bytes, bytes] | None] = SimpleQueue()
        if on_disk:
            with suppress(OSError):  # the first save will say what is wrong
                self._take_over()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def _take_over(self) -> None:
        """Refuses if another copy has saved more of the match since we read it."""
        file = self._open()
        if self._path.stat().st_size > self._written and len(Recording.open(self._path).data) > self._written:
            file.close()
            raise MatchInUse

    def _open(self) -> BinaryIO:
        file = self._path.open("r+b", buffering=0)
        for _ in range(10):  # another copy holds the lock for a moment when it lists the matches
            if files.try_lock(file):
                self._file = file
                return file
            time.sleep(0.02)
        file.close()
        raise MatchInUse

    @property
    def size(self) -> int:
        return self._written + len(self._unwritten)

    def contents(self) -> bytes:
        """After `close`: the whole file, with whatever never reached the disk."""
        try:
            return (self._path.read_bytes()[: self._written] if self._written else b"") + self._unwritten
        except OSError:
            return b""

    def append(self, label: bytes, body: bytes) -> None:
        self._queue.put((label, body))

    def close(self) -> None:
        self._queue.put(None)
        self._thread.join()

    def _run(self) -> None:
        while (chunk := self._queue.get()) is not None:
            self._unwritten += layout.pack_frame(*chunk)
            if self._queue.empty():
                self._flush()
        self._flush()
        if self._file:
            self._file.close()

    def _flush(self) -> None:
        try:
            if not self._written:
                files.write_whole(self._path, bytes(self._unwritten))
                self._written, self._unwritten = self.size, bytearray()
            self._write_rest(self._file or self._open())
            self.failure = None
        except OSError as error:
            self.failure = error
            self._warn(f"The match cannot be saved in {self._path.parent}: {files.cause(error)}. Play goes on.")
        except MatchInUse as error:
            self._warn(f"{error} It is not being saved from this one.")

    def _write_rest(self, file: BinaryIO) -> None:
        if self._unwritten:
            file.truncate(self._written)  # drops a torn chunk
            file.seek(self._written)
            done = 0
            while done < len(self._unwritten):
                done += file.write(self._unwritten[done:])
            os.fsync(file.fileno())
            self._written, self._unwritten = self.size, bytearray()


class Recorder:
    """Call `note` after every step, and `save_if_due` whenever the extras are up to date."""

    def __init__(self, path: Path, match: Match, warn: Callable[[str], None], resumed: Recording | None = None) -> None:
        self.path, self._match, self._warn = path, match, warn
        self.extras: Callable[[], Extras] = Extras
        self._saved = resumed.extras() if resumed else Extras()
        self._marks: list[Mark] = []
        self._chunks = len(resumed.labels) if resumed else 0
        self._ended = self._closed = False
        header = Header(match.game.rules_version, match.setup, int(time.time()))
        opening = resumed.data if resumed else layout.pack_opening(header)
        self._appender = _Appender(path, opening, warn, on_disk=resumed is not None)
        match.journal = []
        if not resumed:
            self._append(self._saved)

    def follow(self, session: LocalSession, extras: Callable[[], Extras]) -> None:
        session.watchers.append(self.note)
        self.extras = extras
        self.save()

    def note(self, events: Sequence[Any]) -> None:
        for event in events:
            if event_type(event) == "round_start":
                self._marks.append(Mark(self._match.steps, "round_start"))
            elif event_type(event) == "destroyed":
                self._marks.append(Mark(self._match.steps, "destroyed", event.seat))

    def save_if_due(self) -> None:
        """At each turn, at the end, and every CHUNK_STEPS ticks."""
        waiting = len(self._match.journal or ())
        if waiting >= CHUNK_STEPS or ((waiting or self._match.forfeit) and not isinstance(self._match.due(), Tick)):
            self.save()

    def save(self) -> None:
        """Append a chunk, if anything has changed."""
        if self._ended or self._match.in_step:
            return
        extras = self.extras()
        if self._match.journal or self._match.forfeit or extras != self._saved:
            self._append(extras)

    def _append(self, extras: Extras) -> None:
        match, due = self._match, self._match.due()
        room = layout.MAX_FILE_BYTES - self._appender.size
        if match.steps > layout.MAX_STEPS or self._chunks >= layout.MAX_CHUNKS or room < 4 * layout.MAX_CHUNK_BYTES:
            self._warn("This match has reached the longest that a file can hold. The rest is not being saved.")
            self._ended, match.journal = True, None
            return
        result = due if isinstance(due, Over) else None
        label = Label(
            match.game.rules_version,
            match.steps,
            match.standings(),
            tuple(self._marks),
            result,
            match.forfeit and match.forfeit.in_short,
        )
        body = Body(Raw(codec.encode(match.journal)), match.snapshot(), extras)
        self._appender.append(codec.encode(label), codec.encode(body))
        match.journal, self._marks, self._saved, self._ended = [], [], extras, result is not None
        self._chunks += 1

    def close(self, *, save: bool = True) -> None:
        """Wait for the disk, and let go of the file."""
        if not self._closed:
            if save:
                self.save()
            self._appender.close()
            self._ended = self._closed = True

    def contents(self) -> bytes:
        """Close, and return the whole file."""
        self.close()
        return self._appender.contents()

    @property
    def failed(self) -> bool:
        """Whether the last write did not reach the disk."""
        return self._appender.failure is not None
