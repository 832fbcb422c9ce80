"""An icon for each item, on a box whose colour tells its state."""

import math
from collections.abc import Callable, Sequence
from enum import Enum
from functools import lru_cache, partial

from potshot.games.tankwars.rules.items import Item
from potshot.shell.canvas import Canvas, drawn_image
from potshot.shell.geometry import Point, Rect
from potshot.shell.graphics import Blend
from potshot.shell.image import Image
from potshot.shell.theme import Colour

GRID = 32
"""Icons are designed on a square of this many units."""
OVERSAMPLING = 3

INK = (22, 24, 34)
STEEL, PALE = (120, 130, 150), (250, 250, 250)
ORANGE, YELLOW = (250, 120, 24), (255, 220, 80)
GREEN, OLIVE = (70, 220, 90), (104, 136, 60)
BROWN, TAN = (150, 98, 54), (204, 156, 100)
BLUE, PINK = (70, 160, 250), (255, 90, 170)


class BoxState(Enum):
    """Each value is the box's colour."""

    MISSING = (6, 8, 12)
    OWNED = (236, 238, 242)
    TOO_EXPENSIVE = (112, 120, 138)
    """In the shop, more than the player can pay."""
    ARMED = (222, 48, 48)


class Pen:
    """Shapes with a dark outline, which stand out on white and on red alike."""

    def __init__(self, canvas: Canvas, side: int) -> None:
        self._canvas, self._scale = canvas, side / GRID

    def dot(self, colour: Colour, x: float, y: float, radius: float) -> None:
        self._canvas.circle(colour, (x * self._scale, y * self._scale), radius * self._scale)

    def ball(self, colour: Colour, x: float, y: float, radius: float) -> None:
        self.dot(INK, x, y, radius + 1.2)
        self.dot(colour, x, y, radius)

    def line(self, colour: Colour, points: Sequence[Point], width: float = 2) -> None:
        radius = int(width / 2 * self._scale * OVERSAMPLING) / OVERSAMPLING  # rounded down, so thin gaps stay open
        self._canvas.lines(colour, [(x * self._scale, y * self._scale) for x, y in points], 2 * radius)

    def patch(self, colour: Colour, points: Sequence[Point]) -> None:
        self._canvas.polygon(colour, [(x * self._scale, y * self._scale) for x, y in points])

    def shape(self, colour: Colour, points: Sequence[Point]) -> None:
        self.line(INK, [*points, points[0]], 2.4)
        self.patch(colour, points)


def _polar(turns: float, radius: float, x: float = 16, y: float = 16) -> Point:
    return x + radius * math.cos(turns * math.tau), y - radius * math.sin(turns * math.tau)


def _lead_ball(pen: Pen) -> None:
    pen.ball(STEEL, 16, 16, 6)
    pen.dot(PALE, 14, 14, 1.6)


def _flame(pen: Pen, x: float = 16, size: float = 1.0) -> None:
    outline = ((1, -22), (6, -13), (8, -7), (6, -2), (0, 0), (-6, -2), (-8, -8), (-5, -15), (-3, -12))
    pen.shape(ORANGE, [(x + across * size, 27 + up * size) for across, up in outline])
    pen.patch(YELLOW, [(x + across * size / 2, 26 + up * size / 2) for across, up in outline])


def _two_flames(pen: Pen) -> None:
    _flame(pen, 10.5, 0.8)
    _flame(pen, 21, 0.95)


def _bomb(pen: Pen) -> None:
    pen.shape(STEEL, [(10, 4), (16, 7), (22, 4), (20, 13), (12, 13)])
    pen.ball(YELLOW, 16, 19.5, 8)
    for blade in (1 / 12, 5 / 12, 9 / 12):
        pen.patch(INK, [(16, 19.5), *(_polar(blade + side / 12, 6.8, 16, 19.5) for side in (-1, 0, 1))])


def _mushroom(pen: Pen) -> None:
    pen.shape(ORANGE, [(14, 14), (18, 14), (19, 24), (25, 28), (7, 28), (13, 24)])
    puffs = ((8.5, 12, 4), (23.5, 12, 4), (13, 9.5, 5), (19, 9.5, 5))
    for colour, extra in ((INK, 1.2), (ORANGE, 0), (YELLOW, -1.8)):
        for x, y, radius in puffs:
            pen.dot(colour, x, y, radius + extra)


def _laser(pen: Pen) -> None:
    for colour, width in ((INK, 5.5), (PINK, 3.2)):
        pen.line(colour, [(6, 26), (21, 11)], width)
    pen.shape(PALE, [_polar(point / 8, 2.6 if point % 2 else 7, 21.5, 10.5) for point in range(8)])


def _chain(pen: Pen, ways: Sequence[float], forks: Sequence[float] = ()) -> None:
    """Branches along `ways` (in eighths of a turn), each of which may fork."""
    for way in ways:
        joint = _polar(way / 8, 8 if forks else 10)
        tips = [_polar((way + fork) / 8, 4.5, *joint) for fork in forks] or [joint]
        pen.line(INK, [(16, 16), joint], 1.8)
        for tip in tips:
            pen.line(INK, [joint, tip], 1.6)
            pen.ball(GREEN, *tip, 1.0 if forks else 1.9)
    pen.ball(GREEN, 16, 16, 2.6)


def _grenade(pen: Pen) -> None:
    pen.shape(STEEL, [(13, 7), (18, 7), (18, 12), (13, 12)])
    pen.ball(OLIVE, 15.5, 19.5, 7)
    for offset in (-2.5, 2.5):
        pen.line(INK, [(9.5, 19.5 + offset), (21.5, 19.5 + offset)], 1)
        pen.line(INK, [(15.5 + offset, 13.5), (15.5 + offset, 25.5)], 1)
    pen.line(INK, [(18, 7), (24, 10), (26, 18)], 2)


