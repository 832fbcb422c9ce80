"""The seat badge, the backing of labels, and the colours that the screens share."""

from potshot.games.tankwars.ui.drawing.tanks import seat_colour
from potshot.shell import theme
from potshot.shell.canvas import Canvas
from potshot.shell.geometry import Point, Rect
from potshot.shell.theme import Colour

YELLOW = (255, 222, 96)
PURPLE = (200, 140, 255)
PLATE_ALPHA = 215
PAUSE_SIGN = "| |"


def plate(canvas: Canvas, area: Rect, edge: Colour | None = None, radius: float = 6) -> None:
    """A dark backing, on which text can be read against any sky."""
    canvas.box(area, theme.BACKGROUND, edge, radius=radius, alpha=PLATE_ALPHA)


def draw_badge(canvas: Canvas, seat: int, centre: Point) -> None:
    """A player's number, on the player's colour."""
    canvas.box(Rect(0, 0, 24, 24).move_to(center=centre), seat_colour(seat), radius=6)
    canvas.text(str(seat + 1), centre, theme.SMALL_BOLD, theme.BACKGROUND, "center")
