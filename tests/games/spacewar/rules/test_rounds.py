from math import hypot

import pytest
from pytest import approx

from potshot.core.rules import Over
from potshot.games.spacewar.rules.buttons import ALL_FOUR, FIRE
from potshot.games.spacewar.rules.events import (
    Reincarnated,
    RoundEnd,
    RoundStart,
)
from potshot.games.spacewar.rules.scenario import ShipStart
from tests.games.spacewar.arena import FAR, burn, of, ordinary, run, scores, secrets, ship, staged, until

TRIO = (ShipStart(300, 0), FAR, ShipStart(-300, 300))


def test_play_begins_after_a_countdown_of_48_ticks_in_which_nothing_moves():
    match = ordinary()
    before = match.view(None)
    assert run(match, 48, ALL_FOUR, ALL_FOUR) == []
    after = match.view(None)
    assert (after.ships, after.mines, after.torpedoes) == (before.ships, before.mines, ())
    assert run(match, 1) == [RoundStart(1)]


@pytest.mark.parametrize(
    "starts",
    [
        [(256, 256, 64)],
        [(256, 256, 64), (-256, -256, 0)],
        [(0, 320, 64), (288, -144, 107), (-288, -144, 21)],
        [(256, 256, 80), (-256, -256, 16), (-256, 256, 48), (256, -256, 112)],
        [(0, 320, 64), (304, 80, 89), (192, -256, 115), (-192, -256, 12), (-304, 80, 38)],
    ],
)
def test_fixed_starts_are_the_originals_in_every_round(starts):
    match = ordinary(len(starts), random_starts=False, round_limit=5)
    for _ in range(2):
        assert [(each.x, each.y, each.heading) for each in match.view(None).ships] == starts
        until(match, RoundEnd)


def test_random_starts_are_at_rest_320_units_out_and_change_each_round_as_does_the_sky():
    match, views = ordinary(round_limit=1), []
    for _ in range(5):
        views.append(match.view(0))
        until(match, RoundEnd)
    assert all(hypot(view.me.x, view.me.y) == approx(320) and view.me.vx == view.me.vy == 0 for view in views)
    assert len({view.me.x for view in views}) > 3 and len({view.me.heading for view in views}) > 3
    assert len({view.stars for view in views}) == 5 and len(views[0].stars) == 100


def test_the_sole_survivor_wins_a_point_after_128_ticks_and_nobody_is_reincarnated():
    match = staged(*TRIO[:2], RSTARD=10)
    burn(match, 1)
    assert not run(match, 127)
    assert run(match, 1) == [RoundEnd(1, (0,), "last_survivor")]
    assert (scores(match), match.standings().round_wins, match.view(0).phase) == ((1, 0), (1, 0), "countdown")


def test_a_survivor_who_dies_during_the_delay_wins_nothing():
    match = staged(*TRIO[:2])
    burn(match, 1)
    run(match, 100)
    burn(match, 0)
    assert until(match, RoundEnd) == (27, RoundEnd(1, (), "no_survivor"))
    assert (scores(match), match.standings().draws) == ((0, 0), 1)


def test_while_two_live_the_dead_return_after_256_ticks_whole_and_at_rest():
    match = staged(*TRIO)
    wreck = match.state.ships[0]
    wreck.torpedoes, wreck.jumps, wreck.left_repair, wreck.disabled = 0, 5, 0, True
    burn(match, 0)
    assert not run(match, 255)
    assert ship(match).status == "dead"
    assert of(Reincarnated, run(match, 1))
    assert (hypot(ship(match).x, ship(match).y), ship(match).vx) == approx((320, 0))
    assert secrets(match) == secrets(match, 1)


def test_reincarnation_follows_the_rounds_fixed_starts():
    match = staged(*TRIO, random_starts=False)
    burn(match, 1)
    assert until(match, Reincarnated)[1] == Reincarnated(1, 288, -144)


def test_with_a_short_reincarnation_the_round_hardly_ever_ends():
    match = staged(*TRIO, RSTARD="20")
    for seat in (0, 1, 2, 0, 1):
        burn(match, seat)
        run(match, 20)
    assert match.view(0).closing is None


def test_a_new_round_makes_every_ship_whole():
    match = staged(*TRIO[:2], round_limit=2)
    whole, worn = secrets(match), match.state.ships[0]
    worn.torpedoes, worn.jumps, worn.right_repair = 3, 5, 0
    run(match, 2, FIRE)
    assert (secrets(match), match.view(0).torpedoes) == (whole, ())


def test_when_nobody_has_torpedoes_the_round_ends_in_256_ticks_with_no_points():
    match = staged(*TRIO, NTORPS=1)
    run(match, 1, FIRE, FIRE, FIRE)
    assert until(match, RoundEnd) == (256, RoundEnd(1, (), "no_torpedoes"))
    assert scores(match) == (0, 0, 0)


def test_survivors_without_torpedoes_score_if_someone_is_dead_who_does_not_return():
    match = staged(*TRIO, NTORPS=1, killer_score=False)
    burn(match, 2)
    events = run(match, 257, FIRE, FIRE)
    assert of(RoundEnd, events) and not of(Reincarnated, events)
    assert scores(match) == (1, 1, 0)


def test_a_round_that_reaches_its_limit_is_drawn():
    match = staged(*TRIO, round_limit=30, killer_score=False)
    burn(match, 2)
    assert until(match, RoundEnd) == (29, RoundEnd(1, (), "time_limit"))
    assert scores(match) == (0, 0, 0)


def test_one_ship_practises_until_it_dies_or_runs_out_of_torpedoes():
    match = staged(TRIO[0])
    assert not run(match, 600)
    burn(match, 0)
    assert until(match, RoundEnd)[0] == 128
    assert until(staged(TRIO[0], NTORPS=1), RoundEnd, FIRE)[1].reason == "no_torpedoes"


def test_the_match_ends_after_its_rounds_and_the_highest_score_wins():
    match = staged(*TRIO[:2], rounds=2)
    for _ in range(2):
        run(match, match.view(0).wait)
        burn(match, 0)
        until(match, RoundEnd)
    assert (match.due(), match.view(0).round) == (Over((1,)), 2)


def test_a_match_that_ends_level_is_a_draw():
    match = ordinary(rounds=1, round_limit=1)
    until(match, RoundEnd)
    assert match.due() == Over(())


def test_with_no_number_of_rounds_the_match_goes_on():
    match = ordinary(rounds=0, round_limit=1)
    assert len(of(RoundEnd, run(match, 490))) == 10
