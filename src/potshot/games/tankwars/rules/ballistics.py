"""How shells and beams move. Pure functions, shared by the rules and by any computer that plans a shot."""

from collections.abc import Sequence
from functools import lru_cache
from math import floor, sqrt
from typing import Literal, NamedTuple

from msgspec.structs import replace

from potshot.core.trig import cosines, sines
from potshot.games.tankwars.rules.commands import Fire
from potshot.games.tankwars.rules.events import Surface
from potshot.games.tankwars.rules.phases import Ray, Shell
from potshot.games.tankwars.rules.tank import HALF_WIDTH, MAX_REACH, PIVOT_HEIGHT, TANK_HEIGHT, Tank
from potshot.games.tankwars.rules.terrain import HEIGHT, WIDTH, Terrain, unpack

GRAVITY = 0.1
"""Cells a tick, each tick."""
POWER_PER_SPEED = 50
WIND_PER_ACCELERATION = 5000
BARREL_CELLS = 10
SUBSTEPS = 10
GUIDANCE_REACH = 2
"""How near, in cells, a shell comes to its target's height or column before guidance takes over."""
GLANCE = -1.2
"""What a tank's armour does to the vertical speed of a ball of dirt or a Sonic Blaster."""

RIGHT_WALL = WIDTH - 1.0
CEILING = HEIGHT - 1.0


class Bounce(NamedTuple):
    x: float
    y: float
    off: Surface


class Arena(NamedTuple):
    """All that a shot's way depends on."""

    terrain: Terrain
    tanks: Sequence[Tank]
    wind: int
    rebound: bool


class Progress(NamedTuple):
    """One tick of a shell's flight."""

    shell: Shell
    outcome: Literal["flying", "ground", "tank", "lost"]
    hit: int | None
    bounces: list[Bounce]


def cell(place: float) -> int:
    return floor(place + 0.5)


def heading(angle: int) -> tuple[float, float]:
    return cosines(360)[angle], sines(360)[angle]


def muzzle(tank: Tank, angle: int) -> tuple[float, float]:
    across, up = heading(angle)
    return tank.x + BARREL_CELLS * across, tank.y + PIVOT_HEIGHT + BARREL_CELLS * up


def launch(tank: Tank, shot: Fire) -> Shell:
    across, up = heading(shot.angle)
    speed = shot.power / POWER_PER_SPEED
    target = shot.target if shot.h_guidance or shot.v_guidance else None
    return Shell(*muzzle(tank, shot.angle), speed * across, speed * up, shot.h_guidance, shot.v_guidance, target)


def tank_at(tanks: Sequence[Tank], x: int, y: int, reach: int = 0) -> int | None:
    """The seat of the tank that covers a cell, or with a reach of 1, any of its four neighbours."""
    for tank in tanks:
        beside = abs(x - tank.x) - HALF_WIDTH
        if beside <= reach and tank.on_field:
            beyond = max(tank.y - y, y - (tank.y + TANK_HEIGHT - 1), 0)
            if max(beside, 0) + beyond <= reach:
                return tank.seat
    return None


@lru_cache(maxsize=8)
def _touching(cells: bytes, tanks: tuple[tuple[int, int], ...]) -> tuple[int, ...]:
    """Columns whose bits are the cells in or next to earth or a tank, so that one test covers five cells."""
    solid = [0, *unpack(cells), 0]
    for x, y in tanks:
        for column in range(x - HALF_WIDTH, x + HALF_WIDTH + 1):
            solid[column + 1] |= ((1 << TANK_HEIGHT) - 1) << y
    triples = zip(solid, solid[1:], solid[2:], strict=False)
    return tuple([left | right | own | own << 1 | own >> 1 for left, own, right in triples])


def obstacles(arena: Arena) -> tuple[int, ...]:
    return _touching(arena.terrain.cells, tuple([(tank.x, tank.y) for tank in arena.tanks if tank.on_field]))


def _touches_earth(terrain: Terrain, x: int, y: int) -> bool:
    return any(terrain.is_earth(x + dx, y + dy) for dx, dy in ((0, 0), (0, -1), (-1, 0), (1, 0), (0, 1)))


def _reflect(x: float, y: float, vx: float, vy: float, bounces: list[Bounce]) -> tuple[float, float, float, float]:
    """Fold a place that is outside the walls back inside. A muzzle, too, can stick out through one."""
    if x < 0 or x > RIGHT_WALL:
        wall = 0.0 if x < 0 else RIGHT_WALL
        x, vx = max(0.0, min(RIGHT_WALL, 2 * wall - x)), abs(vx) if x < 0 else -abs(vx)
        bounces.append(Bounce(wall, max(0.0, min(CEILING, y)), "wall"))
    if y < 0 or y > CEILING:
        wall = 0.0 if y < 0 else CEILING
        bounces.append(Bounce(x, wall, "floor" if y < 0 else "ceiling"))
        y, vy = max(0.0, min(CEILING, 2 * wall - y)), abs(vy) if y < 0 else -abs(vy)
    return x, y, vx, vy


