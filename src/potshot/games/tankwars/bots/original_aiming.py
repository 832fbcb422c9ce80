"""The six original bots' ways of aiming. None of them allows for wind."""

from math import sqrt

from potshot.core.jobs import Work
from potshot.core.rng import Rng
from potshot.core.trig import turns
from potshot.games.tankwars.bots.original_shopping import weapon_for
from potshot.games.tankwars.rules.ballistics import CEILING, GRAVITY, POWER_PER_SPEED, cell, distance, heading, muzzle
from potshot.games.tankwars.rules.commands import Fire
from potshot.games.tankwars.rules.items import Item
from potshot.games.tankwars.rules.tank import PIVOT_HEIGHT, Tank
from potshot.games.tankwars.rules.terrain import Terrain
from potshot.games.tankwars.rules.view import View

Point = tuple[float, float]


def _middle(tank: Tank) -> Point:
    return tank.x, tank.y + PIVOT_HEIGHT


def _facing(me: Tank, target: Tank, elevation: int) -> int:
    return elevation if target.x > me.x else 180 - elevation


def _at(me: Tank, target: Tank, angle: int, power: int) -> Fire:
    return Fire(angle, max(0, min(me.max_power, power)), weapon_for(me, distance(me, target.x, target.y)))


def earth_between(terrain: Terrain, start: Point, end: Point) -> int:
    steps = max(1, cell(max(abs(end[0] - start[0]), abs(end[1] - start[1]))))
    across, up = (end[0] - start[0]) / steps, (end[1] - start[1]) / steps
    return sum(terrain.is_earth(cell(start[0] + across * step), cell(start[1] + up * step)) for step in range(steps))


def random_shot(view: View, rng: Rng) -> Fire:
    me = view.me
    power = me.max_power if view.rebound and rng.chance(80) else rng.between(50, 299)
    return Fire(rng.between(0, 180), min(power, me.max_power), me.default_weapon)


def _height_missed(me: Tank, target: Tank, angle: int, power: int) -> float:
    """How far above or below the target a shell passes its column."""
    (x, y), (across, up) = muzzle(me, angle), heading(angle)
    speed = power / POWER_PER_SPEED
    ticks = (target.x - x) / (speed * across)
    return abs(y + speed * up * ticks - GRAVITY * ticks * ticks / 2 - _middle(target)[1])


def rifle_shot(view: View, rng: Rng) -> Work[Fire]:
    me = view.me
    above = [tank for tank in view.enemies if tank.y >= me.y]
    if not above:
        return random_shot(view, rng)
    covers: list[tuple[int, int]] = []
    for tank in above:
        if covers:
            yield
        covers.append((earth_between(view.terrain, _middle(me), _middle(tank)), tank.seat))
    cover, seat = min(covers)
    target = view.tanks[seat]
    straight = round(360 * turns(target.y - me.y, abs(target.x - me.x)))
    if cover and me.can_fire(Item.LASER):
        return Fire(_facing(me, target, straight), me.max_power, Item.LASER)
    angles = [_facing(me, target, elevation) for elevation in range(straight, 45 + straight // 2 + 1)]
    best = min(angles, key=lambda angle: _height_missed(me, target, angle, me.max_power))
    return _at(me, target, best, me.max_power)


def windless_shot(view: View, rng: Rng) -> Fire:
    me, target = view.me, rng.choice(view.enemies)
    sideways = rng.uniform(1, 3)
    ticks = abs(target.x - me.x) / sideways
    upward = (target.y - me.y) / ticks + GRAVITY * ticks / 2
    angle = _facing(me, target, max(1, min(89, round(360 * turns(upward, sideways)))))
    # The gun turns in whole degrees, so he works the power out for the angle that he can have.
    (x, y), (across, up) = muzzle(me, angle), heading(angle)
    reach = (target.x - x) / across
    sag = reach * up - (_middle(target)[1] - y)
    speed = abs(reach) * sqrt(GRAVITY / (2 * sag)) if sag > 0 else sqrt(sideways * sideways + upward * upward)
    return _at(me, target, angle, round(speed * POWER_PER_SPEED))


def _bank(me: Tank, target: Tank, angle: int, power: int) -> tuple[float, float] | None:
    """How far from the target a shell off the ceiling comes down, and where it meets the ceiling, if it does."""
    (x, y), (across, up) = muzzle(me, angle), heading(angle)
    speed = power / POWER_PER_SPEED
    squared = speed * up * speed * up - 2 * GRAVITY * (CEILING - y)
    if squared <= 0:
        return None
    at_ceiling = sqrt(squared)
    rising = (speed * up - at_ceiling) / GRAVITY
    falling = (sqrt(squared + 2 * GRAVITY * max(0.0, CEILING - _middle(target)[1])) - at_ceiling) / GRAVITY
    return abs(x + speed * across * (rising + falling) - target.x), x + speed * across * rising


def ceiling_shot(view: View, rng: Rng) -> Work[Fire]:
    me = view.me
    power = min(me.max_power, rng.between(950, 1000))
    plans: list[tuple[int, int, int, int]] = []
    for target in view.enemies:
        if plans:
            yield
        angles = (_facing(me, target, elevation) for elevation in range(1, 90))
        banks = [(*bank, angle) for angle in angles if (bank := _bank(me, target, angle, power))]
        if banks:
            _, corner, angle = min(banks)
            legs = (earth_between(view.terrain, _middle(tank), (corner, CEILING)) for tank in (me, target))
            plans.append((sum(legs), rng.below(100), target.seat, angle))
    if not plans:
        return (yield from rifle_shot(view, rng))
    *_, seat, angle = min(plans)
    return _at(me, view.tanks[seat], angle, power)
