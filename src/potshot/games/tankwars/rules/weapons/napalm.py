"""Napalm: it flows downhill, fills hollows and burns. It leaves the ground as it was."""

from collections.abc import Sequence
from heapq import heappop, heappush
from typing import Annotated

from msgspec import Meta

from potshot.games.tankwars.rules.appearance import BROWN, ORANGE, YELLOW, Hum, Noise, Painter, Pen, SoundRecipe
from potshot.games.tankwars.rules.battle import Battle
from potshot.games.tankwars.rules.commands import Fire
from potshot.games.tankwars.rules.effects import Effect
from potshot.games.tankwars.rules.events import Impact
from potshot.games.tankwars.rules.item_specs import Demo, Weapon
from potshot.games.tankwars.rules.tank import HALF_WIDTH, TANK_HEIGHT, Column, Row
from potshot.games.tankwars.rules.terrain import HEIGHT, WIDTH
from potshot.games.tankwars.rules.view import View
from potshot.games.tankwars.rules.weapons.incinerators import flame

VOLUME = 90
"""In cells."""
CELLS_PER_TICK = 3
BURN_TICKS = range(30, 70, 5)
"""At each of these, a tank loses a point for every burning cell in or beside it."""
RED = (226, 54, 20)
ROAR = SoundRecipe((Noise(0.8, 180, 1500),), peak=0.16, decay=0.0)


def flow(columns: Sequence[int], x: int, y: int) -> tuple[tuple[int, int], ...]:
    """The cells that it fills, in order: always the lowest open one beside those that it has, and then the nearest."""
    filled: list[tuple[int, int]] = []
    edge, seen = [(y, 0, x)], {(x, y)}
    while edge and len(filled) < VOLUME:
        row, _, column = heappop(edge)
        filled.append((column, row))
        for to_x, to_y in ((column, row - 1), (column - 1, row), (column + 1, row), (column, row + 1)):
            in_field = 0 <= to_x < WIDTH and 0 <= to_y <= HEIGHT + TANK_HEIGHT
            if in_field and (to_x, to_y) not in seen and not columns[to_x] >> to_y & 1:
                seen.add((to_x, to_y))
                heappush(edge, (to_y, abs(to_x - x), to_x))
    return tuple(filled)


class Burning(Effect, frozen=True, tag="burning"):
    visible = True

    cells: Annotated[tuple[tuple[Column, Row], ...], Meta(min_length=1, max_length=VOLUME)]

    def advance(self, battle: Battle) -> Effect | None:
        for tank in tuple(battle.tanks) if self.tick in BURN_TICKS else ():
            heat = sum(abs(x - tank.x) <= HALF_WIDTH + 1 and -1 <= y - tank.y <= TANK_HEIGHT for x, y in self.cells)
            battle.hurt(tank.seat, heat, "napalm")
        return self.next_tick() if self.tick < BURN_TICKS.stop else None

    def draw(self, painter: Painter, tick: float) -> None:
        cells = self.cells[: int(CELLS_PER_TICK * (tick + 1))]
        tallest = 1 + min(4, max(0, BURN_TICKS.stop - int(tick)) // 2)
        for x, y in cells:
            height = 1 + (x * x * 7 + x * 3 + int(tick) // 3) % 11 * tallest // 11
            for up in range(1, height + 1):
                painter.cell(RED if up == height else ORANGE, x, y + up)
        for x, y in cells:
            painter.cell(YELLOW, x, y)
        for x, y in cells[::12]:
            painter.glow(ORANGE, x, y + 1, 8)

    def hum(self) -> Hum:
        return Hum(ROAR, self.cells[-1][0])


def on_impact(impact: Impact, battle: Battle) -> None:
    battle.add(Burning(flow(battle.state.terrain.columns(), impact.x, impact.y)))


def icon(pen: Pen) -> None:
    for x, size in ((9, 0.5), (23, 0.55), (16, 0.85)):
        flame(pen, x, size)
    pen.outlined_polygon(BROWN, [(3, 20), (8, 26), (24, 26), (29, 20), (29, 29), (3, 29)])


def _has_pooled(view: View) -> bool:
    return any(effect.tick >= 34 for effect in view.effects)


ITEMS = (
    Weapon(
        "napalm",
        "Napalm",
        price=4500,
        bundle=3,
        help="Liquid fire that flows downhill and pools. It burns every tank that it reaches, and a deep pool kills.",
        icon=icon,
        extended=True,
        demo=Demo(Fire(55, 150), _has_pooled, hills=((0, 40), (84, 36), (160, 56), (204, 30), (250, 56), (298, 56))),
        impact_sound=SoundRecipe((Noise(0.7, 300, 3000),), peak=0.26, attack_seconds=0.08),
        on_impact=on_impact,
    ),
)
