"""What a seat may see of a match."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from potshot.games.tankwars.rules.commands import Fire
from potshot.games.tankwars.rules.effects import AnyEffect
from potshot.games.tankwars.rules.phases import Phase, Shop, Ticks
from potshot.games.tankwars.rules.shells import MAX_SHELLS, Shell
from potshot.games.tankwars.rules.state import Background, Percent, Rounds, Seats, Walls, Wind
from potshot.games.tankwars.rules.tank import MAX_PLAYERS, SeatNumber, Tank
from potshot.games.tankwars.rules.terrain import Count, Terrain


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
    """Whether the walls throw a shell back, at whatever speed."""
    round: Rounds
    """Counted from 1."""
    rounds: Rounds
    turn: SeatNumber
    """The seat that is aiming, or whose shot is playing out. While several aim, it is this seat if that is one."""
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
    shells: Annotated[tuple[Shell, ...], Meta(max_length=MAX_SHELLS)] = ()
    effects: tuple[AnyEffect, ...] = ()
    """With Visible Shot off there are no shells, and only the effects that are `visible`."""
    flight_ticks: Ticks | None = None
    """How long the shot has been in the air, seen or not; None if no shell is."""
    walls: Walls = "open"
    arsenal: Literal["classic", "extended"] = "classic"
    together: bool = False
    """Whether all fire at once."""
    aiming: Seats = ()
    """The seats that have yet to send a shot."""
    locked: Fire | None = None
    """This seat's own shot, while it waits for the others."""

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
        """The living tanks of the other sides."""
        side = self.me.side
        return tuple(tank for tank in self.tanks if tank.alive and tank.side != side)

    @property
    def team_mates(self) -> tuple[Tank, ...]:
        """The other living tanks of this side."""
        me = self.me
        return tuple(tank for tank in self.tanks if tank.alive and tank.side == me.side and tank.seat != me.seat)
