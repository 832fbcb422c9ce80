import pytest

from potshot.core.errors import IllegalCommand
from potshot.games.spacewar.rules.buttons import FIRE, LEFT, RIGHT, THRUST
from potshot.games.spacewar.rules.commands import Attendance
from potshot.games.spacewar.rules.events import (
    Destroyed,
    FinHit,
    Fired,
    Reincarnated,
    RoundEnd,
    RoundStart,
)
from potshot.games.spacewar.rules.scenario import ShipStart, TorpedoStart
from tests.games.spacewar.arena import FAR, burn, of, ordinary, run, ship, staged, until

TRIO = (ShipStart(300, 0), FAR, ShipStart(-300, 300))


def drones(match):
    return [each.drone for each in match.view(None).ships]


def test_a_passive_drone_only_falls_into_the_sun():
    match = ordinary(["drone", "drone"], mines=0)
    assert [type(event) for event in run(match, 240)] == [RoundStart, Destroyed, Destroyed]


@pytest.mark.parametrize("hyperspace", [False, True])
def test_an_active_drone_thrusts_and_fires_and_never_jumps(hyperspace):
    match = staged(TRIO[0], players=["drone"], active_drones=True, hyperspace=hyperspace)
    assert [type(event) for event in run(match, 10)] == [Fired, Fired]
    assert (ship(match).thrusting, ship(match).heading) == (True, 0)


def test_with_hyperspace_a_damaged_drone_does_not_turn():
    shot = TorpedoStart(292, -16)
    match = staged(TRIO[0], torpedoes=[shot], players=["drone"], active_drones=True, hyperspace=True, DAMHIT=1)
    assert of(FinHit, run(match, 5))
    assert ship(match).heading == 0


def test_any_button_takes_a_drone_over_at_once():
    match = staged(TRIO[0], players=["drone"], active_drones=True)
    run(match, 1, RIGHT)
    assert (ship(match).drone, ship(match).heading) == (False, 2)
    assert not run(match, 20)
    assert not ship(match).thrusting


def test_a_person_lapses_into_a_drone_after_a_whole_idle_round_but_a_bot_never_does():
    match = staged(*TRIO, players=["human", "human", "cadet"], round_limit=5)
    assert drones(match) == [False, False, False]
    run(match, 1, 0, LEFT)
    until(match, RoundEnd)
    assert drones(match) == [True, False, False]
    until(match, RoundEnd)
    assert drones(match) == [True, True, False]


def test_releasing_a_button_counts_as_using_it():
    match = staged(*TRIO, round_limit=5)
    until(match, RoundEnd, LEFT)
    until(match, RoundEnd)
    assert drones(match) == [False, True, True]


@pytest.mark.parametrize("pressed", [0, THRUST])
def test_an_idle_ship_returns_as_a_drone_unless_a_button_is_pressed_while_it_waits(pressed):
    match = staged(*TRIO)
    burn(match, 0)
    run(match, 1, pressed)
    until(match, Reincarnated)
    assert ship(match).drone == (not pressed)


def test_a_guest_who_goes_leaves_a_drone_at_once_and_gets_the_ship_back():
    match = staged(*TRIO)
    run(match, 1, LEFT)
    match.apply_order(Attendance(0, False))
    assert of(Fired, run(match, 1))[0].seat == 0
    match.apply_order(Attendance(0, True))
    assert not run(match, 20)
    with pytest.raises(IllegalCommand):
        match.apply_order(Attendance(3, True))


@pytest.mark.parametrize("command", [16, -1, True, 1.0, "fire", None])
def test_a_command_that_is_no_combination_of_buttons_is_refused_with_its_seat(command):
    with pytest.raises(IllegalCommand, match="0 to 15") as refusal:
        run(ordinary(), 1, FIRE, command)
    assert refusal.value.seat == 1
