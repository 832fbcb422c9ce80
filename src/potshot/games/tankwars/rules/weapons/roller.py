"""The Roller: it lands, runs downhill, and bursts on the first tank that it meets or where the ground rises."""

from collections.abc import Sequence
from typing import Literal

from potshot.games.tankwars.rules.appearance import (
    BROWN,
    INK,
    ORANGE,
    PALE,
    STEEL,
    Hum,
    Noise,
    Painter,
    Pen,
    SoundRecipe,
    polar,
)
from potshot.games.tankwars.rules.ballistics import tank_at
from potshot.games.tankwars.rules.battle import Battle
from potshot.games.tankwars.rules.blast import Blast, start_blast
from potshot.games.tankwars.rules.commands import Fire
from potshot.games.tankwars.rules.effects import Effect
from potshot.games.tankwars.rules.events import Impact
from potshot.games.tankwars.rules.item_specs import Demo, Weapon
from potshot.games.tankwars.rules.tank import Column, Row
from potshot.games.tankwars.rules.terrain import WIDTH
from potshot.games.tankwars.rules.view import View

RADIUS = 15
CELLS_PER_TICK = 2
LONGEST_TICKS = 75
RUMBLE = SoundRecipe((Noise(0.6, 60, 320),), peak=0.22, decay=0.0)


def _is_open(columns: Sequence[int], x: int, y: int) -> bool:
    return 0 <= x < WIDTH and y >= 0 and not columns[x] >> y & 1


def _cells_to_a_drop(columns: Sequence[int], x: int, y: int, way: int) -> int:
    """Along level ground. If the ground rises first, it is more than WIDTH, and the more so the sooner."""
    cells = 1
    while _is_open(columns, x + way * cells, y):
        if _is_open(columns, x + way * cells, y - 1):
            return cells
        cells += 1
    return 2 * WIDTH + (cells == 1)


class Rolling(Effect, frozen=True, tag="rolling"):
    visible = True

    x: Column
    y: Row
    way: Literal[-1, 1]

    def advance(self, battle: Battle) -> Effect | None:
        columns, x, y = battle.state.terrain.columns(), self.x, self.y
        for _ in range(CELLS_PER_TICK):
            ahead = (x + self.way) % WIDTH if battle.state.walls == "wrap" else x + self.way
            hit = tank_at(battle.tanks, x, y, reach=1)
            falling = _is_open(columns, x, y - 1)
            if hit is not None or self.tick >= LONGEST_TICKS or not (falling or _is_open(columns, ahead, y)):
                start_blast(battle, Blast(x, y, RADIUS, "blast", hit))
                return None
            x, y = (x, y - 1) if falling else (ahead, y)
        return self.next_tick(x=x, y=y)

    def draw(self, painter: Painter, tick: float) -> None:
        x, y = self.x, self.y + 1.5
        painter.ring(INK, x, y, 2.4, 2.4)
        painter.ring(PALE, x, y, 2, 2)
        painter.line(ORANGE, [polar(self.way * tick / 9 + half, 1.9, x, y) for half in (0, 0.5)], 0.9)

    def hum(self) -> Hum:
        return Hum(RUMBLE, self.x)


def on_impact(impact: Impact, battle: Battle) -> None:
    """On level ground it rolls on, away from whoever fired it."""
    columns, x, y = battle.state.terrain.columns(), impact.x, max(0, impact.y)
    if not _is_open(columns, x, y) and _is_open(columns, x, y + 1):
        y += 1
    while impact.hit is None and impact.y - y < 3 and _is_open(columns, x, y - 1):
        y -= 1
    left, right = (_cells_to_a_drop(columns, x, y, way) for way in (-1, 1))
    rightward = right < left if left != right else x >= battle.tanks[battle.shooter].x
    battle.add(Rolling(x, y, 1 if rightward else -1))


def icon(pen: Pen) -> None:
    pen.outlined_polygon(BROWN, [(4, 15), (28, 27), (4, 27)])
    pen.outlined_circle(STEEL, 19, 14.5, 6)
    pen.line(ORANGE, [(15, 11.5), (23, 17.5)], 2)
    pen.line(INK, [(5, 6), (11, 9)], 1.5)


def _has_burst(view: View) -> bool:
    return any(isinstance(effect, Blast) and effect.tick >= 3 for effect in view.effects)


ITEMS = (
    Weapon(
        "roller",
        "Roller",
        price=3500,
        bundle=4,
        help="Runs downhill, and bursts like a Mark II on a tank or at the bottom. Just land it on the right slope.",
        icon=icon,
        extended=True,
        demo=Demo(Fire(60, 148), _has_burst, hills=((0, 40), (84, 36), (150, 66), (208, 26), (298, 56))),
        impact_sound="thud",
        on_impact=on_impact,
    ),
)
