"""A player's tank, with all that the player owns. None of it is secret."""

import struct
from collections.abc import Mapping
from typing import Annotated, Self, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import replace

from potshot.games.tankwars.rules.items import ITEM_INFO, MAX_STOCK, Danger, Item
from potshot.games.tankwars.rules.terrain import HEIGHT, WIDTH, Count

MAX_PLAYERS = 10
HALF_WIDTH = 4
TANK_WIDTH = 2 * HALF_WIDTH + 1
TANK_HEIGHT = 5
PIVOT_HEIGHT = 3
"""Cells from the base up to where the barrel turns."""
FULL_HULL = 100
MAX_POWER = 1000
MAX_REACH = 10_000
TRAIL_POINTS = 160
"""A trail keeps its newest points only, so that ten of them still make a small view."""

_POINT, _TWO_POINTS = struct.Struct("<hh"), struct.Struct("<hhhh")
_POINT_STEPS = 4
"""A trail's points are in quarters of a cell."""

SeatNumber: TypeAlias = Annotated[int, Meta(ge=0, lt=MAX_PLAYERS)]
Angle: TypeAlias = Annotated[int, Meta(ge=0, le=180)]
Power: TypeAlias = Annotated[int, Meta(ge=0, le=MAX_POWER)]
Points: TypeAlias = Annotated[int, Meta(ge=-(1 << 40), le=1 << 40)]
Hull: TypeAlias = Annotated[int, Meta(ge=0, le=FULL_HULL)]
Held: TypeAlias = Annotated[int, Meta(ge=0, le=MAX_STOCK)]
Column: TypeAlias = Annotated[int, Meta(ge=-2, le=WIDTH + 1)]
Row: TypeAlias = Annotated[int, Meta(ge=-2, le=HEIGHT + TANK_HEIGHT + 2)]
Trail: TypeAlias = Annotated[bytes, Meta(max_length=TRAIL_POINTS * _POINT.size)]


def trail_with(trail: bytes, x: float, y: float) -> bytes:
    """`trail` with one more point. Of a stretch high above the field it keeps only the two ends."""
    size = _POINT.size
    out_of_sight = (HEIGHT + 2) * _POINT_STEPS
    if y > HEIGHT + 2 and len(trail) >= 2 * size:
        _, earlier, _, last = _TWO_POINTS.unpack(trail[-2 * size :])
        if earlier > out_of_sight and last > out_of_sight:
            trail = trail[:-size]
    point = _POINT.pack(round(max(-8000.0, min(8000.0, x)) * _POINT_STEPS), round(min(8000.0, y) * _POINT_STEPS))
    return trail[size - TRAIL_POINTS * size :] + point


def trail_points(trail: bytes) -> list[tuple[float, float]]:
    whole = trail[: len(trail) - len(trail) % _POINT.size]
    return [(x / _POINT_STEPS, y / _POINT_STEPS) for x, y in _POINT.iter_unpack(whole)]


class Shot(Struct, frozen=True):
    """A shot that has ended."""

    angle: Angle
    power: Power
    weapon: Item
    landing: tuple[Column, Row] | None = None
    """The cell where it came down; None if that was not in the field."""
    trail: Trail = b""
    reach: Annotated[int, Meta(ge=-MAX_REACH, le=MAX_REACH)] | None = None
    """The column where it came down, which may lie beyond the field's edge; None if it never did."""


class Tank(Struct, frozen=True):
    seat: SeatNumber
    inventory: tuple[tuple[Item, Held], ...]
    """Each item that it has and how many, as `inventory_of` makes it. A dict would let a bot change its view."""
    x: Annotated[int, Meta(ge=HALF_WIDTH, lt=WIDTH - HALF_WIDTH)] = HALF_WIDTH
    y: Annotated[int, Meta(ge=0, le=HEIGHT)] = 0
    """(x, y) is the middle cell of the tank's lowest row."""
    hull: Hull = FULL_HULL
    on_field: bool = True
    """A tank with no hull stands until its turn comes to blow up."""
    angle: Angle = 90
    power: Power = 200
    weapon: Item = Item.INCINERATOR
    last_shot: Shot | None = None
    """In this round."""
    score: Points = 0
    earned: Points = 0
    """The part of the score made in this round."""
    money: Count = 0
    wins: Count = 0
    kills: Count = 0
    human: bool = False
    passive: bool = False
    """A practice target, which takes no turns."""
    team: SeatNumber | None = None
    """0 for A, 1 for B and so on; None without teams."""

    @property
    def side(self) -> int:
        """A number that it shares only with its team-mates."""
        return self.seat if self.team is None else self.team

    @property
    def alive(self) -> bool:
        return self.hull > 0

    @property
    def men(self) -> int:
        return (self.hull + 9) // 10

    @property
    def max_power(self) -> int:
        return 100 * self.men

    @property
    def stock(self) -> tuple[int, ...]:
        """The counts of the original's items, in the order of `Item`."""
        return tuple(map(self.count, Item))

    def count(self, item: Item) -> int:
        """How many are in stock: shells, charges, or units of the laser and the defences."""
        for held, count in self.inventory:
            if held == item:
                return count
        return 0

    def can_fire(self, weapon: Item) -> bool:
        return (count := self.count(weapon)) > 0 and 0 < ITEM_INFO[weapon].stock_to_fire <= count

    def protection(self, danger: Danger) -> Item | None:
        """An item in stock that protects from `danger`."""
        return next((item for item, _ in self.inventory if danger in ITEM_INFO[item].protects_from), None)

    def can_buy(self, item: Item) -> bool:
        return self.money >= item.price and self.count(item) < MAX_STOCK

    def after_buying(self, item: Item) -> Self:
        """The tank with one more bundle, and less money."""
        return replace(self.stocked(item, item.bundle), money=self.money - item.price)

    def stocked(self, item: Item, change: int) -> Self:
        counts = dict(self.inventory)
        counts[item] = min(MAX_STOCK, counts.get(item, 0) + change)
        return replace(self, inventory=inventory_of(counts))

    @property
    def default_weapon(self) -> Item:
        """An Incinerator, or failing that a Hand Grenade, or failing that whatever there is."""
        choices = (Item.INCINERATOR, Item.HAND_GRENADE, *ITEM_INFO)
        return next((item for item in choices if item != Item.LEAD_BALL and self.can_fire(item)), Item.LEAD_BALL)


def inventory_of(counts: Mapping[Item, int]) -> tuple[tuple[Item, int], ...]:
    """Sorted by name and without zeros, so a state does not depend on what else the catalogue holds."""
    return tuple(sorted([(item, count) for item, count in counts.items() if count]))
