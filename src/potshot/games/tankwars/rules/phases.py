"""What the field is busy with. One phase runs at a time; all but aiming and shopping take ticks.

The bounds on the fields are checked whenever a state or a view is decoded.
"""

from enum import StrEnum, auto
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from potshot.games.tankwars.rules.tank import MAX_PLAYERS, Column, Power, Row, SeatNumber, Trail
from potshot.games.tankwars.rules.terrain import HEIGHT

OPENING_TICKS = 48
VICTORY_TICKS = 60
STATUS_TICKS = 180
WHINE_TICKS = 24
MAX_FLIGHT_TICKS = 1000
PARTICLE_STEPS = 64
"""Particles move in 64ths of a cell. Small whole numbers keep a view of many of them small."""

Ticks: TypeAlias = Annotated[int, Meta(ge=0, le=30_000)]
Place: TypeAlias = Annotated[float, Meta(ge=-1e6, le=1e6)]
Speed: TypeAlias = Annotated[float, Meta(ge=-500, le=500)]
Radius: TypeAlias = Annotated[int, Meta(ge=1, le=60)]
Fine: TypeAlias = Annotated[int, Meta(ge=-100_000, le=100_000)]
Few: TypeAlias = Annotated[int, Meta(ge=0, le=20)]
Cause: TypeAlias = Literal["blast", "laser", "cri", "dud", "fall", "explosion", "mass_kill"]
"""Of harm. "explosion" is another tank's death."""


class Death(StrEnum):
    FRAGMENTS = auto()
    SHATTER = auto()
    STARBURST = auto()
    FIREWORKS = auto()
    FOUNTAIN = auto()
    FADE = auto()
    MELTDOWN = auto()


class Shell(Struct, frozen=True):
    x: Place
    y: Place
    vx: Speed
    vy: Speed
    """In cells a tick."""
    h_guidance: bool = False
    v_guidance: bool = False
    target: SeatNumber | None = None
    steering: Literal["", "h", "v"] = ""
    """Which guidance system has taken over."""
    deflected: bool = False
    """It has glanced off a tank or bored through one, so the next that it touches sets it off."""
    inside: SeatNumber | None = None
    """The tank that it has yet to get clear of."""


class Ray(Struct, frozen=True):
    """The tip of a laser beam."""

    x: Place
    y: Place
    dx: Annotated[float, Meta(ge=-1, le=1)]
    dy: Annotated[float, Meta(ge=-1, le=1)]
    energy: Power


class Particle(Struct, frozen=True, array_like=True):
    """A fragment or a spark, in PARTICLE_STEPS."""

    x: Fine
    y: Fine
    vx: Annotated[int, Meta(ge=-2000, le=2000)]
    vy: Annotated[int, Meta(ge=-2000, le=2000)]
    life: Annotated[int, Meta(ge=0, le=100)]


class Faller(Struct, frozen=True):
    seat: SeatNumber
    slide: Literal[-1, 0, 1] = 0
    """The way that it has slid in this fall."""
    damage: Annotated[int, Meta(ge=0, le=3 * HEIGHT)] = 0
    """Due when it lands."""


class _Phase(Struct, frozen=True, tag=str.lower):
    pass


class Opening(_Phase, frozen=True):
    """The hills are drawn and the tanks drop in."""

    tick: Ticks = 0


class Aiming(_Phase, frozen=True):
    pass


class Flying(_Phase, frozen=True):
    shell: Shell | None
    """None in the view of an invisible shot."""
    trail: Trail = b""
    tick: Ticks = 0


class Beam(_Phase, frozen=True):
    ray: Ray | None
    """None in the view of an invisible shot."""
    trail: Trail = b""
    afterglow: Few = 0
    """Ticks left to show a beam that has stopped; 0 while it travels."""


class Blast(_Phase, frozen=True):
    x: Column
    y: Row
    radius: Radius
    cause: Cause | None
    """None for one that only digs."""
    direct: SeatNumber | None = None
    then: Annotated[tuple[Radius, ...], Meta(max_length=3)] = ()
    """The radii that a meltdown has still to go through."""
    tick: Ticks = 0
    start: Annotated[int, Meta(ge=0, le=60)] = 0
    """The radius that it grows from: that of a meltdown's last stage."""

    @property
    def peak(self) -> int:
        """The tick at which it is full grown, and digs and harms."""
        return 4 + self.radius // 3

    @property
    def length(self) -> int:
        return self.peak + (2 if self.then else 7 + self.radius // 3)


class DirtBall(_Phase, frozen=True):
    x: Column
    y: Row
    radius: Radius
    tick: Ticks = 0


class Spray(_Phase, frozen=True):
    """Explosive Dirt, or a dying tank's fountain of earth."""

    x: Column
    y: Row
    layers: Few
    tick: Ticks = 0


class Chain(_Phase, frozen=True):
    walkers: Annotated[tuple[tuple[Column, Row], ...], Meta(min_length=1, max_length=20)]
    diagonal: bool
    tick: Ticks = 0


class Whine(_Phase, frozen=True):
    """A Sonic Blaster at work."""

    x: Column
    y: Row
    tick: Ticks = 0


class Crumble(_Phase, frozen=True):
    """Loose earth is falling. The terrain changes only at the end, so nothing but `tick` crosses a network."""

    tick: Ticks = 0

    @property
    def drop(self) -> int:
        """How many cells the earth that is still falling has come down."""
        return self.tick * (self.tick + 8) // 12


class Falling(_Phase, frozen=True):
    fallers: Annotated[tuple[Faller, ...], Meta(max_length=MAX_PLAYERS)]
    tick: Ticks = 0


class Dying(_Phase, frozen=True):
    seat: SeatNumber
    manner: Death
    left: Few = 0
    """Fragments or bursts still to come."""
    particles: Annotated[tuple[Particle, ...], Meta(max_length=120)] = ()
    tick: Ticks = 0


class Victory(_Phase, frozen=True):
    """A last look at the field."""

    winner: SeatNumber | None
    tick: Ticks = 0


class Status(_Phase, frozen=True):
    """The rankings are up."""

    winner: SeatNumber | None
    tick: Ticks = 0


class Shop(_Phase, frozen=True):
    seats: Annotated[tuple[SeatNumber, ...], Meta(min_length=1, max_length=MAX_PLAYERS)]
    """Those who have yet to leave it."""


class Finished(_Phase, frozen=True):
    pass


Action: TypeAlias = Flying | Beam | Blast | DirtBall | Spray | Chain | Whine | Crumble | Falling | Dying
"""What a shot sets going."""
Phase: TypeAlias = Opening | Aiming | Action | Victory | Status | Shop | Finished
