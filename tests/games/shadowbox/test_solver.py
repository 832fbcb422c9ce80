from itertools import combinations
from math import comb
from statistics import fmean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from potshot.bench.shadowbox import measure
from potshot.core import codec
from potshot.core.bot_runner import BotRunner, play_out
from potshot.core.jobs import Jobs, finish
from potshot.core.rng import Rng
from potshot.games.shadowbox import trace
from potshot.games.shadowbox.bots import estimate, exact
from potshot.games.shadowbox.bots.advice import hint_for, par, review_ray
from potshot.games.shadowbox.bots.analysis import analyse
from potshot.games.shadowbox.bots.grid import Grid
from potshot.games.shadowbox.bots.seekers import Solver
from potshot.games.shadowbox.rules.rays import cells, port_cells
from tests.games.shadowbox.boxes import BALLS, TWINS, clues_of, new_match


@st.composite
def small_searches(draw):
    width, height = draw(st.integers(2, 4)), draw(st.integers(2, 4))
    balls = draw(st.sets(st.sampled_from(cells(width, height)), min_size=1, max_size=min(5, width * height - 1)))
    return clues_of(balls, draw(st.lists(st.sampled_from(list(port_cells(width, height))), max_size=6)), width, height)


def hint_now(clues):
    return finish(hint_for(clues))


def fits(layout, clues):
    return all(trace(layout, ray.port, clues.width, clues.height) == ray.result for ray in clues.rays)


@pytest.fixture
def small_budget(monkeypatch):
    monkeypatch.setattr(exact, "BRANCH_LIMIT", 50)
    monkeypatch.setattr(estimate, "MOVE_LIMIT", 3000)
    exact.clear_cache()
    yield
    exact.clear_cache()


@settings(max_examples=150)
@given(small_searches())
def test_counts_and_certainties_match_brute_force(clues):
    everywhere = cells(clues.width, clues.height)
    layouts = [set(layout) for layout in combinations(everywhere, clues.ball_count) if fits(layout, clues)]
    hint = hint_now(clues)
    assert hint.count == len(layouts)
    assert set(hint.balls) == set.intersection(*layouts)
    assert set(hint.empty) == set(everywhere).difference(*layouts)
    assert set(hint.example) in layouts


def test_before_any_ray_every_layout_fits():
    assert hint_now(clues_of(BALLS, [])).count == comb(64, 4)


def test_a_hint_does_not_depend_on_what_the_solver_has_cached():
    clues = clues_of(BALLS, ["T2", "L4", "T5"])
    hint_now(clues_of(BALLS, ["T2", "L4"]))
    warm = hint_now(clues)
    exact.clear_cache()
    assert hint_now(clues) == warm


@pytest.mark.parametrize(("twins", "penalty"), [(True, 0), (False, 2.5)])
def test_with_only_twins_left_the_advice_is_to_reveal(twins, penalty):
    hint = hint_now(clues_of(TWINS[0], port_cells(8, 8), twins=twins))
    assert (hint.advice, hint.count, hint.penalty) == (None, 2, penalty)


def test_past_its_budget_the_solver_says_so_and_still_finds_a_layout_that_fits(small_budget):
    clues = clues_of(BALLS, ["T1", "T3", "L4", "B6", "R2"])
    analysis = finish(analyse(clues, Rng.seeded(0)))
    assert (analysis.count, finish(analysis.certainties())) == (None, ((), ()))
    assert fits(analysis.example, clues)
    assert analysis.advice


def test_a_bot_finishes_the_biggest_box(small_budget, monkeypatch):
    monkeypatch.setattr(estimate, "MOVE_LIMIT", 100)
    match = play_out(new_match(["solver"], width=20, height=20, balls=30, rounds=1))
    assert (match.forfeit, match.standings().rounds) == (None, 1)


@pytest.mark.parametrize("options", [{"width": 2, "height": 2, "balls": 3}, {"width": 2, "height": 9, "balls": 1}])
def test_bots_hide_and_seek_in_the_smallest_boxes(options):
    match = play_out(new_match(["novice", "solver"], setup="human", rounds=3, **options))
    assert (match.forfeit, match.standings().rounds) == (None, 3)


def test_the_solver_plays_great_games_and_the_novice_does_worse():
    solver, novice = (total / 10 for total in play_out(new_match(["solver", "novice"], rounds=10)).standings().scores)
    assert solver <= 12 < novice


def test_the_review_counts_the_layouts_left_and_rates_each_port_against_the_best():
    clues = clues_of(BALLS, ["T1", "L5", "T2", "B7"])
    reviews, analysis = [], None
    for index in range(len(clues.rays)):
        review, analysis = finish(review_ray(clues, index, analysis))
        reviews.append(review)
    assert [review.before for review in reviews] == [comb(64, 4), *(review.after for review in reviews[:-1])]
    assert reviews[-1].after == hint_now(clues).count
    assert reviews[0].best == hint_now(clues_of(BALLS, [])).advice
    assert 0 < fmean(review.share for review in reviews) < 1 >= max(review.share for review in reviews)


def test_par_is_what_following_every_hint_would_score():
    ports = []
    while advice := hint_now(clues_of(BALLS, ports)).advice:
        ports.append(advice.port)
    score = finish(par(clues_of(BALLS, ["T8"]), BALLS))
    assert score == sum(len(ray.ports) for ray in clues_of(BALLS, ports).rays)


def test_the_benchmark_gives_all_its_figures():
    assert [figure.value > 0 for figure in measure(quick=True)] == [True] * 10


def test_the_novice_fires_before_it_guesses_even_at_one_ball():
    match = new_match(["novice"], balls=1)
    BotRunner(match).step()
    assert match.view(0).rays


def test_jobs_that_take_turns_give_the_answers_that_they_give_alone():
    questions = [clues_of(BALLS, ports) for ports in (["T2"], ["T2", "L4"], ["T2", "L4", "T5"])]
    alone = [hint_now(clues) for clues in questions]
    exact.clear_cache()
    jobs = Jobs()
    abandoned, *started = (jobs.start(hint_for(clues)) for clues in (questions[-1], *questions))
    jobs.run()
    abandoned.cancel()
    while jobs.busy:
        jobs.run()
    assert [job.result() for job in started] == alone


@pytest.mark.parametrize("side", [8, 20])
def test_no_slice_traces_many_rays(side, monkeypatch):
    monkeypatch.setattr(exact, "BRANCH_LIMIT", 20_000)
    monkeypatch.setattr(estimate, "MOVE_LIMIT", 3000)
    exact.clear_cache()
    traced = [0]

    def counted(function):
        def call(*arguments):
            traced[-1] += 1
            return function(*arguments)

        return call

    for owner, name in ((Grid, "result"), (Grid, "traced"), (exact, "_walk_run")):
        monkeypatch.setattr(owner, name, counted(getattr(owner, name)))
    for _ in hint_for(clues_of((*BALLS, (7, 3), (6, 5)), ["T2", "T3", "L4", "L6"], side, side)):
        traced.append(0)
    exact.clear_cache()
    assert max(traced) <= 2000 < sum(traced)


def test_a_bots_memory_keeps_its_stored_names():
    assert set(codec.decode(codec.encode(Solver.create(0, 1)), dict)) == {"seat", "rng", "hunch"}
