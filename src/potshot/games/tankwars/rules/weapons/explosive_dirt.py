"""Explosive Dirt: a cone of grains of earth, thrown up in layers."""

from typing import Annotated

from msgspec import Meta

from potshot.games.tankwars.rules.appearance import BROWN, TAN, Pen
from potshot.games.tankwars.rules.battle import Battle
from potshot.games.tankwars.rules.effects import Effect
from potshot.games.tankwars.rules.events import Impact
from potshot.games.tankwars.rules.item_specs import Group, Weapon
from potshot.games.tankwars.rules.tank import Column, Row
from potshot.games.tankwars.rules.terrain import HEIGHT, WIDTH

TICKS_PER_LAYER = 3
LAYER_CELLS = 10
"""How much higher each layer is thrown than the last."""


class Spray(Effect, frozen=True, tag="spray"):
    """One of a tank's deaths uses it too."""

    visible = True

    x: Column
    y: Row
    layers: Annotated[int, Meta(ge=0, le=20)]

    def advance(self, battle: Battle) -> Effect | None:
        layer, wait = divmod(self.tick, TICKS_PER_LAYER)
        if layer >= self.layers:
            return None
        if not wait:
            columns = battle.columns()
            with battle.rng.in_batches() as rng:
                for _ in range(rng.between(300, 399)):
                    up = rng.between(0, LAYER_CELLS * (layer + 1))
                    x, y = self.x + rng.between(-(up // 2), up // 2), self.y + up
                    if 0 <= x < WIDTH and 0 <= y < HEIGHT:
                        columns[x] |= 1 << y
            battle.set_columns(columns)
        return self.next_tick()


def on_impact(impact: Impact, battle: Battle) -> None:
    battle.state.crumble_chance = min(100, 2 * battle.state.crumble_chance)
    battle.add(Spray(impact.x, impact.y, battle.rng.between(3, 10)))


def icon(pen: Pen) -> None:
    for row in range(4):
        for grain in range(row + 1):
            pen.outlined_circle(TAN if (row + grain) % 2 else BROWN, 16 + 6.4 * (grain - row / 2), 26 - 6.3 * row, 1.6)


ITEMS = (
    Weapon(
        "explosive_dirt",
        "Explosive Dirt",
        price=4500,
        bundle=10,
        help="Throws up a cone of earth, which may hang there or rain back down.",
        icon=icon,
        group=Group.DIRT,
        impact_sound="dirt",
        on_impact=on_impact,
    ),
)
