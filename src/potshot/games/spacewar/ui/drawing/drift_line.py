"""A dotted line that shows where a ship will go if it is left to drift."""

from functools import lru_cache
from math import hypot

from potshot.games.spacewar.rules.parameters import Parameters
from potshot.games.spacewar.rules.prediction import drift
from potshot.games.spacewar.rules.state import MAX_SHIPS
from potshot.games.spacewar.rules.view import ShipView
from potshot.games.spacewar.ui.drawing.light import SPACE
from potshot.games.spacewar.ui.drawing.viewport import Viewport
from potshot.shell import theme
from potshot.shell.geometry import Point

DRIFT_TICKS = 200
_DOT_SPACING = 18
"""In units."""


@lru_cache(maxsize=2 * MAX_SHIPS)
def drift_path(ship: ShipView, parameters: Parameters) -> tuple[list[Point], bool]:
    """Places along the way, and whether it ends in the sun."""
    motion, places = (ship.x, ship.y, ship.vx, ship.vy), [(ship.x, ship.y)]
    for _ in range(DRIFT_TICKS):
        motion = drift(*motion, parameters)
        x, y = motion[:2]
        if hypot(x, y) <= parameters.sun_radius:
            return places[2:], True
        if hypot(x - places[-1][0], y - places[-1][1]) >= _DOT_SPACING:
            places.append((x, y))
    return places[2:], False


def draw_drift_line(viewport: Viewport, ship: ShipView, parameters: Parameters) -> None:
    """One that ends in the sun is red, with a ring round the sun."""
    places, burns = drift_path(ship, parameters)
    colour = theme.mix(SPACE, theme.BAD if burns else viewport.palette.seat(ship.seat), 0.7)
    viewport.dots(colour, places, 2)
    if burns:
        viewport.ring(colour, 0, 0, min(parameters.sun_radius, 700) + 36)
