"""How each thing in the universe looks. `clock` is in seconds, and makes things flicker."""

from collections.abc import Iterable
from functools import lru_cache
from math import cos, hypot, sin, tau

import pygame
from pygame import Surface

from potshot.core.rules import Seat
from potshot.games.spacewar.rules.motion import HEADINGS, wrap
from potshot.games.spacewar.rules.state import FLARE_TICKS
from potshot.games.spacewar.rules.view import ShipView, TorpedoView
from potshot.games.spacewar.ui.drawing.light import GLASS, WHITE, dimmed, hull_glow, whitened
from potshot.games.spacewar.ui.drawing.outlines import OUTLINES
from potshot.games.spacewar.ui.drawing.viewport import Scope, images, placed
from potshot.shell import theme
from potshot.shell.geometry import Point
from potshot.shell.theme import Colour

_MAGNITUDES = ((0.7, 4.0), (1.0, 4.0), (0.8, 5.5), (1.0, 5.5), (1.0, 7.5))
_SUN_RAYS = 24
_MINE_SPIKES = ((0, 14), (10, 10), (14, 0), (10, -10))
_STREAK_TICKS = 6.0
_LONGEST_STREAK = 70.0
_STILL_SPEED, _BRIGHT_SPEED = 0.75, 3.5
"""Units a tick. Up to the first a torpedo looks like a star, and from the second it has its full glow."""
_GLOW_STEPS = 8


def _flicker(clock: float, phase: float) -> float:
    """From 0 to 1, smooth, with no rhythm that the eye can find."""
    return 0.5 + 0.3 * sin(clock * 11.0 + phase * 2.4) + 0.2 * sin(clock * 17.3 + phase * phase * 1.7)


def draw_stars(scope: Scope, stars: Iterable[tuple[int, int]]) -> None:
    """A star's brightness and size come from its place alone, so a lob shot looks like any other."""
    sprites = [scope.sprite(dimmed(scope.palette.star, brightness), size) for brightness, size in _MAGNITUDES]
    scope.add([(sprites[(x * 7919 + y * 104729) % 17 // 4], x, y) for x, y in stars])


def draw_sun(scope: Scope, radius: float, clock: float) -> None:
    colour, radius = scope.palette.sun, max(4.0, min(radius, 730.0))
    rays = []
    for ray in range(_SUN_RAYS):
        angle = tau * ray / _SUN_RAYS + clock * 0.12
        length = (6 + (25 if ray % 2 else 10) * _flicker(clock, ray)) * scope.ship_size
        rays.append((radius * sin(angle), radius * cos(angle), length * sin(angle), length * cos(angle)))
    scope.segments(dimmed(colour, 0.4), rays[::2])
    scope.segments(dimmed(colour, 0.7), rays[1::2])
    scope.light(dimmed(colour, 0.32), 0, 0, 320)
    scope.light(dimmed(colour, 0.75 + 0.12 * _flicker(clock, 0.5)), 0, 0, min(200, 100 * scope.ship_size + radius))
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
            scope.dot(WHITE, x, y, 2.2 * size)
            scope.light(whitened(colour), x, y, 10 * size)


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


@lru_cache(maxsize=64)
def _spark(halo: Surface, core: Surface) -> Surface:
    """The core is added twice, so that its middle burns out to a solid spot."""
    spark = halo.copy()
    spark.fblits([(core, core.get_rect(center=halo.get_rect().center))] * 2, pygame.BLEND_RGB_ADD)
    return spark


def _glow_step(torpedo: TorpedoView) -> int:
    """A nearly still torpedo is hard to see. The viewer's own lob shot is not."""
    share = (hypot(torpedo.vx, torpedo.vy) - _STILL_SPEED) / (_BRIGHT_SPEED - _STILL_SPEED) if torpedo.id else 1.0
    return round(_GLOW_STEPS * max(0.0, min(1.0, share)))


def _torpedo_sprite(scope: Scope, colour: Colour, share: float) -> Surface:
    """From a star, at a `share` of 0, to the full glow at 1."""
    star_size, size = _MAGNITUDES[-2][1], scope.ship_size
    if not share:
        return scope.sprite(scope.palette.star, star_size)
    halo = scope.sprite(dimmed(colour, share), star_size + (27 * size - star_size) * share)
    core = dimmed(theme.mix(scope.palette.star, whitened(colour, 0.3), share), 0.5 + share / 2)
    return _spark(halo, scope.sprite(core, star_size + (13 * size - star_size) * share))


def draw_torpedoes(scope: Scope, torpedoes: Iterable[TorpedoView], owner: Seat | None, life: int, lag: float) -> None:
    """One seat's torpedoes, `lag` ticks ago. `life` is that of a new one: a streak reaches no further back."""
    colour, size = scope.palette.seat(owner), scope.ship_size
    plain: dict[int, Surface] = {}
    flaring = _spark(scope.sprite(colour, 40 * size), scope.sprite(WHITE, 22 * size))
    lights, streaks = [], []
    for torpedo in torpedoes:
        vx, vy = torpedo.vx, torpedo.vy
        x, y = wrap(torpedo.x - vx * lag), wrap(torpedo.y - vy * lag)
        step = _glow_step(torpedo)
        if step not in plain:
            plain[step] = _torpedo_sprite(scope, colour, step / _GLOW_STEPS)
        lights.append((flaring if torpedo.life <= FLARE_TICKS else plain[step], x, y))
        if not torpedo.id:  # the viewer's own lob shot
            scope.ring(dimmed(colour, 0.7), x, y, 11 * size)
        elif step:
            back = min(_STREAK_TICKS, _LONGEST_STREAK / hypot(vx, vy), abs(life - torpedo.life) + 1 - lag)
            streaks.append((x, y, -vx * back, -vy * back))
    scope.segments(theme.mix(GLASS, colour, 0.35), streaks)
    scope.segments(theme.mix(GLASS, colour, 0.85), [(x, y, dx * 0.45, dy * 0.45) for x, y, dx, dy in streaks])
    scope.add(lights)


def draw_mines(scope: Scope, places: Iterable[Point], clock: float) -> None:
    colour, size = scope.palette.mine, scope.ship_size
    shown = [image for x, y in places for image in images(x, y, 16)]
    spikes = placed(_MINE_SPIKES, 0, 0, clock * 12, size)
    scope.segments(whitened(colour, 0.3), [(x - dx, y - dy, 2 * dx, 2 * dy) for x, y in shown for dx, dy in spikes])
    for x, y in shown:
        scope.dot(dimmed(colour, 0.8), x, y, 6.5 * size)
    halo = scope.sprite(dimmed(colour, 0.6 + 0.15 * sin(clock * 3)), 34 * size)
    scope.add([(_spark(halo, scope.sprite(WHITE, 8 * size)), x, y) for x, y in shown])


def draw_arrival_star(scope: Scope, x: float, y: float, clock: float) -> None:
    """It does not say whose it is."""
    colour, reach = scope.palette.star, (15 + 7 * _flicker(clock, 1)) * scope.ship_size
    for each_x, each_y in images(x, y, reach):
        scope.line(colour, ((each_x - reach, each_y), (each_x + reach, each_y)))
        scope.line(colour, ((each_x, each_y - reach), (each_x, each_y + reach)))
        scope.light(colour, each_x, each_y, 30 * scope.ship_size)
        scope.light(WHITE, each_x, each_y, 12 * scope.ship_size)
