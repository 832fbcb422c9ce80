"""The game's name in large pixels."""

from functools import cache

from potshot.games.tankwars.ui.drawing.pixels import (
    ramp,
)
from potshot.shell.canvas import Canvas
from potshot.shell.geometry import Point
from potshot.shell.image import Image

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


@cache
def _logo() -> Image:
    blocks = [(x * _DETAIL, y * _DETAIL) for y, row in enumerate(_LETTERS) for x, mark in enumerate(row) if mark == "#"]
    width, height = len(_LETTERS[0]) * _DETAIL + 4, len(_LETTERS) * _DETAIL + 4
    palette = [(255, 0, 255), (16, 8, 22), (120, 30, 44), *ramp(_FIRE, len(_LETTERS) * _DETAIL)]
    outline, shadow, first_fire = 1, 2, 3
    indices = bytearray(width * height)

    def fill(index: int, x: int, y: int, across: int, down: int) -> None:
        run = bytes([index]) * across
        for at in range(y * width + x, (y + down) * width, width):
            indices[at : at + across] = run

    for x, y in blocks:
        fill(outline, x, y, _DETAIL + 3, _DETAIL + 4)
    for x, y in blocks:
        fill(shadow, x + 2, y + 3, _DETAIL, _DETAIL)
    for x, y in blocks:
        for line in range(y, y + _DETAIL):
            fill(first_fire + line, x + 1, line + 1, _DETAIL, 1)
    return Image.from_palette((width, height), bytes(indices), palette, clear=0)


def draw_logo(canvas: Canvas, centre: Point, pixel: float) -> None:
    logo, side, (x, y) = _logo(), canvas.length(pixel), canvas.pixel(centre)
    width, height = logo.width * side, logo.height * side
    canvas.in_pixels().image(logo, (round(x - width / 2), round(y - height / 2), width, height))
