"""The two Incinerators: small blasts."""

from potshot.games.tankwars.rules.appearance import ORANGE, YELLOW, Pen
from potshot.games.tankwars.rules.blast import Explode
from potshot.games.tankwars.rules.item_specs import Group, Weapon


def flame(pen: Pen, x: float = 16, size: float = 1.0) -> None:
    outline = ((1, -22), (6, -13), (8, -7), (6, -2), (0, 0), (-6, -2), (-8, -8), (-5, -15), (-3, -12))
    pen.outlined_polygon(ORANGE, [(x + across * size, 27 + up * size) for across, up in outline])
    pen.polygon(YELLOW, [(x + across * size / 2, 26 + up * size / 2) for across, up in outline])


def two_flames(pen: Pen) -> None:
    flame(pen, 10.5, 0.8)
    flame(pen, 21, 0.95)


ITEMS = (
    Weapon(
        "incinerator",
        "Standard Incinerator",
        price=3000,
        bundle=100,
        help="A blast of radius 10. The everyday shell: land it next to a tank and that tank is gone.",
        icon=flame,
        group=Group.BLASTS,
        meaning="A small bomb",
        can_be_dud=True,
        on_impact=Explode(radius=10),
    ),
    Weapon(
        "incinerator_2",
        "Mark II Incinerator",
        price=4000,
        bundle=10,
        help="A blast of radius 15. Twice the area of the standard one, so near enough is good enough.",
        icon=two_flames,
        group=Group.BLASTS,
        meaning="A medium bomb",
        can_be_dud=True,
        on_impact=Explode(radius=15),
    ),
)
