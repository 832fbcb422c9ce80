"""The whole picture of a match: the field, the cards and the news. Both consoles show it."""

from math import ceil

from pygame import FRect

from potshot.core.rules import Seat
from potshot.games.spacewar.rules.events import Arrived, Event, Reincarnated
from potshot.games.spacewar.rules.parameters import TICK_RATE
from potshot.games.spacewar.rules.view import ShipView, View
from potshot.games.spacewar.ui import captions
from potshot.games.spacewar.ui.cards import Card, draw_cards
from potshot.games.spacewar.ui.field import Field, between_ticks, lag_of
from potshot.games.spacewar.ui.formula_table import draw_table
from potshot.games.spacewar.ui.helm import Helm
from potshot.games.spacewar.ui.layout import FIELD, HEADER_HEIGHT, LEFT, RIGHT
from potshot.games.spacewar.ui.news import News
from potshot.games.spacewar.ui.phosphor import Palette
from potshot.games.spacewar.ui.scheme import SCHEME
from potshot.games.spacewar.ui.scope import Scope
from potshot.shell import theme
from potshot.shell.canvas import Canvas
from potshot.shell.stage import Context

_TAG_TICKS = 50
_TAG_FADE_TICKS = 15
_FORMULA_TABLE = FRect(RIGHT.x, 372, RIGHT.width, 225)


def _clock_time(ticks: int) -> str:
    minutes, seconds = divmod(ceil(ticks / TICK_RATE), 60)
    return f"{minutes}:{seconds:02}"


def _progress(view: View) -> str:
    if view.phase == "over":
        return "The match is over"
    if view.closing is not None:
        return f"Ends in {_clock_time(view.closing)}"
    if view.variant.round_limit:
        return f"Drawn in {_clock_time(max(0, view.variant.round_limit - view.tick))}"
    return "Practice" if len(view.ships) == 1 else "Be the last one flying"


class Display:
    def __init__(self, context: Context) -> None:
        self._context, self._session = context, context.session
        self.field, self.helm = Field(), Helm()
        self.news = News([player.name for player in self._session.players])
        self._appeared: dict[Seat, tuple[int, int]] = {}

    def clear(self) -> None:
        self.field.clear()
        self.news.clear()
        self._appeared.clear()

    def on_event(self, event: Event) -> None:
        view: View = self._session.view
        self.field.on_event(event, view)
        self.news.on_event(event)
        if isinstance(event, Arrived | Reincarnated):
            self._appeared[event.seat] = view.round, view.tick

    def draw(self, canvas: Canvas) -> None:
        view: View = self._session.view
        palette = Palette(self._context.app.preferences["ship_colours"] == "tinted")
        canvas.fill(theme.BACKGROUND)
        with canvas.clipped(FIELD):
            self._draw_field(Scope(canvas, FIELD, palette), view)
        canvas.box(FIELD.inflate(2, 2), None, theme.RAISED, radius=2)
        self._draw_heading(canvas, view)
        draw_cards(canvas, LEFT.move(0, HEADER_HEIGHT), [self._card(ship, view) for ship in view.ships], view, palette)
        if self._context.purpose != "challenge":
            top = RIGHT.y + HEADER_HEIGHT
            bottom = _FORMULA_TABLE.y if view.variant.formula else _FORMULA_TABLE.bottom
            self.news.draw(canvas, FRect(RIGHT.x, top, RIGHT.width, bottom - top), palette)
            if view.variant.formula:
                canvas.text("FORMULA", _FORMULA_TABLE.move(0, 12).topleft, theme.SMALL_BOLD, theme.MUTED)
                draw_table(canvas, _FORMULA_TABLE, explained=False)

    def _draw_heading(self, canvas: Canvas, view: View) -> None:
        canvas.text("SPACEWAR", (LEFT.x, LEFT.y + 24), theme.HEADING, theme.ACCENT)
        canvas.text("Stanford AI Lab", (LEFT.x, LEFT.y + 50), theme.SMALL, theme.MUTED)
        if self._context.purpose != "challenge":
            of = f" of {view.variant.rounds}" if view.variant.rounds else ""
            canvas.text(f"Round {view.round}{of}", (RIGHT.x, RIGHT.y + 24), theme.HEADING, room=RIGHT.width)
            canvas.text(_progress(view), (RIGHT.x, RIGHT.y + 50), theme.SMALL, theme.MUTED, room=RIGHT.width)

    def _draw_field(self, scope: Scope, view: View) -> None:
        self.field.draw(scope, view, self._session.blend, self.helm.poses)
        if view.parameters.galaxy_score:
            captions.draw_galaxy_score(scope, view)
        if view.phase == "options":
            captions.draw_options(scope, view)
            return
        if view.phase == "countdown":
            captions.draw_countdown(scope, view, self.news.last_round)
        captions.draw_tags(scope, self._tags(view))

    def _tags(self, view: View) -> dict[Seat, tuple[ShipView, str, float]]:
        """Each ship is named as the round starts, and whenever it comes back."""
        tags, lag = {}, lag_of(view, self._session.blend)
        for ship in view.ships:
            in_round, tick = self._appeared.get(ship.seat, (0, 0))
            age = view.tick - lag - (tick if in_round == view.round and tick <= view.tick else 0)
            if ship.status == "flying" and age < _TAG_TICKS:
                name = "You" if self._is_private(ship.seat, view) else self._session.players[ship.seat].name
                tags[ship.seat] = between_ticks(ship, lag), name, min(1.0, (_TAG_TICKS - age) / _TAG_FADE_TICKS)
        return tags

    def _is_private(self, seat: Seat, view: View) -> bool:
        """Whether this is the view's own seat, and nobody has joined in by taking over a drone."""
        return seat == view.seat and all(other == seat or view.ships[other].drone for other in self._session.seats)

    def _card(self, ship: ShipView, view: View) -> Card:
        seat, controls = ship.seat, self._context.controls
        flown_here = seat in self._session.seats and controls.sources(seat)
        keys = {control: controls.label(seat, control) for control in SCHEME.controls} if flown_here else {}
        pose = self.helm.poses.get(seat, ship)
        return Card(pose, self._session.players[seat].name, keys, self._is_private(seat, view))
