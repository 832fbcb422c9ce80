"""The Energy Shield, which takes damage before the hull does."""

from potshot.games.tankwars.rules.appearance import BLUE, Pen
from potshot.games.tankwars.rules.item_specs import Defence


def icon(pen: Pen) -> None:
    pen.outlined_polygon(BLUE, [(16, 5), (25, 8), (24, 19), (16, 27), (8, 19), (7, 8)])
    pen.polygon((170, 220, 255), [(16, 7), (16, 24.5), (9.8, 18.2), (9, 9.4)])


ITEMS = (
    Defence(
        "shield",
        "Energy Shield",
        price=20000,
        bundle=1000,
        unit="point",
        help="Takes damage from weapons before the hull does, and stops flying wreckage. Not falls.",
        icon=icon,
        protects_from=("weapons", "debris"),
    ),
)
