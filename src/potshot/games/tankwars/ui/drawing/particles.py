"""Sparks, smoke and shaking. They follow events, and nothing depends on them."""

import math
import random
from dataclasses import dataclass
from functools import cache
from math import floor
from operator import itemgetter
from typing import TypeAlias

from potshot.games.tankwars.rules import events
from potshot.games.tankwars.rules.ballistics import muzzle
from potshot.games.tankwars.rules.terrain import HEIGHT
from potshot.games.tankwars.rules.view import View
from potshot.games.tankwars.ui.drawing.badges import PURPLE
from potshot.games.tankwars.ui.drawing.explosions import draw_glow
from potshot.games.tankwars.ui.drawing.pixels import ramp
from potshot.games.tankwars.ui.drawing.tanks import seat_colour
from potshot.shell.canvas import Canvas
from potshot.shell.theme import Colour

MOST_PARTICLES = 160
SPARK, CINDER = (255, 236, 150), (170, 50, 30)
DUST, SHADOW = (206, 186, 160), (96, 84, 84)
FLASH_SECONDS = 0.3
COLOUR_STEPS = 32


Particle: TypeAlias = tuple[float, float, float, float, float, float, float, list[Colour], float]
"""As it was thrown: its column and row; their changes in a second; half its gravity; when it started, and how many of
its colours it goes through in a second; those; and when it ends. A plain tuple is much the quickest to work with."""
_end_of = itemgetter(-1)


@dataclass(slots=True)
class Flash:
    x: float
    y: float
    radius: int
    colour: Colour
    age: float = 0.0


@cache
def _colours(first: Colour, last: Colour) -> list[Colour]:
    return ramp((first, last), COLOUR_STEPS + 1)


class Particles:
    def __init__(self) -> None:
        self._random = random.Random(0)
        self._particles: list[Particle] = []
        """The first to end is last."""
        self._flashes: list[Flash] = []
        self._shake_cells = 0.0
        self._seconds = 0.0

    @property
    def busy(self) -> bool:
        return bool(self._particles or self._flashes or self._shake_cells)

    def shake(self, at_least: float = 0.0) -> tuple[int, int]:
        """In cells."""
        cells = max(at_least, self._shake_cells)
        return round(cells * math.sin(self._seconds * 43)), round(cells * math.sin(self._seconds * 31))

    def _emit(
        self,
        x: float,
        y: float,
        count: int,
        speed: float,
        first_colour: Colour,
        last_colour: Colour,
        gravity: float = 90,
    ) -> None:
        draw, colours, now = self._random.random, _colours(first_colour, last_colour), self._seconds
        column, row = x + 0.5, HEIGHT - 0.5 - y  # as `pixel_of`, once they are rounded down
        for _ in range(min(count, MOST_PARTICLES - len(self._particles))):
            angle, own_speed = 0.1 + (math.pi - 0.2) * draw(), speed * (0.35 + 0.65 * draw())
            life = 0.35 + 0.35 * draw() + speed / 160
            across, down = own_speed * math.cos(angle), -own_speed * math.sin(angle)
            self._particles.append(
                (column, row, across, down, gravity / 2, now, COLOUR_STEPS / life, colours, now + life)
            )
        self._particles.sort(key=_end_of, reverse=True)

    def on_event(self, event: events.Event, view: View) -> None:
        match event:
            case events.Fired(seat=seat, angle=angle):
                x, y = muzzle(view.tanks[seat], angle)
                self._flashes.append(Flash(x, y, 9, (255, 200, 120)))
                self._emit(x, y, 6, 9, DUST, SHADOW, gravity=-6)
            case events.Bounced(x=x, y=y):
                self._flashes.append(Flash(x, y, 10, PURPLE))
            case events.Impact(x=x, y=y):
                self._emit(x, y, 9, 26, DUST, SHADOW)
            case events.Exploded(x=x, y=y, radius=radius):
                self._emit(x, y, 6 + 2 * radius, 36 + 2.2 * radius, SPARK, CINDER)
                self._shake_cells = max(self._shake_cells, min(2.4, radius / 18))
            case events.Cratered(x=x, y=y, radius=radius):
                self._flashes.append(Flash(x, y, radius + 6, (230, 130, 60)))
                self._emit(x, y, 6 + radius, 26 + 2 * radius, DUST, SHADOW)
            case events.Landed(seat=seat):
                self._emit(view.tanks[seat].x, view.tanks[seat].y, 12, 24, DUST, SHADOW)
            case events.BlewUp(seat=seat, manner=manner) if manner != "fade":
                tank = view.tanks[seat]
                self._flashes.append(Flash(tank.x, tank.y + 2, 18, (255, 170, 90)))
                self._emit(tank.x, tank.y + 2, 26, 55, seat_colour(seat), SHADOW)

    def update(self, seconds: float) -> None:
        self._seconds += seconds
        self._shake_cells = max(0.0, self._shake_cells - 2.2 * seconds)
        for flash in self._flashes:
            flash.age += seconds
        while self._particles and _end_of(self._particles[-1]) <= self._seconds:
            self._particles.pop()
        self._flashes = [flash for flash in self._flashes[-12:] if flash.age < FLASH_SECONDS]

    def draw(self, layer: Canvas) -> None:
        for flash in self._flashes:
            draw_glow(layer, flash.x, flash.y, flash.radius, flash.colour, 1 - flash.age / FLASH_SECONDS)
        now, pixels = self._seconds, []
        for column, row, across, down, pull, start, fading, colours, _ in self._particles:
            age = now - start
            pixels.append(
                (floor(column + across * age), floor(row + (down + pull * age) * age), colours[floor(fading * age)])
            )
        if pixels:
            layer.plot(pixels)
