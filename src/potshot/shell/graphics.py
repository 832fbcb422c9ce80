"""What a back end must be able to draw. Everything here is in pixels. Screens use `Canvas`, and never this."""

from collections.abc import Callable, Hashable, Sequence
from enum import Enum, auto
from typing import Protocol, TypeAlias

from potshot.shell.geometry import Area, Point, Rect, Size
from potshot.shell.theme import Colour

Rgba: TypeAlias = tuple[int, int, int, int]
Segment: TypeAlias = tuple[float, float, float, float]
"""x and y of one end, then of the other."""
Line: TypeAlias = tuple[Colour, Sequence[Point]]
Transform: TypeAlias = tuple[float, float, float, float, float, float]
"""Takes points to pixels: what 1 in x adds to a pixel's x and y, the same for 1 in y, and the pixel of (0, 0).
Shapes that come in great numbers take one, since a browser's own code applies it far more quickly than Python."""
Replay: TypeAlias = Callable[["Bitmap"], None]
"""Draws again what was recorded."""


class Blend(Enum):
    """How a colour goes onto what is there."""

    OVER = auto()
    """Covers it, as far as the colour is opaque."""
    ADD = auto()
    """Adds light. Both sides must be opaque, and black adds nothing."""
    MULTIPLY = auto()
    """Darkens or tints. The colour must be opaque, and white changes nothing. What was clear stays clear."""


class Bitmap(Protocol):
    """Pixels to draw on: a window, or an image. Rectangles are in whole pixels, and everything is clipped."""

    @property
    def graphics(self) -> "Graphics": ...

    @property
    def size(self) -> Size: ...

    def clip_to(self, area: Area) -> None:
        """From now on, draw only inside `area`."""

    def fill(self, area: Area, colour: Rgba, blend: Blend) -> None: ...

    def box(self, area: Rect, fill: Rgba, edge: Rgba, edge_width: int, corner: int) -> None:
        """A rectangle with smooth corners of radius `corner`. The edge lies inside it, and the fill inside that."""

    def lines(self, colour: Colour, points: Sequence[Point], width: int, closed: bool) -> None: ...

    def hairlines(self, lines: Sequence[Line], spread: float, transform: Transform) -> None:
        """Lines of one pixel, widened by `spread` pixels (half of one at most) on each side."""

    def segments(self, colour: Colour, segments: Sequence[Segment], width: int, transform: Transform) -> None: ...

    def polygon(self, colour: Colour, points: Sequence[Point]) -> None: ...

    def circle(self, colour: Colour, centre: Point, radius: float, width: int) -> None:
        """A disc, or with a `width` a ring that lies inside the radius."""

    def plot(self, pixels: Sequence[tuple[int, int, Colour]]) -> None: ...

    def text(self, text: str, face: str, size: int, colour: Rgba, left: int, top: int, spread: int = 0) -> None:
        """With a `spread` its letters are that much thicker on every side, which makes an outline."""

    def draw(self, source: "Bitmap", part: Area | None, area: Area, alpha: int, blend: Blend) -> None:
        """`part` of `source` (or all of it), stretched over `area` without smoothing."""

    def stamp(
        self, sprite: "Bitmap", centres: Sequence[Point], degrees: float, blend: Blend, transform: Transform
    ) -> None:
        """At its own size, turned clockwise, once on each of `centres`."""

    def record(self) -> Callable[[], Replay | None]:
        """Returns what ends the recording. That gives None if these calls cannot be replayed."""


class Graphics(Hashable, Protocol):
    """Makes bitmaps, and measures text. A face is one of the bundled fonts, and no text can make these raise."""

    def blank(self, size: Size, ground: Rgba, *, smooth: bool = True) -> Bitmap:
        """Filled with `ground`. Without `smooth`, shapes may have hard edges, which is quicker."""

    def from_rgba(self, size: Size, pixels: bytes) -> Bitmap: ...

    def from_palette(self, size: Size, indices: bytes, palette: Sequence[Colour], clear: int | None) -> Bitmap: ...

    def resized(self, source: Bitmap, size: Size) -> Bitmap:
        """Smoothly."""

    def blurred(self, source: Bitmap, radius: int) -> Bitmap:
        """A Gaussian blur, whose standard deviation is `radius`."""

    def greyed(self, source: Bitmap) -> Bitmap: ...

    def text_width(self, text: str, face: str, size: int) -> int: ...

    def line_height(self, face: str, size: int) -> int: ...

    def text_ink(self, text: str, face: str, size: int) -> Rect:
        """The part of the line that the letters cover, from its top left corner."""
