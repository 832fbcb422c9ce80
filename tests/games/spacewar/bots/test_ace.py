import pytest

from potshot.core.bot_runner import BotRunner
from potshot.games.spacewar.rules.buttons import BOTH_TURNS, SELECTIONS
from potshot.games.spacewar.rules.events import Burst, Destroyed, Fired, Jumped
from potshot.games.spacewar.rules.scenario import MineStart, ShipStart, TorpedoStart
from tests.games.spacewar.arena import of, ordinary, secrets, staged
from tests.games.spacewar.bots.flights import deaths, flight, presses

DUEL = ["ace", "human"]
POINT_BLANK = TorpedoStart(330, 300, vx=-7)
"""Too near a ship at (300, 300) to be dodged or shot."""


def test_it_hits_a_ship_that_is_curving_round_the_sun():
    match = staged(ShipStart(-330, 150, 32, 0.7, 1.6), ShipStart(0, 110, vx=3.2), players=DUEL, GG=32)
    events = flight(match, 110)
    assert deaths(events) == [(1, "torpedo")]
    assert len(of(Fired, events)) <= 2


def test_it_shoots_across_an_edge_when_that_is_the_short_way():
    events = flight(staged(ShipStart(400, 300), ShipStart(-400, 330), players=DUEL), 80)
    assert [(death.seat, death.across_edge) for death in of(Destroyed, events)] == [(1, True)]


def test_it_leads_a_drone_that_is_speeding_up():
    match = staged(ShipStart(-100, 300, 32), ShipStart(300, 250), players=["ace", "drone"], active_drones=True)
    assert deaths(flight(match, 90)) == [(1, "torpedo")]


@pytest.mark.parametrize("heading", [0, 20, 32, 90])
@pytest.mark.parametrize(
    "hazard",
    [{"torpedoes": [TorpedoStart(-230, 300, vx=7)]}, {"mines": [MineStart(100, 302, vx=2)]}],
    ids=["torpedo", "mine"],
)
def test_it_dodges_what_would_kill_a_ship_that_sat_still(hazard, heading):
    def outcome(kind):
        ships = ShipStart(300, 300, heading, torpedoes=0), ShipStart(-400, -400)
        return deaths(flight(staged(*ships, players=[kind, "human"], **hazard), 125))

    assert outcome("human")
    assert not outcome("ace")


def test_it_shoots_down_a_torpedo_that_is_too_near_to_dodge():
    match = staged(ShipStart(300, 300, 80), torpedoes=[TorpedoStart(130, 300, vx=7)], players=["ace"])
    events = flight(match, 60)
    assert not deaths(events)
    assert (len(of(Fired, events)), len(of(Burst, events))) == (1, 2)


def test_it_jumps_into_hyperspace_only_when_it_would_otherwise_die():
    def jumps(torpedo):
        match = staged(ShipStart(300, 300), torpedoes=[torpedo], players=["ace"], hyperspace=True)
        events = flight(match, 20)
        assert (0, "torpedo") not in deaths(events)
        return len(of(Jumped, events)) + len(deaths(events))

    assert jumps(POINT_BLANK) == 1
    assert jumps(TorpedoStart(330, 335, vx=-7)) == 0


def test_it_self_destructs_to_deny_a_certain_kill():
    match = staged(ShipStart(300, 300, formula="self_destruct"), torpedoes=[POINT_BLANK], players=["ace"])
    assert deaths(flight(match, 20)) == [(0, "self_destruct")]


def test_it_lobs_a_shot_at_a_torpedo_that_is_chasing_it():
    ship = ShipStart(300, 300, 32, vx=1, formula="lob_shots")
    events = flight(staged(ship, torpedoes=[TorpedoStart(200, 300, vx=7)], players=["ace"]), 40)
    assert not deaths(events)
    assert [shot.lobbed for shot in of(Fired, events)] == [True]


def test_it_uses_null_gravity_to_miss_the_sun():
    def match(formula):
        return staged(ShipStart(-120, 32, 32, vx=2.5, formula=formula), players=["ace"], GG=64)

    assert deaths(flight(match(None), 100)) == [(0, "sun")]
    assert deaths(flight(match("null_gravity"), 60)) == []
    assert any(buttons & BOTH_TURNS == BOTH_TURNS for buttons in presses(match("null_gravity"), 60))


def test_it_holds_one_choice_through_opt_and_varies_it_from_match_to_match():
    chosen = set()
    for seed in range(40):
        match = ordinary(["ace"] * 3, seed, formula=True)
        (buttons,) = set(presses(match, 40))
        assert secrets(match).formula == SELECTIONS[buttons]
        chosen.add(SELECTIONS[buttons])
    assert chosen == set(SELECTIONS.values()) - {"heat_shield"}


def test_it_covers_the_star_where_an_enemy_will_leave_hyperspace():
    match = staged(ShipStart(100, 300), ShipStart(100, 100), players=DUEL)
    match.state.ships[1].status, match.state.ships[1].hyperspace_ticks = "hyperspace", 47
    bots = BotRunner(match)
    while match.view(0).ships[1].status == "arriving":
        bots.step()
    assert match.view(0).me.heading == 64


@pytest.mark.parametrize("torpedoes", [1, 32])
def test_it_closes_on_a_ship_that_it_cannot_hit_from_where_it_is(torpedoes):
    match = staged(ShipStart(0, 300, 32, torpedoes=torpedoes), ShipStart(420, 320, 32), players=DUEL)
    assert deaths(flight(match, 250)) == [(1, "torpedo")]
