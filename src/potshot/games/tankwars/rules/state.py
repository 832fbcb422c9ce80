"""The whole of a match, secrets included."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct, field

from potshot.core.rng import Rng
from potshot.games.tankwars.rules.commands import Fire
from potshot.games.tankwars.rules.effects import AnyEffect
from potshot.games.tankwars.rules.landscape import MAX_WIND
from potshot.games.tankwars.rules.phases import Aiming, Phase
from potshot.games.tankwars.rules.shells import MAX_SHELLS, Shell
from potshot.games.tankwars.rules.tank import MAX_PLAYERS, SeatNumber, Tank
from potshot.games.tankwars.rules.terrain import Count, Terrain

MAX_ROUNDS = 99

Background: TypeAlias = Literal["none", "A", "B", "C", "D", "E"]
Walls: TypeAlias = Literal["open", "rebound", "wrap", "sticky", "springy"]
Seats: TypeAlias = Annotated[tuple[SeatNumber, ...], Meta(max_length=MAX_PLAYERS)]
Wind: TypeAlias = Annotated[int, Meta(ge=-MAX_WIND, le=MAX_WIND)]
Rounds: TypeAlias = Annotated[int, Meta(ge=0, le=MAX_ROUNDS)]
Percent: TypeAlias = Annotated[int, Meta(ge=0, le=100)]


REBOUNDING: tuple[Walls, ...] = ("rebound", "sticky", "springy")


class State(Struct):
    rng: Rng
    tanks: list[Tank]
    terrain: Terrain
    phase: Phase
    round: Rounds = 1
    rounds_finished: Rounds = 0
    """One less than `round` until that is decided."""
    wind: Wind = 0
    walls: Walls = "open"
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
    shells: Annotated[list[Shell], Meta(max_length=MAX_SHELLS)] = field(default_factory=list)
    effects: list[AnyEffect] = field(default_factory=list)
    """Both are empty unless the phase is `Firing`."""
    volley: Seats = ()
    """When all fire together, those who take part this time."""
    locked: Annotated[list[tuple[SeatNumber, Fire]], Meta(max_length=MAX_PLAYERS)] = field(default_factory=list)
    """Shots that wait for the others to aim, or for tanks to drive, in seat order. They are secret."""
    blame: list[SeatNumber | None] = field(default_factory=list)
    """For each seat, who has dug under its tank in this volley or, once it is dead, who killed it."""

    @property
    def rebound(self) -> bool:
        return self.walls in REBOUNDING

    @property
    def aiming(self) -> tuple[int, ...]:
        """The seats that have yet to send a shot."""
        if not isinstance(self.phase, Aiming):
            return ()
        done = dict(self.locked)
        return tuple(seat for seat in self.volley or (self.turn,) if seat not in done)
