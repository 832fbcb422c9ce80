"""The furniture: where each cell lies, the walnut frame, the felt lid, the pale floor beneath it, and the table."""

import math
from functools import lru_cache

import pygame
from pygame import Rect as PyRect
from pygame import Surface

from potshot.core.rng import Rng
from potshot.games.shadowbox.rules.rays import cells
from potshot.games.shadowbox.ui.drawing.layout import GAP_CELLS, RIM_CELLS, BoardLayout
from potshot.shell import theme
from potshot.shell.canvas import Canvas
from potshot.shell.geometry import Rect
from potshot.shell.theme import Colour, mix

FELT = (30, 58, 66)
FLOOR = (236, 227, 206)
LAMPLIGHT = (38, 36, 38)
_WALNUT = (66, 42, 28), (104, 70, 44)
_BRASS = (196, 158, 92)


@lru_cache(maxsize=32)
def _rounded(size: tuple[int, int], colour: Colour, radius: int) -> Surface:
    """A smooth rounded rectangle on a clear ground."""
    sheet = Surface(size, pygame.SRCALPHA)
    sheet.fill(colour)
    radius = min(radius, size[0] // 2, size[1] // 2)
    big = Surface((radius * 8, radius * 8), pygame.SRCALPHA)
    big.fill((255, 255, 255, 0))
    pygame.draw.circle(big, (255, 255, 255), (radius * 4, radius * 4), radius * 4)
    disc = pygame.transform.smoothscale(big, (radius * 2, radius * 2))
    for column, left in enumerate((0, size[0] - radius)):
        for row, top in enumerate((0, size[1] - radius)):
            sheet.blit(disc, (left, top), (column * radius, row * radius, radius, radius), pygame.BLEND_RGBA_MULT)
    return sheet


def _grain(size: tuple[int, int]) -> Surface:
    """A few columns of random stripes, stretched along the plank."""
    rng, columns, rows = Rng.seeded(1988, "walnut"), 5, max(2, min(260, size[1] // 2))
    stripes = Surface((columns, rows), pygame.SRCALPHA)
    tone = 0.5
    for row in range(rows):
        tone = 0.7 * tone + 0.3 * rng.uniform()
        for column in range(columns):
            light = 0.14 - 0.28 * row / rows
            stripes.set_at((column, row), mix(*_WALNUT, tone + light + rng.uniform(-0.16, 0.16)))
    return pygame.transform.smoothscale(stripes, size)


@lru_cache(maxsize=4)
def _frame(size: tuple[int, int], cell_size: int) -> Surface:
    wood, line = _grain(size), max(1, cell_size // 28)
    whole, corner = wood.get_rect(), max(1, cell_size * 2 // 5)
    wood.fill((30, 22, 14), (0, 0, whole.width, line), pygame.BLEND_RGB_ADD)
    wood.fill((150, 150, 150), (0, whole.height - 2 * line, whole.width, 2 * line), pygame.BLEND_RGB_MULT)
    margin = round(cell_size * (1 + RIM_CELLS + GAP_CELLS))
    well = whole.inflate(-2 * margin, -2 * margin)
    wood.fill(_BRASS, well.inflate(4 * line, 4 * line))
    wood.fill((24, 18, 14), well.inflate(2 * line, 2 * line))
    for x in (margin / 2, whole.width - margin / 2):
        for y in (margin / 2, whole.height - margin / 2):
            pygame.draw.aacircle(wood, mix(_WALNUT[0], (0, 0, 0), 0.5), (x, y + line / 2), cell_size * 0.12)
            pygame.draw.aacircle(wood, _BRASS, (x, y), cell_size * 0.09)
    shape = _rounded.__wrapped__(size, (255, 255, 255), corner)
    shape.blit(wood, (0, 0), special_flags=pygame.BLEND_RGB_MULT)
    return shape


@lru_cache(maxsize=6)
def _squares(size: tuple[int, int], width: int, height: int, colour: Colour) -> Surface:
    sheet = Surface(size)
    sheet.fill(mix(colour, (8, 12, 16), 0.5) if colour == FELT else mix(colour, (120, 96, 60), 0.26))
    cell_size = size[0] / width
    seam = max(1, round(cell_size / 40))
    for row, column in cells(width, height):
        left, top = round((column - 1) * cell_size), round((row - 1) * size[1] / height)
        square = PyRect(left, top, round(column * cell_size) - left, round(row * size[1] / height) - top)
        square.inflate_ip(-2 * seam, -2 * seam)
        shade = mix(colour, (0, 0, 0), (0.1 if colour == FELT else 0.025) * ((row + column) % 2))
        if min(square.size) > 1:
            sheet.blit(_rounded(square.size, shade, max(1, round(cell_size / 10))), square)
    return sheet


@lru_cache(maxsize=2)
def _lamplit(size: tuple[int, int]) -> Surface:
    pool = Surface((48, 27))
    for x in range(pool.width):
        for y in range(pool.height):
            far = math.hypot(x - 23.5, y - 12) / 21
            pool.set_at((x, y), mix(LAMPLIGHT, theme.BACKGROUND, 1 - math.exp(-2.4 * far**3)))
    return pygame.transform.smoothscale(pool, size)


def draw_background(canvas: Canvas, area: Rect | None = None) -> None:
    place = canvas.pixels(area or canvas.bounds)
    canvas.surface.blit(_lamplit(place.size), place)


def draw_box(canvas: Canvas, layout: BoardLayout, opened: float) -> None:
    """`opened` runs from 0, with the lid on, to 1, when it has slid away under the top rail."""
    frame, inside = canvas.pixels(layout.outer), canvas.pixels(layout.inside)
    wood = _frame(frame.size, canvas.length(layout.cell_size))
    for plank in (
        PyRect(frame.topleft, (frame.width, inside.top - frame.top)),
        PyRect(frame.left, inside.bottom, frame.width, frame.bottom - inside.bottom),
        PyRect(frame.left, inside.top, inside.left - frame.left, inside.height),
        PyRect(inside.topright, (frame.right - inside.right, inside.height)),
    ):
        canvas.surface.blit(wood, plank, plank.move(-frame.x, -frame.y))
    slid = round(inside.height * opened)
    covered = inside.height - slid
    if covered:
        lid = _squares(inside.size, layout.width, layout.height, FELT)
        canvas.surface.blit(lid, inside, (0, slid, inside.width, covered))
    if slid:
        canvas.surface.blit(floor_image(canvas, layout), inside.move(0, covered), (0, covered, inside.width, slid))


def floor_image(canvas: Canvas, layout: BoardLayout) -> Surface:
    return _squares(canvas.pixels(layout.inside).size, layout.width, layout.height, FLOOR)
