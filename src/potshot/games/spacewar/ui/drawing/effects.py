"""Explosions: debris, sparks and flashes. They run on the round's ticks, so they keep to the game's speed."""

import random
from abc import ABC, abstractmethod
from cmath import rect
from itertools import pairwise
from math import cos, hypot, sin, sqrt, tau

from potshot.games.spacewar.rules.events import Arrived, Burst, Destroyed, Event, FinHit, Jumped, Reincarnated
from potshot.games.spacewar.rules.motion import SIZE, wrap
from potshot.games.spacewar.rules.prediction import drift
from potshot.games.spacewar.rules.view import View
from potshot.games.spacewar.ui.drawing.light import SPACE, dimmed, whitened
from potshot.games.spacewar.ui.drawing.outlines import OUTLINES, size_of
from potshot.games.spacewar.ui.drawing.viewport import Viewport, ship_points, wrapped_places
from potshot.shell import theme
from potshot.shell.graphics import Segment
from potshot.shell.theme import Colour

DEBRIS_TICKS = 48
WRECK_TICKS = 240


class Effect(ABC):
    ticks: float

    @abstractmethod
    def draw(self, viewport: Viewport, age: float) -> None:
        """`age` runs from 0 to `ticks`."""


def _eased(share: float) -> float:
    return 1 - (1 - share) ** 3


def _segment(x: float, y: float, dx: float, dy: float) -> Segment:
    """It wraps round an edge as a whole."""
    x, y = wrap(x), wrap(y)
    return x, y, x + dx, y + dy


class Flash(Effect):
    def __init__(self, x: float, y: float, colour: Colour, radius: float, ticks: float) -> None:
        self.x, self.y, self.colour, self.radius, self.ticks = x, y, colour, radius, ticks

    def draw(self, viewport: Viewport, age: float) -> None:
        colour = dimmed(whitened(viewport.palette.tint(self.colour)), (1 - age / self.ticks) ** 2)
        for x, y in wrapped_places(self.x, self.y, self.radius / 2):
            viewport.light(colour, x, y, self.radius)


class Ring(Effect):
    """Spreads, or closes in, as it fades."""

    def __init__(self, x: float, y: float, colour: Colour, radii: tuple[float, float], ticks: float) -> None:
        self.x, self.y, self.colour, self.radii, self.ticks = x, y, colour, radii, ticks

    def draw(self, viewport: Viewport, age: float) -> None:
        share, (first, last) = age / self.ticks, self.radii
        radius = first + (last - first) * _eased(share)
        for x, y in wrapped_places(self.x, self.y, radius):
            viewport.ring(theme.mix(viewport.palette.tint(self.colour), SPACE, share), x, y, radius)


class Sparks(Effect):
    def __init__(self, x: float, y: float, colour: Colour, count: int, reach: float, ticks: float) -> None:
        self.x, self.y, self.colour, self.ticks = x, y, colour, ticks
        scatter = random.Random(x + y)
        flights = [(scatter.uniform(0, tau), reach * scatter.uniform(0.35, 1)) for _ in range(count)]
        self._ends = [(far * sin(angle), far * cos(angle)) for angle, far in flights]

    def draw(self, viewport: Viewport, age: float) -> None:
        share = age / self.ticks
        colour = theme.mix(whitened(viewport.palette.tint(self.colour)), SPACE, share * share)
        head = _eased(share)
        tail = -0.22 * head * (1 - share)
        x, y = self.x, self.y
        viewport.segments(
            colour, [_segment(x + dx * head, y + dy * head, dx * tail, dy * tail) for dx, dy in self._ends]
        )


class Debris(Effect):
    """Pieces of the hull fly off, and fall with the wreck."""

    ticks = DEBRIS_TICKS

    def __init__(self, death: Destroyed, view: View) -> None:
        self._seat = death.seat
        self._path = [(death.x, death.y, death.vx, death.vy)]
        for _ in range(DEBRIS_TICKS + 1):
            self._path.append(drift(*self._path[-1], view.parameters))
        scatter = random.Random(death.x + death.y)
        size = size_of(view.ships[death.seat])
        self._pieces = []
        for stroke in OUTLINES[death.seat]:
            for start, end in pairwise(complex(*at) for at in ship_points(stroke, 0, 0, death.heading, size)):
                middle = (start + end) / 2
                flight = middle / max(1.0, abs(middle)) * scatter.uniform(14, 50) + rect(20, scatter.uniform(0, tau))
                self._pieces.append((middle, end - start, flight, scatter.uniform(-tau, tau)))

    def draw(self, viewport: Viewport, age: float) -> None:
        x, y, *_ = self._path[int(age)]
        *_, vx, vy = self._path[int(age) + 1]
        wreck, share = complex(x + vx * (age % 1), y + vy * (age % 1)), age / self.ticks
        spread, size, segments = _eased(share), viewport.ship_size, []
        for middle, edge, flight, tumble in self._pieces:
            turned = edge * rect(size, tumble * share)
            start = wreck + (middle + flight * spread) * size - turned / 2
            segments.append(_segment(start.real, start.imag, turned.real, turned.imag))
        viewport.segments(theme.mix(whitened(viewport.palette.seat(self._seat)), SPACE, share**1.5), segments)


