"""How a shell moves and what it touches. These functions change nothing, and know no weapon."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from math import floor, sqrt
from typing import Literal, NamedTuple, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from potshot.core.trig import cosines, sines
from potshot.games.tankwars.rules.commands import Fire, armed_guidance
from potshot.games.tankwars.rules.events import Bounced, Surface
from potshot.games.tankwars.rules.items import Item
from potshot.games.tankwars.rules.shells import Shell
from potshot.games.tankwars.rules.state import REBOUNDING, Walls
from potshot.games.tankwars.rules.tank import HALF_WIDTH, MAX_REACH, PIVOT_HEIGHT, TANK_HEIGHT, Tank, trail_with
from potshot.games.tankwars.rules.terrain import HEIGHT, WIDTH, Terrain, unpack

GRAVITY = 0.1
"""Cells a tick, each tick."""
POWER_PER_SPEED = 50
WIND_PER_ACCELERATION = 5000
BARREL_CELLS = 10
SUBSTEPS = 10
TANK_BOUNCE = -1.2
"""What a shell's vertical speed is multiplied by, if it bounces off a tank."""

WALL_BOUNCE = {"sticky": 0.707, "springy": 1.414}
"""What these walls multiply a shell's speed by. Their floor stops it."""
MAX_BOUNCE_SPEED = 30.0
"""Any faster, and a shell could skip through a tank between two sub-steps."""
TRAIL_GAP = 1000
"""A point of a trail this far beside the field breaks the line, where a shell wraps round."""

RIGHT_WALL = WIDTH - 1.0
CEILING = HEIGHT - 1.0
# For `move`, where it counts that a float beside a float is twice as quick as one beside a whole number.
_STEPS, _RIGHT_EDGE, _ABOVE_ALL = float(SUBSTEPS), WIDTH - 0.5, HEIGHT + TANK_HEIGHT + 1.0

Outcome: TypeAlias = Literal["flying", "ground", "tank", "lost"]


class Bounce(NamedTuple):
    x: float
    y: float
    off: Surface

    def event(self) -> Bounced:
        return Bounced(cell(self.x), cell(max(0.0, min(CEILING, self.y))), self.off)


class Arena(NamedTuple):
    """All that a shot's path depends on."""

    terrain: Terrain
    tanks: Sequence[Tank]
    wind: int
    walls: Walls
    obstacles: Sequence[int]
    deflectors: Sequence[tuple[Callable[[Shell, Tank], Shell], Tank]]
    """Each defence's `deflect` hook, with each tank that has that defence."""


class Flight(Struct, frozen=True):
    landing: tuple[int, int] | None
    """The cell where the shot stops; None if it is lost."""
    hit: int | None
    """The seat of the tank that it stops on, if any."""
    path: tuple[tuple[float, float], ...]
    """From the muzzle: a shell's place after each tick, or a laser's after each cell."""


def cell(place: float) -> int:
    return floor(place + 0.5)


def heading(angle: int) -> tuple[float, float]:
    return cosines(360)[angle], sines(360)[angle]


def muzzle(tank: Tank, angle: int) -> tuple[float, float]:
    across, up = heading(angle)
    return tank.x + BARREL_CELLS * across, tank.y + PIVOT_HEIGHT + BARREL_CELLS * up


def launch(tank: Tank, shot: Fire, weapon: Item) -> Shell:
    across, up = heading(shot.angle)
    speed = shot.power / POWER_PER_SPEED
    guidance = armed_guidance(shot)
    target = shot.target if guidance else None
    return Shell(weapon, tank.seat, *muzzle(tank, shot.angle), speed * across, speed * up, guidance, target)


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


def obstacles(terrain: Terrain, tanks: Sequence[Tank]) -> tuple[int, ...]:
    return _touching(terrain.cells, tuple([(tank.x, tank.y) for tank in tanks if tank.on_field]))


def _touches_earth(terrain: Terrain, x: int, y: int) -> bool:
    return any(terrain.is_earth(x + dx, y + dy) for dx, dy in ((0, 0), (0, -1), (-1, 0), (1, 0), (0, 1)))


def reflect(x: float, y: float, vx: float, vy: float, bounces: list[Bounce]) -> tuple[float, float, float, float]:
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


def wrap(x: float, y: float, bounces: list[Bounce]) -> float:
    """Bring a place that is beyond one side in at the other."""
    if -0.5 <= x < WIDTH - 0.5:
        return x
    bounces.append(Bounce(0.0 if x < 0 else RIGHT_WALL, y, "wrap"))
    return min((x + 0.5) % WIDTH - 0.5, RIGHT_WALL + 0.499)


def _rebound(
    x: float, y: float, vx: float, vy: float, walls: Walls, bounces: list[Bounce]
) -> tuple[float, float, float, float]:
    if walls not in WALL_BOUNCE:
        return reflect(x, y, vx, vy, bounces)
    if y < 0:
        return max(0.0, min(RIGHT_WALL, x)), y, vx, vy
    x, y, new_vx, new_vy = reflect(x, y, vx, vy, bounces)
    if (new_vx, new_vy) == (vx, vy):  # a muzzle that stuck out, pointing in
        return x, y, vx, vy
    factor = min(WALL_BOUNCE[walls], MAX_BOUNCE_SPEED / sqrt(vx * vx + vy * vy))
    return x, y, new_vx * factor, new_vy * factor


