"""All that a match remembers. Structs are stored as arrays, so a new field goes last and has a default."""

from typing import Literal, TypeAlias

from msgspec import Struct, field

from potshot.core.rng import Rng
from potshot.core.rules import Seat
from potshot.games.spacewar.rules.buttons import Formula
from potshot.games.spacewar.rules.parameters import Parameters

MAX_SHIPS = 5
OPTION_TICKS = 40
COUNTDOWN_TICKS = 48
FLARE_TICKS = 7
ARRIVAL_STAR_TICKS = 48

Phase: TypeAlias = Literal["options", "countdown", "play", "over"]
Status: TypeAlias = Literal["flying", "hyperspace", "dead"]


class Ship(Struct, array_like=True, gc=False):
    """One life of a seat's ship. In hyperspace, its place is where it will arrive."""

    seat: Seat
    x: float
    y: float
    heading: float
    torpedoes: int
    formula: Formula | None
    vx: float = 0.0
    """As the original keeps it: a tick's step is this times the time step."""
    vy: float = 0.0
    spin: float = 0.0
    status: Status = "flying"
    thrusting: bool = False
    turning: int = 0
    first_reload: int = 0
    second_reload: int = 0
    latency: int = 0
    left_repair: int | None = None
    """Ticks of work done on a damaged fin; None while it is undamaged."""
    right_repair: int | None = None
    jumps: int = 0
    hyperspace_ticks: int = 0
    disabled: bool = False
    died_at: int = 0
    beginner: bool = False


class SeatState(Struct, array_like=True, gc=False):
    """What a seat keeps from one ship to the next."""

    drone: bool
    held: int = 0
    """The buttons that were down on the last tick."""
    used: bool = False
    """Whether any button has been used in this round."""
    score: int = 0
    round_wins: int = 0


class Torpedo(Struct, array_like=True, gc=False):
    id: int
    """0 for a lob shot until it flares: a gap in the numbers would give it away."""
    x: float
    y: float
    vx: float
    """In units a tick."""
    vy: float
    owner: Seat
    life: int
    lobbed: bool = False
    wrapped: bool = False
    """Whether it has crossed an edge."""


class Mine(Struct, array_like=True, gc=False):
    id: int
    x: float
    y: float
    vx: float
    """In the same unit as a ship's."""
    vy: float


class State(Struct, array_like=True):
    rng: Rng
    parameters: Parameters
    seats: list[SeatState]
    ships: list[Ship] = field(default_factory=list)
    torpedoes: list[Torpedo] = field(default_factory=list)
    mines: list[Mine] = field(default_factory=list)
    phase: Phase = "countdown"
    wait: int = 0
    """Ticks left of "OPT!" or of the countdown."""
    tick: int = 0
    """Ticks of play in this round."""
    closing: int | None = None
    """Ticks until the round ends, once it is bound to."""
    mineless_ticks: int = 0
    star_seed: int = 0
    """The seed of this round's stars."""
    last_id: int = 0
    rounds: int = 0
    draws: int = 0
    best_score: int = 0
    galaxy_score: int = 0
    second_console: bool = False

    def new_id(self) -> int:
        self.last_id += 1
        return self.last_id

    def separate_rng(self) -> Rng:
        """A generator for numbers that players will see in full. From those, its own state could be worked out."""
        return Rng.seeded(self.rng.bits())
