"""Fireballs and the light that they give. Each grows and fades once, and never flickers."""

import math
from collections.abc import Iterable
from functools import cache, lru_cache

from potshot.games.tankwars.rules.blast import Blast
from potshot.games.tankwars.rules.terrain import HEIGHT
from potshot.games.tankwars.ui.drawing.pixels import (
    BAYER,
    SIZE,
    Packed,
    lookup_table,
    packed,
    pixel_of,
    ramp,
    texture,
    unpacked,
)
from potshot.shell import theme
from potshot.shell.canvas import Canvas
from potshot.shell.geometry import Point
from potshot.shell.graphics import Blend
from potshot.shell.image import Image
from potshot.shell.theme import Colour

RINGS = 9
"""Each is darker than the one inside it: bright and dark in turn would flicker as they swept outward."""
BRIGHT_RADIUS = 30
"""From this size up, a fireball reddens the whole sky."""
FLAME = [
    (255, 0, 255),
    *ramp(((255, 255, 236), (255, 226, 96), (255, 150, 36), (226, 64, 28), (128, 22, 36), (52, 26, 40)), 20),
]
DISTANCE_STEPS = 240
"""The steps in a table of distances, from its centre to one cell past its radius."""
GLOW_RADIUS, GLOW_LEVELS = 16, 128
"""A glow has no detail, so it is computed at this size in pixels, and stretched."""
OUTSIDE = RINGS + 1
"""The ring of a pixel that the fire has not reached."""
RING_STEPS = 24
"""The steps through a ring. The dither adds up to half as many."""
_RING = lookup_table(lambda steps: steps // RING_STEPS)
_HALF = lookup_table(lambda value: value / 2)
_FROM_128 = lookup_table(lambda value: 255 * (value >= 128))


@cache
def _distances(radius: int) -> bytes:
    """A square picture of each pixel's distance from its centre."""
    scale, reach = DISTANCE_STEPS / (radius + 1), range(radius + 1)
    halves = [bytes([min(255, round(math.hypot(x, y) * scale)) for x in reach]) for y in reach]
    rows = [half[:0:-1] + half for half in halves]
    return b"".join(rows[:0:-1] + rows)


@cache
def _dither_and_grain(side: int) -> tuple[Packed, Packed]:
    """Square pictures. The dither is in `RING_STEPS`, and the grain runs from 0 to 127."""
    dither = [(bytes([BAYER[x][y] * RING_STEPS // 32 for x in range(4)]) * side)[:side] for y in range(4)]
    grain = [texture("grain")[y * SIZE[0] : y * SIZE[0] + side] for y in range(side)]
    return packed(b"".join([dither[y % 4] for y in range(side)])), packed(b"".join(grain).translate(_HALF))


@cache
def _glow_levels() -> bytes:
    edge = DISTANCE_STEPS * GLOW_RADIUS / (GLOW_RADIUS + 1)
    return _distances(GLOW_RADIUS).translate(lookup_table(lambda at: (GLOW_LEVELS - 1) * max(0, 1 - at / edge) ** 2))


@lru_cache(maxsize=128)
def _glow(radius: int, colour: Colour) -> Image:
    red, green, blue = colour
    shares = [level / (GLOW_LEVELS - 1) for level in range(GLOW_LEVELS)]
    palette = [(int(red * share), int(green * share), int(blue * share)) for share in shares]
    side = 2 * GLOW_RADIUS + 1
    return Image.from_palette((side, side), _glow_levels(), palette).resized((2 * radius + 1, 2 * radius + 1))


def draw_glows(layer: Canvas, places: Iterable[Point], radius: int, colour: Colour) -> None:
    layer.stamps(_glow(radius, colour), [pixel_of(x, y) for x, y in places], Blend.ADD)


def draw_glow(layer: Canvas, x: float, y: float, radius: int, colour: Colour, strength: float) -> None:
    glow, corner = _glow(radius, colour), pixel_of(round(x) - radius, round(y) + radius)
    layer.image(glow, (*corner, *glow.size), alpha=round(255 * strength), blend=Blend.ADD)


def _radius_at(blast: Blast, tick: float) -> float:
    grown = 1 - (1 - min(1.0, (tick + 0.5) / blast.peak)) ** 2
    return blast.start + (blast.radius - blast.start) * grown + 0.5


def hides(blast: Blast, tick: float, x: int, y: int) -> bool:
    """Whether the fire covers this cell."""
    return tick <= blast.peak + 2 and math.hypot(x - blast.x, y - blast.y) < _radius_at(blast, tick)


@lru_cache(maxsize=2)
def _rings(full_radius: int, radius: float, rings: int) -> bytes:
    """A square picture of the ring that each pixel is in, dithered."""
    side, edge = 2 * full_radius + 1, radius * DISTANCE_STEPS / (full_radius + 1)
    scale = rings * RING_STEPS / edge
    steps_of = bytes([int(at * scale + 0.4) for at in range(int(edge) + 1)]).ljust(256, bytes([OUTSIDE * RING_STEPS]))
    steps = packed(_distances(full_radius).translate(steps_of)) + _dither_and_grain(side)[0]
    return unpacked(steps, side * side).translate(_RING)


@lru_cache(maxsize=32)  # in a volley, many are at the same stage
def _fireball(full_radius: int, radius: float, spent: float) -> Image:
    side, rings = 2 * full_radius + 1, min(RINGS, 2 + full_radius // 3)
    colour_of = bytes([min(len(FLAME) - 1, int(1 + ring * 14 / rings + spent * 11)) for ring in range(OUTSIDE)])
    colours = _rings(full_radius, radius, rings).translate(colour_of.ljust(256, b"\0"))
    if spent:  # a pixel burns while its fuel and its grain reach 128, and the fuel runs out from the middle
        edge = radius * DISTANCE_STEPS / (full_radius + 1)
        slope, start = 128 / 0.3 / edge, 128.5 - 1.35 * spent * 128 / 0.3
        first = max(0, min(256, math.ceil(-start / slope)))
        last = max(first, min(256, math.ceil((128 - start) / slope)))
        fuel_of = (bytes(first) + bytes([int(start + at * slope) for at in range(first, last)])).ljust(256, b"\x80")
        fuel = packed(_distances(full_radius).translate(fuel_of)) + _dither_and_grain(side)[1]
        colours = unpacked(packed(colours) & packed(unpacked(fuel, side * side).translate(_FROM_128)), side * side)
    return Image.from_palette((side, side), colours, FLAME, clear=0)


def _spent_at(blast: Blast, tick: float) -> float:
    return 0.0 if blast.then else max(0.0, min(1.0, (tick - blast.peak) / (blast.length - blast.peak)))


def draw_blast(layer: Canvas, blast: Blast, tick: float) -> None:
    """Rings of fire that grow to the blast's radius, then burn out from the middle, and the light that they give."""
    radius, spent = _radius_at(blast, tick), _spent_at(blast, tick)
    glare = min(1.0, radius / blast.radius) * (1 - spent)
    if blast.radius >= BRIGHT_RADIUS:
        layer.fill(theme.mix((255, 255, 255), (190, 120, 110), glare * blast.radius / 60), blend=Blend.MULTIPLY)
    draw_glow(layer, blast.x, blast.y, 2 * blast.radius + 10, (255, 110, 30), glare)
    layer.stamps(_fireball(blast.radius, radius, spent), [pixel_of(blast.x, blast.y)])


def draw_unlit_blasts(layer: Canvas, blasts: Iterable[tuple[Blast, float]]) -> None:
    """As `draw_blast` with no light, for many, each with its tick. Those that are alike share a picture."""
    alike: dict[object, tuple[Image, list[Point]]] = {}
    for blast, tick in blasts:
        if (look := (blast.radius, blast.start, blast.then, tick)) not in alike:
            alike[look] = _fireball(blast.radius, _radius_at(blast, tick), _spent_at(blast, tick)), []
        alike[look][1].append((blast.x, HEIGHT - 1 - blast.y))
    for fireball, places in alike.values():
        layer.stamps(fireball, places)
