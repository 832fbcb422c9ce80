"""Hints are sound, and the ladder needs only what it has taught."""

import random

import pytest

from potshot.core.jobs import finish
from potshot.games.shadowbox import Probe, Reveal
from potshot.games.shadowbox.bots.advice import hint_for, next_hint
from potshot.games.shadowbox.bots.deductions import KINDS, Deduction, deduce
from potshot.games.shadowbox.game import GAME
from potshot.games.shadowbox.rules.commands import GiveUp, TakeHint
from potshot.games.shadowbox.rules.rays import cells, follow, port_cells
from potshot.games.shadowbox.ui.wording import describe_deduction
from tests.games.shadowbox.boxes import BALLS, clues_of
from tests.ladders.solutions import attempt, recorded


def test_every_hint_is_certain_by_the_solver_and_its_routes_do_what_the_ray_did():
    rng, kinds = random.Random(1988), set()
    for _ in range(500):
        width, height = rng.randint(2, 7), rng.randint(2, 7)
        balls = rng.sample(cells(width, height), rng.randint(1, min(4, width * height - 1)))
        ports = rng.sample(list(port_cells(width, height)), rng.randint(1, width + height))
        clues = clues_of(balls, ports, width, height)
        certain, steps = finish(hint_for(clues)), finish(deduce(clues))
        marked = [cell for step in steps for cell in step.balls], [cell for step in steps for cell in step.empty]
        if isinstance(last := finish(next_hint(clues, *marked)), Deduction):
            steps.append(last)
        for step in steps:
            kinds.add(step.kind)
            assert set(step.balls) <= set(certain.balls), (balls, ports, step)
            assert set(step.empty) <= set(certain.empty), (balls, ports, step)
            assert all(follow(route, step.ray.port, width, height)[0] == step.ray for route in step.routes)
            assert " So the " in describe_deduction(step)[1]
    assert kinds == set(KINDS)


def test_a_ray_that_comes_straight_out_may_have_taken_a_detour_if_there_are_balls_enough():
    (few,), (many,) = (finish(deduce(clues_of(balls, ["L4"]))) for balls in (BALLS[:1], [(8, n) for n in range(1, 5)]))
    assert (few.kind, len(few.empty), many.kind, len(many.empty)) == ("straight", 24, "ports", 6)


def test_a_hint_never_builds_on_the_players_own_marks():
    clues = clues_of(BALLS, ["T1", "T5"])
    assert finish(next_hint(clues, [(1, 5), (7, 7)], [(2, 2)])) == finish(next_hint(clues, [], []))


@pytest.mark.parametrize("place", range(len(GAME.challenges)))
def test_a_stage_is_solved_by_what_has_been_taught_and_uses_its_own_idea(place):
    stage, taught = (
        GAME.challenges[place],
        [kind for each in GAME.challenges[: place + 1] for kind in each.goal.teaches],
    )
    puzzle = stage.scenario
    gold = [command.port for command in recorded(GAME)[stage.name] if isinstance(command, Probe)]
    for ports in (port_cells(puzzle.width, puzzle.height), gold):
        steps = finish(deduce(clues_of(puzzle.balls, ports, puzzle.width, puzzle.height), taught))
        assert sorted(cell for step in steps for cell in step.balls) == sorted(puzzle.balls)
    assert {step.kind for step in steps} >= set(stage.goal.teaches)


def test_giving_up_or_guessing_wrong_fails_a_stage_and_hints_leave_it_bronze():
    for stage in GAME.challenges:
        balls = stage.scenario.balls
        wrong = [cell for cell in cells(stage.scenario.width, stage.scenario.height) if cell not in balls][: len(balls)]
        for command in (GiveUp(), Reveal(tuple(wrong))):
            assert not attempt(GAME, stage, lambda view, command=command: command)[0].passed
        hinted = iter([TakeHint(), *recorded(GAME)[stage.name]])
        assert stage.medals_for(attempt(GAME, stage, lambda view, hinted=hinted: next(hinted))[0].cost) == 1
