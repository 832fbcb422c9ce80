"""The empty box and what is behind it: the wooden rim, the felt lid, the pale floor, and the background."""

import math
from functools import lru_cache

from potshot.core.rng import Rng
from potshot.games.shadowbox.rules.rays import cells
from potshot.games.shadowbox.ui.drawing.layout import GAP_CELLS, RIM_CELLS, BoardLayout
from potshot.shell import theme
from potshot.shell.canvas import Canvas, drawn_image
from potshot.shell.geometry import Rect, Size
from potshot.shell.graphics import Blend
from potshot.shell.image import Image
from potshot.shell.theme import Colour, mix

FELT = (30, 58, 66)
FLOOR = (236, 227, 206)
_BACKGROUND_CENTRE = (38, 36, 38)
_WALNUT = (66, 42, 28), (104, 70, 44)
_BRASS = (196, 158, 92)


def draw_box(canvas: Canvas, layout: BoardLayout, opened: float) -> None:
    """`opened` runs from 0, with the lid on, to 1, when it has slid away under the top of the rim."""
    outer, inside, in_pixels = canvas.pixels(layout.outer), canvas.pixels(layout.inside), canvas.in_pixels()
    rim = _rim(outer.whole_size, canvas.length(layout.cell_size))
    for side in (
        Rect(outer.left, outer.top, outer.width, inside.top - outer.top),
        Rect(outer.left, inside.bottom, outer.width, outer.bottom - inside.bottom),
        Rect(outer.left, inside.top, inside.left - outer.left, inside.height),
        Rect(inside.right, inside.top, outer.right - inside.right, inside.height),
    ):
        in_pixels.image(rim, side, part=side.move(-outer.x, -outer.y))
    x, y, width, height = inside
    slid = round(height * opened)
    covered = height - slid
    if covered:
        lid = _squares(inside.whole_size, layout.width, layout.height, FELT)
        in_pixels.image(lid, (x, y, width, covered), part=(0, slid, width, covered))
    if slid:
        in_pixels.image(floor_image(canvas, layout), (x, y + covered, width, slid), part=(0, covered, width, slid))


def floor_image(canvas: Canvas, layout: BoardLayout) -> Image:
    return _squares(canvas.pixels(layout.inside).whole_size, layout.width, layout.height, FLOOR)


def draw_background(canvas: Canvas, area: Rect | None = None) -> None:
    area = area or canvas.bounds
    canvas.image(_background(canvas.pixels(area).whole_size), area)


def _grain(size: Size) -> Image:
    """A few columns of random stripes, stretched sideways."""
    rng, columns, rows = Rng.seeded(1988, "walnut"), 5, max(2, min(260, size[1] // 2))
    tone, pixels = 0.5, []
    for row in range(rows):
        tone = 0.7 * tone + 0.3 * rng.uniform()
        light = 0.14 - 0.28 * row / rows
        pixels += [(column, row, mix(*_WALNUT, tone + light + rng.uniform(-0.16, 0.16))) for column in range(columns)]
    return drawn_image((columns, rows), lambda canvas: canvas.plot(pixels), clear=False).resized(size)


def _paint_wood(canvas: Canvas, cell_size: int) -> None:
    whole, line = canvas.bounds, max(1, cell_size // 28)
    canvas.image(_grain(canvas.size), whole)
    canvas.fill((30, 22, 14), (0, 0, whole.width, line), blend=Blend.ADD)
    canvas.fill((150, 150, 150), (0, whole.height - 2 * line, whole.width, 2 * line), blend=Blend.MULTIPLY)
    margin = round(cell_size * (1 + RIM_CELLS + GAP_CELLS))
    opening = whole.inflate(-2 * margin, -2 * margin)
    canvas.fill(_BRASS, opening.inflate(4 * line, 4 * line))
    canvas.fill((24, 18, 14), opening.inflate(2 * line, 2 * line))
    for x in (margin / 2, whole.width - margin / 2):
        for y in (margin / 2, whole.height - margin / 2):
            canvas.circle(mix(_WALNUT[0], (0, 0, 0), 0.5), (x, y + line / 2), int(cell_size * 0.12))
            canvas.circle(_BRASS, (x, y), int(cell_size * 0.09))


@lru_cache(maxsize=4)
def _rim(size: Size, cell_size: int) -> Image:
    """The wood, multiplied onto a white shape to round its corners."""
    white = (255, 255, 255)

    def paint(canvas: Canvas) -> None:
        canvas.box(canvas.bounds, white, radius=max(1, cell_size * 2 // 5))
        wood = drawn_image(size, lambda on_wood: _paint_wood(on_wood, cell_size), clear=False)
        canvas.image(wood, canvas.bounds, blend=Blend.MULTIPLY)

    return drawn_image(size, paint, ground=white)


@lru_cache(maxsize=32)
def _tile(size: Size, colour: Colour, radius: int) -> Image:
    return drawn_image(size, lambda canvas: canvas.box(canvas.bounds, colour, radius=radius), ground=colour)


@lru_cache(maxsize=6)
def _squares(size: Size, width: int, height: int, colour: Colour) -> Image:
    cell_size = size[0] / width
    seam = max(1, round(cell_size / 40))

    def paint(canvas: Canvas) -> None:
        for row, column in cells(width, height):
            left, top = round((column - 1) * cell_size), round((row - 1) * size[1] / height)
            square = Rect(left, top, round(column * cell_size) - left, round(row * size[1] / height) - top)
            square = square.inflate(-2 * seam, -2 * seam)
            shade = mix(colour, (0, 0, 0), (0.1 if colour == FELT else 0.025) * ((row + column) % 2))
            if min(square.size) > 1:
                canvas.image(_tile(square.whole_size, shade, max(1, round(cell_size / 10))), square)

    seams = mix(colour, (8, 12, 16), 0.5) if colour == FELT else mix(colour, (120, 96, 60), 0.26)
    return drawn_image(size, paint, ground=seams, clear=False)


@lru_cache(maxsize=2)
def _background(size: Size) -> Image:
    """Lighter in the middle, as if under a lamp."""

    def shade(x: int, y: int) -> Colour:
        far = math.hypot(x - 23.5, y - 12) / 21
        return mix(_BACKGROUND_CENTRE, theme.BACKGROUND, 1 - math.exp(-2.4 * far**3))

    pixels = [(x, y, shade(x, y)) for x in range(48) for y in range(27)]
    return drawn_image((48, 27), lambda canvas: canvas.plot(pixels), clear=False).resized(size)
