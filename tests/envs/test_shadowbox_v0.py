import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from potshot import UsageError
from potshot.games.shadowbox import trace

pytestmark = pytest.mark.filterwarnings("error")

PORTS = [f"{side}{number}" for side in "TBLR" for number in range(1, 9)]
RESULTS = ["open", "A", "R", *PORTS]


def make(**options):
    return gymnasium.make("potshot.envs:potshot/ShadowBox-v0", **options)


def started(**options):
    env = make(**options)
    env.reset(seed=4)
    return env, env.unwrapped._episodes.match.state.boxes[0].balls


def guess(cell):
    return len(PORTS) + 8 * (cell[0] - 1) + cell[1] - 1


@pytest.mark.parametrize("options", [{}, {"width": 3, "height": 5, "balls": 2}])
def test_it_passes_gymnasiums_checks(options):
    check_env(make(**options).unwrapped, skip_render_check=bool(options))


def test_the_first_observation_tells_nothing_of_the_balls():
    env = make()
    assert np.array_equal(env.reset(seed=1)[0], env.reset(seed=2)[0])


def test_a_ray_costs_the_ports_that_it_fills_and_shows_at_each():
    env, balls = started()
    mask, total = np.ones(96), 0
    for port in range(len(PORTS)):
        if mask[port]:
            observation, reward, _, _, info = env.step(port)
            mask, total = info["action_mask"], total + reward
    shown = [RESULTS[column] for column in observation[:-64].reshape(32, 35).argmax(axis=1)]
    assert shown == [trace(balls, port) for port in PORTS]
    assert total == -32 == -info["score"]


def test_the_last_guess_reveals_and_each_wrong_one_costs_five():
    env, balls = started(twins=False)
    wrong = next((1, column) for column in range(1, 9) if (1, column) not in balls)
    steps = [env.step(guess(cell)) for cell in (wrong, *balls[1:])]
    assert [(reward, ended) for _, reward, ended, _, _ in steps] == [(0, False)] * 3 + [(-5, True)]
    assert steps[0][0][-64:].nonzero()[0].tolist() == [wrong[1] - 1]


def test_a_wasted_move_costs_a_point_until_the_episode_is_cut_off():
    env, _ = started()
    first = env.step(guess((1, 1)))[0]
    steps = [env.step(guess((1, 1))) for _ in range(287)]
    assert all(np.array_equal(observation, first) and reward == -1 for observation, reward, *_ in steps)
    assert [step[3] for step in steps] == [False] * 286 + [True]


def test_an_action_out_of_range_is_refused():
    with pytest.raises(UsageError, match="0 to 95"):
        started()[0].step(96)


@pytest.mark.parametrize("options", [{"rounds": 2}, {"setup": "human"}])
def test_an_episode_is_one_search(options):
    with pytest.raises(UsageError, match="one search"):
        make(**options)
