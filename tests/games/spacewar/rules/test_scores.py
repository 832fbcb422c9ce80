import pytest
from pytest import approx

from potshot.core.rules import Over
from potshot.games.spacewar.rules.buttons import RIGHT, THRUST
from potshot.games.spacewar.rules.events import (
    Destroyed,
    Reincarnated,
    RoundEnd,
)
from potshot.games.spacewar.rules.scenario import MineStart, ShipStart, TorpedoStart
from tests.games.spacewar.arena import FAR, burn, of, run, scores, ship, staged, until

FOUR = (ShipStart(300, 0), FAR, ShipStart(-300, 300), ShipStart(100, 400))
ON_THE_FIRST = TorpedoStart(300, 0, owner=1)


@pytest.mark.parametrize(
    ("options", "owner", "after"),
    [
        ({}, 1, (0, 0)),
        ({"killer_score": True}, 1, (-1, 1)),
        ({"killer_score": True}, 0, (0, 0)),
        ({"KILLBN": 5, "DIEPEN": 2}, 1, (-2, 5)),
    ],
)
def test_killer_scoring_pays_for_a_kill_and_charges_for_a_death(options, owner, after):
    match = staged(*FOUR[:2], torpedoes=[TorpedoStart(300, 0, owner=owner)], **options)
    assert of(Destroyed, run(match, 1))
    assert scores(match) == after


def test_the_survival_benefit_comes_on_top_of_a_kill():
    match = staged(*FOUR[:2], torpedoes=[ON_THE_FIRST], killer_score=True, SURBEN=10)
    until(match, RoundEnd)
    assert scores(match) == (-1, 11)


def test_the_galaxy_scores_deaths_by_sun_and_mine_but_not_by_torpedo():
    match = staged(*FOUR, torpedoes=[ON_THE_FIRST], mines=[MineStart(100, 400)])
    assert len(of(Destroyed, burn(match, 2))) == 3
    assert match.view(None).galaxy_score == 2


def test_two_survivors_of_one_team_win_the_round_and_share_one_score():
    match = staged(*FOUR, team_scores=True, killer_score=False, rounds=1)
    burn(match, 0, 1)
    assert until(match, RoundEnd) == (128, RoundEnd(1, (2, 3), "last_survivor"))
    assert (scores(match), match.due()) == ((0, 0, 1, 1), Over((2, 3)))


def test_a_survivor_on_each_team_keeps_the_round_going():
    match = staged(*FOUR, team_scores=True)
    burn(match, 0, 2)
    assert len(of(Reincarnated, run(match, 256))) == 2
    assert [enemy.seat for enemy in match.view(0).enemies] == [2, 3]


def judged(points, players=None, **options):
    match = staged(*FOUR, players=players, **{"beginners": True, **options})
    for seat_state, score in zip(match.state.seats, points, strict=True):
        seat_state.score = score
    run(match, 1)
    return match


def beginners(match):
    return [each.beginner for each in match.view(None).ships]


def test_a_beginner_has_less_than_an_eighth_of_the_highest_score():
    assert beginners(judged([16, 2, 1, 0])) == [False, False, True, True]
    assert beginners(judged([0, 0, -1, 0])) == [False, False, True, False]
    assert not any(beginners(judged([16, 2, 1, 0], beginners=False)))


def test_the_highest_score_so_far_counts_after_its_owner_has_lost_it():
    match = judged([9, 1, 2, 2])
    burn(match, 0)
    assert scores(match)[0] == 8
    assert beginners(match)[1]


def test_killing_yourself_does_not_raise_the_highest_score():
    match = staged(*FOUR, torpedoes=[TorpedoStart(300, 0)], beginners=True)
    run(match, 1)
    assert not any(beginners(match))


@pytest.mark.parametrize("active", [False, True])
def test_an_active_drone_is_never_a_beginner(active):
    match = judged([9, 0, 9, 9], ["human", "drone", "human", "human"], active_drones=active)
    assert beginners(match)[1] != active


def test_a_beginner_is_harder_to_hit():
    match = staged(*FOUR[:2], torpedoes=[TorpedoStart(280, 15, 2, 0, 1)], beginners=True)
    match.state.seats[0].score = -1
    assert not run(match, 30)


def test_a_beginner_thrusts_harder_which_stacks_with_maneuverability_but_turns_no_faster():
    match = judged([0, 0, 9, 9])
    match.state.ships[1].formula = "maneuverability"
    run(match, 1, THRUST, THRUST, THRUST)
    assert [ship(match, seat).vy / ship(match, 2).vy for seat in (0, 1)] == approx([1.4, 1.96])
    run(match, 1, RIGHT)
    assert ship(match).heading == 2
