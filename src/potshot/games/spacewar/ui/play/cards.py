"""A card for each ship, beside the field: its outline, name, score and keys."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from potshot.core.teams import team_name
from potshot.games.spacewar.rules.parameters import MAX_QUOTA, handicap_in
from potshot.games.spacewar.rules.view import ShipView, View
from potshot.games.spacewar.ui.areas import ROW_HEIGHT, ROW_WIDTH
from potshot.games.spacewar.ui.drawing.formula_table import DESCRIPTIONS
from potshot.games.spacewar.ui.drawing.light import Palette
from potshot.games.spacewar.ui.drawing.outlines import OUTLINES
from potshot.games.spacewar.ui.drawing.viewport import Viewport
from potshot.shell import hints, theme
from potshot.shell.canvas import Canvas
from potshot.shell.geometry import Point, Rect
from potshot.shell.layout import columns
from potshot.shell.panel_cache import PanelCache
from potshot.shell.theme import Colour

CARD_WIDTH = 256
_PLAIN_HEIGHT = 66
_KEYS_HEIGHT = 52
_SUPPLY_HEIGHT = 12
_TEAM_HEIGHT = 42
_TEXT_LEFT = 54
_GAP = 6
_FLYING = "Flying"


class Card(NamedTuple):
    ship: ShipView
    name: str
    keys: Mapping[str, str]
    """The label of each control's key. Empty for a ship that is not flown from this screen."""
    private: bool
    """Whether the view's secrets are this ship's, with nobody else at the screen to read them."""


def _state_of(card: Card, view: View) -> str:
    ship, secrets = card.ship, view.secrets if card.private else None
    if ship.status == "dead":
        return "Destroyed, back soon" if view.closing is None and view.phase == "play" else "Destroyed"
    if ship.status != "flying":
        return "In hyperspace"
    if secrets and secrets.disabled:
        return "Misfire: controls dead"
    if ship.drone:
        return "Press a key to fly it" if card.keys else "Unmanned"
    if secrets and secrets.formula:
        return DESCRIPTIONS[secrets.formula][0]
    if secrets and not secrets.torpedoes:
        return "No torpedoes"
    return "Beginner: half size" if ship.beginner else _FLYING


def _notes(card: Card, view: View) -> str:
    handicap = handicap_in(view.parameters.handicaps, card.ship.seat)
    state = _state_of(card, view)
    return f"Handicap {handicap}" if handicap and state == _FLYING else state


def _draw_keys(canvas: Canvas, area: Rect, card: Card, view: View, lit: Mapping[str, Colour]) -> None:
    groups = [("turn", ("left", "right")), ("thrust", ("thrust",)), ("fire", ("fire",))]
    if (view.variant.hyperspace or view.variant.formula) and card.keys["both"]:
        groups.append(("both" if view.variant.formula else "jump", ("both",)))
    if view.variant.formula and card.keys["all"]:
        groups.append(("all 4", ("all",)))

    def caps_width(controls: tuple[str, ...]) -> float:
        return sum(hints.cap_width(canvas, card.keys[control]) + 2 for control in controls) - 2

    widths = [max(caps_width(controls), canvas.text_width(word, theme.SMALL)) for word, controls in groups]
    while sum(widths) + 2 * len(widths) > area.width and len(groups) > 3:
        del groups[-1], widths[-1]
    gap, left = (area.width - sum(widths)) / len(groups), area.x
    for (word, controls), width in zip(groups, widths, strict=True):
        centre = left + (gap + width) / 2
        x = centre - caps_width(controls) / 2
        for control in controls:
            x = hints.keycap(canvas, card.keys[control], (x, area.y + 12), lit=lit.get(control)).right + 2
        canvas.text(word, (centre, area.y + 35), theme.SMALL, theme.MUTED, "center")
        left += gap + width


def _draw_supply(canvas: Canvas, area: Rect, torpedoes: int, colour: Colour) -> None:
    """A mark for each torpedo left, in rows of a standard supply."""
    pitch, rows = area.width / MAX_QUOTA, 2 if torpedoes > MAX_QUOTA else 1
    for place in range(rows * MAX_QUOTA):
        row, column = divmod(place, MAX_QUOTA)
        mark = (
            area.x + column * pitch,
            area.y + row * area.height / 2,
            2 / min(1.0, canvas.scale),
            area.height / rows - 1,
        )
        canvas.fill(colour if place < torpedoes else theme.RAISED, mark)


def _draw_outline(canvas: Canvas, area: Rect, ship: ShipView, palette: Palette) -> None:
    """Dimmed unless the ship is flying."""
    colour, icon = palette.seat(ship.seat), Viewport(canvas, area, palette, span=48)
    for stroke in OUTLINES[ship.seat]:
        icon.line(colour if ship.status == "flying" else theme.mix(theme.PANEL, colour, 0.35), stroke, bold=True)


def _draw_outline_and_supply(
    canvas: Canvas, area: Rect, ship: ShipView, palette: Palette, torpedoes: int | None
) -> None:
    colour = palette.seat(ship.seat)
    canvas.box(area, theme.PANEL)
    _draw_outline(canvas, Rect(area.x + 6, area.y + 11, 44, 44), ship, palette)
    if torpedoes is not None:
        _draw_supply(
            canvas, Rect(area.x + _TEXT_LEFT, area.y + 61, area.width - _TEXT_LEFT - 10, 10), torpedoes, colour
        )


def _draw_score(canvas: Canvas, at: Point, score: int) -> Rect:
    digits = str(score).replace("-", "−")
    return canvas.text(digits, at, theme.TITLE if len(digits) < 3 else theme.BOLD, anchor="midright", room=84)


