"""The torpedoes and mines that are coming near, the risk of each course, and the choice of a dodge."""

from collections.abc import Iterable
from math import sqrt
from typing import NamedTuple

from potshot.games.spacewar.bots.steering import Course, Helm, off_course
from potshot.games.spacewar.bots.sun import sun_risk
from potshot.games.spacewar.bots.tracks import (
    Motion,
    Pass,
    Track,
    coasting,
    first_pass,
    flown,
    motion_of,
    pass_near,
    straight,
)
from potshot.games.spacewar.rules.motion import HEADINGS, bearing, forward, wrap
from potshot.games.spacewar.rules.parameters import Parameters
from potshot.games.spacewar.rules.view import MineView, TorpedoView, View

PARRY_TICKS = 45

_SHIP_RADIUS = 26.0
_WIDEST_WATCH = 80.0
_MARGIN = 6.0
"""The room wanted between the hull and whatever passes it."""
_GRAZE = 1.0
_NEAR_MISS_RISK = 0.2
_SUN_BERTH = 16.0
_MINE_STRIDE_TICKS = 5


class Peril(NamedTuple):
    source: TorpedoView | MineView
    line: Motion
    """The straight flight that matches it as it passes, traced back to now."""
    last: int
    """The last tick on which it matters."""
    nearest: Pass
    """To a ship that coasts."""


class Outlook(NamedTuple):
    course: Course
    risk: float
    """0 for a clear run, and about 1 for each likely death."""
    first_hit: Peril | None


def track_of(source: TorpedoView | MineView, ticks: int, parameters: Parameters) -> Track:
    if isinstance(source, MineView):
        return coasting(motion_of(source), ticks, parameters)
    return straight(motion_of(source), min(ticks, source.life))


def perils(view: View, helm: Helm, ticks: int, most: int) -> list[Peril]:
    """The `most` pressing things that the ship could run into within `ticks`, on any course."""
    own = coasting(motion_of(helm.ship), ticks, view.parameters)
    reach = min(_WIDEST_WATCH, _SHIP_RADIUS + _MARGIN + abs(helm.push) * ticks * ticks / 2)
    found = []
    for torpedo in view.torpedoes:
        line, last = motion_of(torpedo), min(ticks, torpedo.life)
        if nearest := first_pass(own, line, last, reach):
            found.append(Peril(torpedo, line, last, nearest))
    for mine in view.mines:
        if peril := _mine_peril(mine, own, reach, view.parameters):
            found.append(peril)
    found.sort(key=lambda peril: peril.nearest.distance + peril.nearest.tick / 3)
    return found[:most]


def _mine_peril(mine: MineView, own: Track, reach: float, parameters: Parameters) -> Peril | None:
    ticks = len(own) - 1
    x, y, vx, vy = own[0]
    closing = abs(mine.vx - vx) + abs(mine.vy - vy) + 1.5
    if max(abs(wrap(mine.x - x)), abs(wrap(mine.y - y))) > reach + closing * ticks:
        return None
    track = coasting(motion_of(mine), ticks, parameters)
    tick = min(
        range(0, ticks + 1, _MINE_STRIDE_TICKS),
        key=lambda at: abs(wrap(track[at][0] - own[at][0])) + abs(wrap(track[at][1] - own[at][1])),
    )
    x, y, vx, vy = track[tick]
    line = x - vx * tick, y - vy * tick, vx, vy
    nearest = pass_near(own, line, tick, ticks)
    return Peril(mine, line, ticks, nearest) if nearest.distance < reach else None


def _clearance(nearest: Pass, heading: float, helm: Helm) -> float:
    """The room between the hull and a passing point; below 0 for a hit. A ship is narrowest end on."""
    if nearest.distance < 1e-6:
        return -_SHIP_RADIUS
    across, up = forward(heading)
    side = abs(nearest.dx * up - nearest.dy * across) / nearest.distance
    ahead = (nearest.dx * across + nearest.dy * up) / nearest.distance
    fin = 4.0 if helm.secrets.formula == "invulnerable_fins" else 11.0
    hull = max(4.0 * side + 21.0 * ahead, fin * side - 10.0 * ahead, fin * side - 23.0 * ahead)
    return nearest.distance - (hull / 2 if helm.ship.beginner else hull)


