"""A ray's path as a line of light with rounded turns."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from potshot.games.shadowbox.rules.rays import ABSORBED, Cell, Port, follow, heading
from potshot.games.shadowbox.ui.drawing.layout import BoardLayout
from potshot.games.shadowbox.ui.drawing.sprites import OVERSAMPLING, glow, stamp
from potshot.shell.canvas import Canvas, drawn_image
from potshot.shell.geometry import Point, Rect, Vec
from potshot.shell.image import Image
from potshot.shell.theme import Colour

_BEND_CELLS = 0.3
"""How far before a turn the line starts to curve."""
_BEND_POINTS = 5
_HAIRPIN_CELLS = 0.09
"""How far to the side of its own track a reflected ray runs, so that both ways can be seen."""


@lru_cache(maxsize=256)
def route(layout: BoardLayout, balls: frozenset[Cell], port: Port) -> Sequence[Vec]:
    """The line's start, _BEND_POINTS for each turn, and its end."""
    ray, path = follow(balls, port, layout.width, layout.height)
    points = [Vec(*layout.centre(cell)) for cell in path]
    if path[0] == path[-1]:
        return _hairpin(points[: len(points) // 2 + 1], Vec(*heading(port)[::-1]), layout.cell_size)
    corners = _corners(points)
    if ray.result == ABSORBED:
        corners[-1] = corners[-1].toward(corners[-2], layout.cell_size * 0.25)
    return _rounded(corners, layout.cell_size * _BEND_CELLS)


def _corners(points: Sequence[Vec]) -> list[Vec]:
    trios = zip(points, points[1:], points[2:], strict=False)
    return [points[0], *(at for before, at, after in trios if abs((at - before).cross(after - at)) > 1), points[-1]]


def _hairpin(way_in: list[Vec], inward: Vec, cell_size: float) -> list[Vec]:
    """There and back, side by side."""
    last = (way_in[-1] - way_in[-2]).normalized() if len(way_in) > 1 else inward
    corners = _corners([*way_in, way_in[-1] + last * cell_size * (0.4 if len(way_in) > 1 else 1.05)])
    sides = [
        (end - start).normalized().perpendicular() * cell_size * _HAIRPIN_CELLS for start, end in pairwise(corners)
    ]
    offsets = [sides[0], *(one + other for one, other in pairwise(sides)), sides[-1]]
    there = [corner + offset for corner, offset in zip(corners, offsets, strict=True)]
    back = [corner - offset for corner, offset in zip(corners, offsets, strict=True)]
    return _rounded(there + back[::-1], cell_size * _BEND_CELLS)


def _rounded(corners: Sequence[Vec], reach: float) -> list[Vec]:
    points = [corners[0]]
    for before, corner, after in zip(corners, corners[1:], corners[2:], strict=False):
        bend = min(reach, math.dist(corner, before) / 2, math.dist(corner, after) / 2)
        start, end = corner.toward(before, bend), corner.toward(after, bend)
        shares = (step / (_BEND_POINTS - 1) for step in range(_BEND_POINTS))
        points += [start.lerp(corner, share).lerp(corner.lerp(end, share), share) for share in shares]
    return [*points, corners[-1]]


@lru_cache(maxsize=256)
def _bend(points: tuple[tuple[int, int], ...], colour: Colour, width: int) -> Image:
    """A smooth curve through `points`, which are oversampled pixels from the sprite's corner."""
    across, down = (max(axis) // OVERSAMPLING + width for axis in zip(*points, strict=True))

    def paint(canvas: Canvas) -> None:
        canvas.in_pixels().lines(colour, points, width * OVERSAMPLING)

    return drawn_image((across, down), paint, ground=colour, detail=OVERSAMPLING)


class _Part(NamedTuple):
    """A straight, or a bend with its sprite. All in pixels."""

    points: Sequence[Vec]
    length: float
    area: Rect
    image: Image | None = None


def _length(points: Sequence[Point]) -> float:
    return sum(map(math.dist, points, points[1:]))


def _covered(points: Sequence[Point], width: int) -> Rect:
    """The whole pixels round a line through `points`."""
    across, down = zip(*points, strict=True)
    left, top = round(min(across) - width / 2), round(min(down) - width / 2)
    return Rect(left, top, round(max(across) + width / 2) - left, round(max(down) + width / 2) - top)


def _cut(points: Sequence[Vec], length: float) -> list[Vec]:
    """The first `length` of a line."""
    kept = [points[0]]
    for start, end in pairwise(points):
        if length > 0:
            kept.append(start.toward(end, length))
        length -= math.dist(start, end)
    return kept


@lru_cache(maxsize=256)
def _parts(points: tuple[Vec, ...], origin: Point, scale: float, colour: Colour, width: int) -> list[_Part]:
    half = width / 2
    centres = [
        Vec(round(origin[0] + x * scale - half) + half, round(origin[1] + y * scale - half) + half) for x, y in points
    ]
    parts = []
    for first in range(0, len(centres) - 1, _BEND_POINTS):
        straight = centres[first : first + 2]
        parts.append(_Part(straight, _length(straight), _covered(straight, width)))
        if len(bend := centres[first + 1 : first + 1 + _BEND_POINTS]) > 1:
            left, top = (math.floor(min(axis)) - width for axis in zip(*bend, strict=True))
            inside = tuple((round((x - left) * OVERSAMPLING), round((y - top) * OVERSAMPLING)) for x, y in bend)
            image = _bend(inside, colour, width)
            parts.append(_Part(bend, _length(bend), Rect(left, top, *image.size), image))
    return parts


def draw_path(canvas: Canvas, points: Sequence[Vec], colour: Colour, width: float, share: float = 1.0) -> None:
    """The first `share` of the line, with a glow at its end while it runs.

    Straights are plain rectangles and bends are sprites: thick smooth lines are slow, and rough on a curve.
    """
    pixels, in_pixels = canvas.length(width), canvas.in_pixels()
    parts = _parts(tuple(points), canvas.pixel((0, 0)), canvas.scale, colour, pixels)
    to_go = share * sum(part.length for part in parts) if share < 1 else math.inf
    for line, length, area, image in parts:
        run = _cut(line, to_go) if to_go <= length else None
        shown = _covered(run, pixels) if run else area
        if image:
            in_pixels.image(image, shown, part=shown.move(-area.x, -area.y) if run else None)
        else:
            in_pixels.fill(colour, shown)
        if run:
            stamp(in_pixels, glow(colour, canvas.length(width * 10)), run[-1])
            return
        to_go -= length


def draw_dotted(canvas: Canvas, points: Sequence[Vec], colour: Colour, spacing: float) -> None:
    """The path that a ray would take."""
    ahead = 0.0
    for start, end in pairwise(points):
        while ahead <= math.dist(start, end):
            dot = start.toward(end, ahead)
            canvas.circle(colour, dot, spacing / 4.5)
            ahead += spacing
        ahead -= math.dist(start, end)
