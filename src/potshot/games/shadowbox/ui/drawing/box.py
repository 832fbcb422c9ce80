"""The furniture: where each cell lies, the walnut frame, the felt lid, the pale floor beneath it, and the table."""

import math
from functools import lru_cache

import pygame
from pygame import Rect as PyRect
from pygame import Surface

from potshot.core.rng import Rng
from potshot.games.shadowbox.rules.rays import Cell, cells, ports_by_cell
from potshot.shell import theme
from potshot.shell.canvas import Canvas
from potshot.shell.geometry import Point, Rect
from potshot.shell.theme import Colour, mix

FELT = (30, 58, 66)
FLOOR = (236, 227, 206)
LAMPLIGHT = (38, 36, 38)
_WALNUT = (66, 42, 28), (104, 70, 44)
_BRASS = (196, 158, 92)
_GAP, _RIM = 0.12, 0.2
"""In cells: between the lid and the ports, and between the ports and the frame's edge."""
_LARGEST_PITCH = 84


class Tray:
    """A box fitted into an area. Cells are counted as the rules count them, with the ports in the ring outside."""

    def __init__(self, width: int, height: int, area: Rect) -> None:
        self.width, self.height = width, height
        across, down = (side + 2 * (1 + _GAP + _RIM) for side in (width, height))
        self.pitch = min(area.width / across, area.height / down, _LARGEST_PITCH)
        self.frame = Rect(0, 0, across * self.pitch, down * self.pitch).move_to(center=area.center)
        self.inside = Rect(0, 0, width * self.pitch, height * self.pitch).move_to(center=area.center)

    def _key(self) -> tuple[float, ...]:
        return self.width, self.height, *self.frame

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Tray) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def centre(self, cell: Cell) -> Point:
        row, column = cell
        x = column - 0.5 + _GAP * ((column > self.width) - (column < 1))
        y = row - 0.5 + _GAP * ((row > self.height) - (row < 1))
        return self.inside.x + x * self.pitch, self.inside.y + y * self.pitch

    def square(self, cell: Cell, share: float = 1.0) -> Rect:
        return Rect(0, 0, self.pitch * share, self.pitch * share).move_to(center=self.centre(cell))

    def cell_at(self, point: Point) -> Cell | None:
        """The cell or port under `point`."""
        if not self.frame.contains(point):
            return None
        row = max(0, min(self.height + 1, math.floor((point[1] - self.inside.y) / self.pitch) + 1))
        column = max(0, min(self.width + 1, math.floor((point[0] - self.inside.x) / self.pitch) + 1))
        return (row, column) if self.holds((row, column)) else None

    def is_inside(self, cell: Cell) -> bool:
        return 1 <= cell[0] <= self.height and 1 <= cell[1] <= self.width

    def holds(self, cell: Cell) -> bool:
        return self.is_inside(cell) or cell in ports_by_cell(self.width, self.height)

    def draw(self, canvas: Canvas, opened: float) -> None:
        """`opened` runs from 0, with the lid on, to 1, when it has slid away under the top rail."""
        frame, inside = canvas.pixels(self.frame), canvas.pixels(self.inside)
        wood = _frame(frame.size, canvas.length(self.pitch))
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
            lid = _squares(inside.size, self.width, self.height, FELT)
            canvas.surface.blit(lid, inside, (0, slid, inside.width, covered))
        if slid:
            canvas.surface.blit(self.floor(canvas), inside.move(0, covered), (0, covered, inside.width, slid))

    def floor(self, canvas: Canvas) -> Surface:
        return _squares(canvas.pixels(self.inside).size, self.width, self.height, FLOOR)

    def uncovered(self, cell: Cell, opened: float) -> float:
        """How much of a cell the lid has slid off, from 0 to 1."""
        return max(0.0, min(1.0, cell[0] - self.height * (1 - opened)))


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
def _frame(size: tuple[int, int], pitch: int) -> Surface:
    wood, line = _grain(size), max(1, pitch // 28)
    whole, corner = wood.get_rect(), max(1, pitch * 2 // 5)
    wood.fill((30, 22, 14), (0, 0, whole.width, line), pygame.BLEND_RGB_ADD)
    wood.fill((150, 150, 150), (0, whole.height - 2 * line, whole.width, 2 * line), pygame.BLEND_RGB_MULT)
    margin = round(pitch * (1 + _RIM + _GAP))
    well = whole.inflate(-2 * margin, -2 * margin)
    wood.fill(_BRASS, well.inflate(4 * line, 4 * line))
    wood.fill((24, 18, 14), well.inflate(2 * line, 2 * line))
    for x in (margin / 2, whole.width - margin / 2):
        for y in (margin / 2, whole.height - margin / 2):
            pygame.draw.aacircle(wood, mix(_WALNUT[0], (0, 0, 0), 0.5), (x, y + line / 2), pitch * 0.12)
            pygame.draw.aacircle(wood, _BRASS, (x, y), pitch * 0.09)
    shape = _rounded.__wrapped__(size, (255, 255, 255), corner)
    shape.blit(wood, (0, 0), special_flags=pygame.BLEND_RGB_MULT)
    return shape


@lru_cache(maxsize=6)
def _squares(size: tuple[int, int], width: int, height: int, colour: Colour) -> Surface:
    sheet = Surface(size)
    sheet.fill(mix(colour, (8, 12, 16), 0.5) if colour == FELT else mix(colour, (120, 96, 60), 0.26))
    pitch = size[0] / width
    seam = max(1, round(pitch / 40))
    for row, column in cells(width, height):
        left, top = round((column - 1) * pitch), round((row - 1) * size[1] / height)
        square = PyRect(left, top, round(column * pitch) - left, round(row * size[1] / height) - top)
        square.inflate_ip(-2 * seam, -2 * seam)
        shade = mix(colour, (0, 0, 0), (0.1 if colour == FELT else 0.025) * ((row + column) % 2))
        if min(square.size) > 1:
            sheet.blit(_rounded(square.size, shade, max(1, round(pitch / 10))), square)
    return sheet


@lru_cache(maxsize=2)
def _lamplit(size: tuple[int, int]) -> Surface:
    pool = Surface((48, 27))
    for x in range(pool.width):
        for y in range(pool.height):
            far = math.hypot(x - 23.5, y - 12) / 21
            pool.set_at((x, y), mix(LAMPLIGHT, theme.BACKGROUND, 1 - math.exp(-2.4 * far**3)))
    return pygame.transform.smoothscale(pool, size)


def draw_tabletop(canvas: Canvas, area: Rect | None = None) -> None:
    place = canvas.pixels(area or canvas.bounds)
    canvas.surface.blit(_lamplit(place.size), place)
