import math
import random
import zlib

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from potshot.core import codec
from potshot.core.errors import InvalidState
from potshot.core.options import Flag, Real
from potshot.core.rules import Over
from potshot.games.spacewar.game import GAME
from potshot.games.spacewar.rules.buttons import LEFT, THRUST
from potshot.games.spacewar.rules.commands import SetParameter
from potshot.games.spacewar.rules.parameters import FIELDS
from potshot.games.spacewar.rules.scenario import MineStart, ShipStart, TorpedoStart
from potshot.games.spacewar.rules.state import Torpedo
from tests.games.spacewar.arena import FAR, ordinary, run, ship, staged


def values_of(option):
    if isinstance(option, Flag):
        return st.booleans()
    if isinstance(option, Real):
        extremes = st.sampled_from([option.low, option.high, 0.0, 5e-324, -1.0])
        return extremes | st.floats(option.low, option.high) | st.floats(-50, 50)
    return st.sampled_from([option.low, option.high]) | st.integers(max(option.low, -3), min(option.high, 40))


def assignments(names):
    return st.sampled_from(names).flatmap(lambda name: st.tuples(st.just(name), values_of(GAME.options[name])))


def all_finite(value):
    return (
        all(map(all_finite, value))
        if isinstance(value, list | tuple)
        else not isinstance(value, float) or math.isfinite(value)
    )


@settings(max_examples=120)
@given(
    players=st.lists(st.sampled_from(["human", "drone"]), min_size=1, max_size=5),
    formula=st.booleans(),
    options=st.lists(assignments([option.name for option in GAME.options]), max_size=16),
    orders=st.lists(assignments(list(FIELDS)), max_size=6),
    seed=st.integers(0, 2**64 - 1),
)
def test_no_options_parameters_or_buttons_crash_the_rules_or_make_an_impossible_state(
    players, formula, options, orders, seed
):
    def allowed(pairs):
        return [pair for pair in pairs if len(players) == 4 or pair[0] not in ("team_scores", "DOTEAM")]

    match, orders = ordinary(players, seed, **{"formula": formula, **dict(allowed(options))}), allowed(orders)
    presses = random.Random(seed)
    for burst in range(60):
        if burst > 12 and orders and burst % 5 == 0:
            match.apply_order(SetParameter(*orders.pop()))
        buttons = [presses.randrange(16) * (player == "human") for player in players]
        for _ in range(7):
            assert all_finite([msgspec.structs.astuple(event) for event in run(match, 1, *buttons)])
            if isinstance(match.due(), Over):
                return
        match.restore(match.snapshot(), match.steps)
        assert all_finite(msgspec.to_builtins(GAME.round_view(match.view(0))))


def busy():
    return staged(ShipStart(300, 0), FAR, mines=[MineStart(0, 200)], torpedoes=[TorpedoStart(9, 400)])


@pytest.mark.parametrize(
    ("part", "field", "value"),
    [
        ("ships", "x", math.nan), ("ships", "y", 513.0), ("ships", "vx", math.inf), ("ships", "heading", math.nan),
        ("ships", "spin", 1e300), ("ships", "seat", 4), ("ships", "jumps", 7), ("ships", "torpedoes", -1),
        ("ships", "latency", -1), ("ships", "hyperspace_ticks", 999), ("ships", "turning", 9), ("ships", "died_at", 5),
        ("ships", "status", "lost"), ("seats", "score", 2**63 - 1), ("seats", "held", 16),
        ("torpedoes", "owner", 2), ("torpedoes", "life", 0), ("torpedoes", "vy", math.nan), ("torpedoes", "id", 99),
        ("mines", "vx", 1e300), (None, "ships", []), (None, "wait", 3), (None, "phase", "countdown"),
        (None, "closing", -1), (None, "rounds", 5), (None, "last_id", 2**64 - 1),
        (None, "torpedoes", [Torpedo(1, 0.0, 0.0, 0.0, 0.0, 0, 9)] * 91),
    ],
)  # fmt: skip
def test_an_impossible_snapshot_is_refused(part, field, value):
    forged = busy()
    setattr(getattr(forged.state, part)[0] if part else forged.state, field, value)
    with pytest.raises(InvalidState):
        busy().restore(forged.snapshot(), 0)


@pytest.mark.parametrize("change", [{"gravity": math.nan}, {"teams": 1}, {"torpedo_life_ticks": -1}])
def test_a_snapshot_with_impossible_parameters_is_refused(change):
    forged = busy()
    forged.state.parameters = msgspec.structs.replace(forged.state.parameters, **change)
    with pytest.raises(InvalidState):
        busy().restore(forged.snapshot(), 0)


def test_an_impossible_scenario_is_refused():
    with pytest.raises(InvalidState):
        staged(ShipStart(math.nan, 0))
    with pytest.raises(InvalidState):
        staged(FAR, players=["human", "human"])


def crowded():
    scatter = random.Random(1).uniform
    shots = [TorpedoStart(scatter(-500, 500), scatter(-500, 500), scatter(-9, 9), scatter(-9, 9)) for _ in range(90)]
    mines = [MineStart(scatter(-500, 500), scatter(-500, 500), scatter(-2, 2), scatter(-2, 2)) for _ in range(10)]
    ships = [ShipStart(scatter(-500, 500), scatter(-500, 500), 3.9, scatter(-2, 2)) for _ in range(5)]
    return staged(*ships, mines=mines, torpedoes=shots, GG=32)


def test_even_the_fullest_snapshot_is_small_enough_for_an_hour_in_two_megabytes():
    assert 360 * (len(zlib.compress(crowded().snapshot())) + 1000) < 2_000_000


def test_a_coarse_view_deflates_to_under_two_kilobytes_and_keeps_the_own_ship_exact():
    match, stream = crowded(), zlib.compressobj()
    for _ in range(3):
        run(match, 1)
        exact = match.view(1)
        coarse = GAME.round_view(exact)
        sent = stream.compress(codec.encode(coarse)) + stream.flush(zlib.Z_SYNC_FLUSH)
    assert len(sent) < 2000
    assert coarse.me == exact.me and coarse.ships[0] != exact.ships[0]
    assert int(coarse.ships[0].heading) == 3
    assert [shot.x for shot in coarse.torpedoes] == approx([shot.x for shot in exact.torpedoes], abs=0.125)


def test_a_guests_own_ship_is_predicted_and_the_others_are_left_as_shown():
    match = staged(ShipStart(300, 0), FAR, GG=32)
    shown = match.view(0)
    run(match, 2)
    latest, commands = match.view(0), [THRUST, THRUST | LEFT, LEFT]
    for buttons in commands:
        run(match, 1, buttons)
    predicted = GAME.predict(shown, latest, commands)
    assert (predicted.me.x, predicted.me.y, predicted.me.heading) == approx((ship(match).x, ship(match).y, 124))
    assert predicted.ships[1] == shown.ships[1]


def test_nothing_is_predicted_during_the_countdown():
    view = ordinary().view(0)
    assert GAME.predict(view, view, [THRUST | LEFT]) == view
