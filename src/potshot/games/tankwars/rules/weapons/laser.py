"""The Laser: a straight beam that burns through earth. It spends the power setting, one unit for each cell."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from potshot.games.tankwars.rules.appearance import INK, PALE, PINK, WHITE, Painter, Pen, SoundRecipe, Tone, polar
from potshot.games.tankwars.rules.ballistics import (
    CEILING,
    RIGHT_WALL,
    Arena,
    Bounce,
    Flight,
    cell,
    heading,
    muzzle,
    reflect,
    tank_at,
    trail_after,
    wrap,
)
from potshot.games.tankwars.rules.battle import Battle
from potshot.games.tankwars.rules.commands import Fire
from potshot.games.tankwars.rules.effects import Effect
from potshot.games.tankwars.rules.events import Impact
from potshot.games.tankwars.rules.item_specs import Demo, Weapon
from potshot.games.tankwars.rules.items import Item
from potshot.games.tankwars.rules.shells import Place
from potshot.games.tankwars.rules.state import REBOUNDING, Walls
from potshot.games.tankwars.rules.tank import Power, Tank, Trail, trail_points, trail_with
from potshot.games.tankwars.rules.view import View

CELLS_PER_TICK = 18
AFTERGLOW_TICKS = 12
RED = (255, 70, 90)


def laser_damage(energy: int) -> int:
    return 3 * (energy // 2)


class Ray(Struct, frozen=True):
    """The tip of a beam."""

    x: Place
    y: Place
    dx: Annotated[float, Meta(ge=-1, le=1)]
    dy: Annotated[float, Meta(ge=-1, le=1)]
    energy: Power


def _first_ray(shot: Fire, tank: Tank) -> Ray:
    return Ray(*muzzle(tank, shot.angle), *heading(shot.angle), min(shot.power, tank.count(Item.LASER)))


def _next_ray(ray: Ray, walls: Walls, bounces: list[Bounce]) -> Ray | None:
    """The tip one cell on and one unit weaker; None once it is spent or has left the field."""
    if ray.energy <= 0:
        return None
    x, y, dx, dy = ray.x + ray.dx, ray.y + ray.dy, ray.dx, ray.dy
    if walls == "wrap" and 0 <= y <= CEILING:
        x = wrap(x, y, bounces)
    elif not (0 <= x <= RIGHT_WALL and 0 <= y <= CEILING):
        if walls not in REBOUNDING:
            return None
        x, y, dx, dy = reflect(x, y, dx, dy, bounces)
    return Ray(x, y, dx, dy, ray.energy - 1)


class Beam(Effect, frozen=True, tag="beam"):
    burns = "all"

    ray: Ray
    trail: Trail = b""
    afterglow: Annotated[int, Meta(ge=0, le=20)] = 0
    """Ticks left to show a beam that has stopped; 0 while it travels."""

    def advance(self, battle: Battle) -> Effect | None:
        if self.afterglow:
            return replace(self, afterglow=self.afterglow - 1) if self.afterglow > 1 else None
        ray, hit, stopped = self.ray, None, False
        columns = battle.columns()
        bounces: list[Bounce] = []
        for _ in range(CELLS_PER_TICK):
            if moved := _next_ray(ray, battle.state.walls, bounces):
                ray = moved
                hit = tank_at(battle.tanks, cell(ray.x), cell(ray.y))
                columns[cell(ray.x)] &= ~(1 << cell(ray.y))
            if stopped := not moved or hit is not None:
                break
        battle.set_columns(columns)
        battle.events += [bounce.event() for bounce in bounces]
        trail = trail_after(self.trail, bounces, ray.x, ray.y)
        if stopped:
            battle.record_shot(None if hit is None else (cell(ray.x), cell(ray.y)), trail)
        if hit is not None:
            battle.events.append(Impact(cell(ray.x), cell(ray.y), Item.LASER, hit))
            battle.hurt(hit, laser_damage(ray.energy), "laser")
        return Beam(ray, trail, AFTERGLOW_TICKS if stopped else 0)

    def draw(self, painter: Painter, tick: float) -> None:
        strength = self.afterglow / AFTERGLOW_TICKS if self.afterglow else 1.0
        points = trail_points(self.trail)
        painter.glow(RED, self.ray.x, self.ray.y, 12)
        painter.line(RED, points, 1.5 * strength)
        painter.line(WHITE, points, 0.5 * strength)

    def is_valid(self, players: int) -> bool:
        return self.ray.y >= 0 and len(self.trail) % 4 == 0


def on_fire(shot: Fire, battle: Battle) -> None:
    ray = _first_ray(shot, battle.tanks[battle.shooter])
    battle.spend(battle.shooter, Item.LASER, ray.energy)
    battle.add(Beam(ray, trail_with(b"", ray.x, ray.y)))


def predict(shot: Fire, tank: Tank, arena: Arena) -> Flight:
    ray = _first_ray(shot, tank)
    path = [(ray.x, ray.y)]
    while moved := _next_ray(ray, arena.walls, []):
        ray = moved
        path.append((ray.x, ray.y))
        if (hit := tank_at(arena.tanks, cell(ray.x), cell(ray.y))) is not None:
            return Flight((cell(ray.x), cell(ray.y)), hit, tuple(path))
    return Flight(None, None, tuple(path))


def icon(pen: Pen) -> None:
    for colour, width in ((INK, 5.5), (PINK, 3.2)):
        pen.line(colour, [(6, 26), (21, 11)], width)
    pen.outlined_polygon(PALE, [polar(point / 8, 2.6 if point % 2 else 7, 21.5, 10.5) for point in range(8)])


def _has_stopped(view: View) -> bool:
    return any(isinstance(effect, Beam) and effect.afterglow > 0 for effect in view.effects)


ITEMS = (
    Weapon(
        "laser",
        "Laser",
        price=10000,
        bundle=1000,
        unit="unit",
        help="A straight beam that burns through earth and ignores wind. Power is the energy it spends.",
        icon=icon,
        demo=Demo(Fire(0, 500), _has_stopped),
        stock_to_fire=100,
        fire_sound=SoundRecipe((Tone(1700, 0.7, to=240, overtones=(0.4, 0.2)),), peak=0.26, decay=2.5),
        on_fire=on_fire,
        predict=predict,
    ),
)
