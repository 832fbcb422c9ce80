"""Sparks, smoke and shaking. They follow events, and nothing depends on them."""

import math
import random
from dataclasses import dataclass

from pygame import Surface

from potshot.games.tankwars.rules import events
from potshot.games.tankwars.rules.ballistics import muzzle
from potshot.games.tankwars.rules.state import View
from potshot.games.tankwars.ui.drawing.explosions import shine
from potshot.games.tankwars.ui.drawing.pixels import spot
from potshot.games.tankwars.ui.drawing.tanks import seat_colour
from potshot.shell import theme
from potshot.shell.theme import Colour

MOST_SPECKS = 220
SPARK, CINDER = (255, 236, 150), (170, 50, 30)
DUST, SHADOW = (206, 186, 160), (96, 84, 84)
REBOUND = (200, 140, 255)
FLASH_SECONDS = 0.3


@dataclass(slots=True)
class Speck:
    x: float
    y: float
    vx: float
    vy: float
    """In cells a second."""
    weight: float
    life: float
    young: Colour
    old: Colour
    age: float = 0.0


@dataclass(slots=True)
class Flash:
    x: float
    y: float
    radius: int
    colour: Colour
    age: float = 0.0


class Debris:
    def __init__(self) -> None:
        self._random = random.Random(0)
        self._specks: list[Speck] = []
        self._flashes: list[Flash] = []
        self._tremor = 0.0
        self._seconds = 0.0

    @property
    def busy(self) -> bool:
        return bool(self._specks or self._flashes or self._tremor)

    @property
    def shake(self) -> tuple[int, int]:
        """In cells."""
        return round(self._tremor * math.sin(self._seconds * 43)), round(self._tremor * math.sin(self._seconds * 31))

    def _throw(
        self, x: float, y: float, count: int, speed: float, young: Colour, old: Colour, weight: float = 90
    ) -> None:
        chance = self._random
        for _ in range(min(count, MOST_SPECKS - len(self._specks))):
            angle, pace = chance.uniform(0.1, math.pi - 0.1), speed * chance.uniform(0.35, 1)
            life = chance.uniform(0.35, 0.7) + speed / 160
            self._specks.append(Speck(x, y, pace * math.cos(angle), pace * math.sin(angle), weight, life, young, old))

    def on_event(self, event: events.Event, view: View) -> None:
        match event:
            case events.Fired(seat=seat, angle=angle):
                x, y = muzzle(view.tanks[seat], angle)
                self._flashes.append(Flash(x, y, 9, (255, 200, 120)))
                self._throw(x, y, 6, 9, DUST, SHADOW, weight=-6)
            case events.Bounced(x=x, y=y):
                self._flashes.append(Flash(x, y, 10, REBOUND))
            case events.Impact(x=x, y=y):
                self._throw(x, y, 9, 26, DUST, SHADOW)
            case events.Exploded(x=x, y=y, radius=radius):
                self._throw(x, y, 6 + 2 * radius, 36 + 2.2 * radius, SPARK, CINDER)
                self._tremor = max(self._tremor, min(2.4, radius / 18))
            case events.Cratered(x=x, y=y, radius=radius):
                self._flashes.append(Flash(x, y, radius + 6, (230, 130, 60)))
                self._throw(x, y, 6 + radius, 26 + 2 * radius, DUST, SHADOW)
            case events.Landed(seat=seat):
                self._throw(view.tanks[seat].x, view.tanks[seat].y, 12, 24, DUST, SHADOW)
            case events.BlewUp(seat=seat, manner=manner) if manner != "fade":
                tank = view.tanks[seat]
                self._flashes.append(Flash(tank.x, tank.y + 2, 18, (255, 170, 90)))
                self._throw(tank.x, tank.y + 2, 26, 55, seat_colour(seat), SHADOW)

    def update(self, seconds: float) -> None:
        self._seconds += seconds
        self._tremor = max(0.0, self._tremor - 2.2 * seconds)
        for speck in self._specks:
            speck.age += seconds
            speck.x += speck.vx * seconds
            speck.y += speck.vy * seconds
            speck.vy -= speck.weight * seconds
        for flash in self._flashes:
            flash.age += seconds
        self._specks = [speck for speck in self._specks if speck.age < speck.life]
        self._flashes = [flash for flash in self._flashes[-12:] if flash.age < FLASH_SECONDS]

    def draw(self, frame: Surface) -> None:
        for flash in self._flashes:
            shine(frame, flash.x, flash.y, flash.radius, flash.colour, 1 - flash.age / FLASH_SECONDS)
        for speck in self._specks:
            frame.set_at(spot(speck.x, speck.y), theme.mix(speck.young, speck.old, speck.age / speck.life))
