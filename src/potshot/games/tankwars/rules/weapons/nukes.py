"""The two Nukes: large blasts."""

from potshot.games.tankwars.rules.appearance import INK, ORANGE, STEEL, YELLOW, Pen, polar
from potshot.games.tankwars.rules.blast import Explode
from potshot.games.tankwars.rules.commands import Fire
from potshot.games.tankwars.rules.item_specs import Demo, Group, Weapon


def bomb(pen: Pen) -> None:
    pen.outlined_polygon(STEEL, [(10, 4), (16, 7), (22, 4), (20, 13), (12, 13)])
    pen.outlined_circle(YELLOW, 16, 19.5, 8)
    for blade in (1 / 12, 5 / 12, 9 / 12):
        pen.polygon(INK, [(16, 19.5), *(polar(blade + side / 12, 6.8, 16, 19.5) for side in (-1, 0, 1))])


def mushroom_cloud(pen: Pen) -> None:
    pen.outlined_polygon(ORANGE, [(14, 14), (18, 14), (19, 24), (25, 28), (7, 28), (13, 24)])
    puffs = ((8.5, 12, 4), (23.5, 12, 4), (13, 9.5, 5), (19, 9.5, 5))
    for colour, extra in ((INK, 1.2), (ORANGE, 0), (YELLOW, -1.8)):
        for x, y, radius in puffs:
            pen.circle(colour, x, y, radius + extra)


ITEMS = (
    Weapon(
        "nuke_20k",
        "20K Nuke",
        price=7000,
        bundle=2,
        help="A blast of radius 30. Keep it well away from yourself.",
        icon=bomb,
        group=Group.BLASTS,
        meaning="A 20-kiloton bomb: large",
        demo=Demo(Fire(55, 152)),
        can_be_dud=True,
        on_impact=Explode(radius=30),
    ),
    Weapon(
        "nuke_5m",
        "5M Nuke",
        price=10000,
        bundle=1,
        help="A blast of radius 60. It can take several tanks at once, and you among them.",
        icon=mushroom_cloud,
        group=Group.BLASTS,
        meaning="A 5-megaton bomb: the largest",
        demo=Demo(Fire(55, 152)),
        can_be_dud=True,
        on_impact=Explode(radius=60),
    ),
)
