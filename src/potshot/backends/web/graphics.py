"""Drawing for a browser's canvas. Calls into JavaScript are slow, so a frame's calls go over as one buffer."""

import json
import math
import struct
from collections.abc import Callable, Sequence
from enum import IntEnum, auto
from functools import lru_cache
from itertools import chain, count
from typing import cast

from potshot.backends.web.browser import Browser
from potshot.backends.web.changes import Changes
from potshot.shell.geometry import Area, Point, Rect, Size
from potshot.shell.graphics import Bitmap, Blend, Line, Replay, Rgba, Segment, Transform
from potshot.shell.text import drawable
from potshot.shell.theme import Colour

ASCENT, DESCENT = 0.965, 0.25
"""The bundled font's, as shares of its size."""
WINDOW = 0
"""The number of the bitmap that is the page's canvas."""


class Call(IntEnum):
    """Each is followed by its numbers. page/painter.js reads them, in a table of the same order."""

    SET_TARGET = 0
    CLIP = auto()
    FILL = auto()
    BOX = auto()
    LINES = auto()
    HAIRLINES = auto()
    SEGMENTS = auto()
    POLYGON = auto()
    CIRCLE = auto()
    PLOT = auto()
    TEXT = auto()
    DRAW = auto()
    STAMP = auto()
    BLANK = auto()
    FROM_RGBA = auto()
    FROM_PALETTE = auto()
    RESIZED = auto()
    BLURRED = auto()
    GREYED = auto()
    FREE = auto()


_BLENDS = (Blend.OVER, Blend.ADD, Blend.MULTIPLY)
_FACE_AND_TEXT = "\t"
_NUMBER_BYTES = 4
_SPARE_BYTES = 1 << 18


def _packed(numbers: list[float]) -> bytes:
    return struct.Struct(f"{len(numbers)}f").pack(*numbers)  # twice as quick as an array


class DrawingBuffer:
    def __init__(self) -> None:
        self.numbers: list[float] = []
        self.texts: list[str] = []
        self.pixels: list[bytes] = []
        self.target: int | None = None
        self.sources: list[Bitmap] = []
        """What the calls draw from. A recording must keep those."""
        self.interruptions = 0
        """Counts the bitmaps made, the changes of target and the sendings. A recording can hold none of those."""
        self.unused: list[int] = []
        """Bitmaps to free. They are kept apart because the garbage collector may run in the middle of a call."""
        self.changes = Changes()
        self._shared = bytearray()
        self._sent_texts: list[str] = []

    def send(self, browser: Browser, size: Size) -> None:
        calls, texts = _packed(self.numbers), self.texts
        changed = self.changes.end_frame((0, 0, *size), calls, texts, self.sources)
        self.sources = []
        last: list[float] = []
        while self.unused:
            last += (Call.FREE, self.unused.pop())
        last += (*size, *changed)
        data = b"".join([calls, _packed(last), *self.pixels])
        if len(data) > len(self._shared):
            self._shared = bytearray(len(data) + _SPARE_BYTES)
            browser.share_buffer(self._shared)
        self._shared[: len(data)] = data
        browser.play(len(self.numbers) + len(last), None if texts == self._sent_texts else "\n".join(texts))
        self.numbers, self.texts, self.pixels, self.target, self._sent_texts = [], [], [], None, texts
        self.interruptions += 1


