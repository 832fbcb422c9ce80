import pytest

from potshot.core.match import Match, Setup
from potshot.core.rules import Over
from potshot.games.spacewar.game import GAME
from potshot.games.spacewar.rules.buttons import ALL_FOUR, BOTH_TURNS, FIRE, LEFT, RIGHT, THRUST
from tests.ladders import solutions

SERIES = {challenge.name: challenge for challenge in GAME.lesson + GAME.challenges}

SOLUTIONS = {
    "turn": [(LEFT, 10), (RIGHT, 10)],
    "thrust": [(THRUST, 130)],
    "swing": [(0, 10), (THRUST, 100)],
    "target": [(RIGHT, 11), (FIRE, 1)],
}
"""The buttons to hold, and for how many ticks, from the end of any countdown."""


def verdict_on(name, moves):
    challenge = SERIES[name]
    match, goal = Match(GAME, Setup.of_challenge(GAME, challenge)), challenge.new_goal()
    for buttons, ticks in [(0, match.view(0).wait), *moves, (0, 600)]:
        for _ in range(ticks):
            events = match.advance({0: buttons})
            verdict = goal.judge(match.view(0), match.perceived(events, 0))
            if verdict or isinstance(match.due(), Over):
                return verdict
    return None


@pytest.mark.parametrize("name", SOLUTIONS)
def test_each_step_of_the_lesson_can_be_passed(name):
    assert verdict_on(name, SOLUTIONS[name]).passed


@pytest.mark.parametrize("name", SERIES)
def test_doing_nothing_does_not_pass(name, monkeypatch):
    monkeypatch.setattr(solutions, "MOST_STEPS", 700)
    verdict, _ = solutions.attempt(GAME, SERIES[name], lambda view: 0)
    assert not (verdict and verdict.passed)


@pytest.mark.parametrize(
    ("name", "moves", "reason"),
    [
        ("across-the-edge", [(FIRE, 300)], "missed"),
        ("slingshot", [(0, 80), (BOTH_TURNS, 400)], "Too slow"),
        ("false-star", [(FIRE, 1)], "ordinary shot"),
        ("false-star", [(BOTH_TURNS | FIRE, 1)], "your own shot"),
        ("two-for-one", [(ALL_FOUR, 1)], "too far"),
    ],
)
def test_a_failure_says_what_went_wrong(name, moves, reason):
    verdict = verdict_on(name, moves)
    assert not verdict.passed and reason in verdict.remark


def test_the_ladder_keeps_the_names_under_which_release_1_noted_passes():
    released = {"across-the-edge", "point-defence", "hand-from-the-grave", "slingshot", "false-star", "two-for-one"}
    assert released < {each.name for each in GAME.challenges if each.medals}
