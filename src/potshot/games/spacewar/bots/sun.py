"""Keeping out of the sun. The engine is too weak to climb straight out, so a pilot thrusts sideways and swings by."""

from math import sqrt

from potshot.games.spacewar.bots.steering import Course, Helm, off_course
from potshot.games.spacewar.bots.tracks import Motion, Track, coasting, motion_of, nearest_to_sun
from potshot.games.spacewar.rules.motion import forward

_LOOK_AHEAD_TICKS = 200
_SWING_BURN_TICKS = 70
_HELPFUL_CONE = 22.0
_TURNING_TICKS = 25.0
_COMMITTED_TICKS = 12
"""How long a course is taken to be held before the pilot may turn to a swing instead."""


def fall_ticks(helm: Helm, berth: float) -> int | None:
    """Ticks until a coasting ship is nearest the sun, if it will come within `berth` of the surface."""
    distance, tick = nearest_to_sun(coasting(motion_of(helm.ship), _LOOK_AHEAD_TICKS, helm.parameters))
    return tick if tick and distance < helm.parameters.sun_radius + berth else None


def burn_if_it_helps(helm: Helm, heading: float) -> Course:
    """Point this way, and thrust if that widens the pass too."""
    wide = swing(helm)
    return Course(heading, wide.burn if abs(off_course(heading, wide.heading)) < _HELPFUL_CONE else 0)


def swing(helm: Helm) -> Course:
    """The burn that widens the pass, on whichever side the ship is already going or facing."""
    ship = helm.ship
    across, up = forward(ship.heading)
    vx, vy = ship.vx + across * helm.push * 10, ship.vy + up * helm.push * 10
    sense = 1.0 if ship.x * vy - ship.y * vx >= 0 else -1.0
    return Course(helm.heading_to_push(-ship.y * sense, ship.x * sense), _SWING_BURN_TICKS)


def sun_risk(helm: Helm, track: Track, berth: float) -> float:
    """0 if the track keeps `berth` from the surface and leaves time to go on doing so; 1 or more if it burns."""
    safe = helm.parameters.sun_radius + berth
    distance, tick = nearest_to_sun(track)
    risk = (safe - distance) / berth if tick and distance < safe else 0.0
    return max(risk * risk, _shortfall(helm, track[min(_COMMITTED_TICKS, len(track) - 1)], safe))


def can_wait(helm: Helm, ticks: int, berth: float) -> bool:
    """Whether a swing that begins only after coasting for `ticks` will still keep `berth` from the surface."""
    later = coasting(motion_of(helm.ship), ticks, helm.parameters)[-1]
    return not _shortfall(helm, later, helm.parameters.sun_radius + berth)


def _shortfall(helm: Helm, motion: Motion, safe: float) -> float:
    """The share of the angular momentum needed to pass at `safe` that will be missing, even after a full burn."""
    x, y, vx, vy = motion
    gravity = helm.parameters.gravity * helm.parameters.time_step * helm.parameters.time_step
    distance = sqrt(x * x + y * y)
    if not (gravity > 1e-6 and 1.0 < safe < distance):
        return 0.0
    falling = 0.9 * sqrt(gravity / distance) - (x * vx + y * vy) / distance
    if falling < 1e-3:
        return 0.0
    needed = safe * sqrt(vx * vx + vy * vy + 2 * gravity * (1 / safe - 1 / distance)) + 1e-9
    gain = 0.6 * abs(helm.push) * distance * max(0.0, distance / falling - _TURNING_TICKS)
    return max(0.0, 1.0 - (abs(x * vy - y * vx) + gain) / needed)
