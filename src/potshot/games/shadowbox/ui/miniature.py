"""A small box being solved, for the home screen."""

from potshot.core.bot_runner import BotRunner
from potshot.core.match import Match, Setup
from potshot.games.shadowbox.game import GAME
from potshot.games.shadowbox.rules.state import Box
from potshot.games.shadowbox.ui.drawing.board import REVEAL_SECONDS, Motion, draw_board
from potshot.games.shadowbox.ui.drawing.box import draw_background
from potshot.games.shadowbox.ui.drawing.layout import BoardLayout
from potshot.shell.canvas import Canvas
from potshot.shell.geometry import Rect
from potshot.shell.stage import Miniature

WIDTH, HEIGHT, BALLS = 7, 4, 3
MOVE_SECONDS = 0.9
_OPENING_SEED = 5


class SelfSolvingBox:
    """A box so small that the solver needs no thread."""

    def __init__(self) -> None:
        options = {"width": WIDTH, "height": HEIGHT, "balls": BALLS}
        self._match = Match(GAME, Setup.of(GAME, ["solver"], options, _OPENING_SEED))
        self._bots = BotRunner(self._match)
        while not self._box.outcome:
            self._bots.step()
        self._motion = Motion(self._box)
        self._wait = REVEAL_SECONDS

    @property
    def _box(self) -> Box:
        box: Box = self._match.view(None).boxes[0]
        return box

    def update(self, seconds: float) -> None:
        self._wait -= seconds
        if self._wait <= 0:
            self._bots.step()
            self._wait = 2 * REVEAL_SECONDS if self._box.outcome else MOVE_SECONDS
        self._motion.follow(self._box, seconds)

    def draw(self, canvas: Canvas, area: Rect) -> None:
        draw_background(canvas, area)
        draw_board(canvas, BoardLayout(WIDTH, HEIGHT, area.inflate(-28, -28)), self._motion.picture(self._box))


def miniature() -> Miniature:
    return SelfSolvingBox()
