"""The seat badge, the backing of labels, and the colours that the screens share."""

from potshot.core.teams import LETTERS
from potshot.games.tankwars.ui.drawing.tanks import seat_colour
from potshot.shell import theme
from potshot.shell.canvas import Canvas
from potshot.shell.geometry import Point, Rect
from potshot.shell.recording import recorded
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


@recorded
def draw_team_flag(canvas: Canvas, team: int, centre: Point) -> None:
    """The team's letter. The first two teams are white and black, so that neither looks like a player's colour."""
    ground = (theme.TEXT, theme.BACKGROUND, *theme.SEAT_COLOURS[2:])[team]
    canvas.box(Rect(0, 0, 18, 18).move_to(center=centre), ground, theme.TEXT, radius=9)
    canvas.symbol(LETTERS[team], centre, theme.SMALL_BOLD, theme.TEXT if team == 1 else theme.BACKGROUND)
