import gymnasium
import numpy as np
import pytest

from potshot import PotshotError
from potshot.backends.sdl import viewer
from potshot.backends.sdl.offscreen import pixels_of
from potshot.envs import _rendering, spacewar_v0, tankwars_v0


@pytest.fixture
def waits(monkeypatch):
    asked = []
    monkeypatch.setattr(_rendering, "sleep", asked.append)
    monkeypatch.setattr(_rendering, "perf_counter", lambda: 0.0)
    return asked


@pytest.mark.parametrize(
    ("make", "action", "frames", "seconds"),
    [
        (lambda **mode: gymnasium.make("potshot/Spacewar-v0", frame_skip=3, **mode), 7, range(4, 5), 1 / 20),
        (tankwars_v0.env, np.array([-0.5, 1] + [0] * 23), range(5, 200), 1 / 30),
        (lambda **mode: gymnasium.make("potshot/ShadowBox-v0", **mode), 3, range(2, 3), 1 / 2),
    ],
    ids=["spacewar", "tankwars", "shadowbox"],
)
def test_the_window_shows_every_tick_at_the_games_speed(monkeypatch, waits, make, action, frames, seconds):
    class Window:
        is_open = True

        def show(self, bitmap):
            shown.append(hash(pixels_of(bitmap).tobytes()))

        def close(self):
            self.is_open = False

    shown, window = [], Window()
    monkeypatch.setattr(viewer, "Viewer", lambda title, size: window)
    monkeypatch.setitem(_rendering.SIZES, "human", (320, 180))
    env = make(render_mode="human")
    env.reset(seed=1)
    env.step(action)
    assert env.render() is None
    env.close()
    assert len(shown) in frames and shown[0] != shown[-1] and not window.is_open
    assert set(waits[1:]) == {seconds}


def test_one_window_serves_every_episode_and_play_goes_on_once_it_is_closed(monkeypatch, waits):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    env = spacewar_v0.parallel_env(render_mode="human")
    env.reset(seed=1)
    process = env._episodes._rendering._viewer._process
    env.step({})
    env.reset()
    assert process.poll() is None and len(waits) == 3
    process.terminate()
    process.wait()
    for _ in range(5):
        env.step({})
    assert len(waits) == 4
    env.close()


def test_without_a_display_the_error_says_what_to_do(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "none")
    with pytest.raises(PotshotError, match=r"no display.*rgb_array"):
        spacewar_v0.parallel_env(render_mode="human").reset()
