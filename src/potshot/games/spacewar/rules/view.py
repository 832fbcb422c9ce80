"""What a seat may know. Every velocity here is in units a tick, and is the step that was last taken."""

from typing import Literal

from msgspec import Struct

from potshot.core.rules import Seat
from potshot.games.spacewar.rules.buttons import Formula
from potshot.games.spacewar.rules.options import Variant
from potshot.games.spacewar.rules.parameters import Parameters
from potshot.games.spacewar.rules.state import Phase


class ShipView(Struct, frozen=True, array_like=True, gc=False):
    """Only a flying ship has a motion. An arriving one has the place of its star, and the others are at (0, 0)."""

    seat: Seat
    status: Literal["flying", "hyperspace", "arriving", "dead"]
    side: int
    """Ships on one side share a score. Without teams, it is the seat."""
    score: int
    drone: bool
    beginner: bool
    """A beginner's ship is half the size, and thrusts harder."""
    x: float = 0.0
    y: float = 0.0
    vx: float = 0.0
    vy: float = 0.0
    heading: float = 0.0
    spin: float = 0.0
    """How far the heading changed in the last tick."""
    thrusting: bool = False
    turning: int = 0
    """1 while a jet turns it clockwise, -1 anticlockwise."""
    loaded: bool = False


class TorpedoView(Struct, frozen=True, array_like=True, gc=False):
    id: int
    """The same for as long as it flies. Your own lob shots are 0 until they flare."""
    x: float
    y: float
    vx: float
    vy: float
    owner: Seat | None
    """None for someone else's lob shot, which is seen as it flares."""
    life: int
    """Ticks left. It flares for the last 7."""


class MineView(Struct, frozen=True, array_like=True, gc=False):
    id: int
    x: float
    y: float
    vx: float
    vy: float


class Secrets(Struct, frozen=True, array_like=True, gc=False):
    """What only a ship's own seat knows of it."""

    formula: Formula | None
    torpedoes: int
    ready_in: int
    """Ticks until a tube can fire: a press counts in the coming tick if this is 1 or 0."""
    left_damaged: bool
    """A damaged left fin stops clockwise turns."""
    right_damaged: bool
    can_jump: bool
    """Whether holding both turns would try hyperspace."""
    jumps: int
    """Entries into hyperspace in this life."""
    disabled: bool


class View(Struct, frozen=True, array_like=True, gc=False):
    seat: Seat | None
    """None in the public view."""
    phase: Phase
    wait: int
    """Ticks left of the "options" or "countdown" phase."""
    round: int
    """Counted from 1."""
    tick: int
    """Ticks of play in this round."""
    closing: int | None
    """Ticks until the round ends, once it is bound to. Nobody is reincarnated then."""
    ships: tuple[ShipView, ...]
    """By seat."""
    torpedoes: tuple[TorpedoView, ...]
    mines: tuple[MineView, ...]
    secrets: Secrets | None
    galaxy_score: int
    second_console: bool
    parameters: Parameters
    variant: Variant
    stars: tuple[tuple[int, int], ...]
    """In sorted order. Other ships' lob shots are among them."""

    @property
    def me(self) -> ShipView:
        """The seat's own ship."""
        if self.seat is None:
            raise ValueError("The public view has no ship of its own.")
        return self.ships[self.seat]

    @property
    def enemies(self) -> tuple[ShipView, ...]:
        """The flying ships that are not on this seat's side."""
        side = self.me.side
        return tuple(ship for ship in self.ships if ship.side != side and ship.status == "flying")
