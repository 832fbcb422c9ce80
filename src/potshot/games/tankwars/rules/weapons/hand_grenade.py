"""The Hand Grenade: a tiny blast, which leaves a tank one point of hull unless it hits directly."""

from potshot.games.tankwars.rules.appearance import INK, OLIVE, STEEL, Pen
from potshot.games.tankwars.rules.blast import Explode
from potshot.games.tankwars.rules.item_specs import Group, Weapon


def icon(pen: Pen) -> None:
    pen.outlined_polygon(STEEL, [(13, 7), (18, 7), (18, 12), (13, 12)])
    pen.outlined_circle(OLIVE, 15.5, 19.5, 7)
    for offset in (-2.5, 2.5):
        pen.line(INK, [(9.5, 19.5 + offset), (21.5, 19.5 + offset)], 1)
        pen.line(INK, [(15.5 + offset, 13.5), (15.5 + offset, 25.5)], 1)
    pen.line(INK, [(18, 7), (24, 10), (26, 18)], 2)


ITEMS = (
    Weapon(
        "hand_grenade",
        "Hand Grenade",
        price=100,
        bundle=100,
        help="A blast of radius 2. It kills only with a direct hit.",
        icon=icon,
        group=Group.BLASTS,
        can_be_dud=True,
        on_impact=Explode(radius=2, spare_hull=1),
    ),
)
