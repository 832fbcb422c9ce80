from itertools import pairwise

import pytest

from potshot.games.spacewar import fly
from potshot.games.spacewar.bots.steering import Course, Steering, off_course
from potshot.games.spacewar.bots.tracks import motion_of, track_on_course
from potshot.games.spacewar.rules.buttons import BOTH_TURNS, LEFT, RIGHT, THRUST
from potshot.games.spacewar.rules.events import Fired
from potshot.games.spacewar.rules.scenario import ShipStart
from tests.games.spacewar.arena import of, ordinary, run, ship, staged
from tests.games.spacewar.bots.flights import BOTS, deaths, flight, presses

HANDLING = [{}, {"angular_momentum": True}, {"BRX": -2.0}, {"BTX": -1.6}, {"BTX": 2.0, "BRX": 2.5, "GG": 40.0}]


@pytest.mark.parametrize("options", HANDLING, ids=str)
@pytest.mark.parametrize("kind", BOTS)
def test_a_bot_swings_round_the_sun_from_a_standing_start(kind, options):
    for heading in (0, 40, 64):
        match = staged(ShipStart(0, 320, heading), players=[kind], **{"GG": 32, **options})
        assert deaths(flight(match, 500)) == []


@pytest.mark.parametrize("options", [{}, {"angular_momentum": True}, {"BRX": -2.0}], ids=str)
@pytest.mark.parametrize("wanted", [3.0, 40.5, 64.0, 101.0])
def test_steering_comes_to_rest_on_a_heading(wanted, options):
    match = staged(ShipStart(300, 300), **options)
    held = []
    for _ in range(90):
        held.append(Steering(match.view(0)).buttons(Course(wanted)))
        run(match, 1, held[-1])
    assert abs(off_course(ship(match).heading, wanted)) < 1.5
    assert not any(held[-20:])


@pytest.mark.parametrize("options", HANDLING, ids=str)
def test_the_track_predicted_for_a_course_is_the_one_flown(options):
    match = staged(ShipStart(500, 100, 10, 1.0, 0.5, "null_gravity"), **{"GG": 32, **options})
    for course in (Course(50, 60), Course(10, 30, 20)):
        track, _ = track_on_course(Steering(match.view(0)), course, 70)
        for _ in range(70):
            run(match, 1, Steering(match.view(0)).buttons(course))
            course = course.later()
        assert motion_of(ship(match)) == pytest.approx(track[-1], abs=0.5)


def test_steering_never_holds_both_turns_without_null_gravity():
    view = staged(ShipStart(300, 300), hyperspace=True).view(0)
    buttons = Steering(view).buttons(Course(40, 10, 10))
    assert buttons & BOTH_TURNS == RIGHT
    assert fly(view.me, buttons, view.parameters).heading == 2


@pytest.mark.parametrize("kind", BOTS)
def test_with_a_damaged_fin_a_bot_turns_the_long_way_round_to_shoot(kind):
    match = staged(ShipStart(100, 300), ShipStart(250, 300), players=[kind, "human"], partial_damage=True)
    match.state.ships[0].left_repair = 0
    assert deaths(flight(match, 150))[:1] == [(1, "torpedo")]


@pytest.mark.parametrize("kind", BOTS)
def test_a_bot_holds_its_fire_while_a_team_mate_is_in_the_way(kind):
    def shots(mate_y):
        ships = ShipStart(100, 300, 32), ShipStart(200, mate_y), ShipStart(300, 300), ShipStart(-400, -200)
        match = staged(*ships, players=[kind, "human", "human", "human"], team_scores=True)
        return of(Fired, flight(match, 40))

    assert not shots(mate_y=300)
    assert shots(mate_y=400)


@pytest.mark.parametrize("kind", BOTS)
def test_a_bot_does_not_shoot_itself_when_flying_backward(kind):
    ships = ShipStart(100, 300, 32, vx=-12), ShipStart(250, 300, vx=-12)
    assert deaths(flight(staged(*ships, players=[kind, "human"]), 60)).count((0, "torpedo")) == 0


@pytest.mark.parametrize("options", [{}, {"angular_momentum": True}], ids=str)
@pytest.mark.parametrize("kind", BOTS)
def test_a_bot_flies_without_jitter(kind, options):
    held = presses(ordinary([kind] * 3, seed=5, **options), 1000)
    turns = [(tick, buttons & BOTH_TURNS) for tick, buttons in enumerate(held) if buttons & BOTH_TURNS in (LEFT, RIGHT)]
    twitches = sum(one != other and then - now < 4 for (now, one), (then, other) in pairwise(turns))
    flickers = sum((one ^ other) & THRUST != 0 for one, other in pairwise(held))
    assert len(turns) > 30
    assert twitches < 15
    assert 0 < flickers < 40
