from math import hypot, sqrt

import pytest
from pytest import approx

from potshot.core.trig import turns
from potshot.games import spacewar
from potshot.games.spacewar import Buttons, bearing, drift, fly, forward, launch, wrap
from potshot.games.spacewar.rules.buttons import BOTH_TURNS, FIRE, LEFT, RIGHT, THRUST
from potshot.games.spacewar.rules.events import (
    Destroyed,
    Fired,
)
from potshot.games.spacewar.rules.scenario import MineStart, ShipStart
from tests.games.spacewar.arena import of, ordinary, run, ship, staged, times, until


@pytest.mark.parametrize(
    ("x", "y", "gravity", "ticks"), [(0, 320, 32, 187), (256, 256, 32, 225), (0, 320, 40, 167), (256, 256, 40, 201)]
)
def test_a_ship_at_rest_falls_into_the_sun_in_the_originals_time(x, y, gravity, ticks):
    taken, death = until(staged(ShipStart(x, y), GG=gravity), Destroyed)
    assert taken == approx(ticks, abs=2)
    assert (death.cause, death.killer) == ("sun", None)


def test_a_circular_orbit_at_the_starting_distance_takes_1060_ticks():
    match = staged(ShipStart(0, 320, vx=6 * sqrt(32 / 320)), GG=32)
    run(match, 1000)
    while ship(match).x < 0:
        run(match, 1)
    assert match.steps == approx(1060, abs=2)
    assert ship(match).y == approx(320, abs=1)


@pytest.mark.parametrize(("button", "quarter"), [(RIGHT, 32), (LEFT, 96)])
def test_a_full_turn_takes_64_ticks(button, quarter):
    match = staged(ShipStart(0, 300))
    run(match, 16, button)
    assert ship(match).heading == quarter
    run(match, 48, button)
    assert ship(match).heading == 0


def test_a_ship_stops_turning_when_the_button_is_released():
    match = staged(ShipStart(0, 300))
    run(match, 3, RIGHT)
    assert ship(match).turning == 1
    run(match, 10)
    assert (ship(match).heading, ship(match).turning) == (6, 0)


def test_both_turn_buttons_together_make_no_turn_and_no_flame():
    match = staged(ShipStart(0, 300))
    run(match, 5, BOTH_TURNS)
    assert (ship(match).status, ship(match).heading, ship(match).turning) == ("flying", 0, 0)


def test_with_angular_momentum_a_ship_spins_until_it_is_turned_back():
    match = staged(ShipStart(0, 300), angular_momentum=True)
    run(match, 10, RIGHT)
    run(match, 100)
    assert ship(match).spin == approx(10 * 0.08 * 2)
    run(match, 10, LEFT)
    assert ship(match).spin == approx(0)


def test_a_headings_fraction_accumulates_but_only_its_whole_part_steers():
    match = staged(ShipStart(0, 300), BRX=0.3)
    run(match, 3, RIGHT | THRUST)
    assert ship(match).vx == 0
    run(match, 1, RIGHT | THRUST)
    assert ship(match).vx > 0


def test_thrust_is_cumulative_with_no_drag_no_speed_cap_and_no_fuel_to_run_out():
    match = staged(ShipStart(300, 0))
    run(match, 3000, THRUST)
    assert ship(match).thrusting
    run(match, 100)
    assert ship(match).vy == approx(3000 * 1.6 / 4096 * 36)


def test_negative_thrust_drives_a_ship_tail_first():
    match = staged(ShipStart(300, 0), BTX=-1.6)
    run(match, 10, THRUST)
    assert ship(match).vy < 0


@pytest.mark.parametrize(("distance", "rises"), [(286.1, False), (286.3, True)])
def test_thrust_equals_gravity_at_286_units(distance, rises):
    match = staged(ShipStart(0, distance), GG=32)
    run(match, 1, THRUST)
    assert (ship(match).vy > 0) == rises


def test_turning_right_round_to_flee_the_sun_is_fatal():
    match = staged(ShipStart(0, 320, 64), GG=32)
    run(match, 32, RIGHT)
    assert until(match, Destroyed, THRUST)[1].cause == "sun"


