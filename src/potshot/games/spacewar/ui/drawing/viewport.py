"""The beam: lines and lights at places in the universe, on any part of a canvas."""

from collections.abc import Iterable, Sequence
from math import cos, sin, tau

import pygame
from pygame import Surface

from potshot.games.spacewar.rules.motion import HALF, HEADINGS, SIZE, forward
from potshot.games.spacewar.ui.drawing.light import Palette, glow
from potshot.shell.canvas import Canvas
from potshot.shell.geometry import Point, Rect
from potshot.shell.theme import Colour

_CIRCLE = [forward(heading) for heading in range(0, HEADINGS + 1, 2)]


def placed(stroke: Iterable[Point], x: float, y: float, heading: float, size: float = 1.0) -> list[Point]:
    """A stroke in a ship's frame, as places in the universe."""
    angle = heading % HEADINGS * tau / HEADINGS
    across, up = sin(angle) * size, cos(angle) * size
    return [(x + right * up + ahead * across, y - right * across + ahead * up) for right, ahead in stroke]


def images(x: float, y: float, reach: float) -> list[Point]:
    """Everywhere that a thing of this size shows: on an edge it is on both sides, and in a corner in all four."""
    xs = (x,) if abs(x) < HALF - reach else (x, x - SIZE if x > 0 else x + SIZE)
    ys = (y,) if abs(y) < HALF - reach else (y, y - SIZE if y > 0 else y + SIZE)
    return [(each_x, each_y) for each_x in xs for each_y in ys]


class Scope:
    """`span` units fill the width of `area`, with the sun at its centre. The caller clips."""

    def __init__(
        self, canvas: Canvas, area: Rect, palette: Palette, span: float = SIZE, ship_size: float = 1.0
    ) -> None:
        self.canvas, self.area, self.palette, self.ship_size = canvas, area, palette, ship_size
        self.surface = canvas.surface
        self._units = area.width / span
        self.scale = self._units * canvas.scale
        """Pixels to a unit of the universe."""
        self._x, self._y = canvas.pixel(area.center)
        spread = min(0.5, self.scale * ship_size * 0.42)
        corners = [(spread, spread), (-spread, -spread), (spread, -spread), (-spread, spread)]
        self._shifts = corners if spread > 0.35 else corners[:2] if spread > 0.18 else []
        """A bold line is drawn again at each of these, in pixels."""

    def at(self, x: float, y: float) -> Point:
        """A place in the universe, in the canvas's units."""
        return self.area.centerx + x * self._units, self.area.centery - y * self._units

    def line(self, colour: Colour, points: Sequence[Point], *, bold: bool = False) -> None:
        scale, left, top = self.scale, self._x, self._y
        pixels = [(left + x * scale, top - y * scale) for x, y in points]
        if not bold or not self._shifts:
            self._trace(colour, pixels)
            return
        for dx, dy in self._shifts:  # pygame's own wide lines are ragged, and start on whole pixels
            self._trace(colour, [(x + dx, y + dy) for x, y in pixels])

    def _trace(self, colour: Colour, pixels: list[Point]) -> None:
        if len(pixels) == 2:  # given only two points, `aalines` draws the ends differently from run to run
            pygame.draw.aaline(self.surface, colour, pixels[0], pixels[1])
        else:
            pygame.draw.aalines(self.surface, colour, False, pixels)

    def segments(self, colour: Colour, segments: Iterable[tuple[float, float, float, float]]) -> None:
        """Many separate lines, each as a place and the way from there to its other end."""
        surface, scale, left, top, draw = self.surface, self.scale, self._x, self._y, pygame.draw.aaline
        for x, y, dx, dy in segments:
            x, y = left + x * scale, top - y * scale
            draw(surface, colour, (x, y), (x + dx * scale, y - dy * scale))

    def ring(self, colour: Colour, x: float, y: float, radius: float) -> None:
        corners = _CIRCLE if radius * self.scale > 60 else _CIRCLE[::2]
        self.line(colour, [(x + radius * across, y + radius * up) for across, up in corners])

    def dot(self, colour: Colour, x: float, y: float, radius: float) -> None:
        centre = (round(self._x + x * self.scale), round(self._y - y * self.scale))
        pygame.draw.aacircle(self.surface, colour, centre, max(1, round(radius * self.scale)))

    def sprite(self, colour: Colour, radius: float) -> Surface:
        return glow(max(2, round(radius * self.scale)), colour)

    def light(self, colour: Colour, x: float, y: float, radius: float) -> None:
        self.add(((self.sprite(colour, radius), x, y),))

    def add(self, lights: Iterable[tuple[Surface, float, float]]) -> None:
        """Add each sprite's light to the picture, centred on its place."""
        scale, left, top = self.scale, self._x + 1, self._y + 1
        blits = [
            (sprite, (left + x * scale - sprite.width / 2, top - y * scale - sprite.height / 2))
            for sprite, x, y in lights
        ]
        self.surface.fblits(blits, pygame.BLEND_RGB_ADD)
