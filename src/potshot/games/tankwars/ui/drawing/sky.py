"""The five skies. Each is one still picture, and only its palette moves."""

import math
from functools import cache, lru_cache
from typing import NamedTuple

from potshot.games.tankwars.rules.terrain import HEIGHT, WIDTH
from potshot.games.tankwars.ui.drawing.pixels import SIZE, grain_at, ramp, scaled, texture
from potshot.shell.canvas import Canvas
from potshot.shell.graphics import Blend
from potshot.shell.image import Image
from potshot.shell.theme import Colour

BANDS, PHASES = 18, 12
"""A pixel's colour is its band of the sky's gradient, tinted by its phase of the pattern."""
FIRST_STAR = BANDS * PHASES
STARS = 24
FIRST_DISC = FIRST_STAR + STARS
DISC_SHADES = 8
CYCLE_SECONDS = 9.0
CYCLE_STEPS = 144
"""Palettes in a cycle: enough to look smooth, without a new image for every frame."""
STARLIGHT = (228, 232, 255)
WIND_STREAK = (26, 26, 28)
_CAPPED = [min(255, value) for value in range(512)]


class Sky(NamedTuple):
    gradient: tuple[Colour, ...]
    tint: Colour
    disc: tuple[Colour, Colour] = ((0, 0, 0), (0, 0, 0))
    rotates: bool = True
    """Whether the tint travels through the phases, or only brightens and dims where it is."""


SKIES = {
    "none": Sky(((4, 5, 10), (12, 14, 24)), (0, 0, 0)),
    "A": Sky(((5, 7, 24), (16, 20, 56), (52, 44, 96)), (30, 22, 44), ((250, 246, 222), (184, 190, 214)), False),
    "B": Sky(((22, 14, 56), (84, 32, 96), (196, 84, 96)), (26, 12, 18), ((236, 150, 130), (190, 72, 116))),
    "C": Sky(((6, 14, 36), (10, 42, 72), (26, 98, 116)), (5, 18, 18), ((232, 255, 246), (150, 222, 216))),
    "D": Sky(((34, 16, 46), (104, 38, 58), (214, 112, 60)), (22, 13, 4), ((244, 176, 104), (220, 118, 64))),
    "E": Sky(((30, 76, 164), (66, 130, 208), (150, 198, 230)), (150, 112, 52), rotates=False),
}


@cache
def _gradient(name: str) -> list[Colour]:
    return ramp(SKIES[name].gradient, BANDS)


@cache
def _disc(name: str) -> list[Colour]:
    return ramp(SKIES[name].disc, DISC_SHADES)


def _palette(name: str, radians: float) -> list[Colour]:
    sky, tints = SKIES[name], []
    for phase in range(PHASES):
        wave = math.sin(math.tau * phase / PHASES + radians)
        tints.append(scaled(sky.tint, 0.5 + 0.5 * wave if sky.rotates else phase / PHASES * (0.94 + 0.06 * wave)))
    bands = [
        (_CAPPED[red + more_red], _CAPPED[green + more_green], _CAPPED[blue + more_blue])
        for red, green, blue in _gradient(name)
        for more_red, more_green, more_blue in tints
    ]
    stars = [
        scaled(STARLIGHT, (0.34 + 0.5 * (star % 4 / 3) ** 2) * (0.75 + 0.25 * math.sin(star * 2.4 + 2 * radians)))
        for star in range(STARS)
    ]
    return bands + stars + _disc(name)


@lru_cache(maxsize=4)
def _image(name: str, step: int) -> Image:
    return Image.from_palette(SIZE, texture(f"sky-{name.lower()}"), _palette(name, math.tau * step / CYCLE_STEPS))


def draw_sky(layer: Canvas, name: str, seconds: float) -> None:
    layer.image(_image(name, round(seconds / CYCLE_SECONDS * CYCLE_STEPS) % CYCLE_STEPS), layer.bounds)


_STREAKS = [
    (grain_at(streak, 1) * WIDTH, int(grain_at(streak, 2) * (HEIGHT - 20)), 0.6 + grain_at(streak, 0) * 0.6)
    for streak in range(26)
]
"""Each one's first x, its y, and its share of the wind's speed."""


def draw_wind(layer: Canvas, wind: int, seconds: float) -> None:
    """Streaks that show the wind's direction and strength."""
    length, moved = min(14, 2 + abs(wind) // 20), math.copysign(seconds * 4 * abs(wind) ** 0.6, wind)
    for x, y, share in _STREAKS[: (abs(wind) + 5) // 6]:
        layer.fill(WIND_STREAK, (int((x + moved * share) % (WIDTH + 20) - 15), y, length, 1), blend=Blend.ADD)
