"""Everything that the shop sells. The rules, the screens and the bots all read it."""

from collections.abc import Iterable
from importlib import import_module

from potshot.games.tankwars.rules.appearance import SoundRecipe
from potshot.games.tankwars.rules.item_specs import Defence, Group, Guidance, ItemSpec, Weapon
from potshot.games.tankwars.rules.items import ITEM_INFO, Item

FILES = (
    "lead_ball",
    "incinerators",
    "nukes",
    "laser",
    "cri",
    "hand_grenade",
    "sonic_blaster",
    "dirt_balls",
    "explosive_dirt",
    "mirv",
    "roller",
    "bouncer",
    "napalm",
    "digger",
    "teleport",
    "guidance",
    "shield",
    "dampener",
    "repulser",
    "fuel",
)
"""The files in `weapons/`, in the shop's order. Each has a tuple called `ITEMS`."""


class Catalogue:
    def __init__(self, specs: Iterable[ItemSpec]) -> None:
        self.load(specs)

    def load(self, specs: Iterable[ItemSpec]) -> None:
        items: dict[Item, ItemSpec] = {}
        for spec in specs:
            if items.setdefault(spec.item, spec) is not spec:
                raise ValueError(f"Two items are called {spec.name}.")
        self.items = items
        self.weapons = {item: spec for item, spec in items.items() if isinstance(spec, Weapon)}
        self.guidance = {item: spec for item, spec in items.items() if isinstance(spec, Guidance)}
        self.defences = {item: spec for item, spec in items.items() if isinstance(spec, Defence)}
        ITEM_INFO.clear()
        ITEM_INFO.update(items)

    def on_sale(self, arsenal: str) -> dict[Item, ItemSpec]:
        return {item: spec for item, spec in self.items.items() if arsenal == "extended" or not spec.extended}

    def by_group(self, arsenal: str) -> dict[Group, list[ItemSpec]]:
        """What is on sale, under the shop's headings."""
        specs = self.on_sale(arsenal).values()
        return {group: found for group in Group if (found := [spec for spec in specs if spec.group == group])}


_MODULES = [import_module(f"{__package__}.weapons.{file}") for file in FILES]
CATALOGUE = Catalogue(spec for module in _MODULES for spec in module.ITEMS)


def sound_recipes() -> list[SoundRecipe]:
    """Each that an item has, or that stands at the top of an item's file."""
    holders = [*_MODULES, *CATALOGUE.items.values()]
    return [value for holder in holders for value in vars(holder).values() if isinstance(value, SoundRecipe)]
