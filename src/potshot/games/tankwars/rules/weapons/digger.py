"""The Digger: it sinks a shaft where it lands. A tank on top falls down it, whatever shield it has."""

from potshot.games.tankwars.rules.appearance import (
    BROWN,
    INK,
    PALE,
    STEEL,
    TAN,
    Hum,
    Noise,
    Painter,
    Pen,
    SoundRecipe,
    Tone,
)
from potshot.games.tankwars.rules.battle import Battle
from potshot.games.tankwars.rules.commands import Fire
from potshot.games.tankwars.rules.effects import Effect
from potshot.games.tankwars.rules.events import Impact
from potshot.games.tankwars.rules.item_specs import Demo, Group, Weapon
from potshot.games.tankwars.rules.tank import Column, Row
from potshot.games.tankwars.rules.terrain import WIDTH, span
from potshot.games.tankwars.rules.view import View

HALF_SHAFT = 6
CELLS_PER_TICK = 2
TICKS = 24
DRILL = SoundRecipe((Tone(90, 0.5, overtones=(0.8, 0.6, 0.5)), Noise(0.5, 500, 1800)), peak=0.16, decay=0.0)


class Digging(Effect, frozen=True, tag="digging"):
    visible = True

    x: Column
    y: Row
    """The top of the shaft."""

    def advance(self, battle: Battle) -> Effect | None:
        columns, bottom = battle.columns(), self.y - CELLS_PER_TICK * (self.tick + 1)
        for x in range(max(0, self.x - HALF_SHAFT), min(WIDTH, self.x + HALF_SHAFT + 1)):
            columns[x] &= ~span(bottom, self.y + 2 * HALF_SHAFT)
        battle.set_columns(columns)
        return self.next_tick() if self.tick + 1 < TICKS and bottom > 0 else None

    def draw(self, painter: Painter, tick: float) -> None:
        tip = self.y - CELLS_PER_TICK * tick - 1
        for row in range(HALF_SHAFT):
            for across in range(-row, row + 1):
                painter.cell(PALE if (across + row + self.tick) % 4 < 2 else STEEL, self.x + across, tip + row)
        for grain in range(8):
            painter.cell(TAN, self.x + grain * 5 % 11 - 5, tip + HALF_SHAFT + (grain * 7 + tick) % 12)

    def hum(self) -> Hum:
        return Hum(DRILL, self.x)


def on_impact(impact: Impact, battle: Battle) -> None:
    top = impact if impact.hit is None else battle.tanks[impact.hit]
    battle.add(Digging(top.x, top.y))


def icon(pen: Pen) -> None:
    for left in (3, 24):
        pen.outlined_polygon(BROWN, [(left, 14), (left + 5, 14), (left + 5, 28), (left, 28)])
    pen.outlined_polygon(PALE, [(10, 5), (22, 5), (16, 27)])
    for y, half in ((9, 5), (14, 3.6), (19, 2.2)):
        pen.line(INK, [(16 - half, y + 1), (16 + half, y - 1)], 1.3)


def _is_deep(view: View) -> bool:
    return any(effect.tick >= 13 for effect in view.effects)


ITEMS = (
    Weapon(
        "digger",
        "Digger",
        price=4000,
        bundle=3,
        help="Sinks a shaft 48 cells deep. A tank on top falls down it, and no shield helps with that.",
        icon=icon,
        group=Group.DIGGING,
        extended=True,
        demo=Demo(Fire(55, 166), _is_deep),
        impact_sound="thud",
        on_impact=on_impact,
    ),
)
