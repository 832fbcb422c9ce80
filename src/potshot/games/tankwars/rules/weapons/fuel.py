"""Fuel: a tank drives along the ground before it fires, for one unit a cell."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from potshot.games.tankwars.rules.appearance import INK, PALE, STEEL, YELLOW, Hum, Painter, Pen, SoundRecipe, Tone
from potshot.games.tankwars.rules.battle import Battle
from potshot.games.tankwars.rules.commands import Fire
from potshot.games.tankwars.rules.effects import Effect
from potshot.games.tankwars.rules.item_specs import Demo, Group, ItemSpec
from potshot.games.tankwars.rules.items import item_named
from potshot.games.tankwars.rules.tank import HALF_WIDTH, TANK_HEIGHT, TANK_WIDTH, Column, Row, Tank
from potshot.games.tankwars.rules.terrain import HEIGHT, WIDTH, Terrain, span
from potshot.games.tankwars.rules.view import View

FUEL = item_named("fuel")
MAX_DRIVE = 40
"""Cells in one turn."""
_RISES = sorted(range(-TANK_HEIGHT, TANK_HEIGHT + 1), key=abs)
"""A tank climbs or drops up to its own height in one step, and stops at anything steeper."""
ENGINE = SoundRecipe((Tone(56, 0.5, overtones=(0.9, 0.6, 0.4)), Tone(62, 0.5)), peak=0.18, decay=0.0)
RED = (214, 52, 44)


def driving_range(tank: Tank) -> int:
    return min(MAX_DRIVE, tank.count(FUEL))


def _step(terrain: Terrain, tanks: Sequence[Tank], tank: Tank, way: int) -> Tank | None:
    """The tank one cell on; None if a wall, a tank, a cliff or an empty fuel tank stops it."""
    x = tank.x + way
    in_the_way = any(other.on_field and other.seat != tank.seat and abs(other.x - x) < TANK_WIDTH for other in tanks)
    if in_the_way or not HALF_WIDTH <= x < WIDTH - HALF_WIDTH or not tank.count(FUEL):
        return None
    earth = 0
    for column in terrain.columns()[x - HALF_WIDTH + 1 : x + HALF_WIDTH]:
        earth |= column
    for y in (tank.y + rise for rise in _RISES):
        fits = 0 <= y <= HEIGHT - TANK_HEIGHT and not earth & span(y, y + TANK_HEIGHT - 1)
        if fits and (y == 0 or earth >> (y - 1) & 1):
            return replace(tank.stocked(FUEL, -1), x=x, y=y)
    return None


def after_driving(view: View, cells: int) -> View:
    """The view once `view.me` has driven as far as it can of `cells`, if no other tank moves."""
    if not cells:
        return view
    me = view.me
    for _ in range(min(abs(cells), MAX_DRIVE)):
        me = _step(view.terrain, view.tanks, me, 1 if cells > 0 else -1) or me
    return replace(view, tanks=tuple(me if tank.seat == me.seat else tank for tank in view.tanks))


class Drive(Effect, frozen=True, tag="drive"):
    visible = True

    cells: Annotated[int, Meta(ge=-MAX_DRIVE, le=MAX_DRIVE)]
    """Still to go, negative to the left."""
    x: Column
    y: Row

    def advance(self, battle: Battle) -> Effect | None:
        way = 1 if self.cells > 0 else -1
        moved = _step(battle.state.terrain, battle.tanks, battle.tanks[self.owner], way) if self.cells else None
        if moved is None:
            return None
        battle.tanks[self.owner] = moved
        return self.next_tick(cells=self.cells - way, x=moved.x, y=moved.y) if self.cells != way else None

    def draw(self, painter: Painter, tick: float) -> None:
        behind = -1 if self.cells > 0 else 1
        for puff in range(3):
            age = (tick / 9 + puff / 3) % 1
            radius = 0.6 + 1.2 * age
            painter.ring(PALE, self.x + behind * (6 + 7 * age), self.y + 2 + 4 * age, radius, radius, age)

    def hum(self) -> Hum:
        return Hum(ENGINE, self.x)


def icon(pen: Pen) -> None:
    pen.outlined_polygon(STEEL, [(7, 8), (10, 5), (13, 8), (10, 11)])
    pen.outlined_polygon(RED, [(8, 13), (14, 7), (25, 7), (25, 27), (8, 27)])
    pen.line(INK, [(16, 10), (22, 10)], 2)
    pen.line(YELLOW, [(12, 15), (21, 24)], 1.8)
    pen.line(YELLOW, [(21, 15), (12, 24)], 1.8)


def _nearly_there(view: View) -> bool:
    return any(isinstance(effect, Drive) and abs(effect.cells) <= 2 for effect in view.effects)


ITEMS = (
    ItemSpec(
        "fuel",
        "Fuel",
        price=2000,
        bundle=60,
        unit="cell",
        help="Drive up to 40 cells before you fire, and still have your shot. Each cell takes one unit.",
        icon=icon,
        group=Group.MOVING,
        extended=True,
        demo=Demo(Fire(55, 120, drive=MAX_DRIVE), _nearly_there),
    ),
)
