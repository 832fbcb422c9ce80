"""Drawing in the 1280 x 720 units of the design, at whatever size the window really is."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import TypeAlias

import pygame
from pygame import FRect, Rect, Surface

from potshot.shell import text as lettering
from potshot.shell import theme
from potshot.shell.theme import Colour, Style

Point: TypeAlias = tuple[float, float]
Area: TypeAlias = FRect | tuple[float, float, float, float]

FRAME = FRect(0, 0, theme.WIDTH, theme.HEIGHT)
LINE_SPACING = 1.45
_OVERSAMPLING = 4


@lru_cache(maxsize=128)
def _corners(radius: int, fill: tuple[int, ...], edge: tuple[int, ...], edge_width: int) -> Surface:
    """A smooth disc, whose quarters are a box's corners: pygame's own rounded corners are jagged."""
    big = radius * _OVERSAMPLING
    disc = Surface((2 * big, 2 * big), pygame.SRCALPHA)
    disc.fill((*edge[:3], 0))
    pygame.draw.circle(disc, edge, (big, big), big)
    pygame.draw.circle(disc, fill, (big, big), big - edge_width * _OVERSAMPLING)
    return pygame.transform.smoothscale(disc, (2 * radius, 2 * radius))


@lru_cache(maxsize=8)
def _veil(size: tuple[int, int], colour: tuple[int, ...]) -> Surface:
    veil = Surface(size, pygame.SRCALPHA)
    veil.fill(colour)
    return veil


class Canvas:
    """The frame is centred on the surface, as large as fits. `bounds` is all of it, so may reach past the frame."""

    def __init__(self, surface: Surface) -> None:
        self.surface = surface
        area = surface.get_rect()
        self.scale = max(0.01, min(area.width / theme.WIDTH, area.height / theme.HEIGHT))
        self._left = round((area.width - theme.WIDTH * self.scale) / 2)
        self._top = round((area.height - theme.HEIGHT * self.scale) / 2)
        self.bounds = FRect(self.from_pixel(area.topleft), (area.width / self.scale, area.height / self.scale))
        self.caret_at: Point | None = None
        """Where `caret` last drew."""

    def pixel(self, point: Point) -> Point:
        return self._left + point[0] * self.scale, self._top + point[1] * self.scale

    def from_pixel(self, pixel: Point) -> Point:
        return (pixel[0] - self._left) / self.scale, (pixel[1] - self._top) / self.scale

    def pixels(self, area: Area) -> Rect:
        x, y, width, height = area
        left, top = map(round, self.pixel((x, y)))
        right, bottom = map(round, self.pixel((x + width, y + height)))
        return Rect(left, top, right - left, bottom - top)

    def length(self, units: float) -> int:
        """In pixels, and at least one."""
        return max(1, round(units * self.scale))

    @contextmanager
    def clipped(self, area: Area) -> Iterator[None]:
        before = self.surface.get_clip()
        self.surface.set_clip(self.pixels(area).clip(before))
        try:
            yield
        finally:
            self.surface.set_clip(before)

    def fill(self, colour: Colour, area: Area | None = None, alpha: int = 255) -> None:
        self._fill(self.pixels(area or self.bounds), (*colour, alpha))

    def _fill(self, rect: Rect, colour: tuple[int, ...]) -> None:
        rect = rect.clip(self.surface.get_clip())
        if colour[3] == 255:
            self.surface.fill(colour, rect)
        elif colour[3] and rect.width and rect.height:
            self.surface.blit(_veil(self.surface.get_size(), colour), rect, (0, 0, *rect.size))

    def box(
        self,
        area: Area,
        fill: Colour | None = theme.PANEL,
        edge: Colour | None = None,
        *,
        radius: float = theme.RADIUS,
        edge_width: float = 1,
        alpha: int = 255,
    ) -> None:
        """A rectangle with smooth round corners. `alpha` is the fill's."""
        rect = self.pixels(area)
        inner = (*fill, alpha) if fill else (*(edge or theme.EDGE), 0)
        outer = (*edge, 255) if edge else inner
        line = self.length(edge_width) if edge else 0
        corner = min(max(line, round(radius * self.scale)), rect.width // 2, rect.height // 2)
        if corner <= 0:
            self._fill(rect, inner)
            return
        across, down = rect.width - 2 * corner, rect.height - 2 * corner
        self._fill(Rect(rect.x + line, rect.y + corner, rect.width - 2 * line, down), inner)
        for top, edge_top in ((rect.y + line, rect.y), (rect.bottom - corner, rect.bottom - line)):
            self._fill(Rect(rect.x + corner, top, across, corner - line), inner)
            self._fill(Rect(rect.x + corner, edge_top, across, line), outer)
        for left in (rect.x, rect.right - line):
            self._fill(Rect(left, rect.y + corner, line, down), outer)
        disc = _corners(corner, inner, outer, line)
        for column, left in enumerate((rect.x, rect.right - corner)):
            for row, top in enumerate((rect.y, rect.bottom - corner)):
                self.surface.blit(disc, (left, top), (column * corner, row * corner, corner, corner))

    def lines(self, colour: Colour, points: Sequence[Point], width: float = 1, *, closed: bool = False) -> None:
        pixels = [self.pixel(point) for point in points]
        thickness = self.length(width)
        if thickness == 1 and len(pixels) > 2:  # given only two points, aalines varies from run to run
            pygame.draw.aalines(self.surface, colour, closed, pixels)
            return
        for start, end in zip(pixels, pixels[1:] + pixels[:closed], strict=False):
            pygame.draw.aaline(self.surface, colour, start, end, thickness)

    def polygon(self, colour: Colour, points: Sequence[Point]) -> None:
        pixels = [(round(x), round(y)) for x, y in map(self.pixel, points)]
        pygame.draw.polygon(self.surface, colour, pixels)
        pygame.draw.aalines(self.surface, colour, True, pixels)

    def circle(self, colour: Colour, centre: Point, radius: float, width: float = 0) -> None:
        """A disc, or with `width` a ring."""
        thickness = self.length(width) if width else 0
        pygame.draw.aacircle(self.surface, colour, self.pixel(centre), self.length(radius), thickness)

    def _font_size(self, style: Style) -> int:
        return max(4, round(style.size * self.scale))

    def text_width(self, text: str, style: Style = theme.BODY) -> float:
        return lettering.width(text, style.face, self._font_size(style)) / self.scale

    def text(
        self,
        text: str,
        at: Point,
        style: Style = theme.BODY,
        colour: Colour = theme.TEXT,
        anchor: str = "midleft",
        *,
        room: float | None = None,
        alpha: int = 255,
        outline: Colour | None = None,
    ) -> FRect:
        """One line, placed by `anchor` (a Rect attribute), cut to `room` with an ellipsis. Returns where it went."""
        size = self._font_size(style)
        if room is not None:
            text = lettering.fitted(text, style.face, size, round(room * self.scale))
        picture = lettering.picture(text, style.face, size, colour)
        rect = picture.get_rect(**{anchor: tuple(map(round, self.pixel(at)))})
        if outline:
            shadow, step = lettering.picture(text, style.face, size, outline), self.length(1)
            self._stamp(shadow, [rect.move(x, y) for x in (-step, step) for y in (-step, step)], alpha)
        self._stamp(picture, [rect], alpha)
        return FRect(self.from_pixel(rect.topleft), (rect.width / self.scale, rect.height / self.scale))

    def _stamp(self, picture: Surface, places: Sequence[Rect], alpha: int) -> None:
        picture.set_alpha(max(0, min(255, alpha)))
        for place in places:
            self.surface.blit(picture, place)

    def caret(self, at: Point, height: float = 22) -> None:
        """The line where typing goes, centred on `at`. An input method's text shows there too."""
        self.caret_at = at
        self.fill(theme.ACCENT, (at[0], at[1] - height / 2, 2, height))

    def wrap(self, text: str, room: float, style: Style = theme.BODY) -> tuple[str, ...]:
        return lettering.wrapped(text, style.face, self._font_size(style), round(room * self.scale))

    def paragraph(
        self, text: str, area: Area, style: Style = theme.BODY, colour: Colour = theme.TEXT, anchor: str = "topleft"
    ) -> float:
        """Wrap `text` into `area` from its top ("midtop" centres the lines). Returns the y below the last line."""
        box = FRect(area)
        step = style.size * LINE_SPACING
        lines = list(self.wrap(text, box.width, style))
        most = max(1, int((box.height + step - style.size * 1.2) // step))
        if len(lines) > most:
            lines[most - 1 :] = [" ".join(lines[most - 1 :])]
        for number, line in enumerate(lines):
            self.text(line, (getattr(box, anchor)[0], box.y + number * step), style, colour, anchor, room=box.width)
        return box.y + len(lines) * step
