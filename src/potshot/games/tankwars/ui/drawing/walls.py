"""The field's edges, each kind with a shape, a colour and a few words that say what it does to a shot."""

from typing import NamedTuple

from potshot.games.tankwars.ui.drawing.badges import PURPLE
from potshot.shell import theme
from potshot.shell.canvas import Canvas
from potshot.shell.geometry import Rect
from potshot.shell.recording import recorded
from potshot.shell.theme import Colour


class Look(NamedTuple):
    words: str
    colour: Colour


LOOKS = {
    "open": Look("Open walls", theme.EDGE),
    "rebound": Look("Shots bounce off the walls", PURPLE),
    "wrap": Look("Shots wrap round the sides", (110, 220, 255)),
    "sticky": Look("Shots bounce back slower", theme.GOOD),
    "springy": Look("Shots bounce back faster", theme.ACCENT),
}
MARKS = 8
"""Down each side."""


@recorded
def draw_walls(canvas: Canvas, field: Rect, walls: str) -> None:
    if walls == "open":
        return
    colour, pitch = LOOKS[walls].colour, field.height / MARKS
    size = min(9.0, pitch / 5)
    if walls != "wrap":
        canvas.fill(colour, (field.x, field.y, field.width, 2))
    if walls == "rebound":
        canvas.fill(colour, (field.x, field.bottom - 2, field.width, 2))
    for x, inward in ((field.x, 1), (field.right, -1)):
        if walls != "wrap":
            canvas.fill(colour, (min(x, x + 3 * inward), field.y, 3, field.height))
        if walls == "springy":
            zigzag = [(x + inward * (2 + size * (n % 2)), field.y + n * pitch / 4) for n in range(4 * MARKS + 1)]
            canvas.hairlines([(colour, zigzag)])
        for y in (field.y + (n + 0.5) * pitch for n in range(MARKS)):
            if walls == "wrap":  # arrows that point out of the field
                base = x + inward * (size + 2)
                canvas.polygon(colour, [(x + inward, y), (base, y - size), (base, y + size)])
            elif walls == "sticky":
                canvas.circle(colour, (x + inward * size * 0.7, y), size * 0.7)
