"""The two columns beside the square field: the ships' cards on the left, and the round and its news on the right."""

from collections.abc import Sequence
from math import ceil

from potshot.games.spacewar.rules.parameters import TICK_RATE
from potshot.games.spacewar.rules.view import View
from potshot.games.spacewar.ui.drawing.formula_table import draw_table
from potshot.games.spacewar.ui.drawing.light import Palette
from potshot.games.spacewar.ui.play import legend
from potshot.games.spacewar.ui.play.cards import CARD_WIDTH, Card, draw_card, draw_team
from potshot.games.spacewar.ui.play.news import News
from potshot.shell import theme
from potshot.shell.canvas import Canvas
from potshot.shell.geometry import Rect
from potshot.shell.panel_cache import PanelCache

FIELD = Rect(288, 8, 704, 704)
LEFT = Rect(16, 8, CARD_WIDTH, 704)
RIGHT = Rect(1008, 8, 256, 704)
HEADER_HEIGHT = 76
HINTS_HEIGHT = 115


_FORMULA_HEIGHT = 225


def _progress(view: View) -> str:
    if view.phase == "over":
        return "The match is over"
    if view.variant.round_limit and view.closing is None:
        minutes, seconds = divmod(ceil(max(0, view.variant.round_limit - view.tick) / TICK_RATE), 60)
        return f"Drawn in {minutes}:{seconds:02}"
    if view.parameters.teams:
        return "Be the last team flying"
    return "Practice" if len(view.ships) == 1 else "Be the last one flying"


def _draw_heading(canvas: Canvas, column: Rect, title: str, subtitle: str, colour: theme.Colour) -> None:
    canvas.text(title, (column.x, column.y + 24), theme.HEADING, colour, room=column.width)
    canvas.text(subtitle, (column.x, column.y + 50), theme.SMALL, theme.MUTED, room=column.width)


def _draw_formula(canvas: Canvas, area: Rect) -> None:
    """Two seconds of "OPT!" are too few to read the table in, so it also stands beside the field."""
    canvas.text("FORMULA", (area.x, area.y + 12), theme.SMALL_BOLD, theme.MUTED)
    draw_table(canvas, area, explained=False)


def draw_left(
    canvas: Canvas, view: View, cards: Sequence[Card], palette: Palette, panels: PanelCache, *, in_challenge: bool
) -> None:
    _draw_heading(canvas, LEFT, "SPACEWAR", "Stanford AI Lab", theme.ACCENT)
    y = LEFT.y + HEADER_HEIGHT
    side = None
    for card in cards:
        if view.parameters.teams and card.ship.side != side:
            side, y = card.ship.side, draw_team(canvas, (LEFT.x, y), card.ship, view)
        y = draw_card(canvas, (LEFT.x, y), card, view, palette, panels)
    entries = legend.legend_of(view, in_challenge=in_challenge)
    area = Rect(0, 0, LEFT.width, legend.legend_height(entries)).move_to(bottomleft=LEFT.bottomleft)
    if area.top >= y + 16:
        panels.draw(
            canvas,
            area,
            (entries, palette.tinted),
            lambda: legend.draw_legend(canvas, area, entries, palette),
        )


def draw_right(canvas: Canvas, view: View, news: News, palette: Palette, panels: PanelCache) -> None:
    of = f" of {view.variant.rounds}" if view.variant.rounds else ""
    _draw_heading(canvas, RIGHT, f"Round {view.round}{of}", _progress(view), theme.TEXT)
    rules = legend.rules_of(view)
    height = _FORMULA_HEIGHT if view.variant.formula else legend.rules_height(rules)
    table = Rect(RIGHT.x, RIGHT.bottom - HINTS_HEIGHT - height, RIGHT.width, height)
    if view.variant.formula:
        panels.draw(canvas, table, "formula", lambda: _draw_formula(canvas, table))
    else:
        panels.draw(canvas, table, rules, lambda: legend.draw_rules(canvas, table, rules))
    top = RIGHT.y + HEADER_HEIGHT
    news.draw(canvas, Rect(RIGHT.x, top, RIGHT.width, table.top - top - 8), palette)
