"""A ray's path as a line of light with rounded turns."""

import math
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise

from pygame import Vector2

from potshot.games.shadowbox.rules.rays import ABSORBED, Cell, Port, follow, heading
from potshot.games.shadowbox.ui import pieces
from potshot.games.shadowbox.ui.tray import Tray
from potshot.shell.canvas import Canvas, Point
from potshot.shell.theme import Colour

_BEND = 0.3
"""In cells: how far before a turn the line starts to curve."""
_HAIRPIN = 0.09
"""In cells: how far to the side of its own track a reflected ray runs, so that both ways can be seen."""


def route(tray: Tray, balls: Collection[Cell], port: Port) -> list[Vector2]:
    """The corners of the line, from the port."""
    ray, path = follow(balls, port, tray.width, tray.height)
    points = [Vector2(tray.centre(cell)) for cell in path]
    if path[0] == path[-1]:
        return _hairpin(points[: len(points) // 2 + 1], Vector2(heading(port)[::-1]), tray.pitch)
    corners = _corners(points)
    if ray.result == ABSORBED:
        corners[-1].move_towards_ip(corners[-2], tray.pitch * 0.25)
    return _rounded(corners, tray.pitch * _BEND)


def _corners(points: Sequence[Vector2]) -> list[Vector2]:
    trios = zip(points, points[1:], points[2:], strict=False)
    return [points[0], *(at for before, at, after in trios if abs((at - before).cross(after - at)) > 1), points[-1]]


def _hairpin(way_in: list[Vector2], inward: Vector2, pitch: float) -> list[Vector2]:
    """There and back, side by side."""
    last = (way_in[-1] - way_in[-2]).normalize() if len(way_in) > 1 else inward
    corners = _corners([*way_in, way_in[-1] + last * pitch * (0.4 if len(way_in) > 1 else 1.05)])
    sides = [(end - start).normalize().rotate(90) * pitch * _HAIRPIN for start, end in pairwise(corners)]
    offsets = [sides[0], *(one + other for one, other in pairwise(sides)), sides[-1]]
    there = [corner + offset for corner, offset in zip(corners, offsets, strict=True)]
    back = [corner - offset for corner, offset in zip(corners, offsets, strict=True)]
    return _rounded(there + back[::-1], pitch * _BEND)


def _rounded(corners: Sequence[Vector2], reach: float) -> list[Vector2]:
    points = [corners[0]]
    for before, corner, after in zip(corners, corners[1:], corners[2:], strict=False):
        bend = min(reach, corner.distance_to(before) / 2, corner.distance_to(after) / 2)
        start, end = corner.move_towards(before, bend), corner.move_towards(after, bend)
        points += [start.lerp(corner, step / 4).lerp(corner.lerp(end, step / 4), step / 4) for step in range(5)]
    return [*points, corners[-1]]


def _length(points: Sequence[Vector2]) -> float:
    return sum(start.distance_to(end) for start, end in pairwise(points))


def _cut(points: Sequence[Vector2], length: float) -> Iterator[Point]:
    """The first `length` of a line."""
    yield points[0].x, points[0].y
    for start, end in pairwise(points):
        reached = start.move_towards(end, length)
        if start.distance_to(reached) > 0.01:
            yield reached.x, reached.y
        length -= start.distance_to(end)
        if length <= 0:
            return


def draw_beam(canvas: Canvas, points: Sequence[Vector2], colour: Colour, width: float, share: float = 1.0) -> None:
    """The first `share` of the line, with a spark at its head while it runs."""
    if share > 0:
        line = list(_cut(points, _length(points) * share if share < 1 else math.inf))
        canvas.lines(colour, line, width)
        if canvas.length(width) > 2:
            for joint in line[1:]:
                canvas.circle(colour, joint, width / 2 - 0.5)
        if share < 1:
            pieces.stamp(canvas, pieces.glow(colour, canvas.length(width * 10)), line[-1])


def draw_dotted(canvas: Canvas, points: Sequence[Vector2], colour: Colour, spacing: float) -> None:
    """A ray that is only supposed."""
    ahead = 0.0
    for start, end in pairwise(points):
        while ahead <= start.distance_to(end):
            dot = start.move_towards(end, ahead)
            canvas.circle(colour, (dot.x, dot.y), spacing / 4.5)
            ahead += spacing
        ahead -= start.distance_to(end)
