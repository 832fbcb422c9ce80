"""Balls, ports and badges, each drawn large once and shrunk to its size in pixels."""

from functools import lru_cache
from itertools import pairwise

import pygame
from pygame import Rect as PyRect
from pygame import Surface

from potshot.backends.sdl import fonts as lettering
from potshot.games.shadowbox.rules.rays import ABSORBED, REFLECTED
from potshot.games.shadowbox.ui.drawing.symbols import PAIR_COLOURS, SYMBOLS
from potshot.shell import theme
from potshot.shell.canvas import Canvas
from potshot.shell.geometry import Point
from potshot.shell.theme import Colour, mix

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


def stamp(canvas: Canvas, sprite: Surface, centre: Point, opacity: float = 1.0) -> None:
    x, y = canvas.pixel(centre)
    sprite.set_alpha(round(255 * max(0.0, min(1.0, opacity))))
    canvas.surface.blit(sprite, (round(x - sprite.width / 2), round(y - sprite.height / 2)))


def _sheet(side: int, colour: Colour = BLACK) -> Surface:
    """Clear, but of `colour`, which is what the edges blend with as it shrinks."""
    sheet = Surface((side * OVERSAMPLING,) * 2, pygame.SRCALPHA)
    sheet.fill((*colour, 0))
    return sheet


def _shrunk(sheet: Surface) -> Surface:
    return pygame.transform.smoothscale(sheet, (sheet.width // OVERSAMPLING,) * 2)


@lru_cache(maxsize=32)
def ball(colour: Colour, diameter: int) -> Surface:
    """A glossy ball lit from the top left, with its shadow."""
    sheet = _sheet(diameter * 3 // 2 + 2)
    middle, radius = sheet.width / 2, diameter * OVERSAMPLING / 2
    steps = min(24, diameter)
    for share in (step / steps for step in range(steps)):
        centre = middle + radius * 0.1, middle + radius * 0.2
        pygame.draw.circle(sheet, (0, 0, 0, round(130 * share**2)), centre, radius * (1.24 - 0.36 * share))
    for share in (step / steps for step in range(steps)):
        shade = mix(mix(colour, BLACK, 0.42), colour, share * 2.4)
        centre = middle - radius * 0.3 * share, middle - radius * 0.38 * share
        pygame.draw.circle(sheet, mix(shade, WHITE, 0.5 * share**3), centre, radius * (1 - 0.92 * share))
    pygame.draw.circle(sheet, mix(colour, WHITE, 0.85), (middle - radius * 0.32, middle - radius * 0.4), radius * 0.11)
    return _shrunk(sheet)


def marker_colour(marker: Marker) -> Colour:
    if isinstance(marker, int):
        return PAIR_COLOURS[marker % len(PAIR_COLOURS)]
    return {ABSORBED: (36, 38, 48), REFLECTED: PAPER, None: PORT_GREY}[marker]


@lru_cache(maxsize=256)
def port(marker: Marker, side: int) -> Surface:
    """A block with a bevel, and its marker."""
    colour, sheet = marker_colour(marker), _sheet(side)
    size = sheet.width
    lip, corner = max(1, size // 14), size // 5
    face = PyRect(0, lip // 2, size, size - lip - lip // 2)
    pygame.draw.rect(sheet, mix(colour, BLACK, 0.42), sheet.get_rect(), border_radius=corner)
    pygame.draw.rect(sheet, mix(colour, WHITE, 0.3), face.move(0, -(lip // 2)), border_radius=corner)
    pygame.draw.rect(sheet, colour, face, border_radius=corner)
    x, y = face.center
    if marker is None:
        pygame.draw.circle(sheet, mix(colour, WHITE, 0.25), (x, y + lip / 2), size * 0.11)
        pygame.draw.circle(sheet, mix(colour, BLACK, 0.5), (x, y), size * 0.11)
    elif isinstance(marker, int) and marker < len(SYMBOLS):
        for polygon in SYMBOLS[marker]:
            pygame.draw.polygon(sheet, INK, [(x + dx * size * 0.27, y + dy * size * 0.27) for dx, dy in polygon])
    else:
        label = marker if isinstance(marker, str) else str(marker + 1)
        letter = lettering.picture(label, theme.BOLD.face, size * 5 // 8, PAPER if marker == ABSORBED else INK)
        inked = letter.get_bounding_rect()
        sheet.blit(letter, inked.move_to(center=face.center), inked)
    return _shrunk(sheet)


_STROKES: dict[str, list[list[Point]]] = {
    "tick": [[(-0.5, 0.05), (-0.14, 0.4), (0.5, -0.36)]],
    "cross": [[(-0.4, -0.4), (0.4, 0.4)], [(-0.4, 0.4), (0.4, -0.4)]],
    "equals": [[(-0.45, -0.24), (0.45, -0.24)], [(-0.45, 0.24), (0.45, 0.24)]],
}


@lru_cache(maxsize=32)
def sign(name: str, ink: Colour, disc: Colour | None, diameter: int) -> Surface:
    """A "tick", "cross" or "equals", on a disc or bare."""
    sheet = _sheet(diameter, BLACK if disc else ink)
    radius = sheet.width / 2
    if disc:
        pygame.draw.circle(sheet, INK, (radius, radius), radius)
        pygame.draw.circle(sheet, disc, (radius, radius), radius * 0.86)
    for stroke in _STROKES[name]:
        points = [pygame.Vector2(1 + x, 1 + y) * radius for x, y in stroke]
        for start, end in pairwise(points):
            for step in range(17):
                pygame.draw.circle(sheet, ink, start.lerp(end, step / 16), radius * 0.13)
    return _shrunk(sheet)


def badge(good: bool, diameter: int) -> Surface:
    return sign("tick", INK, theme.GOOD, diameter) if good else sign("cross", INK, theme.BAD, diameter)


@lru_cache(maxsize=8)
def ring(colour: Colour, diameter: int) -> Surface:
    sheet = _sheet(diameter, colour)
    radius = sheet.width / 2
    pygame.draw.circle(sheet, colour, (radius, radius), radius, max(OVERSAMPLING, round(radius / 8)))
    return _shrunk(sheet)


@lru_cache(maxsize=32)
def glow(colour: Colour, diameter: int) -> Surface:
    sheet = Surface((32, 32), pygame.SRCALPHA)
    sheet.fill((*colour, 0))
    for radius in range(15, 0, -1):
        share = 1 - radius / 16
        pygame.draw.circle(sheet, (*mix(colour, WHITE, share**3), round(255 * share**2)), (16, 16), radius)
    return pygame.transform.smoothscale(sheet, (diameter, diameter))
