"""Balls, ports and badges, each drawn large once and shrunk to its size in pixels."""

import math
from collections.abc import Callable
from functools import cache, lru_cache

from potshot.games.shadowbox.rules.rays import ABSORBED, REFLECTED
from potshot.games.shadowbox.ui.drawing.symbols import PAIR_COLOURS, SYMBOLS
from potshot.shell import theme
from potshot.shell.canvas import Canvas, drawn_image
from potshot.shell.geometry import Point, Rect
from potshot.shell.image import Image
from potshot.shell.theme import Colour, Style, mix

WHITE, BLACK = (255, 255, 255), (0, 0, 0)
INK = (22, 24, 30)
PAPER = (244, 241, 232)
PORT_GREY = (134, 140, 150)
GUESS_RED = (232, 66, 58)
HIDING_BLUE = (146, 208, 250)
REVEALED_DARK = (30, 32, 42)

Marker = str | int | None
"""What a port shows: ABSORBED, REFLECTED, the number of its pair, or None while it is empty."""

OVERSAMPLING = 3
_SHADES = 24
"""The most steps in a ball's shading."""
_SHADOW_PIXELS, _GLOW_PIXELS = 96, 32
"""The sides of the images that every shadow and every glow is resized from."""
_SHADOW_RADII = 1.24
"""How far a ball's shadow reaches."""


def stamp(canvas: Canvas, sprite: Image, centre: Point, opacity: float = 1.0) -> None:
    canvas.stamp(sprite, centre, alpha=round(255 * max(0.0, min(1.0, opacity))))


def _sprite(side: int, paint: Callable[[Canvas], object], ground: Colour = BLACK) -> Image:
    """`paint` draws in oversampled pixels. The edges blend with `ground` as it shrinks."""
    return drawn_image((side, side), lambda canvas: paint(canvas.in_pixels()), ground=ground, detail=OVERSAMPLING)


def _radial(side: int, rgba_at: Callable[[float], tuple[int, ...]]) -> Image:
    """A square whose colour depends on the distance from its centre, in pixels. `side` is even."""
    half, rows = side // 2, []
    for y in range(half):
        right = [bytes(rgba_at(math.hypot(x + 0.5, y + 0.5))) for x in range(half)]
        rows.append(b"".join(right[::-1] + right))
    return Image.from_rgba((side, side), b"".join(rows[::-1] + rows))


@cache
def _shadow() -> Image:
    def rgba_at(distance: float) -> tuple[int, ...]:
        share = _SHADOW_RADII * (1 - 2 * distance / _SHADOW_PIXELS) / 0.36
        return 0, 0, 0, round(130 * max(0.0, min(1.0, share) - 1 / _SHADES) ** 2)

    return _radial(_SHADOW_PIXELS, rgba_at)