def flees(seed, hesitation):
    """Whether a ship that turns its tail to the sun, and then thrusts, climbs to 400 without sinking to 200."""
    match = ordinary(1, seed, mines=0)
    while match.view(0).phase != "play":
        run(match, 1)
    run(match, hesitation)
    while 200 < (distance := hypot((me := ship(match)).x, me.y)) < 400:
        off = (128 * turns(me.x, me.y) - me.heading + 64) % 128 - 64
        run(match, 1, RIGHT if off > 1 else LEFT if off < -1 else THRUST)
    return distance >= 400


@pytest.mark.parametrize(("hesitation", "share"), [(0, 0.79), (10, 0.45)])
def test_most_random_starts_leave_time_to_flee_the_sun_but_not_to_hesitate(hesitation, share):
    assert sum(flees(seed, hesitation) for seed in range(100)) / 100 == approx(share, abs=0.08)


def test_thrusting_sideways_makes_an_orbit():
    match = staged(ShipStart(0, 320, 32), GG=32)
    assert not of(Destroyed, run(match, 90, THRUST) + run(match, 1500))


@pytest.mark.parametrize(("speed", "lives"), [(5, False), (40, True)])
def test_a_faster_ship_can_pass_closer_to_the_sun(speed, lives):
    match = staged(ShipStart(-100, 5, vx=speed), GG=32)
    assert (not of(Destroyed, run(match, 22))) == lives


def test_the_corners_of_the_universe_are_one_point():
    match = staged(ShipStart(510, 510, vx=4, vy=4))
    run(match, 1)
    assert (ship(match).x, ship(match).y) == approx((-510, -510))


def test_gravity_does_not_reach_across_the_edge():
    match = staged(ShipStart(511, 0), GG=32)
    run(match, 1)
    assert ship(match).vx == approx(-32 / 511**2 * 36)


def test_ships_pass_through_each_other():
    assert not run(staged(ShipStart(200, 200, vx=1), ShipStart(230, 200, vx=-1)), 40)


def test_the_time_step_scales_motion_but_no_turn_timer_or_muzzle_speed():
    match = staged(ShipStart(300, 0), GDT=3)
    assert times(match, Fired, 50, FIRE) == [1, 9, 49]
    assert match.view(0).torpedoes[0].vy == 7
    run(match, 1, THRUST)
    run(match, 4, RIGHT)
    assert (ship(match).heading, ship(match).vy) == approx((8, 1.6 / 4096 * 9))


@pytest.mark.parametrize("formula", [None, "maneuverability", "null_gravity"])
@pytest.mark.parametrize("momentum", [False, True])
def test_fly_foretells_what_the_rules_do(formula, momentum):
    match = staged(ShipStart(400, 480, 5, 1, 2, formula), GG=32, angular_momentum=momentum)
    view = match.view(0)
    foretold = view.me
    for tick in range(120):
        buttons = Buttons(tick // 5 * 6 % 16)
        foretold = fly(foretold, buttons, view.parameters, view.secrets)
        run(match, 1, buttons)
    actual = ship(match)
    assert (foretold.x, foretold.y, foretold.heading) == approx((actual.x, actual.y, actual.heading), abs=1e-9)


def test_drift_foretells_a_mine_and_launch_a_torpedo():
    match = staged(ShipStart(300, 0, 20, 1, 2), mines=[MineStart(0, 200, 2, 0)], GG=32)
    run(match, 1, FIRE)
    view = match.view(0)
    mine, shot = view.mines[0], view.torpedoes[0]
    assert drift(0, 200, 2, 0, view.parameters) == approx((mine.x, mine.y, mine.vx, mine.vy))
    assert launch(view.me, view.parameters) == approx((shot.x - shot.vx, shot.y - shot.vy, shot.vx, shot.vy))


def test_bearing_undoes_forward_and_wrap_takes_the_short_way():
    assert [round(bearing(*forward(heading))) for heading in range(128)] == list(range(128))
    assert (forward(32), wrap(500 - -500)) == ((1, 0), -24)


def test_the_public_names_stay():
    assert set(spacewar.__all__) >= {"Buttons", "View", "bearing", "drift", "fly", "forward", "launch", "wrap"}
    assert [Buttons.FIRE, Buttons.THRUST, Buttons.LEFT, Buttons.RIGHT] == [1, 2, 4, 8]
