"""A weapon for the tests alone, written as a file in `weapons/` would be. It splits, and has an effect of its own."""

from contextlib import contextmanager

from msgspec.structs import replace

from potshot.games.tankwars.rules.appearance import ORANGE, STEEL, Hum, Noise, SoundRecipe
from potshot.games.tankwars.rules.catalogue import CATALOGUE
from potshot.games.tankwars.rules.effects import Effect
from potshot.games.tankwars.rules.item_specs import Weapon
from potshot.games.tankwars.rules.items import Item
from potshot.games.tankwars.rules.tank import Column, Row

SPREAD = 0.4
FUSE_TICKS = 20
FUSE_COLOUR = (1, 254, 253)
HISS = SoundRecipe((Noise(0.3, 800, 3000),))


class Fuse(Effect, frozen=True, tag="test_fuse"):
    """Burns for a while where the middle part landed, and then hurts every other tank a little."""

    x: Column
    y: Row

    def advance(self, battle):
        if self.tick < FUSE_TICKS:
            return self.next_tick()
        for tank in battle.tanks:
            battle.hurt(tank.seat, int(tank.seat != self.owner), "fuse")
        return None

    def draw(self, painter, tick):
        painter.ring(FUSE_COLOUR, self.x, self.y, 10, 3)

    def hum(self):
        return Hum(HISS, self.x)


def in_flight(shell, arena):
    if shell.falling and not shell.counter:
        sides = [shell.child(Item.INCINERATOR, dvx=way * SPREAD) for way in (-1, 1)]
        return [*sides, replace(shell, counter=1)]
    return None


def icon(pen):
    for x in (8, 16, 24):
        pen.outlined_circle(ORANGE if x == 16 else STEEL, x, 16, 3)


CLUSTER_BOMB = Weapon(
    "test_cluster_bomb",
    "Cluster Bomb",
    price=3500,
    bundle=3,
    help="Splits in three at the top of its arc.",
    icon=icon,
    bot_stock=3,
    impact_sound=HISS,
    in_flight=in_flight,
    on_impact=lambda impact, battle: battle.add(Fuse(impact.x, impact.y)),
)


@contextmanager
def catalogue_with(*specs):
    usual = tuple(CATALOGUE.items.values())
    CATALOGUE.load((*usual, *specs))
    try:
        yield
    finally:
        CATALOGUE.load(usual)