@lru_cache(maxsize=32)
def ball(colour: Colour, diameter: int) -> Image:
    """A glossy ball lit from the top left, with its shadow."""

    def paint(canvas: Canvas) -> None:
        middle, radius = canvas.size[0] / 2, diameter * OVERSAMPLING / 2
        shadow_side = round(2 * radius * _SHADOW_RADII)
        shadow = _shadow().resized((shadow_side, shadow_side))
        canvas.stamp(shadow, (int(middle + radius * 0.1) - 0.5, int(middle + radius * 0.2) - 0.5))
        steps = min(_SHADES, diameter)
        for share in (step / steps for step in range(steps)):
            shade = mix(mix(colour, BLACK, 0.42), colour, share * 2.4)
            centre = middle - radius * 0.3 * share, middle - radius * 0.38 * share
            canvas.circle(mix(shade, WHITE, 0.5 * share**3), centre, radius * (1 - 0.92 * share))
        canvas.circle(mix(colour, WHITE, 0.85), (middle - radius * 0.32, middle - radius * 0.4), radius * 0.11)

    return _sprite(diameter * 3 // 2 + 2, paint)


def marker_colour(marker: Marker) -> Colour:
    if isinstance(marker, int):
        return PAIR_COLOURS[marker % len(PAIR_COLOURS)]
    return {ABSORBED: (36, 38, 48), REFLECTED: PAPER, None: PORT_GREY}[marker]


@lru_cache(maxsize=256)
def port(marker: Marker, side: int, number: str = "") -> Image:
    """A block with a bevel, and its marker. Its number moves to a corner once it has a marker."""
    return _sprite(side, lambda canvas: _paint_port(canvas, marker, number))


def _rounded_block(canvas: Canvas, area: Rect, colour: Colour, radius: int) -> None:
    """Quicker than `Canvas.box`, whose smoothing an oversampled sprite does not need."""
    canvas.fill(colour, area.inflate(-2 * radius, 0))
    canvas.fill(colour, area.inflate(0, -2 * radius))
    inner = area.inflate(-2 * radius, -2 * radius)
    for centre in (inner.topleft, inner.topright, inner.bottomleft, inner.bottomright):
        canvas.circle(colour, centre, radius)


def _paint_port(canvas: Canvas, marker: Marker, number: str) -> None:
    colour, size = marker_colour(marker), canvas.size[0]
    lip, corner = max(1, size // 14), size // 5
    face = Rect(0, lip // 2, size, size - lip - lip // 2)
    _rounded_block(canvas, canvas.bounds, mix(colour, BLACK, 0.42), corner)
    _rounded_block(canvas, face.move(0, -(lip // 2)), mix(colour, WHITE, 0.3), corner)
    _rounded_block(canvas, face, colour, corner)
    x, y = int(face.centerx), int(face.centery)
    ink = PAPER if marker == ABSORBED else INK
    if number and marker is not None:
        canvas.symbol(
            number, (size * (0.1 + 0.07 * len(number)), size * 0.19), Style(size * 0.26, theme.BOLD.face), ink
        )
        x, y = x + size // 24, y + size // 24
    if number and marker is None:
        canvas.symbol(number, (x, y), Style(size * 0.42), ink)
    elif marker is None:
        canvas.circle(mix(colour, WHITE, 0.25), (x, y + lip / 2), size * 0.11)
        canvas.circle(mix(colour, BLACK, 0.5), (x, y), size * 0.11)
    elif isinstance(marker, int) and marker < len(SYMBOLS):
        for polygon in SYMBOLS[marker]:
            canvas.polygon(INK, [(x + dx * size * 0.27, y + dy * size * 0.27) for dx, dy in polygon])
    else:
        label = marker if isinstance(marker, str) else str(marker + 1)
        canvas.symbol(label, (x, y), Style(size * 5 // 8, theme.BOLD.face), ink)


_STROKES: dict[str, list[list[Point]]] = {
    "tick": [[(-0.5, 0.05), (-0.14, 0.4), (0.5, -0.36)]],
    "cross": [[(-0.4, -0.4), (0.4, 0.4)], [(-0.4, 0.4), (0.4, -0.4)]],
    "equals": [[(-0.45, -0.24), (0.45, -0.24)], [(-0.45, 0.24), (0.45, 0.24)]],
}


@lru_cache(maxsize=32)
def sign(name: str, ink: Colour, disc: Colour | None, diameter: int) -> Image:
    """A "tick", "cross" or "equals", on a disc or bare."""

    def paint(canvas: Canvas) -> None:
        radius = canvas.size[0] / 2
        if disc:
            canvas.circle(INK, (radius, radius), radius)
            canvas.circle(disc, (radius, radius), radius * 0.86)
        for stroke in _STROKES[name]:
            canvas.lines(ink, [((1 + x) * radius, (1 + y) * radius) for x, y in stroke], 2 * int(radius * 0.13))

    return _sprite(diameter, paint, BLACK if disc else ink)


def badge(good: bool, diameter: int) -> Image:
    return sign("tick", INK, theme.GOOD, diameter) if good else sign("cross", INK, theme.BAD, diameter)


@lru_cache(maxsize=8)
def ring(colour: Colour, diameter: int) -> Image:
    radius = diameter * OVERSAMPLING / 2
    width = max(OVERSAMPLING, round(radius / 8))
    return _sprite(diameter, lambda canvas: canvas.circle(colour, (radius, radius), radius, width), colour)


@lru_cache(maxsize=32)
def glow(colour: Colour, diameter: int) -> Image:
    half = _GLOW_PIXELS // 2
    shares = [max(0.0, 1 - radius / half) for radius in range(_GLOW_PIXELS)]
    rings = [(*mix(colour, WHITE, share**3), round(255 * share**2)) for share in shares]
    return _radial(_GLOW_PIXELS, lambda distance: rings[math.ceil(distance)]).resized((diameter, diameter))
