"""A shell in the air."""

from typing import Annotated, Literal, Self, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import replace

from potshot.games.tankwars.rules.items import Item
from potshot.games.tankwars.rules.phases import Ticks
from potshot.games.tankwars.rules.tank import SeatNumber, Trail

MAX_FLIGHT_TICKS = 1000
MAX_SHELLS = 200
"""In the air at once. Any more are dropped, so a shell that keeps splitting cannot stop the game."""

Place: TypeAlias = Annotated[float, Meta(ge=-1e6, le=1e6)]
Speed: TypeAlias = Annotated[float, Meta(ge=-500, le=500)]


class Shell(Struct, frozen=True):
    weapon: Item
    owner: SeatNumber
    x: Place
    y: Place
    vx: Speed
    vy: Speed
    """In cells a tick."""
    guidance: Annotated[tuple[Item, ...], Meta(max_length=4)] = ()
    """The systems that are armed, in the order in which they get to steer."""
    target: SeatNumber | None = None
    steering: Literal["", "h", "v"] = ""
    """Which guidance system has taken over."""
    deflected: bool = False
    """It has bounced off a tank or passed through one, so the next tank that it touches sets it off."""
    inside: SeatNumber | None = None
    """The tank that it has yet to get clear of."""
    counter: Ticks = 0
    """For the weapon's own use, such as counting bounces."""
    trail: Trail = b""
    tick: Ticks = 0
    """Since the shot was fired."""

    @property
    def falling(self) -> bool:
        """True from the top of its arc."""
        return self.vy <= 0

    def child(self, weapon: Item, dvx: float = 0.0, dvy: float = 0.0) -> Self:
        """An unguided shell that starts from this one, with its speed changed by (dvx, dvy)."""
        return replace(self, weapon=weapon, vx=self.vx + dvx, vy=self.vy + dvy, guidance=(), target=None, steering="")

    def past_tank(self, seat: int, vy_factor: float = 1.0) -> Self:
        """The shell as it goes on, unguided, after touching a tank."""
        return replace(self.child(self.weapon), vy=self.vy * vy_factor, deflected=True, inside=seat)
