"""The names of the items, and the facts about them that a tank needs. `catalogue.py` lists the items themselves."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from enum import StrEnum, auto
from functools import cache
from typing import Any, Literal, TypeAlias

from potshot.games.tankwars.rules.appearance import Pen

MAX_STOCK = 9999

Danger: TypeAlias = Literal["weapons", "debris", "falls"]


@dataclass(frozen=True)
class ItemInfo:
    name: str
    """Lower case, with underscores. Saved matches hold it, so it never changes."""
    label: str
    _: KW_ONLY
    price: int
    bundle: int
    """What one purchase adds to the stock."""
    help: str
    """A line or two for the shop."""
    icon: Callable[[Pen], None]
    stock_to_fire: int = 0
    """The least stock with which it can be fired; 0 if it is not a weapon."""
    protects_from: tuple[Danger, ...] = ()
    """One unit takes one point of a weapon's damage, or one cell of a fall. Stopping debris costs nothing."""

    @property
    def radius(self) -> int:
        return 0


ITEM_INFO: dict["Item", ItemInfo] = {}
"""Every item, in order. The catalogue fills it: it imports the weapons, which import tanks, which import this."""


class Item(StrEnum):
    """Something that the shop sells.

    These members are the original's 22 items. They are public, so none is ever added. `Item(name)` also gives any
    later item of the catalogue.
    """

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

    @classmethod
    def _missing_(cls, value: object) -> "Item | None":
        return item_named(value) if isinstance(value, str) and value in ITEM_INFO else None

    def __reduce_ex__(self, protocol: Any) -> Any:
        return Item, (self.value,)  # some Pythons pickle by the member's name, which a later item does not have

    @property
    def label(self) -> str:
        return ITEM_INFO[self].label

    @property
    def price(self) -> int:
        """Of one bundle."""
        return ITEM_INFO[self].price

    @property
    def bundle(self) -> int:
        """What one purchase adds to the stock."""
        return ITEM_INFO[self].bundle

    @property
    def radius(self) -> int:
        """Of the blast or the ball of dirt, in cells; 0 for anything else."""
        return ITEM_INFO[self].radius


@cache
def item_named(name: str) -> Item:
    """The member with this name, or else an `Item` that `list(Item)` leaves out."""
    if name.upper() in Item.__members__:
        return Item[name.upper()]
    item = str.__new__(Item, name)
    item._name_, item._value_ = name.upper(), name
    return item
