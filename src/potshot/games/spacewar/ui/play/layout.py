"""Where things stand on the screen: the square field, with a column on either side."""

from potshot.shell import theme
from potshot.shell.canvas import Canvas
from potshot.shell.geometry import Rect

FIELD = Rect(288, 8, 704, 704)
LEFT = Rect(16, 8, 256, 704)
RIGHT = Rect(1008, 8, 256, 704)
HEADER_HEIGHT = 76
HINTS_HEIGHT = 115


def draw_hairline(canvas: Canvas, area: Rect, y: float) -> None:
    """Across `area`, and exactly one pixel thick at any scale."""
    line = canvas.pixels((area.x, y, area.width, 0))
    canvas.surface.fill(theme.RAISED, (*line.topleft, line.width, 1))
