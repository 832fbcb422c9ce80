"""A match as an array of pixels, drawn by the game's own stage with no window."""

import os
from collections.abc import Sequence
from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray

from potshot.core.match import Match
from potshot.core.preferences import PREFERENCES
from potshot.core.rules import Standings
from potshot.core.session import Poll, Session, nobody
from potshot.screens.games import ui_of
from potshot.shell.app import App
from potshot.shell.canvas import Canvas
from potshot.shell.controls import Controls
from potshot.shell.profile import BlankProfile
from potshot.shell.stage import Context

SIZE = (640, 360)
_MOST_EVENTS = 200


class _Onlooker(Session):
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


class Portrait:
    def __init__(self, match: Match, size: tuple[int, int] = SIZE) -> None:
        if not pygame.display.get_init():
            os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
            os.environ.setdefault("SDL_NO_SIGNAL_HANDLERS", "1")  # SIGTERM stays the caller's
        app = App(BlankProfile(PREFERENCES.resolve({"mute": True}, 0)), hidden=True)
        ui = ui_of(match.game)
        self._session, self._surface = _Onlooker(match), pygame.Surface(size, depth=32)
        self._stage = ui.stage(Context(app, self._session, Controls(ui.scheme, {}, {}, app.devices), "replay"))
        self._events: list[Any] = []
        self._drawn_at = match.steps

    def note(self, events: Sequence[Any]) -> None:
        """Call after each step, so that the next picture shows its explosions."""
        self._events = [*self._events, *self._session.match.perceived(events, None)][-_MOST_EVENTS:]

    def draw(self) -> NDArray[np.uint8]:
        """Rows, columns, and red, green and blue."""
        match = self._session.match
        self._session.update(0)
        for event in self._events:
            self._stage.on_event(event)
        self._stage.update(min(2.0, (match.steps - self._drawn_at) / match.game.tick_rate))
        self._events, self._drawn_at = [], match.steps
        self._stage.draw(Canvas(self._surface))
        return np.ascontiguousarray(pygame.surfarray.array3d(self._surface).swapaxes(0, 1), dtype=np.uint8)