def _steer(shell: Shell, target: Tank) -> Shell:
    """One sub-step of guidance."""
    if shell.steering == "v":
        return shell
    if shell.v_guidance and abs(shell.x - target.x) <= GUIDANCE_REACH:
        return replace(shell, vx=0.0, steering="v")
    if shell.steering == "h":
        speed = abs(shell.vx) * 1.01
    elif shell.h_guidance and abs(shell.y - (target.y + TANK_HEIGHT // 2)) <= GUIDANCE_REACH:
        speed = abs(shell.vx)
    else:
        return shell
    speed = max(1.0, min(20.0, speed))
    return replace(shell, vx=speed if target.x > shell.x else -speed, vy=0.0, steering="h")


def flight_tick(shell: Shell, arena: Arena, touching: Sequence[int]) -> Progress:
    """Move a shell for one tick, or until it touches something. `touching` is `obstacles(arena)`."""
    x, y, vx, vy, inside = shell.x, shell.y, shell.vx, shell.vy, shell.inside
    push, pull = arena.wind / WIND_PER_ACCELERATION / SUBSTEPS, GRAVITY / SUBSTEPS
    target = None if shell.target is None else arena.tanks[shell.target]
    rebound = arena.rebound
    outcome: Literal["flying", "ground", "tank", "lost"] = "flying"
    hit = None
    bounces: list[Bounce] = []
    for _ in range(SUBSTEPS):
        x += vx / SUBSTEPS
        y += vy / SUBSTEPS
        if not shell.steering:
            vx += push
        if shell.steering != "h":
            vy -= pull
        if rebound and not (0 <= x <= RIGHT_WALL and 0 <= y <= CEILING):
            x, y, vx, vy = _reflect(x, y, vx, vy, bounces)
        if target is not None:
            shell = _steer(replace(shell, x=x, y=y, vx=vx, vy=vy), target)
            vx, vy = shell.vx, shell.vy
        in_field = -0.5 <= x < WIDTH - 0.5
        if y < 0:
            outcome, y = "ground" if in_field else "lost", 0.0
            break
        if in_field and touching[int(x + 0.5)] >> int(y + 0.5) & 1:
            hit = tank_at(arena.tanks, cell(x), cell(y), reach=1)
            if hit is None or hit != inside or _touches_earth(arena.terrain, cell(x), cell(y)):
                hit = None if hit == inside else hit
                outcome = "ground" if hit is None else "tank"
                break
        else:
            inside = None
    if outcome == "flying" and target is None and _gone_for_good(x, vx, arena.wind):
        outcome = "lost"
    return Progress(replace(shell, x=x, y=y, vx=vx, vy=vy, inside=inside), outcome, hit, bounces)


def _gone_for_good(x: float, vx: float, wind: int) -> bool:
    return (x < -1 and vx <= 0 and wind <= 0) or (x > WIDTH and vx >= 0 and wind >= 0)


def floor_column(shell: Shell, wind: int) -> int:
    """Where a shell that has left by a side comes down to the level of the floor."""
    ticks = (shell.vy + sqrt(shell.vy * shell.vy + 2 * GRAVITY * shell.y)) / GRAVITY
    x = shell.x + shell.vx * ticks + wind / WIND_PER_ACCELERATION * ticks * ticks / 2
    return max(-MAX_REACH, min(MAX_REACH, cell(x)))


def deflected(shell: Shell, seat: int, vertical: float = 1.0) -> Shell:
    """A shell that goes on, unguided, after touching a tank."""
    return Shell(shell.x, shell.y, shell.vx, shell.vy * vertical, deflected=True, inside=seat)


def emit(tank: Tank, angle: int, energy: int) -> Ray:
    return Ray(*muzzle(tank, angle), *heading(angle), energy)


def ray_step(ray: Ray, rebound: bool, bounces: list[Bounce]) -> Ray | None:
    """The tip one cell on and one unit weaker; None once it has left the field."""
    x, y, dx, dy = ray.x + ray.dx, ray.y + ray.dy, ray.dx, ray.dy
    if not (0 <= x <= RIGHT_WALL and 0 <= y <= CEILING):
        if not rebound:
            return None
        x, y, dx, dy = _reflect(x, y, dx, dy, bounces)
    return Ray(x, y, dx, dy, ray.energy - 1)


def distance(tank: Tank, x: int, y: int) -> float:
    return sqrt((tank.x - x) * (tank.x - x) + (tank.y - y) * (tank.y - y))


def blast_damage(radius: int, distance: float, direct: bool = False) -> int:
    """Points lost by a tank whose position is `distance` cells from a blast's centre."""
    closeness = floor(9 * radius / 5 - distance)
    damage = 200 if direct else 0
    if distance <= 1.5 * radius:
        damage += closeness
    if distance < radius:
        damage += 10 + 2 * closeness
    if distance < 7 * radius / 10:
        damage += 150
    return damage


def laser_damage(energy: int) -> int:
    return 3 * (energy // 2)
