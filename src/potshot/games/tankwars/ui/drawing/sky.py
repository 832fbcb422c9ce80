"""The five skies. Each is one still picture, and only its palette moves."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np
from pygame import BLEND_RGB_ADD, Surface

from potshot.games.tankwars.rules.terrain import HEIGHT, WIDTH
from potshot.games.tankwars.ui.drawing.pixels import DITHER, GRAIN, XS, YS, Grid, indexed, ramp, recolour
from potshot.shell.theme import Colour

BANDS, PHASES = 18, 12
"""A pixel's colour is its band of the sky's gradient, tinted by its phase of the pattern."""
FIRST_LIGHT = BANDS * PHASES
LIGHTS = 24
FIRST_DISC = FIRST_LIGHT + LIGHTS
DISC_SHADES = 8
CYCLE_SECONDS = 9.0


class Sky(NamedTuple):
    gradient: tuple[Colour, ...]
    tint: Colour
    paint: Callable[[], Grid]
    disc: tuple[Colour, Colour] = ((0, 0, 0), (0, 0, 0))
    rotates: bool = True
    """Whether the tint travels through the phases, or only swells and ebbs where it is."""


def _woven(shade: Grid, phase: Grid) -> Grid:
    band = (shade.clip(0, 1) * (BANDS - 1) + DITHER).astype(int).clip(0, BANDS - 1)
    woven: Grid = band * PHASES + phase.astype(int) % PHASES
    return woven


def _away(x: float, y: float) -> Grid:
    distance: Grid = np.hypot(XS - x, YS - y)
    return distance


def _with_disc(picture: Grid, x: int, y: int, radius: float) -> Grid:
    shade = ((YS - y + radius) / (2 * radius) * (DISC_SHADES - 1) + DITHER).astype(int).clip(0, DISC_SHADES - 1)
    return np.where(_away(x, y) < radius, FIRST_DISC + shade, picture)


def _plain() -> Grid:
    return _woven(YS / HEIGHT, 0 * XS)


def _stars() -> Grid:
    galaxy = np.exp(-(((YS - 105 + XS * 0.33 + 7 * np.sin(XS / 23)) / 20) ** 2))
    picture = _woven(YS / HEIGHT, (galaxy * (5 + 6 * GRAIN[::-1])).clip(0, PHASES - 1))
    starry = 0.006 + 0.016 * galaxy > GRAIN
    picture = np.where(starry, FIRST_LIGHT + (XS * 7 + YS * 13) % LIGHTS, picture)
    return np.where(_away(59, 27) < 9.5, picture, _with_disc(picture, 54, 30, 10.5))


def _bars() -> Grid:
    picture = _woven(YS / HEIGHT, 5.2 * np.sqrt(HEIGHT - YS + 4.0))
    barred = (YS - 74) % 5 < (YS - 74) // 7
    return np.where(barred, picture, _with_disc(picture, 263, 76, 19.5))


def _circles() -> Grid:
    away = _away(88, 44)
    return _with_disc(_woven(1 - away / 210, PHASES * 9 - 5 * np.sqrt(away)), 88, 44, 9.5)


def _rays() -> Grid:
    turn = np.arctan2(YS - 84.5, XS - 150.0) / (2 * np.pi) + 1
    return _with_disc(_woven(1 - _away(150, 90) / 175, turn * 12 * PHASES), 150, 84, 15.5)


def _blue_sky() -> Grid:
    cloud = np.zeros(XS.shape)
    for x, y, size in ((38, 34, 1.0), (128, 17, 0.6), (196, 50, 1.2), (268, 22, 0.75), (104, 68, 0.55)):
        for across, up, radius in ((-15, 0, 6), (-7, 3, 8), (3, 5, 10), (13, 1, 7), (21, -1, 4)):
            inside = (_away(x + across * size, y - up * size) < radius * size) & (y + 3 * size > YS)
            cloud = np.where(inside, (6.5 + (y - YS) / (2.2 * size) + DITHER).clip(5, PHASES - 1), cloud)
    return _woven(YS / HEIGHT, cloud)


SKIES = {
    "none": Sky(((4, 5, 10), (12, 14, 24)), (0, 0, 0), _plain),
    "A": Sky(((5, 7, 24), (16, 20, 56), (52, 44, 96)), (30, 22, 44), _stars, ((250, 246, 222), (184, 190, 214)), False),
    "B": Sky(((22, 14, 56), (84, 32, 96), (196, 84, 96)), (26, 12, 18), _bars, ((236, 150, 130), (190, 72, 116))),
    "C": Sky(((6, 14, 36), (10, 42, 72), (26, 98, 116)), (5, 18, 18), _circles, ((232, 255, 246), (150, 222, 216))),
    "D": Sky(((34, 16, 46), (104, 38, 58), (214, 112, 60)), (22, 13, 4), _rays, ((244, 176, 104), (220, 118, 64))),
    "E": Sky(((30, 76, 164), (66, 130, 208), (150, 198, 230)), (150, 112, 52), _blue_sky, rotates=False),
}


@cache
def _picture(name: str) -> tuple[Surface, Grid]:
    return indexed(SKIES[name].paint(), np.zeros((256, 3))), ramp(SKIES[name].gradient, BANDS)


def draw_sky(frame: Surface, name: str, seconds: float) -> None:
    sky, (picture, gradient) = SKIES[name], _picture(name)
    turn = 2 * np.pi * seconds / CYCLE_SECONDS
    phases = np.arange(PHASES) / PHASES
    wave = np.sin(2 * np.pi * phases + turn)
    strength = 0.5 + 0.5 * wave if sky.rotates else phases * (0.94 + 0.06 * wave)
    woven = gradient[:, None] + strength[None, :, None] * np.array(sky.tint)
    lights = np.arange(LIGHTS)
    twinkle = (0.34 + 0.5 * (lights % 4 / 3) ** 2) * (0.75 + 0.25 * np.sin(lights * 2.4 + 2 * turn))
    stars = twinkle[:, None] * np.array((228, 232, 255))
    recolour(picture, np.concatenate([woven.reshape(-1, 3), stars, ramp(sky.disc, DISC_SHADES)]))
    frame.blit(picture, (0, 0))


def draw_breeze(frame: Surface, wind: int, seconds: float) -> None:
    """Wisps that show the wind's way and strength."""
    length = min(14, 2 + abs(wind) // 20)
    for wisp in range(min(26, (abs(wind) + 5) // 6)):
        pace = 0.6 + GRAIN[wisp, 0] * 0.6
        x = (GRAIN[wisp, 1] * WIDTH + seconds * pace * np.sign(wind) * 4 * abs(wind) ** 0.6) % (WIDTH + 20) - 15
        streak = frame.get_rect().clip((int(x), int(GRAIN[wisp, 2] * (HEIGHT - 20)), length, 1))
        if streak:
            frame.fill((26, 26, 28), streak, special_flags=BLEND_RGB_ADD)
