import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from potshot.core.jobs import finish
from potshot.games.shadowbox import trace
from potshot.games.shadowbox.bots.grid import grid_of
from potshot.games.shadowbox.rules.rays import Ray, all_rays, cells, follow


@st.composite
def boards(draw):
    width, height = draw(st.integers(2, 7)), draw(st.integers(2, 7))
    return draw(st.sets(st.sampled_from(cells(width, height)), max_size=8)), width, height


def test_a_ray_that_meets_nothing_comes_out_opposite():
    assert [trace([(8, 8)], port) for port in ("T3", "B3", "L2", "R2")] == ["B3", "T3", "R2", "L2"]


def test_a_ball_straight_ahead_absorbs_even_with_another_beside_it():
    assert trace([(4, 5)], "L4") == trace([(4, 5), (3, 5)], "L4") == trace([(4, 1), (3, 1)], "L4") == "A"


def test_a_ball_diagonally_ahead_turns_the_ray_away():
    assert trace([(4, 5)], "L5") == "B4"
    assert trace([(4, 5)], "L3") == "T4"


def test_two_balls_with_a_gap_send_the_ray_back():
    ray, path = follow({(3, 3), (5, 3)}, "L4", 8, 8)
    assert (ray.result, path) == ("R", ((4, 0), (4, 1), (4, 2), (4, 1), (4, 0)))


def test_a_ball_on_the_edge_reflects_the_ports_on_either_side():
    assert [trace([(4, 1)], port) for port in ("L3", "L4", "L5")] == ["R", "A", "R"]


def test_a_turned_ray_looks_again_before_it_moves():
    assert follow({(2, 2), (4, 4)}, "T3", 8, 8)[1] == ((0, 3), *((1, column) for column in range(3, 10)))
    assert trace([(3, 5), (6, 4)], "L4") == "A"


def test_an_absorbed_rays_path_ends_on_the_ball():
    assert follow({(2, 1)}, "T1", 8, 8)[1] == ((0, 1), (1, 1), (2, 1))


def test_the_tracer_names_a_port_that_does_not_exist():
    with pytest.raises(ValueError, match="T9"):
        trace([], "T9")


@settings(max_examples=60)
@given(boards())
def test_a_ray_that_comes_out_runs_as_well_backwards(board):
    results = all_rays(*board)
    assert all(results[result] == port for port, result in results.items() if result in results)


@settings(max_examples=60)
@given(boards())
def test_the_solvers_quick_tracers_agree_with_the_rules(board):
    balls, width, height = board
    grid = finish(grid_of(width, height))
    expected = dict(grid.numbered(Ray(*each)) for each in all_rays(*board).items())
    assert grid.results(grid.layout(balls), expected) == expected
    assert {port: grid.traced(grid.layout(balls), port)[0] for port in expected} == expected
