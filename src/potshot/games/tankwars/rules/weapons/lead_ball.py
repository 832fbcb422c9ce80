"""The Lead Ball, which does nothing."""

from potshot.games.tankwars.rules.appearance import PALE, STEEL, Pen
from potshot.games.tankwars.rules.item_specs import Group, Weapon


def icon(pen: Pen) -> None:
    pen.outlined_circle(STEEL, 16, 16, 6)
    pen.circle(PALE, 14, 14, 1.6)


ITEMS = (
    Weapon(
        "lead_ball",
        "Lead Ball",
        price=100,
        bundle=100,
        help="Harmless. Use it to see where a real shot would land.",
        icon=icon,
        group=Group.AIMING,
        meaning="A practice shot",
        impact_sound="thud",
    ),
)
