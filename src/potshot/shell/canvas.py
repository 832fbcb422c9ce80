"""All drawing goes through a Canvas, in the units of its layout, at whatever size the window really is."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import NamedTuple

from potshot.shell import text as text_layout
from potshot.shell import theme
from potshot.shell.geometry import ANCHORS, Area, Point, Rect, Size, new_tuple
from potshot.shell.graphics import Bitmap, Blend, Graphics, Line, Segment, Transform
from potshot.shell.image import Image
from potshot.shell.layout import WIDE, Layout
from potshot.shell.outline import Element, Role
from potshot.shell.theme import Colour, Style

FRAME = Rect(0, 0, theme.WIDTH, theme.HEIGHT)
LINE_SPACING = 1.45
_UNCHANGED: Transform = (1, 0, 0, 1, 0, 0)


class Written(NamedTuple):
    """A line of text that was drawn."""

    text: str
    area: Rect
    size: int
    """The font's, in pixels."""
    whole: bool
    """False if it was shortened to fit."""
    clip: Rect | None
    """In pixels: where it could show. None in a list that scrolls, whose edge may cut it."""


@lru_cache(maxsize=16)
def _placed(size: Size, units: Point) -> tuple[int, int, float, Rect, Rect]:
    """The pixel at which the units start, the pixels to a unit, and the whole bitmap in units and in pixels."""
    width, height = size
    scale = max(0.01, min(width / units[0], height / units[1]))
    left, top = round((width - units[0] * scale) / 2), round((height - units[1] * scale) / 2)
    return left, top, scale, Rect(-left / scale, -top / scale, width / scale, height / scale), Rect(0, 0, width, height)


