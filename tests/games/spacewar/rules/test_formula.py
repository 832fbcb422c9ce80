from math import hypot

import pytest
from pytest import approx

from potshot.core import codec
from potshot.games.spacewar.rules.build_view import made_public
from potshot.games.spacewar.rules.buttons import ALL_FOUR, BOTH_TURNS, FIRE, LEFT, RIGHT, THRUST
from potshot.games.spacewar.rules.commands import Attendance
from potshot.games.spacewar.rules.events import (
    Burst,
    Destroyed,
    FinHit,
    Fired,
    Misfired,
    Reincarnated,
    RoundEnd,
    RoundStart,
)
from potshot.games.spacewar.rules.scenario import MineStart, ShipStart, TorpedoStart
from tests.games.spacewar.arena import FAR, burn, of, ordinary, run, scores, secrets, ship, staged, times, until


def with_option(formula, x=300, y=0, heading=0, vx=0, vy=0):
    return ShipStart(x, y, heading, vx, vy, formula)


def test_opt_lasts_40_ticks_before_the_countdown():
    match = ordinary(formula=True)
    run(match, 39)
    assert match.view(0).phase == "options"
    assert until(match, RoundStart)[0] == 1 + 48 + 1


@pytest.mark.parametrize(
    ("buttons", "formula"),
    [
        (FIRE, "firepower"),
        (THRUST, "maneuverability"),
        (LEFT, "invulnerable_fins"),
        (RIGHT, "invulnerable_fins"),
        (FIRE | THRUST, "heat_shield"),
        (BOTH_TURNS, "hyperspace"),
        (BOTH_TURNS | FIRE, "lob_shots"),
        (BOTH_TURNS | THRUST, "null_gravity"),
        (ALL_FOUR, "self_destruct"),
    ],
)
def test_each_combination_selects_its_option_for_any_number_of_players_and_nobody_else_can_tell(buttons, formula):
    match, idle = ordinary(3, formula=True), ordinary(3, formula=True)
    for _ in range(60):
        assert run(match, 1, buttons, buttons) == run(idle, 1)
        assert (match.view(None), match.view(2)) == (idle.view(None), idle.view(2))
    assert secrets(match).formula == secrets(match, 1).formula == formula


def test_letting_go_too_soon_selects_whatever_was_held_last():
    match = ordinary(formula=True)
    run(match, 38, ALL_FOUR, ALL_FOUR)
    run(match, 2, FIRE, ALL_FOUR)
    run(match, 2, 0, FIRE)
    assert (secrets(match).formula, secrets(match, 1).formula) == ("firepower", "self_destruct")


def test_with_no_valid_combination_a_ship_keeps_its_last_option():
    match = ordinary(formula=True, round_limit=1)
    until(match, RoundEnd, THRUST)
    until(match, RoundStart, LEFT | FIRE)
    assert (secrets(match).formula, secrets(match, 1).formula) == ("maneuverability", "heat_shield")


def test_active_drones_always_select_firepower():
    match = ordinary(formula=True, active_drones=True, round_limit=1)
    assert secrets(match).formula == "firepower"
    until(match, RoundEnd, THRUST)
    match.apply_order(Attendance(0, False))
    until(match, RoundStart)
    assert secrets(match).formula == "firepower"


def test_an_option_outlasts_reincarnation():
    match = staged(with_option("firepower"), FAR, FAR)
    burn(match, 0)
    until(match, Reincarnated)
    assert (secrets(match).formula, secrets(match).torpedoes) == ("firepower", 64)


def test_in_formula_play_only_the_option_gives_hyperspace():
    match = staged(with_option("heat_shield"), with_option("hyperspace"), formula=True, hyperspace=True)
    run(match, 1, BOTH_TURNS, BOTH_TURNS)
    assert ship(match).status == "flying" != ship(match, 1).status


def test_firepower_reloads_in_42_ticks_with_the_same_latency_and_twice_the_torpedoes():
    match = ordinary(formula=True, mines=0)
    run(match, 40 + 48, FIRE)
    assert secrets(match).torpedoes == 64
    assert times(match, Fired, 60, FIRE) == [1, 9, 43, 51]


@pytest.mark.parametrize("momentum", [False, True])
def test_maneuverability_gives_40_percent_more_thrust_and_turn(momentum):
    match = staged(with_option("maneuverability"), FAR, angular_momentum=momentum)
    run(match, 5, THRUST, THRUST)
    run(match, 5, RIGHT, RIGHT)
    assert (ship(match).vy, ship(match).heading) == approx((1.4 * ship(match, 1).vy, 1.4 * ship(match, 1).heading))


