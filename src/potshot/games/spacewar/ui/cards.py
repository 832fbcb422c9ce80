"""A card for each ship, beside the field: its outline, name, score and keys."""

from collections.abc import Mapping
from dataclasses import dataclass

from pygame import FRect

from potshot.games.spacewar.rules.view import ShipView, View
from potshot.games.spacewar.ui.formula_table import DESCRIPTIONS
from potshot.games.spacewar.ui.outlines import NAMES, OUTLINES
from potshot.games.spacewar.ui.phosphor import Palette
from potshot.games.spacewar.ui.scope import Scope, placed
from potshot.shell import hints, theme
from potshot.shell.canvas import Canvas

_PLAIN_HEIGHT = 66
_KEYS_HEIGHT = 52
_GAP = 8
_TEAMS = "AB"


@dataclass(frozen=True)
class Card:
    ship: ShipView
    name: str
    keys: Mapping[str, str]
    """The label of each control's key. Empty for a ship that is not flown from this screen."""
    private: bool
    """Whether the view's secrets are this ship's, with nobody else at the screen to read them."""


def _state_of(card: Card, view: View) -> str:
    ship, secrets = card.ship, view.secrets if card.private else None
    if ship.status == "dead":
        return "Destroyed"
    if ship.status != "flying":
        return "In hyperspace"
    if secrets and secrets.disabled:
        return "Misfire: controls dead"
    if secrets and not secrets.torpedoes:
        return "No torpedoes"
    if ship.drone:
        return "Drone: press a key" if card.keys else "Drone"
    if secrets and secrets.formula:
        return DESCRIPTIONS[secrets.formula][0]
    return "Beginner" if ship.beginner else NAMES[ship.seat]


def _notes(card: Card, view: View) -> str:
    handicap = view.parameters.handicaps >> 3 * card.ship.seat & 7
    state = _state_of(card, view)
    notes = [f"Team {_TEAMS[card.ship.side % 2]}"] if view.parameters.teams else []
    notes += [f"Handicap {handicap}"] if handicap and state in NAMES else []
    return " · ".join(notes if notes and state in NAMES else [*notes, state])


def _draw_keys(canvas: Canvas, area: FRect, card: Card, view: View, palette: Palette) -> None:
    """A key lights only for what the field shows anyway, so that it cannot betray a formula option."""
    ship = card.ship
    lit = {"left": ship.turning < 0, "right": ship.turning > 0, "thrust": ship.thrusting}
    groups = [("turn", ("left", "right")), ("thrust", ("thrust",)), ("fire", ("fire",))]
    if view.variant.hyperspace or view.variant.formula:
        groups.append(("both" if view.variant.formula else "jump", ("both",)))
    if view.variant.formula:
        groups.append(("all", ("all",)))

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
            colour = palette.seat(ship.seat) if lit.get(control) else None
            x = hints.keycap(canvas, card.keys[control], (x, area.y + 12), lit=colour).right + 2
        canvas.text(word, (centre, area.y + 35), theme.SMALL, theme.MUTED, "center")
        left += gap + width


def _draw_card(canvas: Canvas, area: FRect, card: Card, view: View, palette: Palette) -> None:
    ship, colour = card.ship, palette.seat(card.ship.seat)
    canvas.box(area, theme.PANEL)
    icon = Scope(canvas, FRect(area.x + 6, area.y + 11, 44, 44), palette, span=48)
    for stroke in OUTLINES[ship.seat]:
        shade = colour if ship.status == "flying" else theme.mix(theme.PANEL, colour, 0.35)
        icon.line(shade, placed(stroke, 0, 0, 0), bold=True)
    right = area.right - 12
    if view.variant.show_scores:
        score = str(ship.score).replace("-", "−")
        style = theme.TITLE if len(score) < 3 else theme.BOLD
        right = canvas.text(score, (right, area.y + 32), style, anchor="midright", room=84).x - 6
    left = area.x + 54
    style = theme.BOLD if canvas.text_width(card.name, theme.BOLD) <= right - left else theme.SMALL_BOLD
    canvas.text(card.name, (left, area.y + 22), style, colour, room=right - left)
    canvas.text(_notes(card, view), (left, area.y + 45), theme.SMALL, theme.MUTED, room=right - left)
    if card.keys:
        _draw_keys(canvas, FRect(area.x + 4, area.y + _PLAIN_HEIGHT, area.width - 8, 44), card, view, palette)


def draw_cards(canvas: Canvas, column: FRect, cards: list[Card], view: View, palette: Palette) -> None:
    y = column.y
    for card in cards:
        area = FRect(column.x, y, column.width, _PLAIN_HEIGHT + (_KEYS_HEIGHT if card.keys else 0))
        _draw_card(canvas, area, card, view, palette)
        y = area.bottom + _GAP
