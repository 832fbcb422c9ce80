"""The catalogue: 18 weapons, two guidance systems and two defences."""

from enum import Enum, StrEnum, auto
from typing import NamedTuple

MAX_STOCK = 9999
LASER_MINIMUM = 100
"""Units of energy that must be in stock for the laser to fire."""


class Kind(Enum):
    INERT = auto()
    BLAST = auto()
    LASER = auto()
    CHAIN = auto()
    SONIC = auto()
    DIRT = auto()
    SPRAY = auto()
    GUIDANCE = auto()
    DEFENCE = auto()


class Item(StrEnum):
    """Something that the shop sells. The first 20 are in the order of the panel's boxes."""

    LEAD_BALL = auto()
    INCINERATOR = auto()
    INCINERATOR_2 = auto()
    NUKE_20K = auto()
    NUKE_5M = auto()
    LASER = auto()
    CRI_4_D = auto()
    CRI_8_ND = auto()
    CRI_8_D = auto()
    CRI_20_ND = auto()
    CRI_20_D = auto()
    HAND_GRENADE = auto()
    SONIC_BLASTER = auto()
    DIRT_BALL = auto()
    DIRT_2 = auto()
    PRESSURED_DIRT = auto()
    HIGH_PRESSURE_DIRT = auto()
    EXPLOSIVE_DIRT = auto()
    H_GUIDANCE = auto()
    V_GUIDANCE = auto()
    SHIELD = auto()
    DAMPENER = auto()

    @property
    def label(self) -> str:
        return CATALOGUE[self].label

    @property
    def price(self) -> int:
        """Of one bundle."""
        return CATALOGUE[self].price

    @property
    def bundle(self) -> int:
        """What one purchase adds to the stock."""
        return CATALOGUE[self].bundle

    @property
    def radius(self) -> int:
        """Of the blast or the ball of dirt, in cells; 0 for anything else."""
        return CATALOGUE[self].radius


class Ware(NamedTuple):
    label: str
    price: int
    bundle: int
    kind: Kind
    radius: int = 0
    walkers: int = 0
    """How many fronts a chain reaction has."""
    diagonal: bool = False
    punch: int = 0
    """The most damage that a chain reaction inducer does by hitting a tank."""


CATALOGUE = {
    Item.LEAD_BALL: Ware("Lead Ball", 100, 100, Kind.INERT),
    Item.INCINERATOR: Ware("Standard Incinerator", 3000, 100, Kind.BLAST, radius=10),
    Item.INCINERATOR_2: Ware("Mark II Incinerator", 4000, 10, Kind.BLAST, radius=15),
    Item.NUKE_20K: Ware("20K Nuke", 7000, 2, Kind.BLAST, radius=30),
    Item.NUKE_5M: Ware("5M Nuke", 10000, 1, Kind.BLAST, radius=60),
    Item.LASER: Ware("Laser", 10000, 1000, Kind.LASER),
    Item.CRI_4_D: Ware("CRI 4/D", 5000, 5, Kind.CHAIN, walkers=4, diagonal=True, punch=36),
    Item.CRI_8_ND: Ware("CRI 8/ND", 5000, 10, Kind.CHAIN, walkers=8, punch=42),
    Item.CRI_8_D: Ware("CRI 8/D", 10000, 3, Kind.CHAIN, walkers=8, diagonal=True, punch=48),
    Item.CRI_20_ND: Ware("CRI 20/ND", 10000, 3, Kind.CHAIN, walkers=20, punch=54),
    Item.CRI_20_D: Ware("CRI 20/D", 15000, 1, Kind.CHAIN, walkers=20, diagonal=True, punch=60),
    Item.HAND_GRENADE: Ware("Hand Grenade", 100, 100, Kind.BLAST, radius=2),
    Item.SONIC_BLASTER: Ware("Sonic Blaster", 4500, 10, Kind.SONIC),
    Item.DIRT_BALL: Ware("Ball o' Dirt", 4000, 10, Kind.DIRT, radius=10),
    Item.DIRT_2: Ware("Mark II Dirt", 6000, 7, Kind.DIRT, radius=15),
    Item.PRESSURED_DIRT: Ware("Pressured Dirt", 8000, 3, Kind.DIRT, radius=30),
    Item.HIGH_PRESSURE_DIRT: Ware("High Pressure Dirt", 10000, 1, Kind.DIRT, radius=60),
    Item.EXPLOSIVE_DIRT: Ware("Explosive Dirt", 4500, 10, Kind.SPRAY),
    Item.H_GUIDANCE: Ware("H Guidance", 20000, 5, Kind.GUIDANCE),
    Item.V_GUIDANCE: Ware("V Guidance", 20000, 5, Kind.GUIDANCE),
    Item.SHIELD: Ware("Energy Shield", 20000, 1000, Kind.DEFENCE),
    Item.DAMPENER: Ware("Inertia Dampener", 10000, 100, Kind.DEFENCE),
}

ITEMS = tuple(Item)
SLOT = {item: slot for slot, item in enumerate(ITEMS)}
"""Where each item's count is in a tank's stock."""
BOXES = ITEMS[:20]
WEAPONS = ITEMS[:18]
