"""The ground: strata under a lit crust, earth that pours, and the glow where it has been burnt away."""

from functools import cache
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Surface

from potshot.games.tankwars.rules.terrain import COLUMN_BYTES, HEIGHT, WIDTH
from potshot.games.tankwars.ui.drawing.pixels import DITHER, GRAIN, SIZE, XS, YS, Grid, indexed, ramp
from potshot.shell.theme import Colour

STRATA, SHADES = 5, 24
FIRST_CRUST = 1 + STRATA * SHADES
COOLING_SECONDS = 1.3
EMBERS = ramp(((40, 8, 16), (140, 26, 22), (220, 66, 20), (252, 130, 26), (255, 200, 70), (255, 255, 210)), 256)
_DYING = (8 + 50 * GRAIN).astype(np.float32)
"""The colour at which each cell's ember goes out."""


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


@cache
def _palette(background: str) -> Grid:
    soil = SOILS[background]
    shaded = np.array(soil.strata)[:, None] * np.linspace(0.36, 1.3, SHADES)[None, :, None]
    return np.concatenate([np.array([(255, 0, 255)]), shaded.reshape(-1, 3), ramp(soil.crust, 4)])


@cache
def _texture() -> tuple[Grid, Grid]:
    """Each cell's first colour in the palette, and its own part of its shade."""
    folded = YS + 5 * np.sin(XS / 31 + YS / 47) + 2 * np.sin(XS / 11.5 + 1 + YS / 19) + 3 * np.sin(YS / 5.3)
    stratum = ((folded + 1.6 * GRAIN) // 7).astype(int) % STRATA
    stones = GRAIN[XS // 2, YS] > 0.988
    shade = 1.5 * GRAIN + DITHER + 4 * stones - 3 * np.roll(stones, 1, axis=1) - 3.5 * YS / HEIGHT
    return (1 + stratum * SHADES).astype(np.int16), (shade * 16).astype(np.int16)


_LIGHT = (16 * (9 + 8.5 * np.exp(-np.arange(HEIGHT + 1) / 34))).astype(np.int16)
"""In sixteenths of a shade, by how much earth lies above."""
_CRUST_DEPTH = (3 + (GRAIN[:, :1] > 0.55)).astype(np.int16)


def earth_of(cells: bytes) -> Grid:
    bits = np.unpackbits(np.frombuffer(cells, np.uint8).reshape(WIDTH, COLUMN_BYTES), axis=1, bitorder="little")
    return np.ascontiguousarray(bits[:, HEIGHT - 1 :: -1]).view(bool)


def poured(earth: Grid, drop: float) -> Grid:
    """Loose earth part of the way down. Some grains run ahead, so that a slab breaks up as it goes."""
    rest = HEIGHT - np.cumsum(earth[:, ::-1], axis=1, dtype=np.int16)[:, ::-1]
    loose = earth & (rest > YS)
    xs, ys = np.nonzero(loose)
    fallen = ys + (drop * (1 + 0.22 * GRAIN[xs, ys] + 0.16 * GRAIN[xs, 0])).astype(int)
    picture: Grid = earth & ~loose
    picture[xs, np.minimum(fallen, rest[xs, ys])] = True
    return picture


def painted(earth: Grid, background: str) -> Surface:
    first, texture = _texture()
    depth = np.cumsum(earth, axis=1, dtype=np.int16)
    light = _LIGHT.take(depth) + texture
    air = ~earth
    light[:, 1:] += air[:, :-1] * np.int16(70)
    light[:, :-1] -= air[:, 1:] * np.int16(80)
    light[1:] += air[:-1] * np.int16(40)
    light[:-1] -= air[1:] * np.int16(50)
    light -= (depth == _CRUST_DEPTH + 1) * np.int16(90)
    colours = np.where(depth <= _CRUST_DEPTH, FIRST_CRUST - 1 + depth, first + (light >> 4).clip(0, SHADES - 1))
    return indexed(colours * earth, _palette(background), hollow=True)


def _beside(cells: Grid) -> Grid:
    near = cells.copy()
    near[1:] |= cells[:-1]
    near[:-1] |= cells[1:]
    near[:, 1:] |= cells[:, :-1]
    near[:, :-1] |= cells[:, 1:]
    return near


class Embers:
    """Heat left where earth has just gone."""

    def __init__(self) -> None:
        self._heat = np.zeros(SIZE, np.float32)
        self._hottest = 0.0

    @property
    def glowing(self) -> bool:
        return self._hottest > 0

    def kindle(self, before: Grid, after: Grid, *, eaten: bool) -> None:
        """Earth that is `eaten` glows where it was; a blast leaves only the crater's rim hot."""
        gone = before & ~after
        self._heat[gone if eaten else _beside(gone) & after] = 255 if eaten else 215
        self._hottest = 255.0

    def cool(self, seconds: float) -> None:
        if self.glowing:
            loss = 255 * seconds / COOLING_SECONDS
            self._hottest = max(0.0, self._hottest - loss)
            np.maximum(self._heat - loss, 0, out=self._heat)

    def draw(self, frame: Surface) -> None:
        if self.glowing:
            colours = self._heat * self._heat * (1 / 255)
            coals = indexed(colours * (colours > _DYING), EMBERS, hollow=True)
            frame.blit(coals, (0, 0))
            glow = Surface(SIZE, depth=32)
            glow.blit(coals, (0, 0))
            haze = pygame.transform.smoothscale(glow, (WIDTH // 8, HEIGHT // 8))
            haze.fill((170, 90, 50), special_flags=pygame.BLEND_RGB_MULT)
            frame.blit(pygame.transform.smoothscale(haze, SIZE), (0, 0), special_flags=pygame.BLEND_RGB_ADD)
