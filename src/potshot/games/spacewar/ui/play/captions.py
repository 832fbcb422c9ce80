"""What is written over the field: whose ship is whose, the countdown and the galaxy's score."""

from collections.abc import Mapping, Sequence

from potshot.core.rules import Seat
from potshot.games.spacewar.rules.rounds import countdown_number
from potshot.games.spacewar.rules.view import ShipView, View
from potshot.games.spacewar.ui.drawing.light import SPACE, dimmed, whitened
from potshot.games.spacewar.ui.drawing.outlines import Outline
from potshot.games.spacewar.ui.drawing.viewport import Viewport
from potshot.shell import theme
from potshot.shell.geometry import Rect

_OCTAGON = ((1, 0), (3, 0), (4, 1), (4, 5), (3, 6), (1, 6), (0, 5), (0, 1), (1, 0))
_LETTERS: dict[str, Outline] = {
    "0": (_OCTAGON,),
    "1": (((0.8, 4.8), (2, 6), (2, 0)), ((0.6, 0), (3.4, 0))),
    "2": (((0, 5), (1, 6), (3, 6), (4, 5), (4, 3.8), (0, 0.8), (0, 0), (4, 0)),),
    "3": (((0, 5), (1, 6), (3, 6), (4, 5), (4, 4), (3, 3), (1.5, 3)), ((3, 3), (4, 2), (4, 1), (3, 0), (1, 0), (0, 1))),
    "4": (((3, 0), (3, 6), (0, 1.8), (4.2, 1.8)),),
    "5": (((3.8, 6), (0, 6), (0, 3.5), (3, 3.5), (4, 2.5), (4, 1), (3, 0), (1, 0), (0, 1)),),
    "O": (_OCTAGON,),
    "P": (((0, 0), (0, 6), (3, 6), (4, 5), (4, 3.6), (3, 2.6), (0, 2.6)),),
    "T": (((0, 6), (4, 6)), ((2, 6), (2, 0))),
    "!": (((1, 6), (1, 1.8)), ((1, 0.4), (1, 0))),
}
"""Strokes on a grid 4 wide and 6 high."""


def write_in_lines(viewport: Viewport, word: str, y: float, size: float) -> None:
    """In letters made of lines, centred over the sun."""
    colour = viewport.palette.sun
    thick = Viewport(viewport.canvas, viewport.area, viewport.palette, ship_size=2)
    for place, letter in enumerate(word):
        left = (place * 5.6 - (len(word) * 5.6 - 1.6) / 2) * size
        viewport.light(dimmed(colour, 0.2), left + 2 * size, y, 9 * size)
        for stroke in _LETTERS[letter]:
            thick.line(
                whitened(colour), [(left + across * size, y + (up - 3) * size) for across, up in stroke], bold=True
            )


def draw_countdown(viewport: Viewport, view: View) -> Rect:
    """Returns where the number stands."""
    write_in_lines(viewport, str(countdown_number(view.wait)), 140, 14)
    return Rect(0, 0, 48, 66).move_to(center=viewport.at(0, 140))


def draw_message(viewport: Viewport, text: str, winner: Seat | None = None) -> Rect:
    """Under the sun, inside the circle on which ships start. Returns where it stands."""
    style, colour = (theme.BOLD, theme.TEXT) if winner is None else (theme.HEADING, viewport.palette.seat(winner))
    area = Rect(0, 0, min(330, viewport.area.width - 16), 130).move_to(midtop=viewport.at(0, -76))
    area = area.move_to(height=viewport.canvas.paragraph(text, area, style, colour, "midtop", role="status") - area.y)
    return area if text else Rect()


def draw_banner(viewport: Viewport, text: str) -> None:
    at = (viewport.area.centerx, viewport.area.y + 26)
    room = viewport.area.width - 24
    for place, line in enumerate(viewport.canvas.wrap(text, room, theme.BOLD)):
        viewport.canvas.text(line, (at[0], at[1] + 22 * place), theme.BOLD, anchor="center", room=room, outline=SPACE)


def draw_speed(viewport: Viewport, speed: float) -> None:
    at = (viewport.area.centerx, viewport.area.bottom - 24)
    viewport.canvas.text(f"{speed:g}× speed", at, theme.BOLD, theme.ACCENT, "center", outline=SPACE)


_SHIP_AREA = Rect(-22, -22, 44, 44)


def draw_name_tags(viewport: Viewport, tags: Mapping[Seat, tuple[ShipView, str, float]], taken: Sequence[Rect]) -> None:
    """A ring and a name for each of these ships, at a strength from 0 to 1. No name covers another, or `taken`."""
    canvas = viewport.canvas
    taken = [*taken, *[_SHIP_AREA.move(*viewport.at(ship.x, ship.y)) for ship, _, _ in tags.values()]]
    for seat, (ship, name, strength) in tags.items():
        colour = viewport.palette.seat(seat)
        viewport.ring(theme.mix(SPACE, colour, 0.55 * strength), ship.x, ship.y, 40)
        x, y = viewport.at(ship.x, ship.y)
        width = min(180, canvas.text_width(name, theme.SMALL_BOLD)) + 2
        outward, aside = -1 if ship.y > 0 else 1, width / 2 + 34
        offsets = (
            (0, 42 * outward),
            (0, -42 * outward),
            (-aside, 0),
            (aside, 0),
            (0, 61 * outward),
            (0, -61 * outward),
        )
        for across, down in (*offsets, offsets[0]):  # the first again, if none is free
            place = Rect(x - width / 2 + across, y - 9 + down, width, 18).clamp(viewport.area)
            if not place.overlaps_any(taken):
                break
        taken.append(place)
        alpha = round(255 * strength)
        canvas.text(name, place.center, theme.SMALL_BOLD, colour, "center", room=180, alpha=alpha, outline=SPACE)


def draw_galaxy_score(viewport: Viewport, view: View) -> None:
    viewport.canvas.text(str(view.galaxy_score), viewport.at(44, -30), theme.BOLD, viewport.palette.sun, outline=SPACE)
