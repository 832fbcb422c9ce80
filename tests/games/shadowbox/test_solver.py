from concurrent.futures import wait
from itertools import combinations
from math import comb
from statistics import fmean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from potshot.bench.shadowbox import measure
from potshot.core.bot_runner import BotRunner, play_out
from potshot.core.local_session import in_background
from potshot.core.rng import Rng
from potshot.games.shadowbox import trace
from potshot.games.shadowbox.bots import estimate, exact
from potshot.games.shadowbox.bots.advice import hint_for, par, review
from potshot.games.shadowbox.bots.analysis import Analysis
from potshot.games.shadowbox.bots.courtesy import DRAWING
from potshot.games.shadowbox.rules.rays import cells, port_cells
from tests.games.shadowbox.boxes import BALLS, TWINS, clues_of, new_match


@st.composite
def small_searches(draw):
    width, height = draw(st.integers(2, 4)), draw(st.integers(2, 4))
    balls = draw(st.sets(st.sampled_from(cells(width, height)), min_size=1, max_size=min(5, width * height - 1)))
    return clues_of(balls, draw(st.lists(st.sampled_from(list(port_cells(width, height))), max_size=6)), width, height)


def fits(layout, clues):
    return all(trace(layout, ray.port, clues.width, clues.height) == ray.result for ray in clues.rays)


@pytest.fixture
def small_budget(monkeypatch):
    monkeypatch.setattr(exact, "WORK_LIMIT", 50)
    monkeypatch.setattr(estimate, "MOVE_LIMIT", 3000)
    exact.forget_fields()
    yield
    exact.forget_fields()


@settings(max_examples=150)
@given(small_searches())
def test_counts_and_certainties_match_brute_force(clues):
    everywhere = cells(clues.width, clues.height)
    layouts = [set(layout) for layout in combinations(everywhere, clues.ball_count) if fits(layout, clues)]
    hint = hint_for(clues)
    assert hint.count == len(layouts)
    assert set(hint.balls) == set.intersection(*layouts)
    assert set(hint.empty) == set(everywhere).difference(*layouts)
    assert set(hint.hunch) in layouts


def test_before_any_ray_every_layout_fits():
    assert hint_for(clues_of(BALLS, [])).count == comb(64, 4)


def test_a_hint_does_not_depend_on_what_the_solver_remembers():
    clues = clues_of(BALLS, ["T2", "L4", "T5"])
    hint_for(clues_of(BALLS, ["T2", "L4"]))
    warm = hint_for(clues)
    exact.forget_fields()
    assert hint_for(clues) == warm


@pytest.mark.parametrize(("twins", "penalty"), [(True, 0), (False, 2.5)])
def test_with_only_twins_left_the_advice_is_to_reveal(twins, penalty):
    hint = hint_for(clues_of(TWINS[0], port_cells(8, 8), twins=twins))
    assert (hint.advice, hint.count, hint.penalty) == (None, 2, penalty)


def test_past_its_budget_the_solver_says_so_and_still_finds_a_layout_that_fits(small_budget):
    clues = clues_of(BALLS, ["T1", "T3", "L4", "B6", "R2"])
    analysis = Analysis(clues, Rng.seeded(0))
    assert (analysis.count, analysis.certainties()) == (None, ((), ()))
    assert fits(analysis.example, clues)
    assert analysis.advice


def test_a_computer_finishes_the_biggest_box(small_budget, monkeypatch):
    monkeypatch.setattr(estimate, "MOVE_LIMIT", 100)
    match = play_out(new_match(["solver"], width=20, height=20, balls=30, rounds=1))
    assert (match.forfeit, match.standings().rounds) == (None, 1)


@pytest.mark.parametrize("options", [{"width": 2, "height": 2, "balls": 3}, {"width": 2, "height": 9, "balls": 1}])
def test_computers_hide_and_seek_in_the_smallest_boxes(options):
    match = play_out(new_match(["novice", "solver"], setup="human", rounds=3, **options))
    assert (match.forfeit, match.standings().rounds) == (None, 3)


def test_the_solver_plays_great_games_and_the_novice_does_worse():
    solver, novice = (total / 10 for total in play_out(new_match(["solver", "novice"], rounds=10)).standings().scores)
    assert solver <= 12 < novice


def test_the_review_follows_the_field_down_and_rates_each_port_against_the_best():
    clues = clues_of(BALLS, ["T1", "L5", "T2", "B7"])
    shots = list(review(clues))
    assert [shot.before for shot in shots] == [comb(64, 4), *(shot.after for shot in shots[:-1])]
    assert shots[-1].after == hint_for(clues).count
    assert shots[0].best == hint_for(clues_of(BALLS, [])).advice
    assert 0 < fmean(shot.share for shot in shots) < 1 >= max(shot.share for shot in shots)


def test_par_is_what_following_every_hint_would_score():
    ports = []
    while advice := hint_for(clues_of(BALLS, ports)).advice:
        ports.append(advice.port)
    *_, score = par(clues_of(BALLS, ["T8"]), BALLS)
    assert score == sum(len(ray.ports) for ray in clues_of(BALLS, ports).rays)


def test_the_benchmark_gives_its_seven_figures():
    assert [figure.value > 0 for figure in measure(quick=True)] == [True] * 7


def test_the_novice_fires_before_it_guesses_even_at_one_ball():
    match = new_match(["novice"], balls=1)
    BotRunner(match).step()
    assert match.view(0).rays


def test_the_solver_waits_while_a_screen_is_drawn_and_gives_the_same_answer():
    clues = clues_of(BALLS, ("T1",))
    with DRAWING:
        work = in_background(lambda: hint_for(clues))
        assert not wait([work], timeout=0.2).done
    assert work.result(timeout=20) == hint_for(clues)