class Canvas:
    """`units`, a layout or a width and a height, is centred on the bitmap, as large as fits.

    `bounds` is all of the bitmap, so may reach past that.
    """

    def __init__(self, bitmap: Bitmap, units: Point | Layout = WIDE) -> None:
        self.layout, units = (units, units.area.size) if isinstance(units, Layout) else (WIDE, units)
        self._scrolling: Rect | None = None
        self.bitmap, self._graphics = bitmap, bitmap.graphics
        self.size = bitmap.size
        self._left, self._top, scale, self.bounds, whole = _placed(self.size, units)
        self.scale = scale
        """Pixels to a unit."""
        self._pixel_canvas: Canvas | None = None
        self._transform: Transform = (scale, 0, 0, scale, self._left, self._top)
        self._in_pixels = self._transform == _UNCHANGED
        self.clip = whole
        """In pixels: where drawing has any effect just now."""
        self.caret_at: Point | None = None
        """Where `caret` last drew."""
        self.written: list[Written] = []
        self.covered = 0
        """How many of `written` lie beneath an overlay."""
        self.outline: list[Element] = []
        """What has been drawn, for a screen reader: each piece of text, unless it was drawn while `describing`."""

    @property
    def setting(self) -> Hashable:
        """All but its arguments that decides what a piece of drawing does here."""
        return self._graphics, self._transform, self.bounds, self.layout, self.clip, self._scrolling

    # Units and pixels

    def pixel(self, point: Point) -> Point:
        return self._left + point[0] * self.scale, self._top + point[1] * self.scale

    def from_pixel(self, pixel: Point) -> Point:
        return (pixel[0] - self._left) / self.scale, (pixel[1] - self._top) / self.scale

    def pixels(self, area: Area) -> Rect:
        """In whole pixels."""
        x, y, width, height = area
        if self._in_pixels and type(x + y + width + height) is int:
            return new_tuple(Rect, area)
        scale = self.scale
        left, top = round(self._left + x * scale), round(self._top + y * scale)
        right, bottom = round(self._left + (x + width) * scale), round(self._top + (y + height) * scale)
        return new_tuple(Rect, (left, top, right - left, bottom - top))

    def length(self, units: float) -> int:
        """In pixels, and at least one."""
        return max(1, round(units * self.scale))

    def _points(self, points: Sequence[Point]) -> Sequence[Point]:
        if self._in_pixels:
            return points
        left, top, scale = self._left, self._top, self.scale
        return [(left + x * scale, top + y * scale) for x, y in points]

    def in_pixels(self) -> "Canvas":
        """The same picture with a pixel as its unit, for what must line up with pixels or is drawn in great number."""
        canvas = self._pixel_canvas = self._pixel_canvas or Canvas(self.bitmap, self.size)
        canvas.clip = self.clip
        return canvas

    def on(self, image: Image) -> "Canvas":
        """For drawing on an `Image.blank`, with a pixel as the unit."""
        return Canvas(image.bitmap(self._graphics), image.size)

    @contextmanager
    def drawing_on(self, image: Image, corner: Point) -> Iterator[None]:
        """What is drawn meanwhile goes to an `Image.blank`, as if that lay with its corner on this pixel."""
        before, texts, clip = vars(self).copy(), len(self.written), self.clip
        self.bitmap, self.size, self.clip = image.bitmap(self._graphics), image.size, Rect(0, 0, *image.size)
        self._left, self._top = self._left - round(corner[0]), self._top - round(corner[1])
        self._transform = (self.scale, 0, 0, self.scale, self._left, self._top)
        self._in_pixels, self._pixel_canvas = self._transform == _UNCHANGED, None
        try:
            yield
        finally:
            vars(self).update(before)
        self.written[texts:] = [each._replace(clip=each.clip and clip) for each in self.written[texts:]]

    @contextmanager
    def clipped(self, area: Area) -> Iterator[None]:
        before = self.clip
        self.clip = self.pixels(area).clip(before)
        self.bitmap.clip_to(self.clip)
        try:
            yield
        finally:
            self.clip = before
            self.bitmap.clip_to(before)

    @contextmanager
    def within(self, layout: Layout) -> Iterator[None]:
        """For a screen that is given only part of this one, in the same units."""
        before = self.layout, self.bounds
        if layout.area != self.layout.area:
            self.layout, self.bounds = layout, layout.area
        with self.clipped(self.bounds):
            yield
        self.layout, self.bounds = before

    @contextmanager
    def scrolling(self, area: Rect) -> Iterator[None]:
        """As `clipped`, for what the player can scroll or pan. Only what shows of it goes into the outline."""
        start, self._scrolling = len(self.outline), area
        with self.clipped(area):
            yield
        self._scrolling = None
        shown = (each._replace(area=each.area.clip(area), scrolls=True) for each in self.outline[start:])
        self.outline[start:] = [each for each in shown if each.area]

    # Shapes

    def fill(self, colour: Colour, area: Area | None = None, alpha: int = 255, blend: Blend = Blend.OVER) -> None:
        self.bitmap.fill(self.pixels(self.bounds if area is None else area), (*colour, alpha), blend)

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
        line = self.length(edge_width) if edge else 0
        corner = int(min(max(line, round(radius * self.scale)), rect.width // 2, rect.height // 2))
        if corner <= 0:
            self.bitmap.fill(rect, inner, Blend.OVER)
        else:
            self.bitmap.box(rect, inner, (*edge, 255) if edge else inner, line, corner)

    def lines(self, colour: Colour, points: Sequence[Point], width: float = 1, *, closed: bool = False) -> None:
        self.bitmap.lines(colour, self._points(points), self.length(width), closed)

    def hairlines(self, lines: Sequence[Line], spread: float = 0, transform: Transform | None = None) -> None:
        """One pixel wide at any scale, and widened by `spread` pixels (half of one at most) on each side.

        With a `transform`, here and below, the points are in whatever it turns into pixels.
        """
        self.bitmap.hairlines(lines, spread, transform or self._transform)

    def segments(
        self, colour: Colour, segments: Sequence[Segment], width: float = 0, transform: Transform | None = None
    ) -> None:
        """Many separate lines. With no `width` they are hairlines."""
        if segments:
            self.bitmap.segments(colour, segments, self.length(width) if width else 1, transform or self._transform)

    def polygon(self, colour: Colour, points: Sequence[Point]) -> None:
        self.bitmap.polygon(colour, self._points(points))

    def circle(self, colour: Colour, centre: Point, radius: float, width: float = 0) -> None:
        """A disc, or with `width` a ring."""
        self.bitmap.circle(colour, self.pixel(centre), max(1, radius * self.scale), self.length(width) if width else 0)

    def plot(self, pixels: Sequence[tuple[int, int, Colour]]) -> None:
        """Single pixels. Their places are in pixels too."""
        self.bitmap.plot(pixels)

    # Images

    def image(
        self, image: Image, area: Area, *, part: Area | None = None, alpha: int = 255, blend: Blend = Blend.OVER
    ) -> None:
        """`image`, or `part` of it in its own pixels, stretched over `area` with its pixels kept crisp."""
        self.bitmap.draw(image.bitmap(self._graphics), part, self.pixels(area), alpha, blend)

    def stamp(self, image: Image, centre: Point, *, alpha: int = 255, blend: Blend = Blend.OVER) -> None:
        """`image` pixel for pixel. Make it `length(units)` across."""
        x, y = self.pixel(centre)
        area = round(x - image.width / 2), round(y - image.height / 2), image.width, image.height
        self.bitmap.draw(image.bitmap(self._graphics), None, area, alpha, blend)

    def stamps(
        self,
        image: Image,
        centres: Sequence[Point],
        blend: Blend = Blend.OVER,
        transform: Transform | None = None,
        degrees: float = 0,
    ) -> None:
        """As `stamp`, and quicker for many. The image is turned clockwise by `degrees`."""
        if centres:
            self.bitmap.stamp(image.bitmap(self._graphics), centres, degrees, blend, transform or self._transform)

    def prepare(self, image: Image) -> None:
        """Make `image` now, so that the frame that first shows it is not slow."""
        image.bitmap(self._graphics)

    # Text

    def _font_size(self, style: Style) -> int:
        return max(4, round(style.size * self.scale))

    def text_width(self, text: str, style: Style = theme.BODY) -> float:
        return self._graphics.text_width(text, style.face, self._font_size(style)) / self.scale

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
    ) -> Rect:
        """One line, placed by `anchor` (one of ANCHORS), cut to `room` with an ellipsis. Returns where it went."""
        graphics, face, size, scale = self._graphics, style.face, self._font_size(style), self.scale
        shown = text if room is None else text_layout.fitted(graphics, text, face, size, round(room * scale))
        width, height = graphics.text_width(shown, face, size), graphics.line_height(face, size)
        across, down = ANCHORS[anchor]
        left = round(self._left + at[0] * scale) - int(width * across)
        top = round(self._top + at[1] * scale) - int(height * down)
        area = new_tuple(Rect, ((left - self._left) / scale, (top - self._top) / scale, width / scale, height / scale))
        if shown:
            alpha = 0 if alpha < 0 else 255 if alpha > 255 else alpha
            if outline:
                self.bitmap.text(shown, face, size, (*outline, alpha), left, top, self.length(1))
            self.bitmap.text(shown, face, size, (*colour, alpha), left, top)
            clip = None if self._scrolling else self.clip
            self.written.append(new_tuple(Written, (text, area, size, shown == text, clip)))
            self.outline.append(Element("text", text, area))
        return area

    def label(
        self, text: str, area: Rect, style: Style = theme.BODY, colour: Colour = theme.TEXT, anchor: str = "center"
    ) -> Rect:
        """A few words in the middle of `area`'s height. If they are too wide they get smaller, then take two lines."""
        x = area.x + area.width * ANCHORS[anchor][0]
        small = Style(theme.SMALL.size, style.face)
        for each in (style, Style(min(style.size, theme.BODY.size), style.face), small):
            if self.text_width(text, each) <= area.width:
                return self.text(text, (x, area.centery), each, colour, anchor)
        first, *rest = self.wrap(text, area.width, small)
        step = self._graphics.line_height(small.face, self._font_size(small)) / self.scale
        if not rest or area.height < 2 * step:
            return self.text(text, (x, area.centery), small, colour, anchor, room=area.width)
        with self.describing(Element("text", text, area)):
            rest_text = text[len(first) :].strip()
            upper = self.text(first, (x, area.centery - step / 2), small, colour, anchor)
            return upper.union(
                self.text(rest_text, (x, area.centery + step / 2), small, colour, anchor, room=area.width)
            )

    def symbol(self, text: str, centre: Point, style: Style, colour: Colour) -> None:
        """A letter or number as part of a picture: centred by its own shape, and not by the line's."""
        size, (x, y) = self._font_size(style), self.pixel(centre)
        ink = self._graphics.text_ink(text, style.face, size)
        left, top = round(x) - int(ink.centerx), round(y) - int(ink.centery)
        self.bitmap.text(text, style.face, size, (*colour, 255), left, top)

    def caret(self, at: Point, height: float = 22) -> None:
        """The line where typing goes, centred on `at`. An input method's text shows there too."""
        self.caret_at = at
        self.fill(theme.ACCENT, (at[0], at[1] - height / 2, 2, height))

    def wrap(self, text: str, room: float, style: Style = theme.BODY) -> tuple[str, ...]:
        return text_layout.wrapped(self._graphics, text, style.face, self._font_size(style), round(room * self.scale))

    def paragraph(
        self,
        text: str,
        area: Area,
        style: Style = theme.BODY,
        colour: Colour = theme.TEXT,
        anchor: str = "topleft",
        *,
        role: Role = "text",
    ) -> float:
        """Wrap `text` into `area` from its top ("midtop" centres the lines). Returns the y below the last line."""
        x, y, width, height = area
        step = style.size * LINE_SPACING
        lines = list(self.wrap(text, width, style))
        most = max(1, int((height + step - style.size * 1.2) // step))
        if len(lines) > most:
            lines[most - 1 :] = [" ".join(lines[most - 1 :])]
        with self.describing(Element(role, text, Rect(x, y, width, len(lines) * step))):
            for number, line in enumerate(lines):
                self.text(line, (x + width * ANCHORS[anchor][0], y + number * step), style, colour, anchor, room=width)
        return y + len(lines) * step

    @contextmanager
    def describing(self, element: Element) -> Iterator[None]:
        """What is drawn meanwhile is `element`. If that has no name, the text that is drawn names it."""
        start = len(self.outline)
        yield
        if not element.name:
            element = element._replace(name=", ".join(each.name for each in self.outline[start:]))
        self.outline[start:] = [element] if element.name else []

    @contextmanager
    def describing_all(self, elements: Iterable[Element]) -> Iterator[None]:
        """What is drawn meanwhile is `elements`. With none, it is decoration."""
        start = len(self.outline)
        yield
        self.outline[start:] = elements

    def announce(self, text: str, area: Rect = FRAME) -> None:
        """Put into words what `area` shows only as a picture. It is read out once, when it is new."""
        if text:
            self.outline.append(Element("status", text, area))


def drawn_image(
    size: Size, paint: Callable[[Canvas], object], *, ground: Colour = (0, 0, 0), clear: bool = True, detail: int = 1
) -> Image:
    """An image that `paint` draws, with a pixel as its unit, when it is first needed.

    A `clear` one starts transparent, and its edges then blend with `ground`. With `detail`, it is drawn that many times
    larger and shrunk, which suits small shapes.
    """
    size = max(1, size[0]), max(1, size[1])
    large = size[0] * detail, size[1] * detail

    def make(graphics: Graphics) -> Bitmap:
        bitmap = graphics.blank(large, (*ground, 0 if clear else 255), smooth=detail == 1)
        paint(Canvas(bitmap, size))
        return bitmap if detail == 1 else graphics.resized(bitmap, size)

    return Image(size, make)
