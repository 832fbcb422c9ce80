"""Each bot is as good as it should be, and no better. The benchmark measures this over many more rounds."""

from pathlib import Path

import pytest

from potshot.arena.tournaments import tournament
from potshot.bench.spacewar import CROWDED_TICKS, PAIRINGS, crowded_setup, duels
from potshot.core.bot_runner import BotRunner
from potshot.core.match import Match
from potshot.core.rules import Over
from potshot.games.spacewar import bearing
from potshot.games.spacewar.bots.pilot import REACTION_TICKS
from potshot.games.spacewar.bots.steering import off_course
from potshot.games.spacewar.game import GAME
from potshot.games.spacewar.rules.buttons import FIRE, LEFT, RIGHT, THRUST
from potshot.games.spacewar.rules.scenario import ShipStart, TorpedoStart
from tests.games.spacewar.arena import ordinary, place, run, staged
from tests.games.spacewar.bots.flights import deaths, flight, presses

HUNTER = f"{Path(__file__).parents[4] / 'examples' / 'spacewar_bot.py'}:Hunter"


@pytest.mark.parametrize(("player", "rival", "options", "mark"), PAIRINGS)
def test_each_bot_beats_the_one_below(player, rival, options, mark):
    wins, losses, sun_deaths = duels(player, rival, options, 30)
    assert wins + losses >= 24
    assert 100 * wins / (wins + losses) >= mark
    assert sun_deaths == 0


def newcomer(view):
    """Thrusts sideways at the start as the lesson teaches, then points straight at the enemy and holds fire."""
    me = view.me
    if view.tick < 110 or not view.enemies:
        wanted, button = bearing(-me.y, me.x), THRUST if view.tick < 110 else 0
    else:
        wanted, button = bearing(view.enemies[0].x - me.x, view.enemies[0].y - me.y), FIRE
    error = off_course(me.heading, wanted)
    return (RIGHT if error > 3 else LEFT if error < -3 else 0) | (button if abs(error) < 10 else 0)


def newcomers_wins(kind, rounds):
    match = ordinary(["human", kind], seed=1, rounds=rounds, round_limit=3000)
    bots = BotRunner(match)
    while not isinstance(match.due(), Over):
        bots.step({0: newcomer(match.view(0))})
    return match.standings().round_wins


def test_a_newcomer_who_neither_leads_nor_dodges_takes_rounds_from_the_cadet():
    assert newcomers_wins("cadet", 30)[0] >= 10


def test_the_cadet_shoots_a_ship_that_sits_still():
    match = staged(ShipStart(100, 300), ShipStart(300, 300), players=["cadet", "human"])
    assert deaths(flight(match, 150)) == [(1, "torpedo")]


@pytest.mark.parametrize("moment", range(30, 35))
def test_the_pilot_reacts_after_a_quarter_to_half_a_second(moment):
    def buttons(enemy_moves):
        match = staged(ShipStart(100, 300, 32), ShipStart(400, 300), players=["pilot", "human"], TLIFE=60)
        bots, match.journal = BotRunner(match), []
        for tick in range(moment + 15):
            if tick == moment and enemy_moves:
                place(match, 1, 100, 100)
            bots.step()
        return [commands[0] for commands in match.journal[moment:]]

    delay = [one == other for one, other in zip(buttons(False), buttons(True), strict=True)].index(False)
    assert REACTION_TICKS <= delay <= 2 * REACTION_TICKS


def test_the_pilot_sometimes_misses_a_sitting_target_that_the_ace_never_does():
    def hits(kind):
        ships = ShipStart(100, 300, 20), ShipStart(400, 300, 32)
        matches = [staged(*ships, players=[kind, "human"], seed=seed) for seed in range(20)]
        return sum(bool(deaths(flight(match, 70))) for match in matches)

    assert 5 <= hits("pilot") < hits("ace") == 20


def test_the_pilot_dodges_a_torpedo_that_it_sees_in_time():
    ships = ShipStart(300, 300, torpedoes=0), ShipStart(-400, -400)
    match = staged(*ships, torpedoes=[TorpedoStart(-230, 305, vx=7)], players=["pilot", "human"])
    assert not deaths(flight(match, 100))


def test_the_pilot_stands_in_for_someone_who_leaves():
    assert any(presses(ordinary([GAME.default_bot, "human"]), 80))
    assert GAME.default_bot == "pilot"


def test_the_example_bot_is_a_match_for_the_cadet():
    record = next(
        each for each in tournament("spacewar", [HUNTER, "cadet"], matches=10).ranking if each.player != "cadet"
    )
    assert record.forfeits == 0
    assert record.wins > record.losses


def test_the_benchmarks_crowd_lasts_while_it_is_timed():
    match = Match(GAME, crowded_setup())
    assert not run(match, CROWDED_TICKS)
    view = match.view(None)
    assert (len(view.ships), len(view.torpedoes), len(view.mines)) == (5, 90, 10)