@pytest.mark.parametrize("partial_damage", [False, True])
def test_invulnerable_fins_swallow_torpedoes_and_mines(partial_damage):
    shots = [TorpedoStart(292, -16), TorpedoStart(292, -50, 0, 5)]
    match = staged(
        with_option("invulnerable_fins"), torpedoes=shots, mines=[MineStart(308, -16)], DAMHIT=int(partial_damage)
    )
    assert [type(event) for event in run(match, 20)] == [FinHit] * 3
    view = match.view(0)
    assert not (view.torpedoes or view.mines or view.secrets.left_damaged or view.secrets.right_damaged)


def test_a_shot_between_invulnerable_fins_still_kills():
    assert of(Destroyed, run(staged(with_option("invulnerable_fins"), torpedoes=[TorpedoStart(300, -50, 0, 7)]), 9))


def test_a_heat_shield_is_flung_out_of_the_sun_a_little_over_half_the_time_on_the_first_pass():
    flung_at_once = 0
    for distance in range(300, 340):
        match = staged(with_option("heat_shield", 0, distance), GG=32)
        while ship(match).y > 0:
            run(match, 1)
        run(match, 3)
        energy = (ship(match).vx ** 2 + ship(match).vy ** 2) / 2 - 32 * 36 / abs(ship(match).y)
        flung_at_once += energy > -32 * 36 / distance
        assert ship(match).status == "flying"
    assert 18 <= flung_at_once <= 30


def test_a_heat_shield_ends_up_whipping_round_the_screen():
    match, farthest = staged(with_option("heat_shield", 0, 320), GG=32), 0
    for _ in range(2000):
        assert not run(match, 1)
        farthest = max(farthest, abs(ship(match).y))
    assert farthest > 500


def test_there_is_no_gravity_inside_the_sun_and_a_shielded_ship_can_be_shot_there():
    match = staged(with_option("heat_shield", 5, 0), torpedoes=[TorpedoStart(5, 100, 0, -7)], GG=32)
    death = until(match, Destroyed)[1]
    assert (death.cause, death.x, death.vx) == ("torpedo", 5, 0)


def test_a_lob_shot_is_left_motionless_behind_the_tail_and_costs_what_any_shot_does():
    match = staged(with_option("lob_shots", vy=2), GG=0)
    assert times(match, Fired, 50, BOTH_TURNS | FIRE) == [1, 9, 49]
    shot = match.view(0).torpedoes[0]
    assert (shot.x, shot.y, shot.vx, shot.vy, secrets(match).torpedoes) == approx((300, -22, 0, 0, 29))


@pytest.mark.parametrize("seat", [None, 1])
def test_to_others_a_lob_shot_is_one_more_star_until_it_flares(seat):
    match = staged(with_option("lob_shots", 300.3, vy=2), FAR)
    sky = match.view(seat).stars
    events = run(match, 1, BOTH_TURNS | FIRE)
    assert match.perceived(events, 0) and not match.perceived(events, seat)
    run(match, 120)
    assert codec.encode(match.view(seat).stars) == codec.encode(sorted([*sky, (300, -22)]))
    assert not match.view(seat).torpedoes
    run(match, 1)
    assert match.view(seat).stars == sky
    assert [(shot.owner, shot.life) for shot in match.view(seat).torpedoes] == [(None, 7)]


def test_a_seats_view_made_public_is_the_public_view_all_through_a_lob_shots_life():
    match = staged(ShipStart(300, 0, formula="lob_shots"), FAR)
    for buttons in [FIRE] + [BOTH_TURNS | FIRE] * 10 + [0] * 130:
        run(match, 1, buttons)
        assert made_public(match.view(0)) == made_public(match.view(1)) == match.view(None)


def test_a_lob_shot_leaves_no_gap_in_the_torpedoes_numbers():
    match = staged(with_option("lob_shots", vy=2), FAR)
    run(match, 1, BOTH_TURNS | FIRE, FIRE)
    run(match, 8, 0, FIRE)
    assert [shot.id for shot in match.view(1).torpedoes] == [1, 2]


def test_a_lob_shot_knocks_out_a_pursuing_torpedo():
    match = staged(with_option("lob_shots", vy=2), torpedoes=[TorpedoStart(300, -90, 0, 7)])
    events = run(match, 1, BOTH_TURNS | FIRE) + run(match, 40)
    assert of(Burst, events) and not of(Destroyed, events)


def test_lobbing_while_flying_backward_is_suicide():
    assert until(staged(with_option("lob_shots", vy=-2)), Destroyed, BOTH_TURNS | FIRE)[1].killer == 0


