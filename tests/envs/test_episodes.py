import pickle
import subprocess
import sys

import gymnasium
import numpy as np
import pytest

from potshot import UsageError
from potshot.bench.envs import measure
from potshot.envs import spacewar_v0, tankwars_v0


def spacewar_step(env):
    env.step(dict.fromkeys(env.agents, 7))


@pytest.mark.parametrize(
    ("make", "step"),
    [
        (spacewar_v0.parallel_env, spacewar_step),
        (tankwars_v0.env, lambda env: env.step(np.zeros(25))),
        (lambda **options: gymnasium.make("potshot/ShadowBox-v0", **options), lambda env: env.step(3)),
    ],
    ids=["spacewar", "tankwars", "shadowbox"],
)
def test_the_picture_follows_the_game(make, step):
    env = make(render_mode="rgb_array")
    env.reset(seed=1)
    before = env.render()
    step(env)
    after = env.render()
    env.close()
    assert (after.shape, after.dtype) == ((360, 640, 3), np.uint8)
    assert after.std() > 5 and not np.array_equal(before, after)


@pytest.mark.parametrize("make", [spacewar_v0.parallel_env, tankwars_v0.env])
@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ({"round": 2}, "Did you mean rounds"),
        ({"rounds": -1}, "rounds"),
        ({"render_mode": "human"}, "rgb_array"),
        ({"players": ["agent", "human"]}, "The players are: agent"),
        ({"players": ["agent", "missing.py:Bot"]}, "no bot file"),
        ({"players": "agent"}, "a list"),
        ({"players": []}, "at least one"),
        ({"players": ["agent"] * 11}, "not 11"),
    ],
)
def test_a_wrong_argument_is_refused_by_name(make, arguments, complaint):
    with pytest.raises(UsageError, match=complaint):
        make(**arguments)


@pytest.mark.parametrize("make", [spacewar_v0.parallel_env, tankwars_v0.env])
def test_a_step_outside_an_episode_asks_for_a_reset(make):
    env = make()
    with pytest.raises(UsageError, match="reset"):
        env.step({})
    env.reset()
    env.close()
    with pytest.raises(UsageError, match="reset"):
        env.step({})


@pytest.mark.parametrize("make", [spacewar_v0.env, tankwars_v0.env])
def test_a_pickled_copy_plays_the_same_game(make):
    env = make(players=["agent"] * 3)
    env.reset(seed=1)
    copy = pickle.loads(pickle.dumps(env))
    copy.reset(seed=1)
    assert np.array_equal(copy.last()[0], env.last()[0])


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)


def test_without_the_extra_the_error_names_it():
    assert '".[envs]"' in python("import sys; sys.modules['gymnasium'] = None; import potshot.envs").stderr


def test_pygame_is_loaded_only_for_pictures():
    code = "import sys, potshot.envs as e; e.spacewar_v0.parallel_env().reset(); print('pygame' in sys.modules)"
    assert python(code).stdout == "False\n"


def test_the_benchmark_reports_our_speed_first():
    figure = next(measure(quick=True))
    assert (figure.unit, figure.value > 0) == ("steps/s", True)
