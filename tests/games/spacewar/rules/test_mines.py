from math import hypot, sqrt

import pytest
from pytest import approx

from potshot.games.spacewar.rules.events import (
    Burst,
    Destroyed,
    MinesReturned,
)
from potshot.games.spacewar.rules.scenario import MineStart, ShipStart, TorpedoStart
from tests.games.spacewar.arena import FAR, of, ordinary, run, staged, until


def test_mines_start_anywhere_in_circular_orbits_of_either_sense():
    mines = ordinary(mines=10).view(None).mines
    assert len({(mine.x, mine.y) for mine in mines}) == 10
    for mine in mines:
        assert hypot(mine.vx, mine.vy) == approx(6 * sqrt(32 / hypot(mine.x, mine.y)))
        assert mine.x * mine.vx + mine.y * mine.vy == approx(0, abs=1e-9)
    assert {mine.x * mine.vy > mine.y * mine.vx for mine in mines} == {True, False}


def test_a_mine_blows_up_with_the_ship_that_runs_into_it():
    match = staged(ShipStart(300, 0, vy=2), mines=[MineStart(300, 60)])
    assert until(match, Destroyed)[1].cause == "mine"
    assert not match.view(0).mines


@pytest.mark.parametrize(("apart", "left"), [(10, 0), (10.1, 1)])
def test_a_torpedo_within_ten_units_destroys_a_mine_and_is_spent(apart, left):
    match = staged(FAR, mines=[MineStart(300, 0)], torpedoes=[TorpedoStart(300 + apart, -21, 0, 7)])
    run(match, 6)
    assert (len(match.view(0).mines), len(match.view(0).torpedoes)) == (left, left)


def test_two_mines_destroy_each_other_even_across_the_edge():
    match = staged(FAR, mines=[MineStart(508, 0), MineStart(-508, 0)])
    assert [burst.what for burst in of(Burst, run(match, 1))] == ["mine", "mine"]


def test_a_mine_falls_into_the_sun():
    match = staged(FAR, mines=[MineStart(0, 320)], GG=32)
    assert until(match, Burst)[0] == approx(187, abs=2)
    assert not match.view(0).mines


def test_all_the_mines_return_256_ticks_after_the_last_has_gone():
    match = staged(FAR, mines=[MineStart(0, 0), MineStart(300, 0), MineStart(300, 5)])
    run(match, 1)
    assert until(match, MinesReturned)[0] == 256
    assert len(match.view(0).mines) == 3


def test_no_mine_returns_while_one_is_left():
    assert not of(MinesReturned, run(staged(FAR, mines=[MineStart(0, 0), MineStart(300, 0)]), 300))
