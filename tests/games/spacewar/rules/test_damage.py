import pytest

from potshot.games.spacewar.rules.buttons import BOTH_TURNS, FIRE, LEFT, RIGHT, THRUST
from potshot.games.spacewar.rules.collisions import part_at
from potshot.games.spacewar.rules.events import (
    Destroyed,
    FinHit,
    Fired,
)
from potshot.games.spacewar.rules.scenario import MineStart, ShipStart, TorpedoStart
from tests.games.spacewar.arena import FAR, of, run, secrets, ship, staged, until

TARGET = ShipStart(300, 0)
LEFT_FIN, RIGHT_FIN = TorpedoStart(292, -16), TorpedoStart(308, -16)


def damaged(*shots, **options):
    match = staged(TARGET, FAR, torpedoes=shots or [LEFT_FIN], partial_damage=True, **options)
    assert of(FinHit, run(match, 1))
    return match


@pytest.mark.parametrize(
    ("right", "ahead", "part"),
    [
        (0, 21, "body"), (0, 21.1, None), (4, -23, "body"), (0, -23.1, None), (4.1, 0, None),
        (4.1, -10.1, "right_fin"), (-10.9, -23, "left_fin"), (11, -15, None), (8, -10, None),
    ],
)  # fmt: skip
def test_the_target_area_turns_with_the_ship_and_is_halved_for_a_beginner(right, ahead, part):
    assert part_at(right, ahead, 0) == part_at(ahead, -right, 32) == part
    assert part_at(right / 2, ahead / 2, 0, beginner=True) == part


@pytest.mark.parametrize("seat", range(5))
def test_without_partial_damage_a_hit_on_any_ships_fin_is_fatal(seat):
    ships = [TARGET if each == seat else FAR for each in range(5)]
    assert of(Destroyed, run(staged(*ships, torpedoes=[LEFT_FIN]), 1))[0].seat == seat


def test_a_hit_on_the_body_is_fatal_even_with_partial_damage():
    assert of(Destroyed, run(staged(TARGET, torpedoes=[TorpedoStart(300, -20)], partial_damage=True), 1))


def test_a_mine_on_a_fin_only_damages_it():
    match = staged(TARGET, mines=[MineStart(292, -16)], partial_damage=True)
    run(match, 2)
    assert (ship(match).status, secrets(match).left_damaged, match.view(0).mines) == ("flying", True, ())


@pytest.mark.parametrize(
    ("shot", "lost", "kept", "heading"), [(LEFT_FIN, RIGHT, LEFT, 126), (RIGHT_FIN, LEFT, RIGHT, 2)]
)
def test_a_damaged_fin_stops_turns_one_way(shot, lost, kept, heading):
    match = damaged(shot)
    run(match, 5, lost)
    assert (ship(match).heading, ship(match).turning) == (0, 0)
    run(match, 1, kept)
    assert ship(match).heading == heading


def test_a_second_hit_on_a_damaged_fin_destroys_the_ship():
    match = damaged(LEFT_FIN, TorpedoStart(292, -60, 0, 5))
    assert until(match, Destroyed)[0] < 10


def test_a_hit_on_each_fin_leaves_the_ship_alive_but_unable_to_turn():
    match = damaged(LEFT_FIN, RIGHT_FIN)
    run(match, 3, LEFT)
    run(match, 5, RIGHT)
    assert (ship(match).status, ship(match).heading) == ("flying", 0)


def test_a_damaged_ship_cannot_enter_hyperspace_and_rotates_instead():
    match = damaged(hyperspace=True)
    assert not run(match, 2, BOTH_TURNS)
    assert ship(match).heading == 124


def test_holding_the_damaged_turn_and_firing_mends_the_fin_in_256_ticks_with_no_sign():
    match = damaged()
    events = run(match, 256, RIGHT | FIRE)
    assert ship(match).heading == 0
    assert all(isinstance(event, Fired) for event in events)
    run(match, 1, RIGHT)
    assert ship(match).heading == 2


@pytest.mark.parametrize("maneuver", [THRUST, LEFT])
def test_repair_stops_while_the_ship_maneuvers_and_goes_on_afterwards(maneuver):
    match = damaged()
    run(match, 200)
    run(match, 100, maneuver)
    run(match, 55)
    assert secrets(match).left_damaged
    run(match, 1)
    assert not secrets(match).left_damaged


def test_each_fin_has_its_own_repair_timer():
    match = damaged(LEFT_FIN, TorpedoStart(308, -123, 0, 1))
    run(match, 256)
    assert (secrets(match).left_damaged, secrets(match).right_damaged) == (False, True)


@pytest.mark.parametrize("ticks", [0, -1])
def test_with_no_repair_time_damage_is_never_mended(ticks):
    match = damaged(FIXTIM=ticks)
    run(match, 400)
    assert secrets(match).left_damaged


def test_an_active_drone_hit_in_the_fin_turns_toward_that_side():
    match = staged(TARGET, torpedoes=[LEFT_FIN], players=["drone"], partial_damage=True, active_drones=True)
    run(match, 3)
    assert ship(match).turning == -1
