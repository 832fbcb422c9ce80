"""The ground: strata under a lit crust, and earth that crumbles."""

import math
from functools import cache, lru_cache
from typing import NamedTuple

from potshot.games.tankwars.rules.terrain import HEIGHT, WIDTH, pack, unpack
from potshot.games.tankwars.ui.drawing.masks import Part
from potshot.games.tankwars.ui.drawing.pixels import (
    GRAIN_LEVELS,
    PIXEL_BITS,
    Packed,
    grain_at,
    lookup_table,
    packed,
    ramp,
    scaled,
    texture,
    unpacked,
)
from potshot.shell.canvas import Canvas
from potshot.shell.image import Image
from potshot.shell.theme import Colour

STRATA, SHADES = 5, 24
FIRST_CRUST = 1 + STRATA * SHADES
SHADE_STEPS = 4
"""Light is added up in this many steps to a shade."""
TEXTURE_ZERO = 28
"""The value in the "earth-shade" texture that changes nothing."""
CRUST_CELLS = 4
"""In some columns it is one less."""
TOP_LIGHT, LEFT_LIGHT, BOTTOM_SHADOW, RIGHT_SHADOW, CRUST_SHADOW = 18, 10, 20, 12, 22
"""In steps: for earth that has air on that side, or that is just under the crust."""
SCORCHED = ((112, 98, 96), (30, 22, 24))
FALL_SPEEDS, COLUMN_SPEEDS = 6, 12
"""Crumbling earth falls at this many speeds within a column, and columns at this many, so that a slab breaks up."""
STRIP_WIDTH = 60
"""The ground is drawn in strips, so that only those that have changed are made anew."""


class Soil(NamedTuple):
    crust: tuple[Colour, Colour]
    """Its top and its underside."""
    strata: tuple[Colour, ...]


_MEADOW = Soil(
    ((170, 226, 96), (52, 118, 56)), ((150, 104, 64), (128, 86, 56), (164, 120, 76), (112, 78, 60), (140, 98, 70))
)
SOILS = {
    "none": _MEADOW,
    "A": Soil(
        ((150, 226, 178), (40, 104, 100)), ((104, 88, 118), (86, 74, 108), (120, 98, 122), (74, 68, 100), (98, 80, 106))
    ),
    "B": Soil(
        ((255, 204, 150), (190, 104, 84)), ((132, 62, 68), (106, 50, 68), (152, 78, 70), (90, 46, 66), (122, 58, 62))
    ),
    "C": Soil(
        ((246, 252, 255), (140, 178, 212)),
        ((92, 104, 132), (76, 88, 118), (108, 116, 140), (66, 78, 108), (88, 94, 124)),
    ),
    "D": Soil(
        ((240, 212, 104), (122, 112, 48)), ((104, 70, 54), (84, 58, 52), (120, 84, 58), (72, 52, 52), (98, 64, 48))
    ),
    "E": _MEADOW,
}


