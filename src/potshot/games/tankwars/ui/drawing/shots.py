"""Shells, beams, trails and sound waves, drawn smooth over the pixels."""

import math
from functools import lru_cache
from itertools import pairwise

from potshot.games.tankwars.rules.phases import WHINE_TICKS, Beam, Flying, Whine
from potshot.games.tankwars.rules.shots import AFTERGLOW_TICKS
from potshot.games.tankwars.rules.state import View
from potshot.games.tankwars.rules.tank import trail_points
from potshot.games.tankwars.rules.terrain import HEIGHT, WIDTH
from potshot.games.tankwars.ui.drawing.pixels import (
    PIXELS,
    SIZE,
    pixel_of,
)
from potshot.games.tankwars.ui.drawing.projection import Projection
from potshot.games.tankwars.ui.drawing.tanks import INK, WHITE, seat_colour
from potshot.shell import theme
from potshot.shell.canvas import Canvas
from potshot.shell.geometry import Point
from potshot.shell.image import Image
from potshot.shell.theme import Colour

LASER = (255, 70, 90)
SOUND_WAVE = (170, 240, 255)
DOT_SPACING_CELLS = 3.0
NEAR_CELLS = 30


def trail_colour(seat: int) -> Colour:
    """Pale enough to show against the blue sky."""
    return theme.mix(seat_colour(seat), WHITE, 0.4)


def shell_place(view: View, previous: View, blend: float) -> Point | None:
    """Where the shell is at the moment being drawn, if one can be seen."""
    now, before = view.phase, previous.phase
    if not isinstance(now, Flying) or now.shell is None:
        return None
    start = before.shell if isinstance(before, Flying) and before.shell and before.tick < now.tick else now.shell
    return start.x + (now.shell.x - start.x) * blend, start.y + (now.shell.y - start.y) * blend


def _near_segments(points: list[Point]) -> list[tuple[Point, Point]]:
    """Those in or by the field. The rest would cost time and show nothing."""
    low, right, top = -NEAR_CELLS, WIDTH + NEAR_CELLS, HEIGHT + NEAR_CELLS
    near = [point if low <= point[0] < right and low <= point[1] < top else None for point in points]
    return [(start, end) for start, end in pairwise(near) if start and end]


@lru_cache(maxsize=24)
def _dots(trail: bytes) -> list[tuple[int, int]]:
    dots, next_dot = [], 0.0
    for start, end in _near_segments(trail_points(trail)):
        length = math.dist(start, end)
        while next_dot < length:
            share = next_dot / length
            dots.append(pixel_of(start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share))
            next_dot += DOT_SPACING_CELLS
        next_dot -= length
    return dots[-300:]


@lru_cache(maxsize=4)
def old_trails(trails: tuple[tuple[int, bytes], ...]) -> Image:
    """Each seat's last trail, as faint dots."""
    pixels = bytearray(4 * PIXELS)
    for seat, trail in trails:
        colour = bytes((*seat_colour(seat), 64))
        for x, y in _dots(trail):
            if 0 <= x < WIDTH and 0 <= y < HEIGHT:
                at = 4 * (y * WIDTH + x)
                pixels[at : at + 4] = colour
    return Image.from_rgba(SIZE, bytes(pixels))


def draw_path(canvas: Canvas, projection: Projection, points: list[Point], colour: Colour, width: float) -> None:
    (left, bottom), step = canvas.pixel(projection.point(0, 0)), projection.cell * canvas.scale
    segments = [
        (left + x * step, bottom - y * step, left + to_x * step, bottom - to_y * step)
        for (x, y), (to_x, to_y) in _near_segments(points)
    ]
    canvas.in_pixels().segments(colour, segments, canvas.length(width))


def draw_shot(canvas: Canvas, projection: Projection, view: View, shell: Point | None, tick: float) -> None:
    phase, cell = view.phase, projection.cell
    if isinstance(phase, Flying) and shell:
        draw_path(canvas, projection, [*trail_points(phase.trail)[:-1], shell], trail_colour(view.turn), cell * 0.45)
        if projection.area.contains(at := projection.point(*shell)):
            canvas.circle(INK, at, cell * 1.15)
            canvas.circle(WHITE, at, cell * 0.85)
    elif isinstance(phase, Beam):
        strength = phase.afterglow / AFTERGLOW_TICKS if phase.afterglow else 1.0
        draw_path(canvas, projection, trail_points(phase.trail), LASER, cell * 1.5 * strength)
        draw_path(canvas, projection, trail_points(phase.trail), WHITE, cell * 0.5 * strength)
    elif isinstance(phase, Whine):
        for wave in range(4):
            spread = tick / WHINE_TICKS * 1.5 - wave * 0.17
            if 0 < spread < 1:
                colour = theme.mix(SOUND_WAVE, theme.EDGE, spread * spread)
                canvas.circle(
                    colour, projection.point(phase.x, phase.y), spread * 60 * cell, cell * 0.6 * (1.2 - spread)
                )
