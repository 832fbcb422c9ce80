"""The game's name in fat pixels."""

from functools import lru_cache

import pygame
from pygame import Surface

from potshot.games.tankwars.ui.drawing.pixels import ramp
from potshot.shell.canvas import Canvas
from potshot.shell.geometry import Point

_LETTERS = (
    "######..####..##...##.##..##....##...##..####..#####...#####",
    "######.######.###..##.##..##....##...##.######.######.######",
    "..##...##..##.####.##.##.##.....##...##.##..##.##..##.##....",
    "..##...##..##.#######.####......##.#.##.##..##.##..##.#####.",
    "..##...######.##.####.####......#######.######.#####...#####",
    "..##...######.##..###.##.##.....#######.######.#####......##",
    "..##...##..##.##...##.##..##....###.###.##..##.##..##.######",
    "..##...##..##.##...##.##..##....##...##.##..##.##..##.#####.",
)
_FIRE = ((255, 250, 214), (255, 214, 92), (255, 150, 44), (226, 70, 40))
_DETAIL = 3
"""Pixels of shading to a block of a letter."""


@lru_cache(maxsize=2)
def _logo(pixel: int) -> Surface:
    blocks = [(x, y) for y, row in enumerate(_LETTERS) for x, mark in enumerate(row) if mark == "#"]
    small = Surface((len(_LETTERS[0]) * _DETAIL + 4, len(_LETTERS) * _DETAIL + 4), pygame.SRCALPHA)
    for x, y in blocks:
        small.fill((16, 8, 22), (x * _DETAIL, y * _DETAIL, _DETAIL + 3, _DETAIL + 4))
    for x, y in blocks:
        small.fill((120, 30, 44), (x * _DETAIL + 2, y * _DETAIL + 3, _DETAIL, _DETAIL))
    colours = ramp(_FIRE, len(_LETTERS) * _DETAIL).astype(int).tolist()
    for x, y in blocks:
        for line in range(y * _DETAIL, (y + 1) * _DETAIL):
            small.fill(colours[line], (x * _DETAIL + 1, line + 1, _DETAIL, 1))
    return pygame.transform.scale_by(small, pixel)


def draw_logo(canvas: Canvas, centre: Point, pixel: float) -> None:
    logo = _logo(canvas.length(pixel))
    canvas.surface.blit(logo, logo.get_rect(center=canvas.pixel(centre)))
