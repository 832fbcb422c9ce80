"""A small box being solved, for the home screen."""

from collections.abc import Sequence

from potshot.core.jobs import Jobs, Work
from potshot.core.match import Match, Setup
from potshot.core.rng import derive_seed
from potshot.games.shadowbox.bots.seekers import Solver
from potshot.games.shadowbox.game import GAME
from potshot.games.shadowbox.rules.commands import Command, Probe, Reveal
from potshot.games.shadowbox.rules.state import Box
from potshot.games.shadowbox.rules.view import View
from potshot.games.shadowbox.ui.drawing.board import REVEAL_SECONDS, AnimationClock, draw_board
from potshot.games.shadowbox.ui.drawing.box import draw_background
from potshot.games.shadowbox.ui.drawing.layout import BoardLayout
from potshot.shell.canvas import Canvas
from potshot.shell.geometry import Rect
from potshot.shell.stage import Miniature

WIDTH, HEIGHT, BALLS = 7, 4, 3
MOVE_SECONDS = 0.9
OPENING_SEED = 5
OPENING_PORTS = ("L3", "R3", "R2", "B5", "B2")
"""The solver's rays in the first box, which is shown already solved."""
_THINKING_SHARE = 1 / 8
"""Of the time that passes."""


class SelfSolvingBox:
    """Its jobs run only in `update`, so they stop when the home screen does."""

    def __init__(self) -> None:
        options = {"width": WIDTH, "height": HEIGHT, "balls": BALLS}
        self._match = Match(GAME, Setup.of(GAME, ["solver"], options, OPENING_SEED))
        self._bot = Solver.create(0, derive_seed(OPENING_SEED, "seat 0"))
        views = []
        for command in (*map(Probe, OPENING_PORTS), Reveal(self._match.state.boxes[0].balls)):
            views.append(self._match.view(0))
            self._match.advance({0: command})
        self._jobs = Jobs()
        self._next_move = self._jobs.start(self._think(views))
        self._clock = AnimationClock(self._box)
        self._wait = REVEAL_SECONDS

    @property
    def _box(self) -> Box:
        box: Box = self._match.view(None).boxes[0]
        return box

    def _think(self, skipped: Sequence[View] = ()) -> Work[Command]:
        """The bot first thinks through the moves that were made for it, which its random generator depends on."""
        for view in skipped:
            yield from self._bot.think(view)
        return (yield from self._bot.think(self._match.view(0)))

    def update(self, seconds: float) -> None:
        self._wait -= seconds
        self._jobs.run(seconds * _THINKING_SHARE)
        if self._wait <= 0 and self._next_move.done:
            self._match.advance({0: self._next_move.result()})
            self._next_move = self._jobs.start(self._think())
            self._wait = 2 * REVEAL_SECONDS if self._box.outcome else MOVE_SECONDS
        self._clock.follow(self._box, seconds)

    def draw(self, canvas: Canvas, area: Rect) -> None:
        draw_background(canvas, area)
        draw_board(canvas, BoardLayout(WIDTH, HEIGHT, area.inflate(-28, -28)), self._clock.picture(self._box))


def miniature() -> Miniature:
    return SelfSolvingBox()
