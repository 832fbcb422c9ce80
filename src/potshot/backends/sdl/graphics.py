"""Drawing on pygame's surfaces."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any, Concatenate, ParamSpec, TypeAlias, cast

import pygame
from pygame import Surface

from potshot.backends.sdl import fonts
from potshot.shell.geometry import Area, Point, Rect, Size
from potshot.shell.graphics import Bitmap, Blend, Line, Replay, Rgba, Segment, Transform
from potshot.shell.theme import Colour

_FLAGS = {Blend.OVER: 0, Blend.ADD: pygame.BLEND_RGB_ADD, Blend.MULTIPLY: pygame.BLEND_RGB_MULT}
_CORNER_DETAIL = 4
_OPAQUE_MASKS = (0xFF0000, 0xFF00, 0xFF, 0)
_QUICK_FILL_PIXELS = 400
"""Above this, a blended fill is quicker as a blit, which SDL does several pixels at a time."""
_SMALL_BOX_PIXELS = 16_000
"""Up to this, a box is kept as a picture."""

P = ParamSpec("P")
_Method: TypeAlias = Callable[Concatenate["SdlBitmap", P], None]


def _opaque_surface(size: Size) -> Surface:
    """Never in the window's own format, which on macOS has alpha."""
    return Surface(size, 0, 32, _OPAQUE_MASKS)


def _true_colour(surface: Surface) -> Surface:
    """For the calls that do not take a palette."""
    if surface.get_bitsize() == 32:
        return surface
    deep = Surface(surface.size, pygame.SRCALPHA) if surface.get_colorkey() else _opaque_surface(surface.size)
    deep.blit(surface)
    return deep


def _transformed(points: Iterable[Point], transform: Transform) -> list[Point]:
    xx, xy, yx, yy, left, top = transform
    return [(left + x * xx + y * yx, top + x * xy + y * yy) for x, y in points]


def _surface_of(bitmap: Bitmap) -> Surface:
    return cast("SdlBitmap", bitmap).surface


@lru_cache(maxsize=128)
def _corners(radius: int, fill: Rgba, edge: Rgba, edge_width: int) -> Surface:
    """A smooth disc, whose quarters are a box's corners: pygame's own rounded corners are jagged."""
    big = radius * _CORNER_DETAIL
    disc = Surface((2 * big, 2 * big), pygame.SRCALPHA)
    disc.fill((*edge[:3], 0))
    pygame.draw.circle(disc, edge, (big, big), big)
    pygame.draw.circle(disc, fill, (big, big), big - edge_width * _CORNER_DETAIL)
    return pygame.transform.smoothscale(disc, (2 * radius, 2 * radius))


@lru_cache(maxsize=8)
def _plain(size: Size, colour: Rgba) -> Surface:
    plain = _opaque_surface(size) if colour[3] == 255 else Surface(size, pygame.SRCALPHA)
    plain.fill(colour)
    return plain


@lru_cache(maxsize=96)
def _small_box(size: Size, fill: Rgba, edge: Rgba, edge_width: int, corner: int) -> Surface:
    bitmap = SdlBitmap(Surface(size, pygame.SRCALPHA))
    bitmap.box_in_parts(Rect(0, 0, *size), fill, edge, edge_width, corner)
    return bitmap.surface


def _recordable(method: _Method[P]) -> _Method[P]:
    def note_and_draw(bitmap: "SdlBitmap", /, *given: P.args, **named: P.kwargs) -> None:
        if bitmap.recordings:
            bitmap.calls.append((method, given, named))
        method(bitmap, *given, **named)

    return note_and_draw