def outlook(helm: Helm, course: Course, dangers: list[Peril], ticks: int) -> Outlook:
    track, headings = flown(helm, course, ticks)
    risk = 1.5 * sun_risk(helm, track, _SUN_BERTH)
    first_hit, first_tick = None, ticks + 1
    for peril in dangers:
        nearest = pass_near(track, peril.line, peril.nearest.tick, peril.last)
        if nearest.distance > _SHIP_RADIUS + _MARGIN:
            continue
        room = _clearance(nearest, headings[min(max(0, nearest.tick - 1), len(headings) - 1)], helm)
        if room < _MARGIN:
            closeness = _NEAR_MISS_RISK * (1.0 - room / _MARGIN) if room > _GRAZE else 0.9 - room / 80
            risk += closeness * (1.0 - nearest.tick / (3 * ticks))
            if room <= _GRAZE and nearest.tick < first_tick:
                first_hit, first_tick = peril, nearest.tick
    return Outlook(course, risk, first_hit)


def kill_radius(source: TorpedoView | MineView, parameters: Parameters) -> float:
    """How near a torpedo must pass to be sure of destroying it. A mine is tested only once a tick."""
    if isinstance(source, MineView):
        return 0.8 * sqrt(max(0.0, parameters.mine_radius_squared))
    return 0.95 * sqrt(max(0.0, parameters.torpedo_radius_squared))


def is_doomed(peril: Peril, view: View) -> bool:
    """Whether one of the seat's latest torpedoes will destroy it on the way."""
    fresh = view.parameters.torpedo_life(view.me.seat) - 30
    shots = [shot for shot in view.torpedoes if shot.owner == view.seat and shot.life > fresh]
    shots = [shot for shot in shots[-2:] if shot is not peril.source]
    if not shots:
        return False
    track, radius = (
        track_of(peril.source, peril.nearest.tick, view.parameters),
        kill_radius(peril.source, view.parameters),
    )
    return any(first_pass(track, motion_of(shot), shot.life, radius * 1.04) for shot in shots)


def can_parry(helm: Helm, peril: Peril) -> bool:
    """Whether there is time to turn, load and shoot it down, and it is near enough to hit."""
    ship, ticks = helm.ship, peril.nearest.tick
    if ticks > PARRY_TICKS or not helm.secrets.torpedoes or not kill_radius(peril.source, helm.parameters):
        return False
    turn = helm.ticks_to_face(bearing(wrap(peril.source.x - ship.x), wrap(peril.source.y - ship.y)))
    return max(turn, helm.secrets.ready_in) + 3 < ticks


CLEAR = 0.05
"""A risk that is not worth a change of course."""

_COST_OF_A_HEADING = 0.002
_COST_OF_A_CHANGE = 0.05


def sidesteps(helm: Helm, peril: Peril, ticks: int) -> list[Course]:
    """What anyone would try: thrust square or slantwise to either side of its path, or turn end on to it."""
    _, _, vx, vy = peril.line
    along = bearing(helm.ship.vx - vx, helm.ship.vy - vy)
    burns = [Course((along + turn) % HEADINGS, ticks) for turn in (32, -32, 16, -16)]
    return [*burns, Course(along), Course((along + 64) % HEADINGS)]


def all_round(helm: Helm, ticks: int, offset: int) -> list[Course]:
    """Straight on, and burns on four headings; `offset` varies those from one search to the next."""
    heading = helm.ship.heading // 1
    courses = [Course(heading), Course(heading, ticks)]
    courses += [Course((heading + turn + offset) % HEADINGS, ticks) for turn in (-42, -16, 10, 50)]
    if helm.secrets.formula == "null_gravity":
        courses += [Course(heading, 0, 40), Course(heading, 40, 40)]
    return courses


def safest(helm: Helm, held: Outlook, courses: Iterable[Course], dangers: list[Peril], ticks: int) -> Outlook:
    """`held` is kept unless another course is clearly better, since dithering wastes the little thrust there is."""
    best, least = held, held.risk - _COST_OF_A_CHANGE
    for course in courses:
        effort = _COST_OF_A_HEADING * abs(off_course(helm.ship.heading, course.heading))
        if effort < least:
            tried = outlook(helm, course, dangers, ticks)
            if tried.risk + effort < least:
                best, least = tried, tried.risk + effort
    return best
