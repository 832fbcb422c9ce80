"""A prepared first round, for lessons, challenges and benchmarks."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Annotated

from msgspec import Meta, Struct

from potshot.games.tankwars.rules.items import Item
from potshot.games.tankwars.rules.state import Wind
from potshot.games.tankwars.rules.tank import FULL_HULL, MAX_PLAYERS, Angle, Held, Hull, Power, SeatNumber
from potshot.games.tankwars.rules.terrain import Cells, Count, solid

USUAL_POWER = 200


class Placement(Struct, frozen=True):
    """One tank's start. Whatever is None is as in any round."""

    x: int | None = None
    y: int | None = None
    """None stands it on a level pad on top of the ground."""
    hull: Hull = FULL_HULL
    stock: dict[Item, Held] | None = None
    """Takes the place of the whole starting stock."""
    money: Count = 0
    angle: Angle | None = None
    power: Power = USUAL_POWER
    weapon: Item | None = None
    passive: bool = False


class Scenario(Struct, frozen=True):
    """Whatever is None or empty is chosen at random as usual."""

    terrain: Cells | None = None
    tanks: Annotated[tuple[Placement, ...], Meta(max_length=MAX_PLAYERS)] = ()
    """One for each seat."""
    wind: Wind | None = None
    rebound: bool | None = None
    first: SeatNumber | None = None
    shop: bool = False
    """Whether the shop opens before the round."""


def skyline(corners: Sequence[tuple[int, int]]) -> list[int]:
    """Columns of earth under a curve that eases from each (x, height) to the next, from x = 0 to the last column."""
    heights = []
    for (left, low), (right, high) in pairwise(corners):
        for x in range(left, right):
            along = (x - left) / (right - left)
            heights.append(round(low + (high - low) * along * along * (3 - 2 * along)))
    return solid([*heights, corners[-1][1]])
