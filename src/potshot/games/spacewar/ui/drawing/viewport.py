"""Drawing lines and glows at places in the universe, on any part of a canvas."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from math import cos, sin, sqrt, tau

from potshot.games.spacewar.rules.motion import HALF, HEADINGS, SIZE
from potshot.games.spacewar.ui.drawing.light import Palette, glow_at
from potshot.shell.canvas import Canvas, drawn_image
from potshot.shell.geometry import Point, Rect
from potshot.shell.graphics import Blend, Line, Segment, Transform
from potshot.shell.image import Image
from potshot.shell.theme import Colour


@cache
def _circle(corners: int) -> list[Point]:
    return [(sin(tau * corner / corners), cos(tau * corner / corners)) for corner in range(corners + 1)]


@lru_cache(maxsize=32)
def _disc(radius: int, colour: Colour) -> Image:
    side, centre = 2 * radius + 3, (radius + 1, radius + 1)
    return drawn_image((side, side), lambda canvas: canvas.circle(colour, centre, radius), ground=colour)


def ship_points(stroke: Iterable[Point], x: float, y: float, heading: float, size: float = 1.0) -> list[Point]:
    """A stroke in a ship's own coordinates, as places in the universe."""
    angle = heading % HEADINGS * tau / HEADINGS
    across, up = sin(angle) * size, cos(angle) * size
    return [(x + right * up + ahead * across, y - right * across + ahead * up) for right, ahead in stroke]


def wrapped_places(x: float, y: float, reach: float) -> list[Point]:
    """Everywhere that a thing of this size shows: on an edge it is on both sides, and in a corner in all four."""
    if reach - HALF < x < HALF - reach and reach - HALF < y < HALF - reach:
        return [(x, y)]
    xs = (x,) if abs(x) < HALF - reach else (x, x - SIZE if x > 0 else x + SIZE)
    ys = (y,) if abs(y) < HALF - reach else (y, y - SIZE if y > 0 else y + SIZE)
    return [(each_x, each_y) for each_x in xs for each_y in ys]


class Viewport:
    """`span` units fill the width of `area`, with the sun at its centre. The caller clips."""

    def __init__(
        self, canvas: Canvas, area: Rect, palette: Palette, span: float = SIZE, ship_size: float = 1.0
    ) -> None:
        self.canvas, self.area, self.palette, self.ship_size = canvas, area, palette, ship_size
        self._units = area.width / span
        self.scale = self._units * canvas.scale
        """Pixels to a unit of the universe."""
        self._centre = area.center
        self._x, self._y = canvas.pixel(self._centre)
        self._transform: Transform = (self.scale, 0, 0, -self.scale, self._x, self._y)
        self._bold_spread = min(0.5, self.scale * ship_size * 0.42)
        """The pixels by which a bold line is widened on each side."""

    def at(self, x: float, y: float) -> Point:
        """A place in the universe, in the canvas's units."""
        return self._centre[0] + x * self._units, self._centre[1] - y * self._units

    def line(self, colour: Colour, points: Sequence[Point], *, bold: bool = False) -> None:
        self.canvas.hairlines([(colour, points)], self._bold_spread if bold else 0, self._transform)

    def lines(self, lines: Sequence[Line]) -> None:
        if lines:
            self.canvas.hairlines(lines, 0, self._transform)

    def segments(self, colour: Colour, segments: Sequence[Segment]) -> None:
        """Many separate lines, each from one place to another."""
        self.canvas.segments(colour, segments, 0, self._transform)

    def ring(self, colour: Colour, x: float, y: float, radius: float) -> None:
        corners = 8 + 4 * int(sqrt(abs(radius) * self.scale))  # its sides then stray a quarter of a pixel at most
        self.outline(colour, [_circle(corners)], x, y, 0, radius)

    def outline(
        self,
        colour: Colour,
        strokes: Iterable[Sequence[Point]],
        x: float,
        y: float,
        heading: float,
        size: float,
        *,
        bold: bool = False,
    ) -> None:
        """As `line` for the `ship_points` of each stroke, and quicker."""
        angle, scale = heading % HEADINGS * tau / HEADINGS, self.scale
        across, up = sin(angle) * size * scale, cos(angle) * size * scale
        turned = (up, across, across, -up, self._x + x * scale, self._y - y * scale)
        self.canvas.hairlines([(colour, stroke) for stroke in strokes], self._bold_spread if bold else 0, turned)

    def dots(self, colour: Colour, places: Sequence[Point], radius: float) -> None:
        self.canvas.stamps(_disc(max(1, round(radius * self.scale)), colour), places, Blend.OVER, self._transform)

    def sprite(self, colour: Colour, radius: float) -> Image:
        return glow_at(self.scale, colour, radius)

    def light(self, colour: Colour, x: float, y: float, radius: float) -> None:
        self.canvas.stamps(glow_at(self.scale, colour, radius), ((x, y),), Blend.ADD, self._transform)

    def add(self, sprite: Image, places: Sequence[Point], heading: float = 0) -> None:
        """Add the sprite's light to the picture, centred on each place. It was drawn pointing up."""
        self.canvas.stamps(sprite, places, Blend.ADD, self._transform, heading % HEADINGS * 360 / HEADINGS)
