"""The Inertia Dampener, which takes the damage of a fall."""

from potshot.games.tankwars.rules.appearance import INK, YELLOW, Pen
from potshot.games.tankwars.rules.commands import Fire
from potshot.games.tankwars.rules.item_specs import Defence, Demo
from potshot.games.tankwars.rules.items import Item
from potshot.games.tankwars.rules.phases import Falling
from potshot.games.tankwars.rules.view import View


def icon(pen: Pen) -> None:
    pen.line(INK, [(16, 8), (22, 11), (10, 14.5), (22, 18), (10, 21.5), (16, 24)], 2)
    for y in (5, 24.5):
        pen.outlined_polygon(YELLOW, [(8, y), (24, y), (24, y + 2.5), (8, y + 2.5)])


def _in_mid_fall(view: View) -> bool:
    return isinstance(view.phase, Falling) and view.phase.tick >= 9


ITEMS = (
    Defence(
        "dampener",
        "Inertia Dampener",
        price=10000,
        bundle=100,
        unit="cell",
        help="Takes the harm out of falling: one unit for each cell that you drop.",
        icon=icon,
        meaning="A cushion for falls",
        demo=Demo(Fire(55, 150, Item.SONIC_BLASTER), _in_mid_fall, cave=True),
        protects_from=("falls",),
    ),
)
