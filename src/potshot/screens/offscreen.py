"""A match drawn on a bitmap by the game's own stage with no window."""

from collections.abc import Sequence
from typing import Any

from potshot.catalog import all_preferences
from potshot.core.match import Match
from potshot.core.rules import Standings
from potshot.core.session import Poll, Session, nobody
from potshot.screens.game_ui import ui_of
from potshot.shell.app import App
from potshot.shell.canvas import Canvas
from potshot.shell.controls import Controls
from potshot.shell.graphics import Bitmap
from potshot.shell.headless import headless_backend
from potshot.shell.profile import BlankProfile
from potshot.shell.stage import Context

_MOST_EVENTS = 200


class _Spectator(Session[Any]):
    """The public view of a match that someone else is stepping."""

    def __init__(self, match: Match) -> None:
        self.match = match
        self.game, self.options, self.players = match.game, match.setup.options, match.setup.players
        self.view = match.view(None)
        self.update(0)

    def update(self, seconds: float, poll: Poll = nobody, *, hold: bool = False) -> Sequence[Any]:
        self.due = self.match.due()
        self.previous = self.view = self.match.view(None)
        return ()

    def standings(self) -> Standings:
        return self.match.standings()


class OffscreenRenderer:
    def __init__(self, match: Match, bitmap: Bitmap) -> None:
        self._app = app = App(headless_backend(bitmap), BlankProfile(all_preferences().resolve({"mute": True}, 0)))
        ui = ui_of(match.game)
        self._session, self.bitmap = _Spectator(match), bitmap
        self._stage = ui.stage(Context(app, self._session, Controls(ui.scheme, {}, {}, app.devices), "replay"))
        self._events: list[Any] = []
        self._drawn_at = match.steps

    def note(self, events: Sequence[Any]) -> None:
        """Call after each step, so that the next picture shows its explosions."""
        self._events = [*self._events, *self._session.match.perceived(events, None)][-_MOST_EVENTS:]

    def draw(self) -> None:
        match = self._session.match
        self._session.update(0)
        for event in self._events:
            self._stage.on_event(event)
        self._app.jobs.run()
        self._stage.update(min(2.0, (match.steps - self._drawn_at) / match.game.tick_rate))
        self._events, self._drawn_at = [], match.steps
        self._stage.draw(Canvas(self.bitmap))
