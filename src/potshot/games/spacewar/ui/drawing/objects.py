"""How each thing in the universe looks. `clock` is in seconds, and makes things flicker."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from math import cos, hypot, sin, tau
from typing import TypeAlias

from potshot.core.rules import Seat
from potshot.games.spacewar.rules.motion import HALF, wrap
from potshot.games.spacewar.rules.state import FLARE_TICKS
from potshot.games.spacewar.rules.view import ShipView, TorpedoView
from potshot.games.spacewar.ui.drawing.light import SPACE, WHITE, Palette, added, dimmed, glow_at, hull_glow, whitened
from potshot.games.spacewar.ui.drawing.outlines import HALF_LENGTH, OUTLINES, size_of
from potshot.games.spacewar.ui.drawing.viewport import Viewport, ship_points, wrapped_places
from potshot.shell import theme
from potshot.shell.canvas import Canvas, drawn_image
from potshot.shell.geometry import Point, Size
from potshot.shell.image import Image
from potshot.shell.theme import Colour

Stars: TypeAlias = tuple[tuple[int, int], ...]

_STAR_KINDS = ((0.7, 4.0), (1.0, 4.0), (0.8, 5.5), (1.0, 5.5), (1.0, 7.5))
"""The brightness and the radius of each kind of star."""
_SUN_RAYS = [(float(ray), tau * ray / 24, 25.0 if ray % 2 else 10.0) for ray in range(24)]
"""Each one's phase of flicker, its angle, and the most that it grows by."""
_MINE_SPIKES = ((0, 14), (10, 10), (14, 0), (10, -10))
_STREAK_TICKS = 6.0
_LONGEST_STREAK = 70.0
"""In units."""
_BRIGHT_SHARE = 0.45
"""Of a streak."""
_STILL_SPEED, _BRIGHT_SPEED = 0.75, 3.5
"""Units a tick. Up to the first a torpedo looks like a star, and from the second it has its full glow."""
_GLOW_STEPS = 8
_SMALLEST_SUN = 4.0
_LARGEST_SUN = 730.0
"""A radius that reaches past the field's corners."""

_mixed = lru_cache(maxsize=128)(theme.mix)


def _flicker(clock: float, phase: float) -> float:
    """From 0 to 1, smooth, with no rhythm that the eye can find."""
    return 0.5 + 0.3 * sin(clock * 11.0 + phase * 2.4) + 0.2 * sin(clock * 17.3 + phase * phase * 1.7)