def _in_open_air(x: float, y: float, vx: float, vy: float, arena: Arena) -> bool:
    """True only if the next tick keeps well clear of the walls, the earth and the tanks."""
    across, up = abs(vx) + abs(arena.wind) / WIND_PER_ACCELERATION + 1.0, abs(vy) + GRAVITY + 1.0
    if not across < x < RIGHT_WALL - across or (y + up > CEILING and arena.walls in REBOUNDING):
        return False
    return y - up > max(arena.obstacles[floor(x - across) : floor(x + across) + 2]).bit_length()


def move(
    shell: Shell, arena: Arena, steer: Callable[[Shell, Tank], Shell]
) -> tuple[Shell, Outcome, int | None, list[Bounce]]:
    """Move a shell for one tick, or until it touches something: also the tank that it hit, and its bounces."""
    x, y, vx, vy, inside = shell.x, shell.y, shell.vx, shell.vy, shell.inside
    push, pull = arena.wind / WIND_PER_ACCELERATION / SUBSTEPS, GRAVITY / SUBSTEPS
    target = None if shell.target is None else arena.tanks[shell.target]
    rebound, wraps, touching = arena.walls in REBOUNDING, arena.walls == "wrap", arena.obstacles
    outcome: Outcome = "flying"
    hit = None
    bounces: list[Bounce] = []
    steering, substeps = shell.steering, SUBSTEPS
    if target is None and not steering and _in_open_air(x, y, vx, vy, arena):
        for _ in range(SUBSTEPS):  # the same arithmetic as below, with nothing to look out for
            x += vx / _STEPS
            y += vy / _STEPS
            vx += push
            vy -= pull
        substeps, inside = 0, None
    for _ in range(substeps):
        x += vx / _STEPS
        y += vy / _STEPS
        if not steering:
            vx += push
            vy -= pull
        elif steering != "h":
            vy -= pull
        if rebound and not (0.0 <= x <= RIGHT_WALL and 0.0 <= y <= CEILING):
            x, y, vx, vy = _rebound(x, y, vx, vy, arena.walls, bounces)
        elif wraps:
            x = wrap(x, y, bounces)
        if target is not None:
            shell = steer(replace(shell, x=x, y=y, vx=vx, vy=vy), target)
            vx, vy, steering = shell.vx, shell.vy, shell.steering
        in_field = -0.5 <= x < _RIGHT_EDGE
        if y < 0.0:
            outcome, y = "ground" if in_field else "lost", 0.0
            break
        if in_field and y < _ABOVE_ALL and touching[floor(x + 0.5)] >> floor(y + 0.5) & 1:
            hit = tank_at(arena.tanks, cell(x), cell(y), reach=1)
            if hit is None or hit != inside or _touches_earth(arena.terrain, cell(x), cell(y)):
                hit = None if hit == inside else hit
                outcome = "ground" if hit is None else "tank"
                break
        else:
            inside = None
    if outcome == "flying" and target is None and _cannot_return(x, vx, arena.wind):
        outcome = "lost"
    return replace(shell, x=x, y=y, vx=vx, vy=vy, inside=inside, tick=shell.tick + 1), outcome, hit, bounces


def _cannot_return(x: float, vx: float, wind: int) -> bool:
    return (x < -1 and vx <= 0 and wind <= 0) or (x > WIDTH and vx >= 0 and wind >= 0)


def floor_column(shell: Shell, wind: int) -> int:
    """Where a shell that has left by a side comes down to the level of the floor."""
    ticks = (shell.vy + sqrt(shell.vy * shell.vy + 2 * GRAVITY * shell.y)) / GRAVITY
    x = shell.x + shell.vx * ticks + wind / WIND_PER_ACCELERATION * ticks * ticks / 2
    return max(-MAX_REACH, min(MAX_REACH, cell(x)))


def bounce_off_tank(shell: Shell, hit: int | None, arena: Arena) -> Shell | None:
    """A weapon's `on_touch`: it bounces off the first tank that it touches."""
    return None if hit is None or shell.deflected else shell.past_tank(hit, TANK_BOUNCE)


def trail_after(trail: bytes, bounces: list[Bounce], x: float, y: float) -> bytes:
    """`trail` after a tick that ended at (x, y)."""
    for bounce in bounces:
        trail = trail_with(trail, bounce.x, bounce.y)
        if bounce.off == "wrap":
            trail = trail_with(trail_with(trail, -TRAIL_GAP, 0), RIGHT_WALL - bounce.x, bounce.y)
    return trail_with(trail, x, y)


def distance(tank: Tank, x: int, y: int) -> float:
    return sqrt((tank.x - x) * (tank.x - x) + (tank.y - y) * (tank.y - y))
