import zlib
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from potshot.backends.sdl.offscreen import blank_bitmap
from potshot.core import codec
from potshot.core.bot_runner import BotRunner
from potshot.core.errors import InvalidState
from potshot.core.rules import Over, Tick
from potshot.games.tankwars import Fire, Item
from potshot.games.tankwars.rules import phases
from potshot.games.tankwars.rules.scenario import Placement, Scenario
from potshot.games.tankwars.ui.drawing.field import FieldPicture
from potshot.games.tankwars.ui.drawing.projection import Projection
from potshot.shell.canvas import Canvas
from tests.games.tankwars.field import EVERYTHING, match_of, settle

HEAVY = (Item.CRI_20_D, Item.NUKE_5M, Item.EXPLOSIVE_DIRT, Item.LASER, Item.DIRT_2, Item.SONIC_BLASTER)


def bombardment(players):
    """Yield the match after each step of one shot of each heavy weapon."""
    scenario = Scenario(tanks=(Placement(stock={**EVERYTHING, Item.SHIELD: 300}),) * players, wind=0, rebound=True)
    match = match_of(["windless"] * players, 6, scenario, crumble=100)
    for weapon in HEAVY:
        settle(match)
        if isinstance(match.state.phase, phases.Aiming) and match.view(None).me.can_fire(weapon):
            yield match
            match.advance({match.state.turn: Fire(80, 100 if weapon != Item.NUKE_5M else 200, weapon)})
            while isinstance(match.due(), Tick):
                yield match
                match.advance({})


def test_a_view_costs_under_2_kb_a_tick_after_deflate_in_the_heaviest_scenes():
    stream, sizes = zlib.compressobj(), []
    for match in bombardment(10):
        sizes.append(len(stream.compress(codec.encode(match.view(1))) + stream.flush(zlib.Z_SYNC_FLUSH)))
    assert len(sizes) > 300
    assert max(sizes[1:]) < 2000


@cache
def samples():
    """A snapshot of each kind of phase and effect."""
    found = {
        (type(match.state.phase), *map(type, match.state.effects), len(match.state.shells)): match.snapshot()
        for match in bombardment(4)
    }
    return list(found.values())


def leaves(value, path=()):
    if isinstance(value, dict | list) and value:
        for key in value if isinstance(value, dict) else range(len(value)):
            if key != "inventory":
                yield from leaves(value[key], (*path, key))
    if path:
        yield path


ODD_VALUES = [0, 1, -1, 2, 3, 4, 9, 60, 159, 166, 294, 300, 1000, 30000, 2**40, 2**64 - 1, 1e6, -1e6, 499.0, -0.5]
ODD_VALUES += [float("nan"), float("inf"), None, True, False, "", "v", "h", b"", b"abc", b"\x7f" * 640, [], [0] * 500]


@settings(max_examples=400)
@given(st.data())
def test_a_tampered_snapshot_is_refused_or_else_plays_and_draws(data):
    snapshot = data.draw(st.sampled_from(samples()))
    plain = codec.decode(snapshot)
    part = data.draw(st.sampled_from([{key: plain[key] for key in ("phase", "shells", "effects")}, plain]))
    *route, last = data.draw(st.sampled_from(list(leaves(part))))
    holder = plain
    for key in route:
        holder = holder[key]
    holder[last] = data.draw(st.sampled_from(ODD_VALUES))
    match = match_of(["windless"] * 4, crumble=100)
    try:
        match.restore(codec.encode(plain), 0)
    except InvalidState:
        return
    bots, picture, canvas = BotRunner(match), FieldPicture(), Canvas(blank_bitmap((320, 180)))
    for step in range(40):
        if step < 2:
            picture.draw(canvas, Projection(0, 0, 4), match.view(None))
        if not isinstance(match.due(), Over):
            bots.step()
    assert match.forfeit is None


@pytest.mark.parametrize(
    "scenario",
    [
        Scenario(tanks=(Placement(),) * 3),
        Scenario(tanks=(Placement(50), Placement(55))),
        Scenario(tanks=(Placement(2), Placement(55))),
        Scenario(tanks=(Placement(y=500), Placement())),
        Scenario(tanks=(Placement(hull=0), Placement())),
        Scenario(first=2),
    ],
)
def test_an_impossible_scenario_is_refused(scenario):
    with pytest.raises(InvalidState):
        match_of(["human"] * 2, 0, scenario)
