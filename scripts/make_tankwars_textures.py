"""Make Tank Wars' fixed pictures, which would take too long to compute at start-up. Run it after any change here.

Each file has one byte a pixel, row by row from the top, compressed with zlib. Arrays here are [x, y].
"""

import zlib
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from potshot.games.tankwars.rules.terrain import HEIGHT, WIDTH
from potshot.games.tankwars.ui.drawing.earth import SHADE_STEPS, SHADES, STRATA, TEXTURE_ZERO
from potshot.games.tankwars.ui.drawing.pixels import BAYER, GRAIN_LEVELS, TEXTURES
from potshot.games.tankwars.ui.drawing.sky import BANDS, DISC_SHADES, FIRST_DISC, FIRST_STAR, PHASES, STARS

Grid: TypeAlias = NDArray[Any]

XS, YS = np.meshgrid(np.arange(WIDTH), np.arange(HEIGHT), indexing="ij")
DITHER: Grid = ((np.array(BAYER) + 0.5) / 16)[XS % 4, YS % 4]
"""From 0 to 1. Added before rounding down, it turns a smooth shade into an even pattern of two."""


def _hashed(values: Grid) -> Grid:
    for _ in range(2):
        values = (values ^ (values >> 15)) * np.uint32(0x45D9F3B)
    hashed: Grid = (values >> 16) / 65536
    return hashed


GRAIN = _hashed((XS * 7919 + YS * 104729).astype(np.uint32))
"""As `pixels.grain_at`."""


def _sky_indices(shade: Grid, phase: Grid) -> Grid:
    band = (shade.clip(0, 1) * (BANDS - 1) + DITHER).astype(int).clip(0, BANDS - 1)
    indices: Grid = band * PHASES + phase.astype(int) % PHASES
    return indices


def _distance(x: float, y: float) -> Grid:
    distance: Grid = np.hypot(XS - x, YS - y)
    return distance


def _with_disc(picture: Grid, x: int, y: int, radius: float) -> Grid:
    shade = ((YS - y + radius) / (2 * radius) * (DISC_SHADES - 1) + DITHER).astype(int).clip(0, DISC_SHADES - 1)
    return np.where(_distance(x, y) < radius, FIRST_DISC + shade, picture)


def _plain() -> Grid:
    return _sky_indices(YS / HEIGHT, 0 * XS)


def _stars() -> Grid:
    galaxy = np.exp(-(((YS - 105 + XS * 0.33 + 7 * np.sin(XS / 23)) / 20) ** 2))
    picture = _sky_indices(YS / HEIGHT, (galaxy * (5 + 6 * GRAIN[::-1])).clip(0, PHASES - 1))
    starry = 0.006 + 0.016 * galaxy > GRAIN
    picture = np.where(starry, FIRST_STAR + (XS * 7 + YS * 13) % STARS, picture)
    return np.where(_distance(59, 27) < 9.5, picture, _with_disc(picture, 54, 30, 10.5))


def _bars() -> Grid:
    picture = _sky_indices(YS / HEIGHT, 5.2 * np.sqrt(HEIGHT - YS + 4.0))
    barred = (YS - 74) % 5 < (YS - 74) // 7
    return np.where(barred, picture, _with_disc(picture, 263, 76, 19.5))


def _circles() -> Grid:
    distance = _distance(88, 44)
    return _with_disc(_sky_indices(1 - distance / 210, PHASES * 9 - 5 * np.sqrt(distance)), 88, 44, 9.5)


def _rays() -> Grid:
    turn = np.arctan2(YS - 84.5, XS - 150.0) / (2 * np.pi) + 1
    return _with_disc(_sky_indices(1 - _distance(150, 90) / 175, turn * 12 * PHASES), 150, 84, 15.5)


def _blue_sky() -> Grid:
    cloud = np.zeros(XS.shape)
    for x, y, size in ((38, 34, 1.0), (128, 17, 0.6), (196, 50, 1.2), (268, 22, 0.75), (104, 68, 0.55)):
        for across, up, radius in ((-15, 0, 6), (-7, 3, 8), (3, 5, 10), (13, 1, 7), (21, -1, 4)):
            inside = (_distance(x + across * size, y - up * size) < radius * size) & (y + 3 * size > YS)
            cloud = np.where(inside, (6.5 + (y - YS) / (2.2 * size) + DITHER).clip(5, PHASES - 1), cloud)
    return _sky_indices(YS / HEIGHT, cloud)


def _strata() -> Grid:
    """Each cell's first colour in the palette."""
    folded = YS + 5 * np.sin(XS / 31 + YS / 47) + 2 * np.sin(XS / 11.5 + 1 + YS / 19) + 3 * np.sin(YS / 5.3)
    first: Grid = 1 + ((folded + 1.6 * GRAIN) // 7).astype(int) % STRATA * SHADES
    return first


def _earth_shade() -> Grid:
    """Each cell's own part of its shade."""
    stones = GRAIN[XS // 2, YS] > 0.988
    shade = 1.5 * GRAIN + DITHER + 4 * stones - 3 * np.roll(stones, 1, axis=1) - 3.5 * YS / HEIGHT
    steps: Grid = np.round(shade * SHADE_STEPS) + TEXTURE_ZERO
    return steps


def textures() -> dict[str, bytes]:
    grids = {
        "sky-none": _plain(),
        "sky-a": _stars(),
        "sky-b": _bars(),
        "sky-c": _circles(),
        "sky-d": _rays(),
        "sky-e": _blue_sky(),
        "strata": _strata(),
        "earth-shade": _earth_shade(),
        "grain": GRAIN * GRAIN_LEVELS,
    }
    return {name: grid.T.astype(np.uint8).tobytes() for name, grid in grids.items()}


if __name__ == "__main__":
    for name, pixels in textures().items():
        (TEXTURES / f"{name}.zlib").write_bytes(zlib.compress(pixels, 9))