class WebBitmap:
    def __init__(self, graphics: "WebGraphics", number: int, size: Size, *, smooth: bool = True) -> None:
        self.graphics, self.number, self.size = graphics, number, size
        self._buffer = graphics.buffer
        self._shift = 0.5 if smooth else 0.0
        """Where a smooth shape is given a pixel's number, it means that pixel's middle."""

    def __del__(self) -> None:
        if self.number != WINDOW:
            self._buffer.unused.append(self.number)

    def _numbers(self) -> list[float]:
        """The buffer's numbers, with this bitmap as the target of the next call."""
        buffer = self._buffer
        if buffer.target != self.number:
            buffer.target = self.number
            buffer.interruptions += 1
            buffer.changes.drawn_on.add(self.number)
            buffer.numbers += (Call.SET_TARGET, self.number, self._shift)
        return buffer.numbers

    def record(self) -> Callable[[], Replay | None]:
        buffer = self._buffer
        first_number, first_text, first_source = len(self._numbers()), len(buffer.texts), len(buffer.sources)
        interruptions = buffer.interruptions

        def stop() -> Replay | None:
            if buffer.interruptions != interruptions:
                return None
            numbers, texts = buffer.numbers[first_number:], buffer.texts[first_text:]
            sources = buffer.sources[first_source:]

            def replay(target: Bitmap) -> None:
                cast("WebBitmap", target)._numbers().extend(numbers)
                buffer.texts += texts
                buffer.sources += sources

            return replay

        return stop

    def clip_to(self, area: Area) -> None:
        buffer, numbers = self._buffer, self._numbers()
        if self.number == WINDOW:
            buffer.changes.start_section(area, _NUMBER_BYTES * len(numbers), len(buffer.texts), len(buffer.sources))
        numbers += (Call.CLIP, *area)

    def fill(self, area: Area, colour: Rgba, blend: Blend) -> None:
        self._numbers().extend((Call.FILL, *area, *colour, _BLENDS.index(blend)))

    def box(self, area: Rect, fill: Rgba, edge: Rgba, edge_width: int, corner: int) -> None:
        self._numbers().extend((Call.BOX, *area, *fill, *edge, edge_width, corner))

    def _path(self, head: tuple[float, ...], points: Sequence[Point]) -> None:
        numbers = self._numbers()
        numbers += head
        numbers.append(len(points))
        numbers += chain.from_iterable(points)

    def lines(self, colour: Colour, points: Sequence[Point], width: int, closed: bool) -> None:
        self._path((Call.LINES, *colour, width, closed), points)

    def hairlines(self, lines: Sequence[Line], spread: float, transform: Transform) -> None:
        width = 1 if spread <= 0.18 else 1.4 if spread <= 0.35 else 1.4 + 2 * spread  # as much light as the desktop's
        numbers = self._numbers()
        numbers += (Call.HAIRLINES, *transform, width, len(lines))
        for colour, points in lines:
            numbers += (*colour, len(points))
            numbers += chain.from_iterable(points)

    def segments(self, colour: Colour, segments: Sequence[Segment], width: int, transform: Transform) -> None:
        numbers = self._numbers()
        numbers += (Call.SEGMENTS, *transform, *colour, width, len(segments))
        numbers += chain.from_iterable(segments)

    def polygon(self, colour: Colour, points: Sequence[Point]) -> None:
        self._path((Call.POLYGON, *colour), points)

    def circle(self, colour: Colour, centre: Point, radius: float, width: int) -> None:
        self._numbers().extend((Call.CIRCLE, *colour, *centre, round(radius) if self._shift else radius, width))

    def plot(self, pixels: Sequence[tuple[int, int, Colour]]) -> None:
        flat: list[float] = []
        for x, y, (red, green, blue) in pixels:
            flat += (x, y, red, green, blue)
        self._numbers().extend((Call.PLOT, len(flat) // 5, *flat))

    def text(self, text: str, face: str, size: int, colour: Rgba, left: int, top: int, spread: int = 0) -> None:
        width, baseline = self.graphics.text_width(text, face, size), top + math.ceil(size * ASCENT)
        self._numbers().extend((Call.TEXT, *colour, size, left, baseline, width, spread))
        self._buffer.texts.append(_text_line(face, text))

    def draw(self, source: Bitmap, part: Area | None, area: Area, alpha: int, blend: Blend) -> None:
        part = (0, 0, *source.size) if part is None else part
        self._buffer.sources.append(source)
        self._numbers().extend((Call.DRAW, _number(source), *part, *area, alpha, _BLENDS.index(blend)))

    def stamp(
        self, sprite: Bitmap, centres: Sequence[Point], degrees: float, blend: Blend, transform: Transform
    ) -> None:
        self._buffer.sources.append(sprite)
        numbers = self._numbers()
        numbers += (Call.STAMP, *transform, _number(sprite), degrees, _BLENDS.index(blend), len(centres))
        numbers += chain.from_iterable(centres)


@lru_cache(maxsize=256)
def _text_line(face: str, text: str) -> str:
    return face + _FACE_AND_TEXT + drawable(text)


def _number(bitmap: Bitmap) -> int:
    return bitmap.number  # type: ignore[attr-defined, no-any-return]  # `cast` would be one more call


class WebGraphics:
    def __init__(self, browser: Browser) -> None:
        self.buffer = DrawingBuffer()
        self._browser = browser
        self._fresh_numbers = count()
        self.text_width = lru_cache(maxsize=4096)(self._measure)

    def _new(self, call: Call, size: Size, *numbers: float, smooth: bool = True) -> Bitmap:
        number = next(self._fresh_numbers) % (1 << 24) + 1  # the largest whole number that a 32-bit float holds
        self.buffer.numbers += (call, number, *size, *numbers)
        self.buffer.interruptions += 1
        return WebBitmap(self, number, size, smooth=smooth)

    def blank(self, size: Size, ground: Rgba, *, smooth: bool = True) -> Bitmap:
        return self._new(Call.BLANK, size, *ground, smooth=smooth)

    def from_rgba(self, size: Size, pixels: bytes) -> Bitmap:
        self.buffer.pixels.append(pixels)
        return self._new(Call.FROM_RGBA, size)

    def from_palette(self, size: Size, indices: bytes, palette: Sequence[Colour], clear: int | None) -> Bitmap:
        self.buffer.pixels += (bytes(chain.from_iterable(palette)), indices)
        return self._new(Call.FROM_PALETTE, size, len(palette), -1 if clear is None else clear)

    def resized(self, source: Bitmap, size: Size) -> Bitmap:
        return self._new(Call.RESIZED, size, _number(source))

    def blurred(self, source: Bitmap, radius: int) -> Bitmap:
        return self._new(Call.BLURRED, source.size, _number(source), radius)

    def greyed(self, source: Bitmap) -> Bitmap:
        return self._new(Call.GREYED, source.size, _number(source))

    def _measure(self, text: str, face: str, size: int) -> int:
        return round(self._browser.text_width(drawable(text), face, size))

    def line_height(self, face: str, size: int) -> int:
        return math.ceil(size * (ASCENT + DESCENT))

    def text_ink(self, text: str, face: str, size: int) -> Rect:
        left, up, right, down = json.loads(self._browser.text_ink(drawable(text), face, size))
        return Rect(-left, math.ceil(size * ASCENT) - up, left + right, up + down)
