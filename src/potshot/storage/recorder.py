"""Writing a match as it is played. Each save appends a chunk, so it costs the same at any length."""

import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import PurePath
from typing import Any

from msgspec import Raw
from msgspec.structs import replace

from potshot.core import codec
from potshot.core.local_session import LocalSession
from potshot.core.match import Entry, Match
from potshot.core.rules import Over, Tick, event_type
from potshot.storage import format as layout
from potshot.storage.format import BadMatchFile, Body, Header, Label, Mark, ResumeData
from potshot.storage.recording import Recording
from potshot.storage.store import Store, Warn

CHUNK_STEPS = 100
"""Five seconds of Spacewar."""


def _split(entries: list[Entry]) -> Iterator[list[Entry]]:
    """Runs of entries that each fit in a chunk, with room to spare for the state."""
    too_many = len(entries) > min(layout.MAX_CHUNK_STEPS, layout.MAX_CHUNK_ENTRIES)
    if too_many or (len(entries) > 1 and len(codec.encode(entries)) > layout.MAX_CHUNK_BYTES // 4):
        yield from _split(entries[: len(entries) // 2])
        yield from _split(entries[len(entries) // 2 :])
    else:
        yield entries


class Recorder:
    """Call `note` after every step, and `save_if_due` whenever the resume data is up to date.

    It never writes what `Recording` would refuse.
    """

    def __init__(
        self, store: Store, path: PurePath, match: Match, warn: Warn, resumed: Recording | None = None
    ) -> None:
        self._match, self._warn = match, warn
        self.resume_data: Callable[[], ResumeData] = ResumeData
        self._saved = resumed.resume_data() if resumed else ResumeData()
        self._saved_state = match.snapshot(), match.steps
        self._marks: list[Mark] = []
        self._ended = self._closed = False
        header = Header(match.game.rules_version, match.setup, max(0, min(int(time.time()), layout.LAST_DATE)))
        opening = resumed.data if resumed else layout.pack_opening(header)
        self._chunks = len(resumed.labels) if resumed else 0
        self._play_bytes = resumed.play_bytes() if resumed else 0
        self._file_bytes = len(opening)
        self._appender = store.append_to(path, opening, warn, resumed=resumed is not None)
        match.journal = []
        if not resumed:
            self._save(self._saved)

    @property
    def path(self) -> PurePath:
        return self._appender.path

    @property
    def file_bytes(self) -> int:
        return self._file_bytes

    def follow(self, session: LocalSession, resume_data: Callable[[], ResumeData]) -> None:
        session.watchers.append(self.note)
        self.resume_data = resume_data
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
        resume_data = self.resume_data()
        if self._match.journal or self._match.forfeit or resume_data != self._saved:
            self._save(resume_data)

    def _save(self, resume_data: ResumeData) -> None:
        match = self._match
        *earlier, last = _split(match.journal or [])
        try:
            if earlier:  # each chunk ends in a state, so those in between are worked out again
                again = Match(match.game, match.setup)
                again.restore(*self._saved_state)
                for entries in earlier:
                    for entry in entries:
                        again.apply(entry)
                    self._append(again, entries, resume_data)
            self._append(match, last, resume_data)
        except BadMatchFile:
            self._warn("This match has reached the longest that a file can hold. The rest is not being saved.")
            self._ended, match.journal = True, None
        else:
            match.journal, self._saved, self._ended = [], resume_data, isinstance(match.due(), Over)

    def _append(self, match: Match, entries: list[Entry], resume_data: ResumeData) -> None:
        """Raises BadMatchFile, and writes nothing, if the chunk would take the file past a limit."""
        due = match.due()
        marks = tuple(mark for mark in self._marks if mark.step <= match.steps)
        result, forfeit = due if isinstance(due, Over) else None, match.forfeit and match.forfeit.without_traceback
        label = Label(match.game.rules_version, match.steps, match.standings(), marks, result, forfeit)
        body = Body(Raw(codec.encode(entries)), match.snapshot(), resume_data)
        try:
            block = layout.pack_chunk(label, body)
        except BadMatchFile:
            block = layout.pack_chunk(label, replace(body, resume_data=replace(resume_data, screen=None)))
            self._warn("The notes on this screen are too large to save. The match itself is saved.")
        layout.refuse_if_over(match.steps, layout.MAX_STEPS, "steps")
        layout.refuse_if_over(self._chunks + 1, layout.MAX_CHUNKS, "chunks")
        layout.refuse_if_over(self._file_bytes + len(block), layout.MAX_FILE_BYTES, "bytes")
        layout.refuse_if_over(self._play_bytes + body.play_bytes, layout.MAX_PLAY_BYTES, "bytes of commands and states")
        self._appender.append(block)
        self._chunks += 1
        self._file_bytes += len(block)
        self._play_bytes += body.play_bytes
        self._marks, self._saved_state = self._marks[len(marks) :], (body.snapshot, match.steps)

    def close(self, *, save: bool = True) -> None:
        """Finish writing, and unlock the file."""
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
        """Whether the last write failed."""
        return self._appender.failed
