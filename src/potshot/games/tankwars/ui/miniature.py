"""Bots playing one match after another, for the title screen and the home card."""

from potshot.core.local_session import LocalSession
from potshot.core.match import Match, Setup
from potshot.games.tankwars.game import GAME
from potshot.games.tankwars.rules.blast import Blast
from potshot.games.tankwars.rules.commands import Fire
from potshot.games.tankwars.rules.items import Item
from potshot.games.tankwars.rules.phases import Aiming, Status
from potshot.games.tankwars.rules.scenario import Placement, Scenario, skyline
from potshot.games.tankwars.rules.terrain import pack
from potshot.games.tankwars.ui.drawing.field import FieldPicture
from potshot.games.tankwars.ui.drawing.projection import covering
from potshot.shell.canvas import Canvas
from potshot.shell.geometry import Rect
from potshot.shell.stage import Miniature

HILLS = ((0, 52), (36, 30), (78, 48), (118, 24), (160, 44), (192, 20), (226, 38), (262, 26), (298, 50))
PLACES = (78, 122, 186, 224)
STOCK = {Item.INCINERATOR: 20, Item.INCINERATOR_2: 3}
SKIES = "BADCE"
MOST_LAPS = 6
FIRST_SEED = 1
FIRST_SHOT = Fire(72, 158, Item.INCINERATOR_2)


class BotMatch:
    """It opens on a shell exploding, so that even its first frame tells what the game is."""

    def __init__(self, cell: float) -> None:
        self._cell = cell
        self._picture = FieldPicture()
        self._picture.shakes = False
        self._matches_played = 0
        match = self._match()
        while not (any(isinstance(each, Blast) and each.tick >= each.peak - 2 for each in match.state.effects)):
            match.advance({0: FIRST_SHOT} if isinstance(match.state.phase, Aiming) else {})
        self._session = LocalSession(match)

    def _match(self) -> Match:
        tanks = tuple(Placement(x, stock=STOCK) for x in PLACES)
        scenario = Scenario(
            pack(skyline(HILLS)), tanks, wind=30, rebound=False, first=self._matches_played % len(PLACES)
        )
        options = {"background": SKIES[self._matches_played % len(SKIES)], "crumble": 100}
        players = ["windless", "lobber", "windless", "windless"]
        return Match(GAME, Setup.of(GAME, players, options, FIRST_SEED + self._matches_played, scenario))

    def update(self, seconds: float) -> None:
        session = self._session
        for event in session.update(seconds):
            self._picture.on_event(event, session.view)
        self._picture.update(seconds)
        if isinstance(session.view.phase, Status) or session.view.laps >= MOST_LAPS:
            self._matches_played += 1
            self._session = LocalSession(self._match())
            self._picture.forget()

    def draw(self, canvas: Canvas, area: Rect, cell: float | None = None) -> None:
        session = self._session
        with canvas.clipped(area):
            self._picture.draw(
                canvas, covering(area, cell or self._cell), session.view, session.previous, session.blend
            )


def miniature() -> Miniature:
    return BotMatch(cell=2)