def test_null_gravity_works_only_while_both_turns_are_held():
    match = staged(with_option("null_gravity"), GG=32)
    run(match, 50, BOTH_TURNS)
    assert ship(match).x == 300
    run(match, 1, LEFT)
    assert ship(match).x < 300


def test_null_gravity_at_perihelion_keeps_the_speed_of_the_dive():
    match = staged(with_option("null_gravity", 0, 320, vx=0.8), GG=32)
    while ship(match).x >= 0:
        run(match, 1)
    fastest = hypot(ship(match).vx, ship(match).vy)
    run(match, 40, BOTH_TURNS)
    assert hypot(ship(match).vx, ship(match).vy) == fastest > 7


@pytest.mark.parametrize("formula", ["lob_shots", "null_gravity", "self_destruct"])
def test_these_options_work_on_a_damaged_ship_which_both_turns_do_not_rotate(formula):
    match = staged(with_option(formula, vy=1), GG=32)
    match.state.ships[0].left_repair = 0
    run(match, 3, BOTH_TURNS)
    assert ship(match).heading == 0
    events = run(match, 1, ALL_FOUR)
    worked = {
        "lob_shots": any(shot.lobbed for shot in of(Fired, events)),
        "null_gravity": ship(match).status == "flying" and ship(match).vx == 0,
        "self_destruct": bool(of(Destroyed, events)),
    }
    assert [name for name, did in worked.items() if did] == [formula]


def test_the_hyperspace_option_does_not_work_on_a_damaged_ship():
    match = staged(with_option("hyperspace"))
    match.state.ships[0].left_repair = 0
    run(match, 1, BOTH_TURNS)
    assert (ship(match).status, ship(match).heading) == ("flying", 126)


def test_self_destruct_takes_all_within_a_ships_length_and_breaks_even():
    match = staged(
        with_option("self_destruct", 500),
        ShipStart(-476, 0),
        ShipStart(451, 0),
        mines=[MineStart(500, 40), MineStart(500, 60)],
        torpedoes=[TorpedoStart(500, -40), TorpedoStart(500, -60)],
    )
    deaths = of(Destroyed, run(match, 1, ALL_FOUR))
    assert [(death.seat, death.cause, death.killer) for death in deaths] == [
        (0, "self_destruct", 0),
        (1, "self_destruct", 0),
    ]
    assert (scores(match), len(match.view(0).mines), len(match.view(0).torpedoes)) == ((1, -1, 0), 1, 1)


def test_self_destruct_steals_the_point_from_a_torpedo_about_to_hit():
    match = staged(with_option("self_destruct"), FAR, torpedoes=[TorpedoStart(300, 0, owner=1)], killer_score=True)
    run(match, 1, ALL_FOUR)
    assert (ship(match).status, scores(match)) == ("dead", (0, 0))


@pytest.mark.parametrize(("second", "killers"), [(330, [0, 1, 1]), (300, [0, 1])])
def test_when_two_self_destruct_at_once_each_kill_goes_to_the_nearest(second, killers):
    bombs = with_option("self_destruct"), with_option("self_destruct", second)
    match = staged(*bombs, *[ShipStart(320, 0)] * (len(killers) - 2))
    assert [death.killer for death in of(Destroyed, run(match, 1, ALL_FOUR, ALL_FOUR))] == killers


def test_a_ship_that_jumps_at_that_instant_escapes_the_blast():
    matches = [staged(with_option("self_destruct"), with_option("hyperspace"), seed=seed) for seed in range(8)]
    deaths = [death for match in matches for death in of(Destroyed, run(match, 1, ALL_FOUR, BOTH_TURNS))]
    assert all(death.cause == "hyperspace" for death in deaths if death.seat == 1)
    assert ("dead", "hyperspace") in {(ship(match).status, ship(match, 1).status) for match in matches}


def test_one_self_destruct_in_twenty_misfires_and_leaves_the_controls_dead_until_reincarnation():
    matches = [staged(with_option("self_destruct"), FAR, FAR, seed=seed) for seed in range(400)]
    duds = [(match, events) for match in matches if of(Misfired, events := run(match, 1, ALL_FOUR))]
    assert 10 <= len(duds) <= 30
    match, events = duds[0]
    assert not match.perceived(events, 1)
    assert not run(match, 10, ALL_FOUR) + run(match, 10, LEFT | THRUST)
    assert (ship(match).status, ship(match).heading, ship(match).vy) == ("flying", 0, 0)
    burn(match, 0)
    until(match, Reincarnated)
    assert of(Fired, run(match, 1, FIRE))


def test_a_ship_that_lapses_in_mid_round_does_not_set_off_its_option():
    match = staged(with_option("self_destruct"), players=["drone"], active_drones=True)
    assert [type(event) for event in run(match, 5)] == [Fired]
