"""Keeping out of the sun. The engine is too weak to climb straight out, so a bot thrusts sideways and swings by."""

from math import sqrt

from potshot.games.spacewar.bots.steering import Course, Steering, off_course
from potshot.games.spacewar.bots.tracks import Motion, Track, coasting, motion_of, nearest_to_sun
from potshot.games.spacewar.rules.motion import forward

_LOOK_AHEAD_TICKS = 200
_SWING_BURN_TICKS = 70
_HELPFUL_CONE = 22.0
_TURNING_TICKS = 25.0
_COMMITTED_TICKS = 12
"""How long a course is taken to be held before the bot may turn to a swing instead."""


def fall_ticks(steering: Steering, margin: float) -> int | None:
    """Ticks until a coasting ship is nearest the sun, if it will come within `margin` of the surface."""
    distance, tick = nearest_to_sun(coasting(motion_of(steering.ship), _LOOK_AHEAD_TICKS, steering.parameters))
    return tick if tick and distance < steering.parameters.sun_radius + margin else None


def burn_if_it_helps(steering: Steering, heading: float) -> Course:
    """Point this way, and thrust if that widens the pass too."""
    wide = swing(steering)
    return Course(heading, wide.burn if abs(off_course(heading, wide.heading)) < _HELPFUL_CONE else 0)


def swing(steering: Steering) -> Course:
    """The burn that widens the pass, on whichever side the ship is already going or facing."""
    ship = steering.ship
    across, up = forward(ship.heading)
    vx, vy = ship.vx + across * steering.push * 10, ship.vy + up * steering.push * 10
    sense = 1.0 if ship.x * vy - ship.y * vx >= 0 else -1.0
    return Course(steering.heading_to_push(-ship.y * sense, ship.x * sense), _SWING_BURN_TICKS)


def sun_risk(steering: Steering, track: Track, margin: float) -> float:
    """0 if the track keeps `margin` from the surface and leaves time to go on doing so; 1 or more if it burns."""
    safe = steering.parameters.sun_radius + margin
    distance, tick = nearest_to_sun(track)
    risk = (safe - distance) / margin if tick and distance < safe else 0.0
    return max(risk * risk, _shortfall(steering, track[min(_COMMITTED_TICKS, len(track) - 1)], safe))


def can_wait(steering: Steering, ticks: int, margin: float) -> bool:
    """Whether a swing that begins only after coasting for `ticks` will still keep `margin` from the surface."""
    later = coasting(motion_of(steering.ship), ticks, steering.parameters)[-1]
    return not _shortfall(steering, later, steering.parameters.sun_radius + margin)


def _shortfall(steering: Steering, motion: Motion, safe: float) -> float:
    """The share of the angular momentum needed to pass at `safe` that will be missing, even after a full burn."""
    x, y, vx, vy = motion
    gravity = steering.parameters.gravity * steering.parameters.time_step * steering.parameters.time_step
    distance = sqrt(x * x + y * y)
    if not (gravity > 1e-6 and 1.0 < safe < distance):
        return 0.0
    falling = 0.9 * sqrt(gravity / distance) - (x * vx + y * vy) / distance
    if falling < 1e-3:
        return 0.0
    needed = safe * sqrt(vx * vx + vy * vy + 2 * gravity * (1 / safe - 1 / distance)) + 1e-9
    gain = 0.6 * abs(steering.push) * distance * max(0.0, distance / falling - _TURNING_TICKS)
    return max(0.0, 1.0 - (abs(x * vy - y * vx) + gain) / needed)
