"""What happened in a step, for sounds, sparks and goals."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from potshot.core.rules import BaseEvent
from potshot.games.tankwars.rules.items import Item
from potshot.games.tankwars.rules.phases import Death
from potshot.games.tankwars.rules.state import Walls
from potshot.games.tankwars.rules.tank import Angle, Column, Held, Hull, Points, Power, Row, SeatNumber
from potshot.games.tankwars.rules.terrain import Count

Surface: TypeAlias = Literal["wall", "ceiling", "floor", "tank", "earth", "wrap"]
Radius: TypeAlias = Annotated[int, Meta(ge=1, le=60)]
Cause: TypeAlias = Annotated[str, Meta(pattern=r"\A[a-z0-9_]{1,32}\Z")]
"""Of damage: "blast", "dud", "fall", "mass_kill", "explosion" (another tank's death), or a weapon's own word."""


class RoundStart(BaseEvent, frozen=True, tag="round_start"):
    round: Count
    wind: int
    rebound: bool
    walls: Walls = "open"


class TurnStart(BaseEvent, frozen=True, tag="turn_start"):
    seat: SeatNumber


class LockedIn(BaseEvent, frozen=True, tag="locked_in"):
    """A seat has chosen its shot for the volley."""

    seat: SeatNumber


class Fired(BaseEvent, frozen=True, tag="fired"):
    seat: SeatNumber
    weapon: Item
    angle: Angle
    power: Power
    guided: bool = False


class Bounced(BaseEvent, frozen=True, tag="bounced"):
    x: Column
    y: Row
    off: Surface


class LockedOn(BaseEvent, frozen=True, tag="locked_on"):
    """A guidance system has taken over."""

    system: Literal["h", "v"]


class Deflected(BaseEvent, frozen=True, tag="deflected"):
    """A shell has come within reach of this seat's defence."""

    seat: SeatNumber
    item: Item


class Impact(BaseEvent, frozen=True, tag="impact"):
    x: Column
    y: Row
    weapon: Item
    hit: SeatNumber | None = None


class Lost(BaseEvent, frozen=True, tag="lost"):
    """The shot will not come down."""


class Exploded(BaseEvent, frozen=True, tag="exploded"):
    x: Column
    y: Row
    radius: Radius


class Cratered(BaseEvent, frozen=True, tag="cratered"):
    """A fragment of a tank has landed."""

    x: Column
    y: Row
    radius: Radius


class Sparked(BaseEvent, frozen=True, tag="sparked"):
    """A dying tank has thrown out a fragment or a burst of sparks."""

    seat: SeatNumber


class Crumbled(BaseEvent, frozen=True, tag="crumbled"):
    drop: Annotated[int, Meta(ge=0, le=200)]
    """How far the loosest earth will fall."""


class Landed(BaseEvent, frozen=True, tag="landed"):
    seat: SeatNumber


class Hurt(BaseEvent, frozen=True, tag="hurt"):
    seat: SeatNumber
    hull: Hull
    shield: Held
    """The points that the hull and the shield lost."""
    cause: Cause
    by: SeatNumber | None = None
    weapon: Item | None = None
    """Whose shot led to it, and what that seat fired; None for a fall that is nobody's doing."""
    money: Points = 0
    """What `by` earns for it, a kill included; negative for killing a team-mate."""


class Destroyed(BaseEvent, frozen=True, tag="destroyed"):
    seat: SeatNumber
    cause: Cause
    by: SeatNumber | None
    """Whose shot it was; None for Mass Kill, or for a fall that is nobody's doing."""
    weapon: Item | None = None
    money: Points = 0
    """The part of the last `Hurt`'s money that is for the kill."""


class BlewUp(BaseEvent, frozen=True, tag="blew_up"):
    seat: SeatNumber
    manner: Death


class RoundEnd(BaseEvent, frozen=True, tag="round_end"):
    round: Count
    winner: SeatNumber | None
    team: SeatNumber | None = None
    """The winner's team, all of whom win."""


class Paid(BaseEvent, frozen=True, tag="paid"):
    """Everyone has had the round's pay."""

    money: Count


class Bought(BaseEvent, frozen=True, tag="bought"):
    seat: SeatNumber
    item: Item
    bundles: Count


Event: TypeAlias = (
    RoundStart
    | TurnStart
    | LockedIn
    | Fired
    | Deflected
    | Bounced
    | LockedOn
    | Impact
    | Lost
    | Exploded
    | Cratered
    | Sparked
    | Crumbled
    | Landed
    | Hurt
    | Destroyed
    | BlewUp
    | RoundEnd
    | Paid
    | Bought
)
