"""Choosing a way out: trying a handful of courses, and taking the safest that is not far out of the way."""

from collections.abc import Iterable

from potshot.games.spacewar.bots.steering import Course, Helm, off_course
from potshot.games.spacewar.bots.threats import Outlook, Peril, outlook
from potshot.games.spacewar.rules.motion import HEADINGS, bearing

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