def draw_team(canvas: Canvas, at: Point, ship: ShipView, view: View) -> float:
    """The name and score of the ship's team, to stand over its cards. Returns the y at which the first goes."""
    area = Rect(*at, CARD_WIDTH, _TEAM_HEIGHT)
    canvas.text(team_name(ship.side), (area.x, area.centery + 2), theme.BOLD)
    if view.variant.show_scores:
        _draw_score(canvas, (area.right - 12, area.centery), ship.score)
    return area.bottom


def _draw_text(canvas: Canvas, area: Rect, name: str, notes: str, score: int | None, colour: Colour) -> None:
    left, right = area.x + _TEXT_LEFT, area.right - 12
    if score is not None:
        right = _draw_score(canvas, (right, area.y + 25), score).x - 6
    style = theme.BOLD if canvas.text_width(name, theme.BOLD) <= right - left else theme.SMALL_BOLD
    canvas.text(name, (left, area.y + 23), style, colour, room=right - left)
    canvas.text(notes, (left, area.y + 48), theme.SMALL, theme.MUTED, room=area.right - left - 6)


def _active_controls(ship: ShipView) -> tuple[str, ...]:
    """A key lights only for what the field shows anyway, so that it cannot reveal a formula option."""
    working = {"left": ship.turning < 0, "right": ship.turning > 0, "thrust": ship.thrusting}
    return tuple(control for control, works in working.items() if works and not ship.drone)


def _on_a_card(canvas: Canvas) -> None:
    canvas.fill(theme.PANEL)


def draw_card(canvas: Canvas, at: Point, card: Card, view: View, palette: Palette, panels: PanelCache) -> float:
    """Returns the y at which the next card goes."""
    ship, colour = card.ship, palette.seat(card.ship.seat)
    height = _PLAIN_HEIGHT + _KEYS_HEIGHT * bool(card.keys) + _SUPPLY_HEIGHT * card.private
    area = Rect(*at, CARD_WIDTH, height)
    torpedoes = view.secrets.torpedoes if card.private and view.secrets else None
    score = ship.score if view.variant.show_scores and not view.parameters.teams else None
    notes = _notes(card, view)

    def paint() -> None:
        _draw_outline_and_supply(canvas, area, ship, palette, torpedoes)
        _draw_text(canvas, area, card.name, notes, score, colour)

    panels.draw(canvas, area, (ship.seat, colour, ship.status, torpedoes, card.name, notes, score), paint)
    if card.keys:
        row = Rect(area.x + 4, area.bottom - _KEYS_HEIGHT, area.width - 8, 46)
        lit = dict.fromkeys(_active_controls(ship), colour)
        shown = (*card.keys.values(), *lit.items())
        panels.draw(canvas, row, shown, lambda: _draw_keys(canvas, row, card, view, lit), _on_a_card)
    return area.bottom + _GAP


def _row_notes(card: Card, view: View, *, with_keys: bool) -> str:
    """A row has one line for whatever matters most."""
    notes = _notes(card, view)
    if notes == _FLYING and card.keys and not with_keys:
        return "  ".join(card.keys[control] for control in ("left", "right", "thrust", "fire"))
    if notes == _FLYING and view.parameters.teams:
        return team_name(card.ship.side)
    if notes == _FLYING and card.private and view.secrets:
        return f"Torpedoes: {view.secrets.torpedoes}"
    return notes


def _draw_row(canvas: Canvas, area: Rect, card: Card, view: View, palette: Palette, panels: PanelCache) -> None:
    ship, colour = card.ship, palette.seat(card.ship.seat)
    with_keys = bool(card.keys) and area.height > ROW_HEIGHT + _KEYS_HEIGHT / 2
    top = area.move_to(height=min(area.height, ROW_HEIGHT - 3))
    notes = _row_notes(card, view, with_keys=with_keys) if top.height >= 35 else ""
    score = str(ship.score).replace("-", "−") if view.variant.show_scores else ""

    def paint() -> None:
        canvas.box(area, theme.PANEL, radius=6)
        _draw_outline(canvas, Rect(0, 0, 22, 22).move_to(center=(top.x + 13, top.centery)), ship, palette)
        left, y = top.x + 26, top.centery - 9 * bool(notes)
        right = canvas.text(score, (top.right - 6, y), theme.BOLD, anchor="midright").x
        canvas.text(card.name, (left, y), theme.SMALL_BOLD, colour, room=right - left - 2)
        canvas.text(notes, (left, y + 18), theme.SMALL, theme.MUTED, room=top.right - left - 2)
        if with_keys:
            _draw_keys(canvas, Rect(area.x + 2, top.bottom + 2, min(area.width - 4, 300), 46), card, view, {})

    panels.draw(canvas, area, (ship.seat, colour, ship.status, card.name, notes, score, *card.keys.values()), paint)


def draw_rows(
    canvas: Canvas, area: Rect, cards: Sequence[Card], view: View, palette: Palette, panels: PanelCache
) -> float:
    """The cards in short, as many abreast as fit, with their keys if there is room. Returns the y below them."""
    abreast = max(1, min(len(cards), int(area.width // ROW_WIDTH)))
    lines = [cards[first : first + abreast] for first in range(0, len(cards), abreast)]
    heights: list[float] = [ROW_HEIGHT + _KEYS_HEIGHT * any(card.keys for card in line) for line in lines]
    if sum(heights) > area.height:
        heights = [min(ROW_HEIGHT, area.height / len(lines))] * len(lines)
    y = area.y
    for line, height in zip(lines, heights, strict=True):
        places = columns((area.x, y, area.width, height - 3), *[None] * abreast, gap=3)
        for card, place in zip(line, places, strict=False):
            _draw_row(canvas, place, card, view, palette, panels)
        y += height
    return y
