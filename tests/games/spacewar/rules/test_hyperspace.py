import pytest
from pytest import approx

from potshot.games.spacewar.rules.buttons import BOTH_TURNS, FIRE, LEFT, THRUST
from potshot.games.spacewar.rules.events import (
    Arrived,
    Destroyed,
    Jumped,
    RoundEnd,
)
from potshot.games.spacewar.rules.scenario import ShipStart
from tests.games.spacewar.arena import FAR, burn, of, run, secrets, ship, staged, until

JUMPER = ShipStart(300, 0, 20, 1, 1)


def away(count=1, **options):
    """Matches whose first ship has just jumped."""
    matches = (staged(JUMPER, FAR, hyperspace=True, seed=seed, **options) for seed in range(2 * count + 9))
    return [match for match in matches if of(Jumped, run(match, 1, BOTH_TURNS))][:count]


def test_a_ship_is_away_for_64_to_191_ticks_and_returns_anywhere_at_rest_with_its_heading():
    stays, places = [], set()
    for match in away(150):
        ticks, arrival = until(match, Arrived)
        stays.append(ticks)
        places.add((arrival.x > 0, arrival.y > 0))
        assert (ship(match).vx, ship(match).vy, ship(match).heading) == (0, 0, 20)
    assert 64 <= min(stays) < 70 and 185 < max(stays) <= 191
    assert len(places) == 4


def test_a_star_marks_the_arrival_for_the_last_48_ticks_and_nobody_knows_the_place_sooner():
    (match,), seen = away(), []
    while ship(match).status != "flying":
        seen.append((ship(match).status, ship(match).x, ship(match).y))
        run(match, 1)
    assert set(seen[:-48]) == {("hyperspace", 0, 0)}
    assert set(seen[-48:]) == {("arriving", ship(match).x, ship(match).y)}


def test_in_hyperspace_a_ship_cannot_maneuver_fire_reload_or_be_hit():
    (match,) = away()
    hidden = match.state.ships[0]
    hidden.first_reload, hidden.x, hidden.y = 30, 0.0, 0.0
    assert not run(match, 60, FIRE | THRUST | LEFT)
    assert (hidden.first_reload, hidden.heading, hidden.vy) == (30, 20, 0)


def test_a_ship_in_hyperspace_counts_as_alive():
    (match,) = away(TLIFE=8)
    burn(match, 1)
    assert until(match, RoundEnd)[1].winners == (0,)


@pytest.mark.parametrize(("jumps", "percent"), list(enumerate((25, 25, 50, 50, 75, 75, 100))))
def test_the_risk_rises_with_each_entry(jumps, percent):
    match, deaths = staged(JUMPER, FAR, hyperspace=True), []
    for _ in range(400):
        match.state.ships[0].status, match.state.ships[0].jumps, match.state.closing = "flying", jumps, None
        deaths += of(Destroyed, run(match, 1, BOTH_TURNS))
    assert len(deaths) / 4 == approx(percent, abs=7 if percent < 100 else 0)
    assert {death.cause for death in deaths} == {"hyperspace"}


def test_a_ship_can_go_straight_back_in():
    (match,) = away()
    until(match, Arrived)
    run(match, 1, BOTH_TURNS)
    assert ship(match).status in ("hyperspace", "dead")
    assert secrets(match).jumps == 1 + (ship(match).status == "hyperspace")
