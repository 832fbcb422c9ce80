"""A ray's path as a line of light with rounded turns."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import pygame
from pygame import Surface, Vector2

from potshot.games.shadowbox.rules.rays import ABSORBED, Cell, Port, follow, heading
from potshot.games.shadowbox.ui.drawing.layout import BoardLayout
from potshot.games.shadowbox.ui.drawing.sprites import OVERSAMPLING, glow, stamp
from potshot.shell.canvas import Canvas
from potshot.shell.geometry import Point
from potshot.shell.theme import Colour

_BEND = 0.3
"""In cells: how far before a turn the line starts to curve."""
_BEND_POINTS = 5
_HAIRPIN = 0.09
"""In cells: how far to the side of its own track a reflected ray runs, so that both ways can be seen."""


@lru_cache(maxsize=256)
def route(layout: BoardLayout, balls: frozenset[Cell], port: Port) -> Sequence[Vector2]:
    """The line's start, _BEND_POINTS for each turn, and its end."""
    ray, path = follow(balls, port, layout.width, layout.height)
    points = [Vector2(layout.centre(cell)) for cell in path]
    if path[0] == path[-1]:
        return _hairpin(points[: len(points) // 2 + 1], Vector2(heading(port)[::-1]), layout.cell_size)
    corners = _corners(points)
    if ray.result == ABSORBED:
        corners[-1].move_towards_ip(corners[-2], layout.cell_size * 0.25)
    return _rounded(corners, layout.cell_size * _BEND)


def _corners(points: Sequence[Vector2]) -> list[Vector2]:
    trios = zip(points, points[1:], points[2:], strict=False)
    return [points[0], *(at for before, at, after in trios if abs((at - before).cross(after - at)) > 1), points[-1]]


def _hairpin(way_in: list[Vector2], inward: Vector2, cell_size: float) -> list[Vector2]:
    """There and back, side by side."""
    last = (way_in[-1] - way_in[-2]).normalize() if len(way_in) > 1 else inward
    corners = _corners([*way_in, way_in[-1] + last * cell_size * (0.4 if len(way_in) > 1 else 1.05)])
    sides = [(end - start).normalize().rotate(90) * cell_size * _HAIRPIN for start, end in pairwise(corners)]
    offsets = [sides[0], *(one + other for one, other in pairwise(sides)), sides[-1]]
    there = [corner + offset for corner, offset in zip(corners, offsets, strict=True)]
    back = [corner - offset for corner, offset in zip(corners, offsets, strict=True)]
    return _rounded(there + back[::-1], cell_size * _BEND)


def _rounded(corners: Sequence[Vector2], reach: float) -> list[Vector2]:
    points = [corners[0]]
    for before, corner, after in zip(corners, corners[1:], corners[2:], strict=False):
        bend = min(reach, corner.distance_to(before) / 2, corner.distance_to(after) / 2)
        start, end = corner.move_towards(before, bend), corner.move_towards(after, bend)
        shares = (step / (_BEND_POINTS - 1) for step in range(_BEND_POINTS))
        points += [start.lerp(corner, share).lerp(corner.lerp(end, share), share) for share in shares]
    return [*points, corners[-1]]


def _cut(points: Sequence[Vector2], share: float) -> list[Vector2]:
    """The first `share` of a line."""
    left = share * sum(start.distance_to(end) for start, end in pairwise(points))
    kept = [points[0]]
    for start, end in pairwise(points):
        if left > 0:
            kept.append(start.move_towards(end, left))
        left -= start.distance_to(end)
    return kept


@lru_cache(maxsize=256)
def _bend(points: tuple[tuple[int, int], ...], colour: Colour, width: int) -> Surface:
    """A smooth curve through `points`, which are oversampled pixels from the sprite's corner."""
    margin = width * OVERSAMPLING
    sheet = Surface([max(axis) + margin for axis in zip(*points, strict=True)], pygame.SRCALPHA)
    sheet.fill((*colour, 0))
    for start, end in pairwise(map(Vector2, points)):
        for step in range(7):
            pygame.draw.circle(sheet, colour, start.lerp(end, step / 6), margin / 2)
    whole = sheet.width // OVERSAMPLING, sheet.height // OVERSAMPLING
    return pygame.transform.smoothscale(sheet.subsurface((0, 0), Vector2(whole) * OVERSAMPLING), whole)


def _draw_bend(surface: Surface, pixels: Sequence[Point], colour: Colour, width: int) -> None:
    left, top = (math.floor(min(axis)) - width for axis in zip(*pixels, strict=True))
    points = tuple((round((x - left) * OVERSAMPLING), round((y - top) * OVERSAMPLING)) for x, y in pixels)
    surface.blit(_bend(points, colour, width), (left, top))


def draw_beam(canvas: Canvas, points: Sequence[Vector2], colour: Colour, width: float, share: float = 1.0) -> None:
    """The first `share` of the line, with a spark at its head while it runs.

    Straights are plain rectangles and bends are sprites: pygame's thick smooth lines are slow, and rough on a curve.
    """
    line = _cut(points, share) if share < 1 else points
    thickness = canvas.length(width)
    half = thickness / 2
    pixels = [(round(x - half) + half, round(y - half) + half) for x, y in (canvas.pixel((x, y)) for x, y in line)]
    for first in range(0, len(pixels) - 1, _BEND_POINTS):
        (x, y), (to_x, to_y) = pixels[first : first + 2]
        straight = min(x, to_x) - half, min(y, to_y) - half, abs(to_x - x) + thickness, abs(to_y - y) + thickness
        canvas.surface.fill(colour, straight)
        if len(bend := pixels[first + 1 : first + 1 + _BEND_POINTS]) > 1:
            _draw_bend(canvas.surface, bend, colour, thickness)
    if share < 1:
        stamp(canvas, glow(colour, canvas.length(width * 10)), (line[-1].x, line[-1].y))


def draw_dotted(canvas: Canvas, points: Sequence[Vector2], colour: Colour, spacing: float) -> None:
    """A ray that is only supposed."""
    ahead = 0.0
    for start, end in pairwise(points):
        while ahead <= start.distance_to(end):
            dot = start.move_towards(end, ahead)
            canvas.circle(colour, (dot.x, dot.y), spacing / 4.5)
            ahead += spacing
        ahead -= start.distance_to(end)
