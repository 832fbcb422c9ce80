"""Potshot's emblem: a shot arcing over a sun."""

from potshot.shell import theme
from potshot.shell.canvas import Canvas, drawn_image
from potshot.shell.geometry import Point
from potshot.shell.image import Image


def draw_emblem(canvas: Canvas, centre: Point, size: float) -> None:
    x, y = centre
    canvas.circle(theme.ACCENT, (x - size * 0.02, y + size * 0.2), size * 0.17)
    for step in range(7):
        along = step / 7
        at = (x + size * (along * 0.86 - 0.42), y + size * (0.34 - 2.15 * along + 1.72 * along * along))
        canvas.circle(theme.mix(theme.MUTED, theme.TEXT, along), at, size * (0.025 + 0.05 * along * along))


def icon(side: int) -> Image:
    def paint(canvas: Canvas) -> None:
        canvas.box(canvas.bounds, theme.PANEL, radius=side * 0.2)
        draw_emblem(canvas, canvas.bounds.center, side * 0.86)

    return drawn_image((side, side), paint, detail=3)
