"""The symbol and colour that mark both ends of a ray. No two pairs share a symbol."""

import math
from collections.abc import Sequence
from typing import TypeAlias

from potshot.shell.geometry import Point
from potshot.shell.theme import Colour

Symbol: TypeAlias = Sequence[Sequence[Point]]
"""Filled polygons, within a circle of radius 1."""

PAIR_COLOURS: tuple[Colour, ...] = (
    (250, 204, 84),
    (92, 208, 196),
    (246, 142, 176),
    (150, 216, 106),
    (176, 156, 250),
    (252, 156, 88),
    (104, 172, 250),
    (226, 148, 232),
    (208, 222, 96),
    (104, 218, 150),
    (226, 184, 140),
    (136, 216, 240),
)


def _arc(radius: float, start: float, end: float, centre: Point = (0, 0)) -> list[Point]:
    angles = (math.radians(start + (end - start) * step / 32) for step in range(33))
    return [(centre[0] + radius * math.sin(angle), centre[1] - radius * math.cos(angle)) for angle in angles]


def _star(points: int, inner: float, outer: float = 1.1) -> list[Point]:
    corners = [(math.pi * step / points, inner if step % 2 else outer) for step in range(2 * points)]
    return [(radius * math.sin(angle), -radius * math.cos(angle)) for angle, radius in corners]


def _bar(left: float, top: float, right: float, bottom: float) -> list[Point]:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


SYMBOLS: tuple[Symbol, ...] = (
    [[(0, -0.95), (1, 0.75), (-1, 0.75)]],
    [_bar(-0.75, -0.75, 0.75, 0.75)],
    [_star(5, 0.48)],
    [_arc(0.95, 0, 360) + _arc(0.52, 360, 0)],
    [[(0, -1.1), (0.8, 0), (0, 1.1), (-0.8, 0)]],
    [_bar(-0.95, -0.28, 0.95, 0.28), _bar(-0.28, -0.95, 0.28, 0.95)],
    [_arc(0.95, 135, 390) + _arc(0.76, 350, 176, (0.48, -0.08))],
    [[(-0.8, -0.9), (0.8, -0.9), (0.1, 0), (0.8, 0.9), (-0.8, 0.9), (-0.1, 0)]],
    [[(0.4, -1.1), (-0.75, 0.2), (-0.1, 0.2), (-0.4, 1.1), (0.75, -0.25), (0.1, -0.25)]],
    [[*_arc(0.5, 230, 440, (-0.46, -0.35)), *_arc(0.5, -80, 130, (0.46, -0.35)), (0, 0.95)]],
    [_bar(-0.9, -0.68, 0.9, -0.2), _bar(-0.9, 0.2, 0.9, 0.68)],
    [_arc(0.4, 0, 360, centre) for centre in ((0, -0.52), (-0.55, 0.42), (0.55, 0.42))],
    [[(0, -1.05), *_arc(0.68, 58, 302, (0, 0.3))]],
    [[(-0.95, 0.7), (-0.95, -0.7), (-0.45, 0), (0, -0.85), (0.45, 0), (0.95, -0.7), (0.95, 0.7)]],
    [_arc(1, -90, 90, (0, 0.45))],
    [_bar(-0.85, -0.85, 0, 0), _bar(0, 0, 0.85, 0.85)],
)
"""Enough for a box of 8 by 8. Later pairs, in a bigger one, are numbered."""
