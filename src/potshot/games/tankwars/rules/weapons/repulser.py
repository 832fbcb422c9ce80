"""The Repulser, from a later release of the original: it pushes other tanks' shells away."""

from math import sqrt

from msgspec.structs import replace

from potshot.games.tankwars.rules.appearance import INK, PINK, Painter, Pen, SoundRecipe, Tone, polar
from potshot.games.tankwars.rules.commands import Fire
from potshot.games.tankwars.rules.item_specs import Defence, Demo
from potshot.games.tankwars.rules.shells import Shell
from potshot.games.tankwars.rules.tank import PIVOT_HEIGHT, Tank

RANGE_CELLS = 40
PUSH = 0.6
"""In cells a tick, each tick, at the tank. It fades to nothing at the edge of the range."""


def push_away(shell: Shell, tank: Tank) -> Shell:
    dx, dy = shell.x - tank.x, shell.y - (tank.y + PIVOT_HEIGHT)
    squared = dx * dx + dy * dy
    if shell.owner == tank.seat or not 0 < squared < RANGE_CELLS * RANGE_CELLS:
        return shell
    away = sqrt(squared)
    push = PUSH * (1 - away / RANGE_CELLS) / away
    return replace(shell, vx=shell.vx + push * dx, vy=shell.vy + push * dy)


def draw(painter: Painter, tank: Tank) -> None:
    for dot in range(36):
        painter.cell(PINK, *polar(dot / 36, RANGE_CELLS, tank.x, tank.y + PIVOT_HEIGHT))


def icon(pen: Pen) -> None:
    for way in range(6):
        pen.line(INK, [polar(way / 6, 6.5), polar(way / 6, 10)], 1.8)
        pen.polygon(INK, [polar(way / 6 - 0.05, 9.5), polar(way / 6, 14), polar(way / 6 + 0.05, 9.5)])
    pen.outlined_circle(PINK, 16, 16, 4)


ITEMS = (
    Defence(
        "repulser",
        "Repulser",
        price=15000,
        bundle=3,
        unit="round",
        help="Pushes away others' shells within 40 cells. Each lasts a round. Fast shells and lasers get through.",
        icon=icon,
        meaning="A force field that turns shells aside",
        extended=True,
        demo=Demo(Fire(55, 160)),
        deflect=push_away,
        deflect_sound=SoundRecipe((Tone(140, 0.45, to=520), Tone(147, 0.45, to=540)), peak=0.16, attack_seconds=0.08),
        draw=draw,
        used_per_round=1,
    ),
)
