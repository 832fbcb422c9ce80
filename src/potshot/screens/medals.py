"""How a challenge's medals look."""

from potshot.core.challenge import MEDALS
from potshot.shell import theme
from potshot.shell.canvas import Canvas
from potshot.shell.geometry import Point

MEDAL_COLOURS = ((222, 150, 100), (200, 208, 222), (255, 208, 84))
"""Bronze, silver and gold."""
MEDALS_WIDTH = 66


def draw_medals(canvas: Canvas, centre: Point, won: int) -> None:
    """Three in a row. Those that have not been won are rings."""
    for number, colour in enumerate(MEDAL_COLOURS):
        at = centre[0] + (number - 1) * MEDALS_WIDTH / len(MEDALS), centre[1]
        canvas.circle(colour if number < won else theme.EDGE, at, 9, 0 if number < won else 2)
        if number < won:
            canvas.circle(theme.mix(colour, theme.BACKGROUND, 0.35), at, 6, 1)
