"""What a player has put on the board, with undo: the screen's own state, which is saved with the match."""

from collections.abc import Iterable
from typing import Literal, TypeAlias

import msgspec
from msgspec import Struct, field

from potshot.core import codec
from potshot.core.rules import Seat
from potshot.games.shadowbox.rules.rays import Cell
from potshot.games.shadowbox.rules.view import View

Mark: TypeAlias = Literal["ball", "empty", "unsure"]
Sheet: TypeAlias = dict[Cell, Mark]

UNDO_LIMIT = 200


class Notes(Struct):
    marks: Sheet = field(default_factory=dict)
    past: list[Sheet] = field(default_factory=list)
    future: list[Sheet] = field(default_factory=list)

    @property
    def balls(self) -> tuple[Cell, ...]:
        return tuple(cell for cell, mark in self.marks.items() if mark == "ball")

    def write(self, marks: Sheet) -> None:
        if marks != self.marks:
            self.past, self.marks, self.future = [*self.past, self.marks][-UNDO_LIMIT:], marks, []

    def _set(self, cells: Iterable[Cell], mark: Mark | None) -> None:
        changed = self.marks | dict.fromkeys(cells, mark)
        self.write({cell: mark for cell, mark in changed.items() if mark})

    def toggle_ball(self, cell: Cell) -> None:
        self._set([cell], None if self.marks.get(cell) == "ball" else "ball")

    def cycle(self, cells: Iterable[Cell]) -> None:
        """Mark cells as empty, then as unsure, then not at all. A row or column keeps its balls."""
        cells = list(cells)
        if len(cells) > 1:
            cells = [cell for cell in cells if self.marks.get(cell) != "ball"]
        marks = {self.marks.get(cell) for cell in cells}
        self._set(cells, "unsure" if marks == {"empty"} else None if marks == {"unsure"} else "empty")

    def undo(self) -> None:
        if self.past:
            self.future.append(self.marks)
            self.marks = self.past.pop()

    def redo(self) -> None:
        if self.future:
            self.past.append(self.marks)
            self.marks = self.future.pop()


class Desk(Struct):
    """One round's notes."""

    round: int
    seeking: dict[Seat, Notes] = field(default_factory=dict)
    hiding: dict[Seat, Notes] = field(default_factory=dict)
    """Both by the seat whose box it is."""
    passed_on: list[Seat] = field(default_factory=list)
    """Who has seen their reveal and handed the screen to the other player."""

    @classmethod
    def recalled(cls, memory: bytes | None, view: View) -> "Desk":
        """The saved desk, or a clear one if that is not a desk for this round and box."""
        try:
            desk: Desk = codec.decode(memory or b"", cls)
        except msgspec.DecodeError:
            return cls(view.round)
        board = set(view.cells)
        pads = (*desk.seeking.values(), *desk.hiding.values())
        fits = all(sheet.keys() <= board for notes in pads for sheet in (notes.marks, *notes.past, *notes.future))
        return desk if fits and desk.round == view.round else cls(view.round)
