"""The MIRV, from a later release of the original: five Mark IIs, split at the top of the arc."""

from potshot.games.tankwars.rules.appearance import INK, ORANGE, Noise, Pen, SoundRecipe, Tone
from potshot.games.tankwars.rules.ballistics import Arena
from potshot.games.tankwars.rules.blast import Explode
from potshot.games.tankwars.rules.commands import Fire
from potshot.games.tankwars.rules.item_specs import Demo, Group, Weapon
from potshot.games.tankwars.rules.items import Item
from potshot.games.tankwars.rules.shells import Shell

SPREAD = 0.55
"""The difference in sideways speed between one warhead and the next, in cells a tick."""


def split(shell: Shell, arena: Arena) -> list[Shell] | None:
    return [shell.child(Item.INCINERATOR_2, dvx=SPREAD * n) for n in (0, -1, 1, -2, 2)] if shell.falling else None


def icon(pen: Pen) -> None:
    for x, y in ((5, 20), (10, 24.5), (16, 26), (22, 24.5), (27, 20)):
        pen.line(INK, [(16, 5), ((16 + 2 * x) / 3, 11), (x, y)], 1.4)
        pen.outlined_circle(ORANGE, x, y, 2)


ITEMS = (
    Weapon(
        "mirv",
        "MIRV",
        price=8500,
        bundle=3,
        help="Splits into five Mark IIs at the top of its arc. The higher you lob it, the wider they spread.",
        icon=icon,
        group=Group.BLASTS,
        meaning="One shell with five warheads",
        extended=True,
        demo=Demo(Fire(60, 160)),
        fire_sound=SoundRecipe((Tone(110, 0.5, to=420, overtones=(0.5, 0.3)), Noise(0.4, 200, 2400)), peak=0.3),
        in_flight=split,
        on_impact=Explode(radius=15),
    ),
)
