"""Each item at work, for the shop and the help. The pictures come from real shots under the real rules."""

from functools import lru_cache

from msgspec.structs import replace

from potshot.core.match import Match, Setup
from potshot.core.rules import Tick
from potshot.games.tankwars.game import GAME
from potshot.games.tankwars.rules.catalogue import CATALOGUE
from potshot.games.tankwars.rules.items import Item
from potshot.games.tankwars.rules.scenario import Placement, Scenario, skyline
from potshot.games.tankwars.rules.terrain import clear_disc, pack
from potshot.games.tankwars.rules.view import View
from potshot.games.tankwars.ui.drawing.field import FieldPicture
from potshot.games.tankwars.ui.drawing.projection import covering
from potshot.shell.canvas import Canvas
from potshot.shell.geometry import Rect

HILLS = ((0, 40), (60, 50), (84, 36), (112, 30), (150, 52), (186, 36), (222, 40), (298, 56))
GUN, TARGET = 84, 204
COLUMNS = 166
"""How much of the field's width a picture takes in."""
LEAD_TICKS = 36
"""How long before its last moment a demonstration starts."""


@lru_cache(maxsize=4)
def _views(item: Item, background: str) -> list[View]:
    demo = CATALOGUE.items[item].demo
    ground = skyline(demo.hills or HILLS)
    if demo.cave:
        for x in range(TARGET - 24, TARGET + 25, 6):
            clear_disc(ground, x, 19, 11)
    defences = {item: 1000} if item in CATALOGUE.defences else {}
    stock = dict.fromkeys(CATALOGUE.items.keys() - CATALOGUE.defences.keys(), 500)
    tanks = (Placement(GUN, stock=stock), Placement(TARGET, stock=defences, angle=130))
    scenario = Scenario(pack(ground), tanks, wind=0, rebound=False, first=0)
    match = Match(GAME, Setup.of(GAME, ["human"] * 2, {"crumble": 0, "background": background}, 5, scenario))
    while isinstance(match.due(), Tick):
        match.advance({})
    weapon = demo.shot.weapon or (item if item in CATALOGUE.weapons else Item.INCINERATOR)
    match.advance({0: replace(demo.shot, weapon=weapon)})
    views = [match.view(None)]
    while isinstance(match.due(), Tick) and not demo.stop_when(views[-1]):
        match.advance({})
        views.append(match.view(None))
    return views[-LEAD_TICKS:]


class Demo:
    """It plays up to its last moment, and stays there."""

    def __init__(self, item: Item, background: str = "E", *, still: bool = False) -> None:
        self.item = item
        self._views = _views(item, background)
        self._picture = FieldPicture()
        self._picture.sky_speed = 0.0
        self._place = 0
        self._ticks_due = 0.0
        if still:
            self.update(LEAD_TICKS)

    @property
    def playing(self) -> bool:
        return self._place < len(self._views) - 1

    def update(self, seconds: float) -> None:
        self._ticks_due += seconds * GAME.tick_rate
        while self._ticks_due >= 1 and self.playing:
            self._picture.follow(self._views[self._place])
            self._picture.update(1 / GAME.tick_rate)
            self._ticks_due -= 1
            self._place += 1

    def draw(self, canvas: Canvas, area: Rect) -> None:
        view = self._views[self._place]
        with canvas.clipped(area):
            self._picture.draw(canvas, covering(area, area.width / COLUMNS), view, trail_of=0)
