"""Pictures of one pixel a cell, coloured through a palette as on a VGA card. Arrays are [x, y], with y running down."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Surface

from potshot.games.tankwars.rules.terrain import HEIGHT, WIDTH
from potshot.shell.theme import Colour

Grid: TypeAlias = NDArray[Any]

SIZE = (WIDTH, HEIGHT)
XS, YS = np.meshgrid(np.arange(WIDTH), np.arange(HEIGHT), indexing="ij")
_BAYER = (np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]) + 0.5) / 16
DITHER: Grid = _BAYER[XS % 4, YS % 4]
"""From 0 to 1. Added before rounding down, it turns a smooth shade into an even weave of two."""


def _scramble(values: Grid) -> Grid:
    for _ in range(2):
        values = (values ^ (values >> 15)) * np.uint32(0x45D9F3B)
    scrambled: Grid = (values >> 16) / 65536
    return scrambled


GRAIN: Grid = _scramble((XS * 7919 + YS * 104729).astype(np.uint32))
"""From 0 to 1, with no pattern."""


def ramp(stops: Sequence[Colour], steps: int) -> Grid:
    """`steps` colours that run evenly through `stops`."""
    places = np.linspace(0, len(stops) - 1, steps)
    return np.stack([np.interp(places, range(len(stops)), channel) for channel in zip(*stops, strict=True)], axis=1)


def recolour(surface: Surface, palette: Grid) -> None:
    surface.set_palette(palette.clip(0, 255).astype(np.uint8).tolist())


def indexed(indices: Grid, palette: Grid, *, hollow: bool = False) -> Surface:
    """With `hollow`, colour 0 lets what is beneath show through."""
    surface = Surface(indices.shape, depth=8)
    recolour(surface, palette)
    pygame.surfarray.blit_array(surface, indices.astype(np.uint8))
    if hollow:
        surface.set_colorkey(0)
    return surface


def spot(x: float, y: float) -> tuple[int, int]:
    """The pixel of a place in the field."""
    return round(x), HEIGHT - 1 - round(y)
