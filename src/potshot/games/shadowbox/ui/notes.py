"""What a player has put on the board, with undo: the screen's own state, which is saved with the match."""

from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import Annotated, Literal, TypeAlias

import msgspec
from msgspec import Meta, Struct, field

from potshot.core import codec
from potshot.core.rules import Seat
from potshot.games.shadowbox.rules.options import MAX_RACERS
from potshot.games.shadowbox.rules.rays import Cell
from potshot.games.shadowbox.rules.view import View

Mark: TypeAlias = Literal["ball", "empty", "unsure"]
Marks: TypeAlias = dict[Cell, Mark]
Change: TypeAlias = dict[Cell, Mark | None]
"""The cells that an undo or a redo sets. None clears one."""

UNDO_LIMIT = 200
NOTES_FORMAT = 2
"""Format 1 had no number, and kept all the marks for each undo."""

History: TypeAlias = Annotated[list[Change], Meta(max_length=UNDO_LIMIT)]


def _change(start: Mapping[Cell, Mark | None], end: Mapping[Cell, Mark | None]) -> Change:
    return {cell: end.get(cell) for cell in {**start, **end} if start.get(cell) != end.get(cell)}


def _changed(marks: Marks, change: Change) -> Marks:
    return {cell: mark for cell, mark in {**marks, **change}.items() if mark}


class Notes(Struct):
    marks: Marks = field(default_factory=dict)
    past: History = field(default_factory=list)
    future: History = field(default_factory=list)

    @property
    def balls(self) -> tuple[Cell, ...]:
        return tuple(cell for cell, mark in self.marks.items() if mark == "ball")

    def write(self, marks: Marks) -> None:
        if marks != self.marks:
            self.past = [*self.past, _change(marks, self.marks)][-UNDO_LIMIT:]
            self.marks, self.future = marks, []

    def _set(self, cells: Iterable[Cell], mark: Mark | None) -> None:
        self.write(_changed(self.marks, dict.fromkeys(cells, mark)))

    def toggle_ball(self, cell: Cell) -> None:
        self._set([cell], None if self.marks.get(cell) == "ball" else "ball")

    def cycle(self, cells: Iterable[Cell]) -> None:
        """Mark cells as empty, then as unsure, then not at all. A row or column keeps its balls."""
        cells = list(cells)
        if len(cells) > 1:
            cells = [cell for cell in cells if self.marks.get(cell) != "ball"]
        marks = {self.marks.get(cell) for cell in cells}
        self._set(cells, "unsure" if marks == {"empty"} else None if marks == {"unsure"} else "empty")

    def _step(self, source: list[Change], back: list[Change]) -> None:
        if source:
            before, self.marks = self.marks, _changed(self.marks, source.pop())
            back.append(_change(self.marks, before))

    def undo(self) -> None:
        self._step(self.past, self.future)

    def redo(self) -> None:
        self._step(self.future, self.past)

    def upgrade_from_format_1(self) -> None:
        for history in (self.past, self.future):
            snapshots: list[Mapping[Cell, Mark | None]] = [*history, self.marks]
            history[:] = [_change(nearer, snapshot) for snapshot, nearer in pairwise(snapshots)]


NotesBySeat: TypeAlias = Annotated[dict[Seat, Notes], Meta(max_length=MAX_RACERS)]


class _Format(Struct):
    format: int = 1


class RoundNotes(Struct):
    """One round's notes."""

    round: int
    seeking: NotesBySeat = field(default_factory=dict)
    hiding: NotesBySeat = field(default_factory=dict)
    """Both by the seat whose box it is."""
    passed_on: list[Seat] = field(default_factory=list)
    """Who has seen their reveal and handed the screen to the other player."""
    format: int = NOTES_FORMAT

    @classmethod
    def load(cls, saved: bytes | None, view: View) -> "RoundNotes":
        """The saved notes, or empty ones if those do not fit this round and box."""
        try:
            round_notes: RoundNotes = codec.decode(saved or b"", cls)
            is_format_1 = codec.decode(saved or b"", _Format).format == 1
        except msgspec.DecodeError:
            return cls(view.round)
        board = set(view.cells)
        all_notes = (*round_notes.seeking.values(), *round_notes.hiding.values())
        for notes in all_notes if is_format_1 else ():
            notes.upgrade_from_format_1()
        fits = all(board >= set(notes.marks).union(*notes.past, *notes.future) for notes in all_notes)
        return round_notes if fits and round_notes.round == view.round else cls(view.round)
