"""The whole picture of a match: the field, the cards and the news. Both consoles show it."""

from math import ceil

from pygame import FRect

from potshot.core.rules import Seat
from potshot.games.spacewar.rules.events import Arrived, Event, Reincarnated
from potshot.games.spacewar.rules.parameters import TICK_RATE
from potshot.games.spacewar.rules.view import ShipView, View
from potshot.games.spacewar.ui import captions
from potshot.games.spacewar.ui.cards import Card, draw_card
from potshot.games.spacewar.ui.field import Field, between_ticks, lag_of
from potshot.games.spacewar.ui.formula_table import draw_table
from potshot.games.spacewar.ui.helm import Helm, hands_on
from potshot.games.spacewar.ui.layout import FIELD, HEADER_HEIGHT, LEFT, RIGHT
from potshot.games.spacewar.ui.news import News
from potshot.games.spacewar.ui.phosphor import Palette
from potshot.games.spacewar.ui.scheme import SCHEME
from potshot.games.spacewar.ui.scope import Scope
from potshot.games.spacewar.ui.stencils import Stencils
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


def _fill_around(canvas: Canvas, hole: FRect) -> None:
    left, top, width, height = whole = canvas.bounds
    canvas.fill(theme.BACKGROUND, (left, top, hole.left - left, height))
    canvas.fill(theme.BACKGROUND, (hole.right, top, whole.right - hole.right, height))
    canvas.fill(theme.BACKGROUND, (left, top, width, hole.top - top))
    canvas.fill(theme.BACKGROUND, (left, hole.bottom, width, whole.bottom - hole.bottom))


def _draw_reminder(canvas: Canvas) -> None:
    """Two seconds of "OPT!" are too few to read the table in, so it also stands beside the field."""
    canvas.text("FORMULA", _FORMULA_TABLE.move(0, 12).topleft, theme.SMALL_BOLD, theme.MUTED)
    draw_table(canvas, _FORMULA_TABLE, explained=False)


class Display:
    def __init__(self, context: Context) -> None:
        self._context, self._session = context, context.session
        self.field, self.helm, self.stencils = Field(), Helm(), Stencils()
        self.news = News([player.name for player in self._session.players])
        self._appeared: dict[Seat, tuple[int, int]] = {}
        self._keys = [self._key_labels(seat) for seat in range(len(self._session.players))]
        self._frames = 0

    def update(self, seconds: float) -> None:
        self.field.follow(self._session.view)
        self.news.update(seconds)
        if not self._context.app.preferences["reduced_motion"]:
            self.field.clock += seconds
        self._frames += 1
        seat = self._frames % len(self._keys)  # looking labels up is slow, and they seldom change
        self._keys[seat] = self._key_labels(seat)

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
        _fill_around(canvas, FIELD)
        with canvas.clipped(FIELD):
            self._draw_field(Scope(canvas, FIELD, palette), view)
        canvas.box(FIELD.inflate(2, 2), None, theme.RAISED, radius=2)
        self._draw_heading(canvas, view)
        y = LEFT.y + HEADER_HEIGHT
        for ship in view.ships:
            y = draw_card(canvas, (LEFT.x, y), self._card(ship, view), view, palette, self.stencils)
        if self._context.purpose != "challenge":
            top = RIGHT.y + HEADER_HEIGHT
            bottom = _FORMULA_TABLE.y if view.variant.formula else _FORMULA_TABLE.bottom
            self.news.draw(canvas, FRect(RIGHT.x, top, RIGHT.width, bottom - top), palette)
            if view.variant.formula:
                self.stencils.draw(canvas, _FORMULA_TABLE, "formula", lambda: _draw_reminder(canvas))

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
            captions.draw_countdown(scope, view, self.news.last_round or self._advice(view))
        captions.draw_tags(scope, self._tags(view))

    def _advice(self, view: View) -> str:
        opening = view.round == 1 and self._context.purpose == "play" and self._session.seats
        return "You will fall. Turn side-on to the sun, and thrust." if opening and view.parameters.gravity > 0 else ""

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

    def _key_labels(self, seat: Seat) -> dict[str, str]:
        controls = self._context.controls
        flown_here = any(map(controls.sources, hands_on(self._context, seat)))
        return {control: controls.label(seat, control) for control in SCHEME.controls} if flown_here else {}

    def _card(self, ship: ShipView, view: View) -> Card:
        seat = ship.seat
        pose = self.helm.poses.get(seat, ship)
        return Card(pose, self._session.players[seat].name, self._keys[seat], self._is_private(seat, view))