class Wreck(Effect):
    """The burnt hull, broken in two. It falls and tumbles until the sun takes it or it fades, and harms nobody."""

    def __init__(self, death: Destroyed, view: View) -> None:
        self._seat, self._heading, self._size = death.seat, death.heading, size_of(view.ships[death.seat])
        self._path = [(death.x, death.y, death.vx, death.vy)]
        while len(self._path) <= WRECK_TICKS and hypot(*self._path[-1][:2]) > view.parameters.sun_radius + 12:
            self._path.append(drift(*self._path[-1], view.parameters))
        self.ticks = len(self._path) - 1
        edges = [edge for stroke in OUTLINES[death.seat] for edge in pairwise(stroke)]
        self._halves = {way: [edge for edge in edges if (edge[0][1] + edge[1][1] > 0) == (way > 0)] for way in (1, -1)}

    def draw(self, viewport: Viewport, age: float) -> None:
        x, y, *_ = self._path[int(age)]
        *_, vx, vy = self._path[int(age) + 1]
        x, y, size = x + vx * (age % 1), y + vy * (age % 1), self._size * viewport.ship_size
        burnt = theme.mix(viewport.palette.seat(self._seat), theme.EDGE, 0.6)
        colour, apart = theme.mix(burnt, SPACE, (age / WRECK_TICKS) ** 3), _eased(min(1.0, age / DEBRIS_TICKS))
        segments = []
        for way, edges in self._halves.items():
            heading = self._heading + 0.25 * age + 7 * way * apart
            for edge in edges:
                moved = [(across, ahead + 7 * way * apart) for across, ahead in edge]
                (from_x, from_y), (to_x, to_y) = ship_points(moved, x, y, heading, size)
                segments.append(_segment(from_x, from_y, to_x - from_x, to_y - from_y))
        viewport.segments(colour, segments)


def _of_death(death: Destroyed, view: View) -> list[Effect]:
    x, y, colour = death.x, death.y, theme.SEAT_COLOURS[death.seat]
    if death.cause == "sun":
        return [Flash(x, y, theme.ACCENT, 170, 20)]
    effects = [Flash(x, y, colour, 100, 14), Sparks(x, y, colour, 22, 120, 22), Debris(death, view)]
    if death.cause == "self_destruct" and death.killer == death.seat:
        reach = min(SIZE, sqrt(max(0.0, view.parameters.blast_radius_squared)))
        effects += [Ring(x, y, colour, (first, reach), 24) for first in (0, reach)]
    return effects


def effects_of(event: Event, view: View) -> list[Effect]:
    match event:
        case Destroyed():
            return _of_death(event, view)
        case Burst("mine", x, y):
            return [
                Flash(x, y, theme.BAD, 60, 10),
                Ring(x, y, theme.BAD, (4, 38), 14),
                Sparks(x, y, theme.BAD, 10, 50, 14),
            ]
        case Burst("torpedo", x, y):
            return [Flash(x, y, theme.TEXT, 26, 7), Sparks(x, y, theme.TEXT, 4, 22, 9)]
        case FinHit(_, x, y):
            return [Flash(x, y, theme.ACCENT, 36, 8), Sparks(x, y, theme.ACCENT, 9, 36, 12)]
        case Jumped(seat, x, y):
            return [Ring(x, y, theme.SEAT_COLOURS[seat], (46, 0), 14), Flash(x, y, theme.SEAT_COLOURS[seat], 50, 10)]
        case Arrived(seat, x, y) | Reincarnated(seat, x, y):
            return [Ring(x, y, theme.SEAT_COLOURS[seat], (8, 60), 16)]
    return []
