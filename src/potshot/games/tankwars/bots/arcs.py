"""Shots worked out by formula, wind included. They come within a cell or two of the rules' own flight."""

from collections.abc import Iterator
from itertools import pairwise
from math import sqrt
from typing import NamedTuple

from potshot.games.tankwars.rules.ballistics import (
    CEILING,
    GRAVITY,
    POWER_PER_SPEED,
    RIGHT_WALL,
    WIND_PER_ACCELERATION,
    heading,
    muzzle,
)
from potshot.games.tankwars.rules.tank import TANK_HEIGHT, Tank
from potshot.games.tankwars.rules.terrain import HEIGHT, WIDTH
from potshot.games.tankwars.rules.view import View

Point = tuple[float, float]

ANGLES = range(181)
SAMPLE_CELLS = 3
BANK_POWERS = 10
"""How many powers are tried at one angle, to bracket those that bank onto the aim point."""
MOST_WALLS = 4


class Arc(NamedTuple):
    angle: int
    power: int
    ticks: float


def middle(tank: Tank) -> Point:
    return tank.x, tank.y + TANK_HEIGHT // 2


def arcs_to(view: View, aim_point: Point) -> list[Arc]:
    """Every shot within the tank's power that would pass through `aim_point`, were there no hills and no walls."""
    me, push = view.me, view.wind / WIND_PER_ACCELERATION
    arcs = []
    for angle in ANGLES:
        (x, y), (across, up) = muzzle(me, angle), heading(angle)
        dx, dy = aim_point[0] - x, aim_point[1] - y
        # Square to the barrel, only wind and gravity move the shell, and that fixes the time of flight.
        offset, drift = up * dx - across * dy, up * push + across * GRAVITY
        if offset * drift > 0:
            half_square = offset / drift
            ticks = sqrt(2 * half_square)
            along = across * (dx - push * half_square) + up * (dy + GRAVITY * half_square)
            power = round(POWER_PER_SPEED * along / ticks)
            if 0 <= power <= me.max_power:
                arcs.append(Arc(angle, power, ticks))
    return arcs


def longest_throw(view: View, target: Tank) -> Arc:
    """For a target that is out of range."""
    return Arc(45 if target.x > view.me.x else 135, view.me.max_power, 0.0)


def earth_on(view: View, arc: Arc) -> int | None:
    """About how many cells of earth lie on an arc; None if a rebounding wall would turn it."""
    (start_x, start_y), (across, up) = muzzle(view.me, arc.angle), heading(arc.angle)
    speed, push = arc.power / POWER_PER_SPEED, view.wind / WIND_PER_ACCELERATION
    vx, vy, columns = speed * across, speed * up, view.terrain.columns()
    earth, tick = 0, 0.0
    while tick < arc.ticks:
        x, y = start_x + (vx + push * tick / 2) * tick, start_y + (vy - GRAVITY * tick / 2) * tick
        if view.walls == "wrap":
            x = min(x % WIDTH, RIGHT_WALL)
        if 0 <= x <= RIGHT_WALL and 0 <= y <= CEILING:
            earth += columns[int(x + 0.5)] >> int(y + 0.5) & 1
        elif view.rebound:
            return None
        elif y > HEIGHT:
            tick = max(tick, 2 * vy / GRAVITY - tick)
        tick += SAMPLE_CELLS / (1 + abs(vx + push * tick) + abs(vy - GRAVITY * tick))
    return earth * SAMPLE_CELLS


def _ticks_to_fall(y: float, vy: float, level: float) -> float:
    """Until a shell under the ceiling comes down to `level`, or to the top of its flight if that is lower."""
    squared = vy * vy - 2 * GRAVITY * max(0.0, CEILING - y)
    saved = 2 * sqrt(squared) if squared > 0 else 0.0
    return (vy - saved + sqrt(max(0.0, vy * vy - 2 * GRAVITY * (level - y)))) / GRAVITY


def _column_after(x: float, vx: float, push: float, ticks: float) -> float:
    """Where a shell is after `ticks` between the two walls."""
    for _ in range(MOST_WALLS):
        soonest = (ticks, x, vx)
        for way, wall in ((-1, 0.0), (1, RIGHT_WALL)):
            gap = max(1e-6, way * (wall - x))
            squared = vx * vx + 2 * way * push * gap
            if squared > 0 and (closing := way * vx + sqrt(squared)) > 0:
                soonest = min(soonest, (2 * gap / closing, wall, -way * sqrt(squared)))
        if soonest[0] >= ticks:
            break
        ticks, x, vx = ticks - soonest[0], soonest[1], soonest[2]
    return x + (vx + push * ticks / 2) * ticks


def banks_to(view: View, aim_point: Point, angle: int) -> Iterator[int]:
    """The powers at which a shot at `angle` comes down on `aim_point`, off the ceiling and the walls as it may."""
    (x, y), (across, up) = muzzle(view.me, angle), heading(angle)
    push, most = view.wind / WIND_PER_ACCELERATION, view.me.max_power

    def overshoot(power: int) -> float:
        speed = power / POWER_PER_SPEED
        return _column_after(x, speed * across, push, _ticks_to_fall(y, speed * up, aim_point[1])) - aim_point[0]

    tried = [(power, overshoot(power)) for power in range(most // BANK_POWERS, most + 1, most // BANK_POWERS)]
    for (low, low_miss), (high, high_miss) in pairwise(tried):
        if low_miss * high_miss <= 0:
            while high - low > 1:
                power = (low + high) // 2
                if (miss := overshoot(power)) * low_miss > 0:
                    low, low_miss = power, miss
                else:
                    high, high_miss = power, miss
            yield low if abs(low_miss) < abs(high_miss) else high
