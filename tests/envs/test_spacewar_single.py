import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from potshot import UsageError
from potshot.envs import spacewar_v0

pytestmark = pytest.mark.filterwarnings("error")

ID = "potshot/Spacewar-v0"


def test_it_passes_gymnasiums_checks():
    check_env(gymnasium.make(ID).unwrapped, skip_render_check=True)


@pytest.mark.parametrize(("arguments", "skip"), [({}, 1), ({"opponent": "drone", "frame_skip": 7, "mines": 0}, 7)])
def test_a_step_is_so_many_ticks_of_the_parallel_environment(arguments, skip):
    env = gymnasium.make(ID, **arguments)
    ticks = spacewar_v0.parallel_env(
        players=["agent", arguments.get("opponent", "cadet")], mines=arguments.get("mines", 4)
    )
    assert np.array_equal(env.reset(seed=3)[0], ticks.reset(seed=3)[0]["player_0"])
    while ticks.agents:
        observation, reward, terminated, truncated, _ = env.step(np.array(3))
        steps = [ticks.step({"player_0": 3}) for _ in range(skip) if ticks.agents]
        assert np.array_equal(observation, steps[-1][0]["player_0"])
        assert reward == sum(step[1]["player_0"] for step in steps)
        assert (terminated, truncated) == (not ticks.agents, False)
    assert abs(reward) == 1
    assert env.metadata["render_fps"] == 20 / skip


def test_make_vec_starts_each_episode_again():
    envs = gymnasium.make_vec(ID, num_envs=2, round_limit=6, frame_skip=4)
    first, _ = envs.reset(seed=1)
    assert [envs.step([0, 0])[3].all() for _ in range(5)] == [False, True, False, False, True]
    assert not np.array_equal(*first)


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ({"frame_skip": 0}, "frame_skip"),
        ({"frame_skip": 1.5}, "frame_skip"),
        ({"opponent": "agent"}, "opponent"),
        ({"opponent": None}, "opponent"),
        ({"opponent": "cadett"}, "cadett"),
        ({"players": ["agent", "ace"]}, "parallel_env"),
    ],
)
def test_a_wrong_argument_is_refused_by_name(arguments, complaint):
    with pytest.raises(UsageError, match=complaint):
        gymnasium.make(ID, **arguments)
