"""Fireballs and the light that they throw. Each swells and dies once, and never flickers."""

import math
from functools import cache, lru_cache

import numpy as np
import pygame
from pygame import Surface

from potshot.games.tankwars.rules.phases import Blast
from potshot.games.tankwars.ui.drawing.pixels import DITHER, GRAIN, Grid, indexed, ramp, spot
from potshot.shell import theme
from potshot.shell.theme import Colour

RINGS = 9
"""Each is darker than the one inside it: bright and dark in turn would flicker as they swept outward."""
DAZZLING_RADIUS = 30
"""From this size up, a fireball reddens the whole sky."""
FLAME = np.concatenate(
    [
        np.array([(255, 0, 255)]),
        ramp(((255, 255, 236), (255, 226, 96), (255, 150, 36), (226, 64, 28), (128, 22, 36), (52, 26, 40)), 20),
    ]
)


@cache
def _distances(radius: int) -> Grid:
    span = np.arange(-radius, radius + 1, dtype=np.float32)
    distances: Grid = np.hypot(span[:, None], span[None, :])
    return distances


@lru_cache(maxsize=48)
def _halo(radius: int, colour: Colour) -> Surface:
    """Worked out small and stretched, since it has no detail."""
    light = (1 - _distances(16) / 16).clip(0, 1) ** 2
    small = pygame.surfarray.make_surface((light[:, :, None] * np.array(colour)).astype(np.uint8))
    deep = Surface(small.get_size(), depth=32)
    deep.blit(small, (0, 0))
    return pygame.transform.smoothscale(deep, (2 * radius + 1, 2 * radius + 1))


def shine(frame: Surface, x: float, y: float, radius: int, colour: Colour, strength: float = 1.0) -> None:
    level = round(max(0.0, min(1.0, strength)) * 10) / 10
    red, green, blue = (round(channel * level) for channel in colour)
    halo = _halo(radius, (red, green, blue))
    frame.blit(halo, halo.get_rect(center=spot(x, y)), special_flags=pygame.BLEND_RGB_ADD)


def _reach(blast: Blast, tick: float) -> float:
    grown = 1 - (1 - min(1.0, (tick + 0.5) / blast.peak)) ** 2
    return blast.start + (blast.radius - blast.start) * grown + 0.5


def hides(blast: Blast, tick: float, x: int, y: int) -> bool:
    return tick <= blast.peak + 2 and math.dist((x, y), (blast.x, blast.y)) < _reach(blast, tick)


def draw_blast(frame: Surface, blast: Blast, tick: float) -> None:
    """Rings of fire that grow to the blast's radius, then cool and burn out from the middle."""
    radius = _reach(blast, tick)
    spent = 0.0 if blast.then else max(0.0, min(1.0, (tick - blast.peak) / (blast.length - blast.peak)))
    out = _distances(blast.radius) / radius
    side = len(out)
    rings = min(RINGS, 2 + blast.radius // 3)
    ring = np.floor(out * rings + 0.5 * DITHER[:side, :side])
    colours = (1 + ring * 14 / rings + spent * 11).clip(1, len(FLAME) - 1)
    burning = (out <= 1) & (out + 0.3 * GRAIN[:side, :side] >= 1.35 * spent)
    glare = min(1.0, radius / blast.radius) * (1 - spent)
    if blast.radius >= DAZZLING_RADIUS:
        dusk = Surface(frame.get_size(), depth=32)
        dusk.fill(theme.mix((255, 255, 255), (190, 120, 110), glare * blast.radius / 60))
        frame.blit(dusk, (0, 0), special_flags=pygame.BLEND_RGB_MULT)
    shine(frame, blast.x, blast.y, 2 * blast.radius + 10, (255, 110, 30), glare)
    ball = indexed(colours * burning, FLAME, hollow=True)
    frame.blit(ball, ball.get_rect(center=spot(blast.x, blast.y)))
