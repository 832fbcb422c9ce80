"""Light on the tube: its colours, and the soft glows that are added to whatever lies beneath."""

from functools import cache, lru_cache
from math import exp

import pygame
from pygame import Surface

from potshot.games.spacewar.ui.drawing.outlines import OUTLINES
from potshot.shell import theme
from potshot.shell.theme import Colour

BLACK = (0, 0, 0)
WHITE = (255, 255, 255)
GLASS = (3, 6, 12)
PHOSPHOR = (150, 255, 205)
_TEMPLATE_RADIUS = 64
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
        return colour if self.tinted else PHOSPHOR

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
    """The hot core of a beam of this colour."""
    return theme.mix(colour, WHITE, share)


@cache
def _template() -> Surface:
    picture = Surface((2 * _TEMPLATE_RADIUS, 2 * _TEMPLATE_RADIUS), depth=32)
    for radius in range(_TEMPLATE_RADIUS, 0, -1):
        out = radius / _TEMPLATE_RADIUS
        level = round(255 * (0.55 * exp(-22 * out * out) + 0.45 * (1 - out) ** 2.6))
        pygame.draw.circle(picture, (level, level, level), (_TEMPLATE_RADIUS, _TEMPLATE_RADIUS), radius)
    return picture


@lru_cache(maxsize=384)
def glow(radius: int, colour: Colour) -> Surface:
    """A soft round light, 2 * `radius` + 1 pixels across."""
    picture = pygame.transform.smoothscale(_template(), (2 * radius + 1, 2 * radius + 1))
    picture.fill(colour, special_flags=pygame.BLEND_RGB_MULT)
    return picture


@lru_cache(maxsize=64)
def hull_glow(seat: int, scale: float, colour: Colour) -> Surface:
    """The light that an outline spills, nose up, at `scale` pixels a unit."""
    picture = Surface((2 * round(30 * scale) + 2, 2 * round(42 * scale) + 2), depth=32)
    x, y = picture.get_rect().center
    for stroke in OUTLINES[seat]:
        points = [(x + right * scale, y - ahead * scale) for right, ahead in stroke]
        pygame.draw.lines(picture, dimmed(colour, 0.75), False, points, max(2, round(2.2 * scale)))
    near = pygame.transform.gaussian_blur(picture, max(1, round(3 * scale)))
    far = pygame.transform.gaussian_blur(picture, max(2, round(14 * scale)))
    near.blit(far, special_flags=pygame.BLEND_RGB_ADD)
    return near
