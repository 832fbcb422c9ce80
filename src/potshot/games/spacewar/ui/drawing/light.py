"""The field's colours, and the soft glows that are added to whatever lies beneath."""

from functools import cache, lru_cache
from math import ceil, exp, hypot

from potshot.games.spacewar.ui.drawing.outlines import OUTLINES
from potshot.shell import theme
from potshot.shell.canvas import Canvas, drawn_image
from potshot.shell.graphics import Blend
from potshot.shell.image import Image
from potshot.shell.theme import Colour

BLACK = (0, 0, 0)
WHITE = (255, 255, 255)
SPACE = (3, 6, 12)
MONOCHROME = (150, 255, 205)
_GLOW_RADIUS = 64
"""In pixels. Every glow is resized from one of this size."""
_GLOW_LEVELS = [
    0.55 * exp(-22 * (ring / _GLOW_RADIUS) ** 2) + 0.45 * (1 - ring / _GLOW_RADIUS) ** 2.6
    for ring in range(_GLOW_RADIUS + 1)
]
"""The brightness, from 0 to 1, at each distance from a glow's centre."""
_BRIGHTNESS_STEPS = 16


class Palette:
    """A tint for each player, or the original's one colour."""

    def __init__(self, tinted: bool = True) -> None:
        self.tinted = tinted
        self.sun = self.tint((255, 196, 110))
        self.star = self.tint((190, 208, 240))
        self.mine = self.tint((255, 104, 112))
        self.flame = self.tint((255, 190, 110))

    def tint(self, colour: Colour) -> Colour:
        return colour if self.tinted else MONOCHROME

    def seat(self, seat: int | None) -> Colour:
        return self.star if seat is None else self.tint(theme.SEAT_COLOURS[seat])


@lru_cache(maxsize=1024)
def _dimmed(colour: Colour, steps: int) -> Colour:
    return theme.mix(BLACK, colour, steps / _BRIGHTNESS_STEPS)


def dimmed(colour: Colour, brightness: float) -> Colour:
    """In a few steps only, so that a fading glow needs few sprites."""
    return _dimmed(colour, round(brightness * _BRIGHTNESS_STEPS))


@lru_cache(maxsize=64)
def whitened(colour: Colour, share: float = 0.4) -> Colour:
    """For the bright middle of a line or a glow."""
    return theme.mix(colour, WHITE, share)


@cache
def _glow_rings() -> bytes:
    """For each pixel of a square, how many pixels it is from the centre, up to the radius."""
    middles = [step + 0.5 for step in range(_GLOW_RADIUS)]
    halves = [bytes([min(_GLOW_RADIUS, ceil(hypot(x, y))) for x in middles]) for y in middles]
    rows = [half[::-1] + half for half in halves]
    return b"".join(rows[::-1] + rows)


@lru_cache(maxsize=384)
def glow(radius: int, colour: Colour) -> Image:
    """A soft round light, 2 * `radius` + 1 pixels across."""
    size, (red, green, blue) = (2 * radius + 1, 2 * radius + 1), colour

    def paint(canvas: Canvas) -> None:
        shades = [(round(red * level), round(green * level), round(blue * level)) for level in _GLOW_LEVELS]
        large = Image.from_palette((2 * _GLOW_RADIUS, 2 * _GLOW_RADIUS), _glow_rings(), shades)
        canvas.image(large.resized(size), canvas.bounds)

    return drawn_image(size, paint, clear=False)


def glow_at(scale: float, colour: Colour, radius: float) -> Image:
    """`glow`, with `radius` in units, at `scale` pixels a unit."""
    return glow(max(2, round(radius * scale)), colour)


def added(base: Image, *others: Image) -> Image:
    """The light of all these together, on one centre, at the size of `base`."""

    def paint(canvas: Canvas) -> None:
        for image in (base, *others):
            corner = base.width // 2 - image.width // 2, base.height // 2 - image.height // 2
            canvas.image(image, (*corner, *image.size), blend=Blend.ADD)

    return drawn_image(base.size, paint, clear=False)


@lru_cache(maxsize=64)
def hull_glow(seat: int, scale: float, colour: Colour) -> Image:
    """The glow round a ship's outline, nose up, at `scale` pixels a unit."""
    x, y = round(30 * scale) + 1, round(42 * scale) + 1

    def paint(canvas: Canvas) -> None:
        for stroke in OUTLINES[seat]:
            points = [(int(x + right * scale), int(y - ahead * scale)) for right, ahead in stroke]
            canvas.lines(dimmed(colour, 0.75), points, max(2, round(2.2 * scale)))

    outline = drawn_image((2 * x, 2 * y), paint, clear=False)
    return added(outline.blurred(max(1, round(3 * scale))), outline.blurred(max(2, round(14 * scale))))
