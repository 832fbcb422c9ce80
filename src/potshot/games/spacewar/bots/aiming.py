"""Aiming: where to point, and whether a shot would hit the bot's own side."""

from math import sqrt
from typing import NamedTuple

from potshot.games.spacewar.bots.steering import Course, Steering
from potshot.games.spacewar.bots.tracks import Motion, Track, coasting, first_pass, likely_track, motion_of
from potshot.games.spacewar.rules.collisions import part_at
from potshot.games.spacewar.rules.motion import MUZZLE, bearing, wrap
from potshot.games.spacewar.rules.view import ShipView, View

_FRIEND_MARGIN = 34.0
_OWN_MARGIN = 22.0
_CLOSING_SPEED = 2.0
_TOP_SPEED = 3.5
_CHASE_BURN_TICKS = 20


class Lead(NamedTuple):
    heading: float
    flight: int
    """Ticks until the torpedo arrives."""


def lead(shooter: Motion, target: Track, muzzle_speed: float) -> Lead | None:
    """The quickest shot that meets `target`, through an edge if need be, when fired after the shooter's next move."""
    x, y, vx, vy = shooter
    tick = 1
    while tick < len(target):
        target_x, target_y, target_vx, target_vy = target[tick]
        dx, dy = wrap(target_x - x - vx * (tick + 1)), wrap(target_y - y - vy * (tick + 1))
        gap = sqrt(dx * dx + dy * dy) - MUZZLE - muzzle_speed * tick
        if gap <= muzzle_speed / 2:
            return Lead(bearing(dx, dy), tick)
        fastest = abs(muzzle_speed) + abs(target_vx - vx) + abs(target_vy - vy) + 1.0
        tick += max(1, int(gap / fastest))
    return None


def distance_between(one: ShipView, other: ShipView) -> float:
    dx, dy = wrap(other.x - one.x), wrap(other.y - one.y)
    return sqrt(dx * dx + dy * dy)


def endangers_own_side(view: View, fired_from: ShipView, shot: Motion) -> bool:
    """Whether this shot would run into the ship that fires it, or into a team-mate."""
    parameters, life = view.parameters, view.parameters.torpedo_life(fired_from.seat)
    x, y, vx, vy = shot
    for step in (0.5, 1.0):  # it moves once before its ship does, which is fatal when flying backward fast
        dx, dy = wrap(x + vx * step - fired_from.x), wrap(y + vy * step - fired_from.y)
        if dx * dx + dy * dy < _OWN_MARGIN * _OWN_MARGIN or part_at(dx, dy, fired_from.heading):
            return True
    if first_pass(coasting(motion_of(fired_from), life, parameters), (x + vx, y + vy, vx, vy), life, _OWN_MARGIN):
        return True
    return any(
        first_pass(likely_track(ship, life, parameters), shot, life, _FRIEND_MARGIN)
        for ship in view.ships
        if ship.side == fired_from.side and ship.seat != fired_from.seat and ship.status == "flying"
    )


def chase(steering: Steering, target: ShipView) -> Course:
    """Fly toward a ship that is out of range, at a speed that leaves time to dodge."""
    ship = steering.ship
    dx, dy = wrap(target.x - ship.x), wrap(target.y - ship.y)
    distance = sqrt(dx * dx + dy * dy) + 1e-9
    dx, dy = dx / distance, dy / distance
    slow = (ship.vx - target.vx) * dx + (ship.vy - target.vy) * dy < _CLOSING_SPEED
    slow = slow and ship.vx * dx + ship.vy * dy < _TOP_SPEED
    return Course(steering.heading_to_push(dx, dy), _CHASE_BURN_TICKS if slow else 0)
