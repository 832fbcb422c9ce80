"""The whole of a match, and the part of it that a seat may see."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from potshot.core.rng import Rng
from potshot.games.tankwars.rules.landscape import MAX_WIND
from potshot.games.tankwars.rules.phases import Phase, Shop
from potshot.games.tankwars.rules.tank import MAX_PLAYERS, SeatNumber, Tank
from potshot.games.tankwars.rules.terrain import Count, Terrain

MAX_ROUNDS = 99

Background: TypeAlias = Literal["none", "A", "B", "C", "D", "E"]
Wind: TypeAlias = Annotated[int, Meta(ge=-MAX_WIND, le=MAX_WIND)]
Rounds: TypeAlias = Annotated[int, Meta(ge=0, le=MAX_ROUNDS)]
Percent: TypeAlias = Annotated[int, Meta(ge=0, le=100)]


class State(Struct):
    rng: Rng
    tanks: list[Tank]
    terrain: Terrain
    phase: Phase
    round: Rounds = 1
    rounds_finished: Rounds = 0
    """One less than `round` until that is decided."""
    wind: Wind = 0
    rebound: bool = False
    background: Background = "none"
    order: tuple[SeatNumber, ...] = ()
    """The seats from left to right, starting with the one that shot first."""
    turn: SeatNumber = 0
    laps: Count = 0
    quiet_laps: Count = 0
    """Whole laps of turns since any hull was lost."""
    hull_lost: bool = False
    """In this lap."""
    crumble_chance: Percent = 0
    """Of the roll that follows the present shot or death."""
    mass_kill: bool = False


class View(Struct, frozen=True):
    """All that a player at the screen can see."""

    seat: SeatNumber | None
    """Whose view this is; None for a spectator's."""
    tanks: Annotated[tuple[Tank, ...], Meta(min_length=2, max_length=MAX_PLAYERS)]
    """By seat, the dead too."""
    terrain: Terrain
    wind: Wind
    """In mph; positive blows to the right."""
    rebound: bool
    round: Rounds
    """Counted from 1."""
    rounds: Rounds
    turn: SeatNumber
    """The seat that is aiming, or whose shot is playing out."""
    laps: Count
    crumble: Percent
    tanks_fall: bool
    explosions_kill: bool
    background: Background
    mass_kill: bool
    """Everyone dies after this turn."""
    stalled: bool
    """Nobody has been hurt for a long while."""
    phase: Phase

    @property
    def shopping(self) -> bool:
        """Whether to answer with `Buy` and not `Fire`."""
        return isinstance(self.phase, Shop)

    @property
    def me(self) -> Tank:
        """This seat's tank. In a spectator's view, that of the seat whose turn it is."""
        return self.tanks[self.turn if self.seat is None else self.seat]

    @property
    def enemies(self) -> tuple[Tank, ...]:
        """The other tanks that are alive."""
        seat = self.me.seat
        return tuple(tank for tank in self.tanks if tank.alive and tank.seat != seat)
