"""An icon for each item, on a box whose colour tells its state."""

from collections.abc import Sequence
from enum import Enum
from functools import lru_cache

from potshot.games.tankwars.rules.appearance import ICON_UNITS, INK, PALE
from potshot.games.tankwars.rules.catalogue import CATALOGUE
from potshot.games.tankwars.rules.items import Item
from potshot.shell.canvas import Canvas, drawn_image
from potshot.shell.geometry import Point, Rect
from potshot.shell.graphics import Blend
from potshot.shell.image import Image
from potshot.shell.theme import Colour

OVERSAMPLING = 3


class BoxState(Enum):
    """Each value is the box's colour."""

    MISSING = (6, 8, 12)
    OWNED = (236, 238, 242)
    TOO_EXPENSIVE = (112, 120, 138)
    """In the shop, more than the player can pay."""
    ARMED = (222, 48, 48)


class _CanvasPen:
    """The `Pen` that an item's icon is drawn with."""

    def __init__(self, canvas: Canvas, side: int) -> None:
        self._canvas, self._scale = canvas, side / ICON_UNITS

    def circle(self, colour: Colour, x: float, y: float, radius: float) -> None:
        self._canvas.circle(colour, (x * self._scale, y * self._scale), radius * self._scale)

    def outlined_circle(self, colour: Colour, x: float, y: float, radius: float) -> None:
        self.circle(INK, x, y, radius + 1.2)
        self.circle(colour, x, y, radius)

    def line(self, colour: Colour, points: Sequence[Point], width: float = 2) -> None:
        radius = int(width / 2 * self._scale * OVERSAMPLING) / OVERSAMPLING  # rounded down, so thin gaps stay open
        self._canvas.lines(colour, [(x * self._scale, y * self._scale) for x, y in points], 2 * radius)

    def polygon(self, colour: Colour, points: Sequence[Point]) -> None:
        self._canvas.polygon(colour, [(x * self._scale, y * self._scale) for x, y in points])

    def outlined_polygon(self, colour: Colour, points: Sequence[Point]) -> None:
        self.line(INK, [*points, points[0]], 2.4)
        self.polygon(colour, points)


@lru_cache(maxsize=200)
def box(item: Item, state: BoxState, side: int) -> Image:
    """`side` is in pixels."""
    whole, corner, missing = (0, 0, side, side), side / 7, state is BoxState.MISSING

    def paint(canvas: Canvas) -> None:
        canvas.box(whole, (150, 156, 170) if missing else state.value, radius=corner)
        CATALOGUE.items[item].icon(_CanvasPen(canvas, side))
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