_THIN_CRUST = bytes([grain_at(x, 0) <= 0.55 for x in range(WIDTH)]) * HEIGHT
_STRIPS = [
    (x, Part(max(0, x - 1), 0, min(WIDTH, x + STRIP_WIDTH + 1) - max(0, x - 1), HEIGHT))
    for x in range(0, WIDTH, STRIP_WIDTH)
]
"""Where each starts, and its pixels with a column more on each side, which the light depends on."""
_LIGHT_ZERO = TEXTURE_ZERO + BOTTOM_SHADOW + RIGHT_SHADOW
_LIGHT = lookup_table(
    lambda depth: SHADE_STEPS * (9.2 + 8.5 * math.exp(-depth / 34)) - CRUST_SHADOW * (depth == CRUST_CELLS + 1)
)
_SHADE = lookup_table(lambda light: max(0, min(SHADES - 1, (light - _LIGHT_ZERO) // SHADE_STEPS)))
_CRUST_MASK = lookup_table(lambda depth: 255 * (depth <= CRUST_CELLS))


@cache
def _palette(background: str) -> list[Colour]:
    soil = SOILS[background]
    shaded = [scaled(colour, 0.36 + 0.94 * shade / (SHADES - 1)) for colour in soil.strata for shade in range(SHADES)]
    fresh = (scaled(soil.strata[0], 1.4), soil.strata[0])
    crusts = [colour for ends in (soil.crust, fresh, SCORCHED) for colour in ramp(ends, CRUST_CELLS)]
    return [(255, 0, 255), *shaded, *crusts]


@cache
def _textures(strip: Part) -> tuple[Packed, Packed, Packed]:
    """1 where the crust is thinner, the grain of the light, and the strata."""
    return (
        packed(strip.cut(_THIN_CRUST)),
        packed(strip.cut(texture("earth-shade"))),
        packed(strip.cut(texture("strata"))),
    )


def _depths(strip: Part, earth: Packed) -> Packed:
    for doubling in range(HEIGHT.bit_length()):  # a running total down each column
        earth += earth >> (PIXEL_BITS * strip.width << doubling)
    return earth


@lru_cache(maxsize=3 * len(_STRIPS))
def _disturbed_crusts(strip: Part, first_columns: bytes) -> Packed:
    """What a crust adds to its colour's number: nothing at the first surface, fresh dirt above it, scorched below."""
    earth = strip.mask(first_columns)
    crust_depth = unpacked(_depths(strip, earth) + _textures(strip)[0], strip.pixels)
    surface = packed(crust_depth.translate(_CRUST_MASK)) & earth
    return (earth ^ strip.ones) * CRUST_CELLS + (earth ^ surface) * 2 * CRUST_CELLS


@lru_cache(maxsize=3 * len(_STRIPS))
def _strip_image(strip: Part, columns: bytes, background: str, first_columns: bytes) -> Image:
    earth, ones, (thin_crust, grain, strata) = strip.mask(columns), strip.ones, _textures(strip)
    depth = _depths(strip, earth)
    crust_depth = unpacked(depth + thin_crust, strip.pixels)
    air_above, air_below, air_left, air_right = strip.beside(earth ^ ones)
    light = packed(crust_depth.translate(_LIGHT)) + grain
    light += air_above * TOP_LIGHT + (air_below ^ ones) * BOTTOM_SHADOW
    light += air_left * LEFT_LIGHT + (air_right ^ ones) * RIGHT_SHADOW
    strata += packed(unpacked(light, strip.pixels).translate(_SHADE))
    crust = packed(crust_depth.translate(_CRUST_MASK))
    colours = (strata | crust) ^ crust | (depth & crust) + (crust & ones) * (FIRST_CRUST - 1)
    if first_columns != columns:
        colours += _disturbed_crusts(strip, first_columns) & crust
    indices = unpacked(colours & earth * 255, strip.pixels)
    return Image.from_palette((strip.width, HEIGHT), indices, _palette(background), clear=0)


class Ground:
    def __init__(self, cells: bytes, background: str, first_cells: bytes = b"") -> None:
        """Grass grows only where it did in `first_cells`, the ground that the round began with."""
        self.background, self.first_cells = background, first_cells
        self._cells = b""
        """What it shows. Empty while some strips lag behind."""
        self._columns = [b""] * len(_STRIPS)
        self._images = [Image.blank((1, 1))] * len(_STRIPS)
        self._next = 0
        """The strip that has waited longest for its turn."""
        self.follow(cells)

    def follow(self, cells: bytes, *, most: int = len(_STRIPS)) -> bool:
        """Make anew the strips that differ from `cells`, or `most` of them. True if any did."""
        if cells == self._cells:
            return False
        order = [*range(self._next, len(_STRIPS)), *range(self._next)]
        changed = [place for place in order if _STRIPS[place][1].columns_of(cells) != self._columns[place]]
        for place in changed[:most]:
            strip = _STRIPS[place][1]
            columns = self._columns[place] = strip.columns_of(cells)
            first_columns = strip.columns_of(self.first_cells or cells)
            self._images[place] = _strip_image(strip, columns, self.background, first_columns)
            self._next = place + 1
        self._cells = cells if len(changed) <= most else b""
        return bool(changed)

    def draw(self, layer: Canvas, right: int = WIDTH) -> None:
        """The columns before `right`."""
        for (x, strip), image in zip(_STRIPS, self._images, strict=True):
            if (width := min(STRIP_WIDTH, right - x)) > 0:
                layer.image(image, (x, 0, width, HEIGHT), part=(x - strip.left, 0, width, HEIGHT))


@cache
def _speed_groups() -> list[tuple[int, list[int]]]:
    """For each column: which of the COLUMN_SPEEDS it has, and which of its cells have each of the FALL_SPEEDS."""
    groups = []
    for speed in range(FALL_SPEEDS):
        chosen = bytes([b"01"[grain * FALL_SPEEDS // GRAIN_LEVELS == speed] for grain in range(256)])
        digits = texture("grain").translate(chosen)
        groups.append([int(digits[x::WIDTH], 2) for x in range(WIDTH)])
    return [(int(grain_at(x, 0) * COLUMN_SPEEDS), [group[x] for group in groups]) for x in range(WIDTH)]


def _falls(drop: float, column_speed: int) -> tuple[int, list[int]]:
    """How far the earth of such a column has fallen: as a rule, and at each of the FALL_SPEEDS."""
    step = 0.22 * drop / FALL_SPEEDS
    least = drop * (1 + 0.16 * (column_speed + 0.5) / COLUMN_SPEEDS) + step / 2
    return int(least + 0.11 * drop), [int(least + step * speed) for speed in range(FALL_SPEEDS)]


@lru_cache(maxsize=1)
def _loose_columns(cells: bytes) -> list[tuple[int, int, str, int, list[int]]]:
    """Each one's x, its cells as a number and as digits from the bottom up, and its part of `_speed_groups`."""
    speeds = _speed_groups()
    return [
        (x, column, f"0{column:b}"[::-1], *speeds[x]) for x, column in enumerate(unpack(cells)) if column & (column + 1)
    ]


@lru_cache(maxsize=2)
def crumbled(cells: bytes, drop: float) -> bytes:
    """The cells with loose earth about `drop` cells of the way down."""
    columns, falls_at = list(unpack(cells)), [_falls(drop, speed) for speed in range(COLUMN_SPEEDS)]
    for x, column, digits, speed, groups in _loose_columns(cells):
        usual, falls = falls_at[speed]
        landed = digits.replace("0", "", usual).find("0")  # those with no more air than that below
        if landed < 0:
            columns[x] = (1 << column.bit_count()) - 1
            continue
        shown, falling = (1 << landed) - 1, column & -1 << (landed + usual)
        for group in range(FALL_SPEEDS):
            shown |= (falling & groups[group]) >> falls[group]
        columns[x] = shown
    return pack(columns)