def _sonic(pen: Pen) -> None:
    pen.shape(BLUE, [(5, 13), (9, 13), (14, 8), (14, 24), (9, 19), (5, 19)])
    for radius in (7, 11, 15):
        pen.line(INK, [_polar(part / 40, radius, 12, 16) for part in range(-4, 5)], 1.8)


def _dirt(pen: Pen, radius: float, rings: int) -> None:
    pen.ball(BROWN, 16, 16, radius)
    for ring in range(rings):
        pen.dot(BROWN if ring % 2 else TAN, 16, 16, radius * (rings - ring) / (rings + 1))
    if not rings:
        for x, y in ((14, 14), (18.5, 16), (15, 18.5)):
            pen.dot(TAN, x, y, 1)


def _two_dirts(pen: Pen) -> None:
    for x, y in ((20.5, 12.5), (12, 19.5)):
        pen.ball(BROWN, x, y, 6.5)
        pen.dot(TAN, x - 2, y - 2, 1.3)
        pen.dot(TAN, x + 2, y + 1.5, 1)


def _spray(pen: Pen) -> None:
    for row in range(4):
        for grain in range(row + 1):
            pen.ball(TAN if (row + grain) % 2 else BROWN, 16 + 6.4 * (grain - row / 2), 26 - 6.3 * row, 1.6)


def _h_guidance(pen: Pen) -> None:
    for stroke in ([(10, 5), (10, 18)], [(21, 5), (21, 18)], [(10, 11.5), (21, 11.5)]):
        pen.line(INK, stroke, 3.2)
    pen.line(INK, [(6, 25), (22, 25)], 2)
    pen.shape(BLUE, [(21, 22.5), (27, 25), (21, 27.5)])


def _v_guidance(pen: Pen) -> None:
    pen.line(INK, [(5.5, 9), (11.5, 23), (17.5, 9)], 3.2)
    pen.line(INK, [(25, 6), (25, 22)], 2)
    pen.shape(BLUE, [(22.5, 21), (25, 27), (27.5, 21)])


def _shield(pen: Pen) -> None:
    pen.shape(BLUE, [(16, 5), (25, 8), (24, 19), (16, 27), (8, 19), (7, 8)])
    pen.patch((170, 220, 255), [(16, 7), (16, 24.5), (9.8, 18.2), (9, 9.4)])


def _dampener(pen: Pen) -> None:
    pen.line(INK, [(16, 8), (22, 11), (10, 14.5), (22, 18), (10, 21.5), (16, 24)], 2)
    for y in (5, 24.5):
        pen.shape(YELLOW, [(8, y), (24, y), (24, y + 2.5), (8, y + 2.5)])


_DRAWINGS: dict[Item, Callable[[Pen], None]] = {
    Item.LEAD_BALL: _lead_ball,
    Item.INCINERATOR: _flame,
    Item.INCINERATOR_2: _two_flames,
    Item.NUKE_20K: _bomb,
    Item.NUKE_5M: _mushroom,
    Item.LASER: _laser,
    Item.CRI_4_D: partial(_chain, ways=(1, 3, 5, 7)),
    Item.CRI_8_ND: partial(_chain, ways=(0, 2, 4, 6)),
    Item.CRI_8_D: partial(_chain, ways=range(8)),
    Item.CRI_20_ND: partial(_chain, ways=(0, 2, 4, 6), forks=(-2, 0, 2)),
    Item.CRI_20_D: partial(_chain, ways=range(8), forks=(-0.7, 0.7)),
    Item.HAND_GRENADE: _grenade,
    Item.SONIC_BLASTER: _sonic,
    Item.DIRT_BALL: partial(_dirt, radius=6, rings=0),
    Item.DIRT_2: _two_dirts,
    Item.PRESSURED_DIRT: partial(_dirt, radius=9, rings=2),
    Item.HIGH_PRESSURE_DIRT: partial(_dirt, radius=12.5, rings=4),
    Item.EXPLOSIVE_DIRT: _spray,
    Item.H_GUIDANCE: _h_guidance,
    Item.V_GUIDANCE: _v_guidance,
    Item.SHIELD: _shield,
    Item.DAMPENER: _dampener,
}


@lru_cache(maxsize=200)
def box(item: Item, state: BoxState, side: int) -> Image:
    """`side` is in pixels."""
    whole, corner, missing = (0, 0, side, side), side / 7, state is BoxState.MISSING

    def paint(canvas: Canvas) -> None:
        canvas.box(whole, (150, 156, 170) if missing else state.value, radius=corner)
        _DRAWINGS[item](Pen(canvas, side))
        if state is BoxState.ARMED:
            canvas.box(whole, None, PALE, radius=corner, edge_width=side * OVERSAMPLING // 18 / OVERSAMPLING)

    image = drawn_image((side, side), paint, ground=state.value, detail=OVERSAMPLING)
    return _dark_and_blurred(image) if missing else image


def _dark_and_blurred(image: Image) -> Image:
    """As the original shows what a player does not own."""
    small = image.greyed().resized((image.width // 2 + 1, image.height // 2 + 1))

    def paint(canvas: Canvas) -> None:
        canvas.image(small, canvas.bounds)
        canvas.fill((58, 62, 76), blend=Blend.MULTIPLY)

    return drawn_image(small.size, paint).resized(image.size)


def draw_box(canvas: Canvas, item: Item, area: Rect, state: BoxState = BoxState.OWNED) -> None:
    canvas.stamp(box(item, state, canvas.length(area.width)), area.center)
