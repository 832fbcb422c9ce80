"""Spacewar for Gymnasium: one agent against a bot."""

from typing import Any

import gymnasium
import numpy as np

from potshot.core.errors import UsageError
from potshot.core.scalars import plain
from potshot.envs._episodes import AGENT, Observation, whole_number
from potshot.envs._rendering import RENDER_MODES
from potshot.envs.spacewar_v0 import parallel_env
from potshot.games.spacewar.game import GAME

_AGENT = "player_0"


class SpacewarEnv(gymnasium.Env[Observation, np.int64]):
    metadata = {"render_modes": RENDER_MODES, "render_fps": GAME.tick_rate}  # noqa: RUF012 - as Gymnasium declares it

    def __init__(
        self, opponent: str = "cadet", frame_skip: int = 1, render_mode: str | None = None, **options: Any
    ) -> None:
        if not isinstance(opponent, str) or opponent == AGENT or "players" in options:
            raise UsageError(
                'opponent is a computer\'s name or "FILE.py:Class". For other players, use spacewar_v0.parallel_env.'
            )
        self._frame_skip = whole_number("frame_skip", frame_skip)
        self._game = parallel_env(players=[AGENT, opponent], render_mode=render_mode, **options)
        self.render_mode = render_mode
        self.metadata = self.metadata | {"render_fps": GAME.tick_rate / self._frame_skip}  # a video at the game's speed
        self.observation_space = self._game.observation_space(_AGENT)
        self.action_space = self._game.action_space(_AGENT)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=plain(seed))
        observations, infos = self._game.reset(seed=seed)
        return observations[_AGENT], infos[_AGENT]

    def step(self, action: np.int64) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        total = 0.0
        for _ in range(self._frame_skip):
            observations, rewards, terminations, truncations, infos = self._game.step({_AGENT: action})
            total += rewards[_AGENT]
            if not self._game.agents:
                break
        return observations[_AGENT], total, terminations[_AGENT], truncations[_AGENT], infos[_AGENT]

    def render(self) -> Any:
        return self._game.render()

    def close(self) -> None:
        self._game.close()
