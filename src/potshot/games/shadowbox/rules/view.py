"""What one seat may know."""

from typing import Literal, TypeAlias

from msgspec import Struct

from potshot.core.rules import Seat
from potshot.games.shadowbox.rules.rays import Cell, Port, Ray, cells, filled_ports, port_cells
from potshot.games.shadowbox.rules.state import Box

Phase: TypeAlias = Literal["hide", "search", "continue", "wait", "over"]


class View(Struct, frozen=True):
    seat: Seat | None
    phase: Phase
    """What is wanted of this seat: "hide" a Hide, "search" a Probe or a Reveal, "continue" a Continue."""
    width: int
    height: int
    ball_count: int
    twins: bool
    """Whether a layout that no ray can tell from the hidden one counts as right."""
    round: int
    rounds: int
    """How many the match has; 0 if it goes on until the players stop."""
    boxes: tuple[Box, ...]
    """By the seat that searches it."""
    totals: tuple[int, ...]
    """Each seat's points in finished rounds. Lower is better."""
    ready: tuple[bool, ...]
    race: bool = False
    """Whether everyone searches the same box. The others' boxes then look untouched until this seat has finished."""
    finished: tuple[bool, ...] = ()
    """Who has ended their search in this round."""
    rays_fired: tuple[int, ...] = ()
    """How many each seat has fired in this round."""

    @property
    def rays(self) -> tuple[Ray, ...]:
        """The rays that this seat has fired in this round, in order."""
        return () if self.seat is None else self.boxes[self.seat].rays

    @property
    def open_ports(self) -> tuple[Port, ...]:
        """The ports that this seat may still fire into."""
        filled = filled_ports(self.rays)
        return tuple(port for port in port_cells(self.width, self.height) if port not in filled)

    @property
    def cells(self) -> tuple[Cell, ...]:
        """Every cell of the box, as (row, column) from 1."""
        return cells(self.width, self.height)