class SdlBitmap:
    def __init__(self, surface: Surface, *, smooth: bool = True) -> None:
        self.surface, self._smooth = surface, smooth
        self.graphics, self.size = GRAPHICS, surface.size
        self.recordings = 0
        """How many are under way, one inside another."""
        self.calls: list[tuple[_Method[...], tuple[Any, ...], dict[str, Any]]] = []

    def record(self) -> Callable[[], Replay]:
        first = len(self.calls)
        self.recordings += 1

        def stop() -> Replay:
            calls = self.calls[first:]
            self.recordings -= 1
            if not self.recordings:
                self.calls = []

            def replay(target: Bitmap) -> None:
                bitmap = cast("SdlBitmap", target)
                bitmap.calls += calls if bitmap.recordings else ()
                for method, given, named in calls:
                    method(bitmap, *given, **named)

            return replay

        return stop

    @_recordable
    def clip_to(self, area: Area) -> None:
        self.surface.set_clip(area)

    @_recordable
    def fill(self, area: Area, colour: Rgba, blend: Blend) -> None:
        self._fill(area, colour, blend)

    def _fill(self, area: Area, colour: Rgba, blend: Blend = Blend.OVER) -> None:
        surface = self.surface
        rect = surface.get_clip().clip(area)
        if not (colour[3] and rect):
            return
        if colour[3] == 255 and (blend is Blend.OVER or rect.width * rect.height < _QUICK_FILL_PIXELS):
            surface.fill(colour, rect, _FLAGS[blend])
        else:
            surface.blit(_plain(self.size, colour), rect, (0, 0, *rect.size), _FLAGS[blend])

    @_recordable
    def box(self, area: Rect, fill: Rgba, edge: Rgba, edge_width: int, corner: int) -> None:
        if area.width * area.height <= _SMALL_BOX_PIXELS:
            self.surface.blit(_small_box(area.whole_size, fill, edge, edge_width, corner), area.topleft)
        else:
            self.box_in_parts(area, fill, edge, edge_width, corner)

    def box_in_parts(self, area: Rect, fill: Rgba, edge: Rgba, edge_width: int, corner: int) -> None:
        x, y, width, height = area
        line, across, down = edge_width, width - 2 * corner, height - 2 * corner
        self._fill((x + line, y + corner, width - 2 * line, down), fill)
        for top in (y + line, y + height - corner):
            self._fill((x + corner, top, across, corner - line), fill)
        if line:
            for top in (y, y + height - line):
                self._fill((x + corner, top, across, line), edge)
            for left in (x, x + width - line):
                self._fill((left, y + corner, line, down), edge)
        disc = _corners(corner, fill, edge, line)
        for column, left in enumerate((x, x + width - corner)):
            for row, top in enumerate((y, y + height - corner)):
                self.surface.blit(disc, (left, top), (column * corner, row * corner, corner, corner))

    @_recordable
    def lines(self, colour: Colour, points: Sequence[Point], width: int, closed: bool) -> None:
        if self._smooth and width == 1 and len(points) > 2:
            pygame.draw.aalines(self.surface, colour, closed, points)
        else:
            self._segments(colour, pairwise([*points, *points[:closed]]), width)

    @_recordable
    def hairlines(self, lines: Sequence[Line], spread: float, transform: Transform) -> None:
        """pygame's own wide lines are ragged and start on whole pixels, so these are drawn again, shifted."""
        corners = ((spread, spread), (-spread, -spread), (spread, -spread), (-spread, spread))
        shifts = ((0.0, 0.0),) if spread <= 0.18 else corners if spread > 0.35 else corners[:2]
        left, top = transform[4:]
        for colour, points in lines:
            for across, down in shifts:
                self._trace(colour, _transformed(points, (*transform[:4], left + across, top + down)))

    def _trace(self, colour: Colour, points: Sequence[Point]) -> None:
        if len(points) == 2:  # given only two points, `aalines` draws the ends differently from run to run
            pygame.draw.aaline(self.surface, colour, points[0], points[1])
        else:
            pygame.draw.aalines(self.surface, colour, False, points)

    @_recordable
    def segments(self, colour: Colour, segments: Sequence[Segment], width: int, transform: Transform) -> None:
        xx, xy, yx, yy, left, top = transform
        ends = [
            ((left + x * xx + y * yx, top + x * xy + y * yy), (left + u * xx + v * yx, top + u * xy + v * yy))
            for x, y, u, v in segments
        ]
        self._segments(colour, ends, width)

    def _segments(self, colour: Colour, ends: Iterable[tuple[Point, Point]], width: int) -> None:
        surface, draw = self.surface, pygame.draw.aaline
        if not self._smooth:
            for start, end in ends:
                self._round_ended(colour, pygame.Vector2(start), pygame.Vector2(end), width)
        elif width == 1:
            for start, end in ends:
                draw(surface, colour, start, end)
        else:
            near = surface.get_clip().inflate(2 * width, 2 * width)  # a wide line costs time even where it is clipped
            for start, end in ends:
                if near.clipline(start, end):
                    draw(surface, colour, start, end, width)

    def _round_ended(self, colour: Colour, start: pygame.Vector2, end: pygame.Vector2, width: int) -> None:
        steps = max(1, round(6 * start.distance_to(end) / width))
        for step in range(steps + 1):
            pygame.draw.circle(self.surface, colour, start.lerp(end, step / steps), max(1, width / 2))

    @_recordable
    def polygon(self, colour: Colour, points: Sequence[Point]) -> None:
        if self._smooth:
            points = [(round(x), round(y)) for x, y in points]
        pygame.draw.polygon(self.surface, colour, points)
        if self._smooth:
            pygame.draw.aalines(self.surface, colour, True, points)

    @_recordable
    def circle(self, colour: Colour, centre: Point, radius: float, width: int) -> None:
        if self._smooth:
            pygame.draw.aacircle(self.surface, colour, centre, round(radius), width)
        else:
            pygame.draw.circle(self.surface, colour, centre, radius, width)

    @_recordable
    def plot(self, pixels: Sequence[tuple[int, int, Colour]]) -> None:
        set_at = self.surface.set_at
        for x, y, colour in pixels:
            set_at((x, y), colour)

    @_recordable
    def text(self, text: str, face: str, size: int, colour: Rgba, left: int, top: int, spread: int = 0) -> None:
        picture = fonts.picture(text, face, size, colour[:3])
        picture.set_alpha(colour[3])
        steps = {-spread, spread}
        self.surface.fblits([(picture, (left + across, top + down)) for across in steps for down in steps])

    @_recordable
    def draw(self, source: Bitmap, part: Area | None, area: Area, alpha: int, blend: Blend) -> None:
        surface, picture, target = self.surface, _surface_of(source), pygame.Rect(area)
        if part is not None:
            picture = picture.subsurface(picture.get_rect().clip(part))
        if not (picture.width and picture.height and target.width > 0 and target.height > 0):
            return
        if picture.size != target.size:
            alike = picture.get_masks() == surface.get_masks() == _OPAQUE_MASKS
            if alike and alpha == 255 and blend is Blend.OVER and surface.get_clip().contains(target):
                pygame.transform.scale(picture, target.size, surface.subsurface(target))
                return
            picture = pygame.transform.scale(picture, target.size)
        if alpha < 255 and blend is Blend.ADD:  # SDL's adding takes no notice of alpha
            dimmed = _opaque_surface(picture.size)
            dimmed.fill((max(0, alpha),) * 3)
            dimmed.blit(_true_colour(picture), special_flags=pygame.BLEND_RGB_MULT)
            picture = dimmed
        elif alpha < 255:
            picture.set_alpha(max(0, alpha))
        surface.blit(picture if blend is Blend.OVER else _true_colour(picture), target, None, _FLAGS[blend])
        if alpha < 255:
            picture.set_alpha(255)

    @_recordable
    def stamp(
        self, sprite: Bitmap, centres: Sequence[Point], degrees: float, blend: Blend, transform: Transform
    ) -> None:
        picture = pygame.transform.rotate(_surface_of(sprite), -degrees) if degrees else _surface_of(sprite)
        across, down = 1 - picture.width / 2, 1 - picture.height / 2
        blits = [(picture, ((x + across) // 1, (y + down) // 1)) for x, y in _transformed(centres, transform)]
        self.surface.fblits(blits, _FLAGS[blend])


class SdlGraphics:
    def blank(self, size: Size, ground: Rgba, *, smooth: bool = True) -> Bitmap:
        surface = _opaque_surface(size) if ground[3] == 255 else Surface(size, pygame.SRCALPHA)
        surface.fill(ground)
        return SdlBitmap(surface, smooth=smooth)

    def from_rgba(self, size: Size, pixels: bytes) -> Bitmap:
        ordered = bytearray(pixels)  # blits are quickest when red, green and blue lie as they do in the window
        ordered[0::4], ordered[2::4] = pixels[2::4], pixels[0::4]
        return SdlBitmap(pygame.image.frombuffer(ordered, size, "BGRA"))

    def from_palette(self, size: Size, indices: bytes, palette: Sequence[Colour], clear: int | None) -> Bitmap:
        surface = pygame.image.frombuffer(indices, size, "P")
        surface.set_palette(palette)
        if clear is not None:
            surface.set_colorkey(clear)
        return SdlBitmap(surface)

    def resized(self, source: Bitmap, size: Size) -> Bitmap:
        return SdlBitmap(pygame.transform.smoothscale(_true_colour(_surface_of(source)), size))

    def blurred(self, source: Bitmap, radius: int) -> Bitmap:
        return SdlBitmap(pygame.transform.gaussian_blur(_true_colour(_surface_of(source)), radius))

    def greyed(self, source: Bitmap) -> Bitmap:
        return SdlBitmap(pygame.transform.grayscale(_true_colour(_surface_of(source))))

    def text_width(self, text: str, face: str, size: int) -> int:
        return fonts.width(text, face, size)

    def line_height(self, face: str, size: int) -> int:
        return fonts.height(face, size)

    def text_ink(self, text: str, face: str, size: int) -> Rect:
        return Rect(*fonts.picture(text, face, size, (255, 255, 255)).get_bounding_rect())


GRAPHICS = SdlGraphics()
