"""What a seat may send, and what the host may order."""

from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from potshot.games.tankwars.rules.items import Item

MAX_BUNDLES = 2000


class Fire(Struct, frozen=True, tag="fire"):
    angle: int
    """Whole degrees: 0 is right, 90 is up and 180 is left."""
    power: int
    """From 0 to the tank's `max_power`."""
    weapon: Item | None = None
    """None fires an Incinerator, or a Hand Grenade once those run out."""
    h_guidance: bool = False
    v_guidance: bool = False
    target: int | None = None
    """The seat that guidance steers for."""
    drive: int = 0
    """Cells to drive before firing, negative to the left. Each takes a unit of fuel."""


def armed_guidance(shot: Fire) -> tuple[Item, ...]:
    """V comes first, because it overrides H."""
    return (Item.V_GUIDANCE,) * bool(shot.v_guidance) + (Item.H_GUIDANCE,) * bool(shot.h_guidance)


class Buy(Struct, frozen=True, tag="buy"):
    items: Annotated[tuple[Item, ...], Meta(max_length=MAX_BUNDLES)] = ()
    """One bundle for each entry."""
    done: bool = True
    """Whether to leave the shop."""


class MassKill(Struct, frozen=True, tag="mass_kill"):
    """Every tank dies once the present turn is over."""


class Attendance(Struct, frozen=True, tag="attendance"):
    """A stand-in has taken over a seat, or the seat's own player is back."""

    seat: int
    present: bool


Command: TypeAlias = Fire | Buy
Order: TypeAlias = MassKill | Attendance
