"""The phases of a round. One runs at a time; all but aiming and shopping take ticks.

The bounds on the fields are checked whenever a state or a view is decoded.
"""

from enum import StrEnum, auto
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from potshot.games.tankwars.rules.tank import MAX_PLAYERS, SeatNumber
from potshot.games.tankwars.rules.terrain import HEIGHT

OPENING_TICKS = 48
VICTORY_TICKS = 60
STATUS_TICKS = 180
PARTICLE_STEPS = 64
"""Particles move in 64ths of a cell. Small whole numbers keep a view of many of them small."""

Ticks: TypeAlias = Annotated[int, Meta(ge=0, le=30_000)]
ParticlePlace: TypeAlias = Annotated[int, Meta(ge=-100_000, le=100_000)]


class Death(StrEnum):
    FRAGMENTS = auto()
    SHATTER = auto()
    STARBURST = auto()
    FIREWORKS = auto()
    FOUNTAIN = auto()
    FADE = auto()
    MELTDOWN = auto()


class Particle(Struct, frozen=True, array_like=True):
    """A fragment or a spark, in PARTICLE_STEPS."""

    x: ParticlePlace
    y: ParticlePlace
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


class Firing(_Phase, frozen=True):
    """The state's shells and effects advance, until there are none."""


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
    left: Annotated[int, Meta(ge=0, le=20)] = 0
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


Phase: TypeAlias = Opening | Aiming | Firing | Crumble | Falling | Dying | Victory | Status | Shop | Finished
