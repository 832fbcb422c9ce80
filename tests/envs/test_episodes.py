import copy
import os
import pickle
import subprocess
import sys
import textwrap
from pathlib import Path

import gymnasium
import numpy as np
import pytest

from potshot import UsageError
from potshot.bench.envs import measure
from potshot.envs import spacewar_v0, tankwars_v0

HUNTER = f"{Path(__file__).parents[2] / 'examples' / 'spacewar_bot.py'}:Hunter"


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
        ({"render_mode": "ansi"}, "rgb_array"),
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
    clone = pickle.loads(pickle.dumps(env))
    clone.reset(seed=1)
    assert np.array_equal(clone.last()[0], env.last()[0])


@pytest.mark.parametrize(
    ("make", "step"),
    [
        (lambda: gymnasium.make("potshot/Spacewar-v0", frame_skip=9), lambda env: env.step(7)[0]),
        (lambda: gymnasium.make("potshot/Spacewar-v0", opponent=HUNTER), lambda env: env.step(7)[0]),
        (lambda: spacewar_v0.env(), lambda env: env.step(7) or env.last()[0]),
        (lambda: tankwars_v0.env(players=["agent", "stupid"]), lambda env: env.step(np.zeros(25)) or env.last()[0]),
        (lambda: gymnasium.make("potshot/ShadowBox-v0"), lambda env: env.step(env.np_random.integers(32))[0]),
    ],
    ids=["against a computer", "against a file", "spacewar", "tankwars", "shadowbox"],
)
def test_a_deep_copy_goes_on_with_the_episode_and_those_after_it(make, step):
    def future(env):
        seen = [step(env) for _ in range(5)]
        env.reset()
        return [*seen, step(env)]

    env = make()
    env.reset(seed=1)
    step(env)
    clone = copy.deepcopy(env)
    assert np.array_equal(future(clone), future(env))


def test_a_deep_copy_draws_its_own_episode():
    env = spacewar_v0.parallel_env(render_mode="rgb_array")
    env.reset(seed=1)
    clone, before = copy.deepcopy(env), env.render()
    for _ in range(20):
        spacewar_step(clone)
    assert np.array_equal(env.render(), before) and not np.array_equal(clone.render(), before)


def test_deep_copies_of_a_new_environment_play_different_episodes():
    env = spacewar_v0.parallel_env()
    assert not np.array_equal(*(copy.deepcopy(env).reset()[0]["player_0"] for _ in range(2)))


@pytest.mark.parametrize("make", [spacewar_v0.parallel_env, spacewar_v0.env, tankwars_v0.env])
def test_wrappers_find_a_generator_that_follows_the_seed(make):
    def draw(seed):
        env.reset(seed=seed)
        return env.unwrapped.np_random.random()

    env = make()
    assert 0 <= env.unwrapped.np_random.random() < 1
    assert draw(1) == draw(1) != draw(2)


def python(code):
    clean = {name: value for name, value in os.environ.items() if not name.startswith("SDL_")}
    words = [sys.executable, "-c", textwrap.dedent(code)]
    return subprocess.run(words, capture_output=True, text=True, check=False, env=clean)


def test_it_shares_a_process_with_a_program_that_starts_and_stops_pygame():
    result = python(
        """
        import os, pygame
        from potshot.envs import spacewar_v0, tankwars_v0

        env = spacewar_v0.parallel_env(render_mode="rgb_array")
        env.reset(seed=1)
        first = env.render()
        assert not [name for name in os.environ if name in ("SDL_VIDEODRIVER", "SDL_AUDIODRIVER")]
        assert not pygame.display.get_init() and not pygame.mixer.get_init()

        os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
        pygame.quit()
        pygame.init()
        theirs = pygame.display.set_mode((50, 50))
        pygame.event.post(pygame.Event(pygame.USEREVENT))
        other = tankwars_v0.env(render_mode="rgb_array")
        other.reset(seed=1)
        other.render()
        other.close()
        assert pygame.display.get_surface() is theirs and pygame.event.get(pygame.USEREVENT)

        for seed, stop in enumerate((pygame.font.quit, pygame.quit), 2):
            stop()
            other.reset(seed=seed)  # another wind, which is new text
            other.render()
        env.reset(seed=1)
        assert (env.render() == first).all()
        """
    )
    assert (result.returncode, result.stderr) == (0, "")


def test_without_the_extra_the_error_names_it():
    assert '".[envs]"' in python("import sys; sys.modules['gymnasium'] = None; import potshot.envs").stderr


def test_pygame_is_loaded_only_for_pictures():
    code = "import sys, potshot.envs as e; e.spacewar_v0.parallel_env().reset(); print('pygame' in sys.modules)"
    assert python(code).stdout == "False\n"


def test_the_benchmark_reports_our_speeds_first():
    single, vector, *_ = measure(quick=True)
    assert (single.unit, vector.unit) == ("steps/s", "duel steps/s") and single.value > 0 < vector.value
