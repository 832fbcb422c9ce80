"""Spacewar playing itself on its home card."""

from potshot.core.local_session import LocalSession
from potshot.core.match import Match, Setup
from potshot.games.spacewar.game import GAME
from potshot.games.spacewar.rules.scenario import MineStart, Scenario, ShipStart, TorpedoStart
from potshot.games.spacewar.ui.drawing.field import Field
from potshot.games.spacewar.ui.drawing.light import Palette
from potshot.games.spacewar.ui.drawing.viewport import Viewport
from potshot.shell.canvas import Canvas
from potshot.shell.geometry import Rect
from potshot.shell.stage import Miniature

_DEMO_START = Scenario(
    (
        ShipStart(-250, -40, 14, -0.2, 2.2),
        ShipStart(230, 110, 84, 0.9, -1.9),
        ShipStart(20, -210, 112, -2.3, -0.2),
    ),
    (MineStart(300, -170, -0.9, -1.55), MineStart(-150, 230, 1.7, 1.1)),
    (TorpedoStart(-230, 30, 7, 3.5), TorpedoStart(-290, 10, 7, 3.5), TorpedoStart(290, 20, -6, -3, 1)),
)
_HEAD_START_TICKS = 36


class _DemoMatch:
    def __init__(self) -> None:
        self._field, self._seed = Field(), 0
        self._session = self._new_session()

    def _new_session(self) -> LocalSession:
        """It starts in mid-fight, with trails drawn already."""
        self._seed += 1
        options = {"rounds": 1, "round_limit": 1200, "mines": 2, "RSTARD": 60}
        session = LocalSession(Match(GAME, Setup.of(GAME, ["cadet"] * 3, options, self._seed, _DEMO_START)))
        self._field.clear()
        for _ in range(_HEAD_START_TICKS):
            session.update(1 / GAME.tick_rate)
            self._field.follow(session.view)
        return session

    def update(self, seconds: float) -> None:
        for event in self._session.update(seconds):
            self._field.on_event(event, self._session.view)
        self._field.follow(self._session.view)
        self._field.clock += seconds
        if self._session.view.phase == "over":
            self._session = self._new_session()

    def draw(self, canvas: Canvas, area: Rect) -> None:
        viewport = Viewport(canvas, area, Palette(), span=860, ship_size=1.7)
        self._field.draw(viewport, self._session.view, self._session.blend)


def miniature() -> Miniature:
    return _DemoMatch()
