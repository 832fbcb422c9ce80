"""Each item at work, for the shop and the help. The pictures come from real shots under the real rules."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from potshot.core.match import Match, Setup
from potshot.core.rules import Tick
from potshot.games.tankwars.game import GAME
from potshot.games.tankwars.rules import phases
from potshot.games.tankwars.rules.commands import Fire
from potshot.games.tankwars.rules.items import CATALOGUE, ITEMS, WEAPONS, Item, Kind
from potshot.games.tankwars.rules.scenario import Placement, Scenario, skyline
from potshot.games.tankwars.rules.state import View
from potshot.games.tankwars.rules.terrain import clear_disc, pack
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

_BLAST = "A blast of radius {radius}. "
_CHAIN = "Eats away about {share} of the ground, {way}. Little use against a tank itself."
_DIRT = "A ball of earth of radius {radius}, to bury a tank or build a wall. It glances off armour."
DESCRIPTIONS = {
    Item.LEAD_BALL: "Harmless. Use it to see where a real shot would land.",
    Item.INCINERATOR: _BLAST + "The everyday shell: land it next to a tank and that tank is gone.",
    Item.INCINERATOR_2: _BLAST + "Twice the area of the standard one, so near enough is good enough.",
    Item.NUKE_20K: _BLAST + "Keep it well away from yourself.",
    Item.NUKE_5M: _BLAST + "It can take several tanks at once, and you among them.",
    Item.LASER: "A straight beam that burns through earth and ignores wind. Power is the energy it spends.",
    Item.CRI_4_D: _CHAIN.format(share="a fifth", way="on 4 roving fronts"),
    Item.CRI_8_ND: _CHAIN.format(share="a fifth", way="on 8 close fronts"),
    Item.CRI_8_D: _CHAIN.format(share="two fifths", way="on 8 roving fronts"),
    Item.CRI_20_ND: _CHAIN.format(share="a third", way="on 20 close fronts"),
    Item.CRI_20_D: _CHAIN.format(share="two thirds", way="on 20 roving fronts"),
    Item.HAND_GRENADE: _BLAST + "It kills only with a direct hit.",
    Item.SONIC_BLASTER: "Brings down all loose earth, everywhere, and any tank that was standing on it.",
    Item.DIRT_BALL: _DIRT,
    Item.DIRT_2: _DIRT,
    Item.PRESSURED_DIRT: _DIRT,
    Item.HIGH_PRESSURE_DIRT: _DIRT,
    Item.EXPLOSIVE_DIRT: "Throws up a cone of earth, which may hang there or rain back down.",
    Item.H_GUIDANCE: "At its target's height the shell levels out and flies at it. It does not avoid hills.",
    Item.V_GUIDANCE: "Over its target the shell stops and drops straight down. Just be sure to overshoot.",
    Item.SHIELD: "Takes damage from weapons before the hull does, and stops flying wreckage. Not falls.",
    Item.DAMPENER: "Takes the harm out of falling: one unit for each cell that you drop.",
}


def description(item: Item) -> str:
    return DESCRIPTIONS[item].format(radius=item.radius)


class _DemoShot(NamedTuple):
    shot: Fire
    stop_at: Callable[[phases.Phase], bool]
    """Whether this is the moment to stop at. Failing that, it is the end of the shot."""
    hollow: bool = False
    """Whether the target stands over a cave."""


def _at_peak(phase: phases.Phase) -> bool:
    return isinstance(phase, phases.Blast) and phase.tick >= phase.peak


def _demo_shot(item: Item) -> _DemoShot:
    kind = CATALOGUE[item].kind
    if kind is Kind.LASER:
        return _DemoShot(Fire(0, 500, item), lambda phase: isinstance(phase, phases.Beam) and phase.afterglow > 0)
    if kind is Kind.CHAIN:
        return _DemoShot(Fire(60, 146, item), lambda phase: isinstance(phase, phases.Chain) and phase.tick >= 34)
    if kind is Kind.SONIC:
        return _DemoShot(Fire(55, 150, item), lambda phase: isinstance(phase, phases.Whine) and phase.tick >= 14, True)
    if kind is Kind.GUIDANCE:
        level = item == Item.H_GUIDANCE
        shot = Fire(68 if level else 45, 155 if level else 215, Item.INCINERATOR, level, not level, 1)
        return _DemoShot(shot, _at_peak)
    if item == Item.DAMPENER:
        return _DemoShot(
            Fire(55, 150, Item.SONIC_BLASTER), lambda phase: isinstance(phase, phases.Falling) and phase.tick >= 9, True
        )
    if item == Item.SHIELD:
        return _DemoShot(Fire(55, 160, Item.INCINERATOR), _at_peak)
    return _DemoShot(Fire(55, 152 if item.radius > 15 else 160, item), _at_peak)


@lru_cache(maxsize=4)
def _views(item: Item, background: str) -> list[View]:
    plan, ground = _demo_shot(item), skyline(HILLS)
    if item == Item.H_GUIDANCE:
        ground = skyline(((0, 40), (84, 30), (150, 26), (204, 48), (298, 56)))
    if plan.hollow:
        for x in range(TARGET - 24, TARGET + 25, 6):
            clear_disc(ground, x, 19, 11)
    defences = {} if item in WEAPONS or CATALOGUE[item].kind is Kind.GUIDANCE else {item: 1000}
    tanks = (Placement(GUN, stock=dict.fromkeys(ITEMS[:20], 500)), Placement(TARGET, stock=defences, angle=130))
    scenario = Scenario(pack(ground), tanks, wind=0, rebound=False, first=0)
    match = Match(GAME, Setup.of(GAME, ["human"] * 2, {"crumble": 0, "background": background}, 5, scenario))
    while isinstance(match.due(), Tick):
        match.advance({})
    match.advance({0: plan.shot})
    views = [match.view(None)]
    while isinstance(match.due(), Tick) and not plan.stop_at(match.state.phase):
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
