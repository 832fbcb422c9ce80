import pytest
from pytest import approx

from potshot.games.spacewar.rules.buttons import FIRE
from potshot.games.spacewar.rules.events import (
    Destroyed,
    Fired,
)
from potshot.games.spacewar.rules.scenario import ShipStart, TorpedoStart
from tests.games.spacewar.arena import FAR, burn, of, run, secrets, ship, staged, times, until

GUNNER = ShipStart(300, -300)


@pytest.mark.parametrize(
    ("options", "ticks"),
    [({}, [1, 9, 49, 57, 97]), ({"tubes": 1}, [1, 49, 97]), ({"tubes": 1, "LATNCY": 70}, [1, 49, 97])],
)
def test_holding_fire_shoots_as_the_latency_and_the_reload_allow(options, ticks):
    assert times(staged(GUNNER, **options), Fired, 100, FIRE) == ticks


def test_the_shortest_reload_makes_a_steady_spray():
    assert times(staged(GUNNER, TRELOD="20"), Fired, 40, FIRE) == [1, 9, 17, 25, 33]


def test_the_bright_spot_shows_while_a_tube_is_loaded():
    match, spots = staged(GUNNER), []
    for ticks, buttons in ((1, FIRE), (8, FIRE), (39, 0), (1, 0)):
        run(match, ticks, buttons)
        spots.append(match.view(None).ships[0].loaded)
    assert spots == [True, False, False, True]


def test_a_ship_has_32_torpedoes():
    match = staged(GUNNER, FAR)
    assert len(times(match, Fired, 1000, FIRE)) == 32
    assert not ship(match).loaded


def test_no_more_fly_at_once_than_the_limit_and_a_refused_shot_costs_nothing():
    match = staged(GUNNER, TTBMAX=3)
    assert times(match, Fired, 130, FIRE) == [1, 9, 49, 129]
    assert secrets(match).torpedoes == 28


def test_the_last_place_for_a_torpedo_goes_to_no_seat_by_right():
    first = {run(staged(GUNNER, FAR, TTBMAX=1, seed=seed), 1, FIRE, FIRE)[0].seat for seed in range(12)}
    assert first == {0, 1}


def test_a_torpedo_leaves_the_nose_with_the_ships_velocity_plus_seven_forward():
    match = staged(ShipStart(300, 0, 0, vx=2))
    run(match, 1, FIRE)
    shot = match.view(0).torpedoes[0]
    assert (shot.x, shot.y, shot.vx, shot.vy) == approx((304, 31, 2, 7))


def test_a_torpedo_fired_against_the_ships_motion_can_hang_still():
    match = staged(ShipStart(300, 0, vy=-7))
    run(match, 20, FIRE)
    assert match.view(0).torpedoes[0].vy == approx(0)


@pytest.mark.parametrize(("speed", "killers"), [(9, []), (11, [0])])
def test_firing_while_flying_backward_is_fatal_at_speed(speed, killers):
    match = staged(ShipStart(300, 0, vy=-speed))
    assert [death.killer for death in of(Destroyed, run(match, 1, FIRE) + run(match, 20))] == killers


def test_the_sun_neither_pulls_nor_stops_a_torpedo():
    match = staged(GUNNER, torpedoes=[TorpedoStart(-70, 3, 7, 0)], GG=32)
    run(match, 20)
    assert [(shot.x, shot.y) for shot in match.view(0).torpedoes] == [(70, 3)]


def flight_ticks(match, seat):
    run(match, 1, *[FIRE * (each == seat) for each in range(seat + 1)])
    while match.view(None).torpedoes:
        run(match, 1)
    return match.steps - 1


def test_a_torpedo_fades_after_128_ticks_before_it_can_come_round():
    match = staged(GUNNER)
    assert flight_ticks(match, 0) == 128
    assert ship(match).status == "flying"


@pytest.mark.parametrize(("seat", "ticks"), [(0, 16), (1, 128), (2, 80)])
def test_each_octal_digit_of_the_handicap_shortens_one_ships_range(seat, ticks):
    assert flight_ticks(staged(GUNNER, FAR, ShipStart(100, 0), HANDCP="307"), seat) == ticks


def test_a_torpedo_kills_across_the_edge():
    match = staged(ShipStart(450, 200, 32), ShipStart(-400, 200, 32))
    death = until(match, Destroyed, FIRE)[1]
    assert (death.seat, death.killer, death.across_edge, death.from_grave) == (1, 0, True, False)


def test_a_ship_on_the_edge_can_be_hit_on_its_far_side():
    match = staged(FAR, ShipStart(505, 0, 32), torpedoes=[TorpedoStart(-505, 0)])
    assert of(Destroyed, run(match, 1))[0].seat == 1


def test_a_torpedo_outlives_its_ship_and_kills_from_the_grave():
    match = staged(ShipStart(300, -200), ShipStart(300, 100))
    run(match, 1, FIRE)
    burn(match, 0)
    death = until(match, Destroyed)[1]
    assert (death.seat, death.killer, death.from_grave) == (1, 0, True)


@pytest.mark.parametrize("x", [200, 511])
@pytest.mark.parametrize(("apart", "left"), [(6, 0), (6.1, 2)])
def test_torpedoes_shoot_each_other_down_however_fast_they_pass(x, apart, left):
    shots = [TorpedoStart(x - 53, 0, 40, 0), TorpedoStart((x + 50 + 512) % 1024 - 512, apart, -40, 0)]
    match = staged(GUNNER, torpedoes=shots)
    run(match, 3)
    assert len(match.view(0).torpedoes) == left


@pytest.mark.parametrize(("speed", "hits"), [(7, 1), (60, 0)])
def test_delta_t_wins_again_when_a_fast_torpedo_steps_over_a_ship(speed, hits):
    match = staged(FAR, ShipStart(300, 0), torpedoes=[TorpedoStart(195, 0, speed, 0)])
    assert len(of(Destroyed, run(match, 16))) == hits


def test_a_torpedo_is_tested_half_a_step_back_too():
    match = staged(FAR, ShipStart(300, 0), torpedoes=[TorpedoStart(290, 0, 20, 0)])
    assert until(match, Destroyed)[0] == 2


def test_one_torpedo_kills_both_of_two_ships_in_one_place():
    match = staged(FAR, GUNNER, GUNNER, torpedoes=[TorpedoStart(300, -300)])
    assert [death.seat for death in of(Destroyed, run(match, 1))] == [1, 2]


def test_two_ships_that_shoot_each_other_at_once_both_die_and_neither_from_the_grave():
    match = staged(FAR, GUNNER, torpedoes=[TorpedoStart(300, -300), TorpedoStart(-400, -400, owner=1)])
    assert [(death.killer, death.from_grave) for death in of(Destroyed, run(match, 1))] == [(1, False), (0, False)]


def test_debris_is_harmless():
    match = staged(ShipStart(300, 0), ShipStart(315, 0), torpedoes=[TorpedoStart(300, 0)])
    assert len(of(Destroyed, run(match, 60))) == 1
