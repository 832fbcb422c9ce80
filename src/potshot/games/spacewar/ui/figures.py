"""How each thing in the universe looks. `clock` is in seconds, and makes things flicker."""

from collections.abc import Iterable
from functools import lru_cache
from math import cos, hypot, sin, tau

import pygame
from pygame import Surface

from potshot.games.spacewar.rules.motion import HEADINGS
from potshot.games.spacewar.rules.state import FLARE_TICKS
from potshot.games.spacewar.rules.view import ShipView, TorpedoView
from potshot.games.spacewar.ui.outlines import OUTLINES
from potshot.games.spacewar.ui.phosphor import GLASS, WHITE, dimmed, hull_glow, whitened
from potshot.games.spacewar.ui.scope import Scope, images, placed
from potshot.shell import theme
from potshot.shell.theme import Colour

_SUN_RAYS = 24
_STREAK_TICKS = 2.6
_LONGEST_STREAK = 44.0


def _flicker(clock: float, phase: float) -> float:
    """From 0 to 1, smooth, with no rhythm that the eye can find."""
    return 0.5 + 0.3 * sin(clock * 11.0 + phase * 2.4) + 0.2 * sin(clock * 17.3 + phase * phase * 1.7)


@lru_cache(maxsize=1024)
def _magnitude(x: int, y: int) -> tuple[float, float]:
    """A star's brightness and size come from its place alone, so a lob shot looks like any other."""
    return ((0.5, 3.0), (0.62, 3.0), (0.62, 4.5), (0.8, 4.5), (1.0, 6.0))[(x * 7919 + y * 104729) % 17 // 4]


def draw_stars(scope: Scope, stars: Iterable[tuple[int, int]]) -> None:
    sprites: dict[tuple[float, float], Surface] = {}
    lights = []
    for x, y in stars:
        kind = _magnitude(x, y)
        if kind not in sprites:
            sprites[kind] = scope.sprite(dimmed(scope.palette.star, kind[0]), kind[1])
        lights.append((sprites[kind], x, y))
    scope.add(lights)


def draw_sun(scope: Scope, radius: float, clock: float) -> None:
    colour, radius = scope.palette.sun, max(4.0, min(radius, 730.0))
    for ray in range(_SUN_RAYS):
        angle = tau * ray / _SUN_RAYS + clock * 0.12
        reach = radius + (5 + (20 if ray % 2 else 8) * _flicker(clock, ray)) * scope.ship_size
        tip = (reach * sin(angle), reach * cos(angle))
        scope.line(dimmed(colour, 0.8 if ray % 2 else 0.5), ((radius * sin(angle), radius * cos(angle)), tip))
    scope.light(dimmed(colour, 0.19), 0, 0, 250)
    scope.light(dimmed(colour, 0.75 + 0.12 * _flicker(clock, 0.5)), 0, 0, min(200, 62 * scope.ship_size + radius))
    if radius <= 24:
        scope.dot(whitened(colour, 0.8), 0, 0, radius * 0.85)
    else:
        scope.ring(whitened(colour, 0.6), 0, 0, radius)


def draw_ship(scope: Scope, ship: ShipView, clock: float) -> None:
    colour = scope.palette.seat(ship.seat)
    size = scope.ship_size * (0.5 if ship.beginner else 1.0)
    upright = hull_glow(ship.seat, round(scope.scale * size, 2), colour)
    spill = pygame.transform.rotate(upright, -(ship.heading % HEADINGS) * 360 / HEADINGS)
    for x, y in images(ship.x, ship.y, 56 * size):
        scope.add(((spill, x, y),))
        _draw_flames(scope, ship, x, y, size, clock)
        for stroke in OUTLINES[ship.seat]:
            scope.line(whitened(colour), placed(stroke, x, y, ship.heading, size), bold=True)
        if ship.loaded:
            scope.light(WHITE, x, y, 7 * size)


def _draw_flames(scope: Scope, ship: ShipView, x: float, y: float, size: float, clock: float) -> None:
    jets = [(0.0, 3.0, 28.0)] if ship.thrusting else []
    if ship.turning:
        jets.append((-9.5 * ship.turning, 1.6, 13.0))
    colour = scope.palette.flame
    for side, width, length in jets:
        length *= 0.6 + 0.5 * _flicker(clock * 3, ship.seat + side)
        edge = ((side - width, -24), (side - width * 0.9, -24 - length * 0.3), (side, -24 - length))
        points = placed((*edge, *((2 * side - across, back) for across, back in edge[1::-1])), x, y, ship.heading, size)
        scope.line(colour, points)
        root, heart = placed(((side, -24), (side, -24 - length * 0.4)), x, y, ship.heading, size)
        scope.line(whitened(colour, 0.8), (root, heart))
        scope.light(dimmed(colour, 0.6), *heart, 7 * width * size)


@lru_cache(maxsize=32)
def _streak_colours(colour: Colour) -> tuple[Colour, Colour]:
    return theme.mix(GLASS, colour, 0.22), theme.mix(GLASS, colour, 0.6)


def draw_torpedoes(scope: Scope, torpedoes: Iterable[tuple[TorpedoView, float, float, float]]) -> None:
    """Each comes with the place to draw it at, and its age in ticks, which bounds its streak."""
    size, lights = scope.ship_size, []
    sprites: dict[tuple[int | None, bool], tuple[Surface, Surface]] = {}
    for torpedo, x, y, age in torpedoes:
        colour, flaring = scope.palette.seat(torpedo.owner), torpedo.life <= FLARE_TICKS
        if not torpedo.id:  # the viewer's own lob shot
            scope.ring(dimmed(colour, 0.7), x, y, 5 * size)
        elif speed := hypot(torpedo.vx, torpedo.vy):
            back = min(_STREAK_TICKS, _LONGEST_STREAK / speed, age)
            dx, dy = torpedo.vx * back, torpedo.vy * back
            faint, bright = _streak_colours(colour)
            scope.line(faint, ((x - dx, y - dy), (x, y)))
            scope.line(bright, ((x - dx * 0.45, y - dy * 0.45), (x, y)))
        if (kind := (torpedo.owner, flaring)) not in sprites:
            halo, core = (19, 9) if flaring else (11, 5)
            sprites[kind] = scope.sprite(colour, halo * size), scope.sprite(WHITE, core * size)
        lights += [(sprite, x, y) for sprite in sprites[kind]]
    scope.add(lights)


def draw_mine(scope: Scope, x: float, y: float, clock: float) -> None:
    colour, size = scope.palette.mine, scope.ship_size
    for each_x, each_y in images(x, y, 12):
        for spike in range(4):
            ends = placed(((0, -8.5), (0, 8.5)), each_x, each_y, 16 * spike + clock * 12, size)
            scope.line(dimmed(colour, 0.9), ends)
        scope.light(dimmed(colour, 0.75 + 0.15 * sin(clock * 3)), each_x, each_y, 24 * size)
        scope.dot(whitened(colour, 0.6), each_x, each_y, 3.6 * size)


def draw_arrival_star(scope: Scope, x: float, y: float, clock: float) -> None:
    """It does not say whose it is."""
    colour, reach = scope.palette.star, (15 + 7 * _flicker(clock, 1)) * scope.ship_size
    for each_x, each_y in images(x, y, reach):
        scope.line(colour, ((each_x - reach, each_y), (each_x + reach, each_y)))
        scope.line(colour, ((each_x, each_y - reach), (each_x, each_y + reach)))
        scope.light(colour, each_x, each_y, 30 * scope.ship_size)
        scope.light(WHITE, each_x, each_y, 12 * scope.ship_size)
