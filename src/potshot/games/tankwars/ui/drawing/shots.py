"""Shells and their trails, drawn smooth over the pixels."""

import math
from collections import defaultdict
from functools import cache, lru_cache
from itertools import pairwise, repeat

from potshot.games.tankwars.rules.shells import Shell
from potshot.games.tankwars.rules.tank import trail_points
from potshot.games.tankwars.rules.terrain import HEIGHT, WIDTH
from potshot.games.tankwars.rules.view import View
from potshot.games.tankwars.ui.drawing.pixels import PIXELS, SIZE, pixel_of
from potshot.games.tankwars.ui.drawing.projection import Projection
from potshot.games.tankwars.ui.drawing.tanks import INK, WHITE, seat_colour
from potshot.shell import theme
from potshot.shell.canvas import Canvas, drawn_image
from potshot.shell.geometry import Point
from potshot.shell.graphics import Blend, Segment
from potshot.shell.image import Image
from potshot.shell.theme import Colour

DOT_SPACING_CELLS = 3.0
NEAR_CELLS = 30
FEW_SHELLS, MANY_SHELLS = 3, 12
"""With more than a few in the air their trails are thinner, and with more than many they are short streaks."""
STREAK_TICKS = 3


@cache
def trail_colour(seat: int) -> Colour:
    """Pale enough to show against the blue sky."""
    return theme.mix(seat_colour(seat), WHITE, 0.4)


def shell_places(view: View, previous: View, blend: float) -> list[tuple[Shell, Point]]:
    """Each shell that can be seen, and where it is at the moment being drawn."""
    if len(view.shells) > MANY_SHELLS:
        back = 0.0 if previous is view else 1 - blend
        return [(shell, (shell.x - shell.vx * back, shell.y - shell.vy * back)) for shell in view.shells]
    places, earlier = [], previous.shells
    were_at = [(shell.x, shell.y) for shell in earlier]
    for number, shell in enumerate(view.shells):
        if len(earlier) == len(view.shells):
            start = earlier[number]
        else:  # shells have split or landed, so take the nearest
            distances = list(map(math.dist, were_at, repeat((shell.x - shell.vx, shell.y - shell.vy))))
            start = earlier[distances.index(min(distances))] if earlier else shell
        start = start if start.tick < shell.tick and abs(start.x - shell.x) < WIDTH / 2 else shell
        places.append((shell, (start.x + (shell.x - start.x) * blend, start.y + (shell.y - start.y) * blend)))
    return places


def _near_segments(points: list[Point]) -> list[Segment]:
    """Those in or by the field. The rest would cost time and show nothing."""
    low, right, top = -NEAR_CELLS, WIDTH + NEAR_CELLS, HEIGHT + NEAR_CELLS
    near = [point if low <= point[0] < right and low <= point[1] < top else None for point in points]
    return [start + end for start, end in pairwise(near) if start and end]


@lru_cache(maxsize=24)
def _dots(trail: bytes) -> list[tuple[int, int]]:
    dots, next_dot = [], 0.0
    for x, y, to_x, to_y in _near_segments(trail_points(trail)):
        length = math.hypot(to_x - x, to_y - y)
        while next_dot < length:
            share = next_dot / length
            dots.append(pixel_of(x + (to_x - x) * share, y + (to_y - y) * share))
            next_dot += DOT_SPACING_CELLS
        next_dot -= length
    return dots[-300:]


@lru_cache(maxsize=2)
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
    canvas.segments(colour, _near_segments(points), width, projection.transform(canvas))


@lru_cache(maxsize=4)
def _head(radius: int) -> Image:
    def paint(canvas: Canvas) -> None:
        canvas.circle(INK, canvas.bounds.center, radius)
        canvas.circle(WHITE, canvas.bounds.center, radius * 0.74)

    return drawn_image((2 * radius + 1, 2 * radius + 1), paint, detail=3)


def _draw_streaks(canvas: Canvas, projection: Projection, shells: list[tuple[Shell, Point]]) -> None:
    streaks: defaultdict[int, list[Segment]] = defaultdict(list)
    places, transform = [], projection.transform(canvas)
    for shell, (x, y) in shells:
        if y < HEIGHT + NEAR_CELLS:
            tail = STREAK_TICKS if shell.trail else 0
            streaks[shell.owner].append((x, y, x - shell.vx * tail, y - shell.vy * tail))
            places.append((x, y))
    for owner, segments in streaks.items():
        canvas.segments(trail_colour(owner), segments, 0, transform)
    canvas.stamps(_head(canvas.length(projection.cell * 1.15)), places, Blend.OVER, transform)


def draw_shells(
    canvas: Canvas, projection: Projection, shells: list[tuple[Shell, Point]], *, crowded: bool = False
) -> None:
    """`crowded` is true among many fireballs, where more than a few shells stay streaks."""
    if len(shells) > (FEW_SHELLS if crowded else MANY_SHELLS):
        _draw_streaks(canvas, projection, shells)
        return
    cell, area, few = projection.cell, projection.area, len(shells) <= FEW_SHELLS
    for shell, place in shells:
        points = [*trail_points(shell.trail)[:-1], place]
        draw_path(canvas, projection, points, trail_colour(shell.owner), cell * 0.45 if few else 0)
        if area.contains(at := projection.point(*place)):
            canvas.circle(INK, at, cell * 1.15)
            canvas.circle(WHITE, at, cell * 0.85)