def _paint_space(viewport: Viewport, stars: Stars) -> None:
    """A star's brightness and size come from its place alone, so a lob shot looks like any other."""
    sprites = [viewport.sprite(dimmed(viewport.palette.star, brightness), size) for brightness, size in _STAR_KINDS]
    viewport.canvas.fill(SPACE, viewport.area)
    for kind, sprite in enumerate(sprites):
        viewport.add(sprite, [(x, y) for x, y in stars if (x * 7919 + y * 104729) % 17 // 4 == kind])


@lru_cache(maxsize=2)
def _space_image(stars: Stars, tinted: bool, size: Size, scale: float) -> Image:
    def paint(canvas: Canvas) -> None:
        _paint_space(Viewport(canvas, canvas.bounds, Palette(tinted), span=size[0] / scale), stars)

    return drawn_image(size, paint, clear=False)


def draw_space(viewport: Viewport, stars: Stars) -> None:
    """The background, with its stars."""
    canvas = viewport.canvas
    if canvas.clip.encloses(area := canvas.pixels(viewport.area)):
        canvas.image(_space_image(stars, viewport.palette.tinted, area.whole_size, viewport.scale), viewport.area)
    else:  # a close-up, which moves
        _paint_space(viewport, stars)


def _sun_glow(viewport: Viewport, radius: float, strength: float) -> Image:
    reach = min(200, 100 * viewport.ship_size + max(_SMALLEST_SUN, radius))
    return viewport.sprite(dimmed(viewport.palette.sun, 0.75 + 0.12 * strength), reach)


def _mine_glow(viewport: Viewport, strength: float) -> Image:
    halo = viewport.sprite(dimmed(viewport.palette.mine, 0.45 + 0.3 * strength), 34 * viewport.ship_size)
    return _spark(halo, viewport.sprite(WHITE, 8 * viewport.ship_size))


def prepare_glows(viewport: Viewport, sun_radius: float) -> None:
    """Each strength of the sun's and the mines'. Made as they are first shown, they would slow a match's start."""
    for step in range(_GLOW_STEPS + 1):
        viewport.canvas.prepare(_sun_glow(viewport, sun_radius, step / _GLOW_STEPS))
        viewport.canvas.prepare(_mine_glow(viewport, step / _GLOW_STEPS))


def draw_sun(viewport: Viewport, radius: float, clock: float) -> None:
    colour, radius = viewport.palette.sun, max(_SMALLEST_SUN, min(radius, _LARGEST_SUN))
    rays, turn, size = [], clock * 0.12, viewport.ship_size
    for phase, angle, longest in _SUN_RAYS:
        reach = radius + (6.0 + longest * _flicker(clock, phase)) * size
        across, up = sin(angle + turn), cos(angle + turn)
        rays.append((radius * across, radius * up, reach * across, reach * up))
    viewport.segments(dimmed(colour, 0.4), rays[::2])
    viewport.segments(dimmed(colour, 0.7), rays[1::2])
    viewport.light(dimmed(colour, 0.32), 0, 0, 320)
    viewport.add(_sun_glow(viewport, radius, _flicker(clock, 0.5)), [(0, 0)])
    if radius <= 24:
        viewport.dots(whitened(colour, 0.8), [(0, 0)], radius * 0.85)
    else:
        viewport.ring(whitened(colour, 0.6), 0, 0, radius)


def draw_ship(viewport: Viewport, ship: ShipView, clock: float) -> None:
    colour = viewport.palette.seat(ship.seat)
    size = viewport.ship_size * size_of(ship)
    places, bright = wrapped_places(ship.x, ship.y, 56 * size), whitened(colour)
    viewport.add(hull_glow(ship.seat, round(viewport.scale * size, 2), colour), places, ship.heading)
    for x, y in places:
        if ship.thrusting or ship.turning:
            _draw_flames(viewport, ship, x, y, size, clock)
        viewport.outline(bright, OUTLINES[ship.seat], x, y, ship.heading, size, bold=True)
    if ship.loaded:
        viewport.dots(WHITE, places, 2.2 * size)
        viewport.add(viewport.sprite(bright, 10 * size), places)


def _draw_flames(viewport: Viewport, ship: ShipView, x: float, y: float, size: float, clock: float) -> None:
    jets = [(0.0, 3.0, 28.0)] if ship.thrusting else []
    if ship.turning:
        jets.append((-9.5 * ship.turning, 1.6, 13.0))
    colour, tail = viewport.palette.flame, -HALF_LENGTH
    for side, width, length in jets:
        length *= 0.6 + 0.5 * _flicker(clock * 3, ship.seat + side)
        edge = ((side - width, tail), (side - width * 0.9, tail - length * 0.3), (side, tail - length))
        points = ship_points(
            (*edge, *((2 * side - across, back) for across, back in edge[1::-1])), x, y, ship.heading, size
        )
        root, middle = ship_points(((side, tail), (side, tail - length * 0.4)), x, y, ship.heading, size)
        viewport.lines([(colour, points), (whitened(colour, 0.8), (root, middle))])
        viewport.light(dimmed(colour, 0.6), *middle, 7 * width * size)


@lru_cache(maxsize=128)
def _spark(halo: Image, core: Image) -> Image:
    """The core is added twice, so that its middle is a solid spot."""
    return added(halo, core, core)


@lru_cache(maxsize=24)
def _torpedo_sprites(colour: Colour, star: Colour, scale: float, size: float) -> tuple[list[Image], Image]:
    """One for each step from a star to the full glow, and the one for a torpedo that is flaring."""
    star_size = _STAR_KINDS[-2][1]
    steps = [glow_at(scale, star, star_size)]
    for step in range(1, _GLOW_STEPS + 1):
        share = step / _GLOW_STEPS
        halo = glow_at(scale, dimmed(colour, share), star_size + (27 * size - star_size) * share)
        core = dimmed(theme.mix(star, whitened(colour, 0.3), share), 0.5 + share / 2)
        steps.append(_spark(halo, glow_at(scale, core, star_size + (13 * size - star_size) * share)))
    return steps, _spark(glow_at(scale, colour, 40 * size), glow_at(scale, WHITE, 22 * size))


def draw_torpedoes(
    viewport: Viewport, torpedoes: Iterable[TorpedoView], owner: Seat | None, life: int, lag: float
) -> None:
    """One seat's torpedoes, `lag` ticks ago. `life` is that of a new one: a streak reaches no further back."""
    colour, size = viewport.palette.seat(owner), viewport.ship_size
    plain, flaring = _torpedo_sprites(colour, viewport.palette.star, viewport.scale, size)
    lights: defaultdict[Image, list[Point]] = defaultdict(list)
    streaks, bright_ends = [], []
    for torpedo in torpedoes:
        vx, vy = torpedo.vx, torpedo.vy
        x, y, speed = torpedo.x - vx * lag, torpedo.y - vy * lag, hypot(vx, vy)
        if not (-HALF <= x < HALF and -HALF <= y < HALF):
            x, y = wrap(x), wrap(y)
        step = _GLOW_STEPS
        if speed < _BRIGHT_SPEED and torpedo.id:  # a slow one is hard to see, except the viewer's own lob shot
            share = (speed - _STILL_SPEED) / (_BRIGHT_SPEED - _STILL_SPEED)
            step = round(_GLOW_STEPS * share) if share > 0 else 0
        lights[flaring if torpedo.life <= FLARE_TICKS else plain[step]].append((x, y))
        if not torpedo.id:  # the viewer's own lob shot
            viewport.ring(dimmed(colour, 0.7), x, y, 11 * size)
        elif step:
            back = _STREAK_TICKS if speed * _STREAK_TICKS < _LONGEST_STREAK else _LONGEST_STREAK / speed
            if -back < (age := life - torpedo.life) < back:
                back = min(back, abs(age) + 1 - lag)
            streaks.append((x, y, x - vx * back, y - vy * back))
            back *= _BRIGHT_SHARE
            bright_ends.append((x, y, x - vx * back, y - vy * back))
    viewport.segments(_mixed(SPACE, colour, 0.35), streaks)
    viewport.segments(_mixed(SPACE, colour, 0.85), bright_ends)
    for sprite, places in lights.items():
        viewport.add(sprite, places)


def draw_mines(viewport: Viewport, places: Iterable[Point], clock: float) -> None:
    colour, size = viewport.palette.mine, viewport.ship_size
    shown = [image for x, y in places for image in wrapped_places(x, y, 16)]
    if not shown:
        return
    spikes = ship_points(_MINE_SPIKES, 0, 0, clock * 12, size)
    viewport.segments(whitened(colour, 0.3), [(x - dx, y - dy, x + dx, y + dy) for x, y in shown for dx, dy in spikes])
    viewport.dots(dimmed(colour, 0.8), shown, 6.5 * size)
    viewport.add(_mine_glow(viewport, 0.5 + 0.5 * sin(clock * 3)), shown)


def draw_arrival_star(viewport: Viewport, x: float, y: float, clock: float) -> None:
    """It does not say whose it is."""
    colour, reach = viewport.palette.star, (15 + 7 * _flicker(clock, 1)) * viewport.ship_size
    for each_x, each_y in wrapped_places(x, y, reach):
        viewport.line(colour, ((each_x - reach, each_y), (each_x + reach, each_y)))
        viewport.line(colour, ((each_x, each_y - reach), (each_x, each_y + reach)))
        viewport.light(colour, each_x, each_y, 30 * viewport.ship_size)
        viewport.light(WHITE, each_x, each_y, 12 * viewport.ship_size)
