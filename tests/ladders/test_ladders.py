"""Every challenge can be won with gold."""

import pytest

from potshot.catalog import NAMES, game_named
from tests.ladders.solutions import attempt, recorded

STAGES = [(game, each) for game in map(game_named, NAMES) for each in game.challenges if each.medals]


@pytest.mark.parametrize(("game", "challenge"), STAGES, ids=[f"{game.name}-{each.name}" for game, each in STAGES])
def test_the_recorded_solution_wins_gold(game, challenge):
    commands = iter(recorded(game)[challenge.name])
    verdict, _ = attempt(game, challenge, lambda view: next(commands))
    assert verdict.passed, verdict.remark
    assert challenge.medals_for(verdict.cost) == 3
    assert challenge.medals.gold < challenge.medals.silver
    assert challenge.idea
