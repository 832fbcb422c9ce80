"""Shadow Box for Gymnasium: one search of one box. docs/environments.md has the arrays and the rewards."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium.spaces import Box, Discrete
from numpy.typing import NDArray

from potshot.core.errors import UsageError
from potshot.core.scalars import plain
from potshot.envs._episodes import AGENT, Episodes, Observation
from potshot.envs._rendering import RENDER_MODES
from potshot.games.shadowbox.game import GAME
from potshot.games.shadowbox.rules.commands import Probe, Reveal
from potshot.games.shadowbox.rules.rays import ABSORBED, REFLECTED, Cell, cells, filled_ports, port_cells
from potshot.games.shadowbox.rules.scores import ray_points
from potshot.games.shadowbox.rules.view import View

OPEN = "open"
WASTED_MOVE_POINTS = 1
STEPS_AN_ACTION = 3
"""An episode is cut off after this many steps for each action that there is, so wasting them never pays."""


class ShadowBoxEnv(gymnasium.Env[Observation, np.int64]):
    metadata = {"render_modes": RENDER_MODES, "render_fps": 2}  # noqa: RUF012 - as Gymnasium declares it

    def __init__(self, render_mode: str | None = None, **options: object) -> None:
        self.render_mode = render_mode
        self._episodes = Episodes(GAME.name, [AGENT], options, render_mode)
        values = self._episodes.options
        if (values["rounds"], values["setup"]) != (1, "computer"):
            raise UsageError("An episode is one search of a box that the computer fills: leave out rounds and setup.")
        self._ports = tuple(port_cells(values["width"], values["height"]))
        self._cells = cells(values["width"], values["height"])
        self._columns = {result: column for column, result in enumerate((OPEN, ABSORBED, REFLECTED, *self._ports))}
        self._actions = len(self._ports) + len(self._cells)
        self.action_space = Discrete(self._actions)
        self.observation_space = Box(0, 1, (len(self._ports) * len(self._columns) + len(self._cells),), np.float32)
        self._guesses: list[Cell] = []
        self._steps_left = 0

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=plain(seed))
        self._episodes.begin(int(self.np_random.integers(1 << 63)) if seed is None else seed)
        self._guesses, self._steps_left = [], STEPS_AN_ACTION * self._actions
        self._episodes.show(1 / self.metadata["render_fps"])
        return self._observe(), self._info()

    def step(self, action: np.int64) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if not self._steps_left:
            raise UsageError("No episode is running. Call reset().")
        if not self.action_space.contains(action):
            raise UsageError(f"An action is a whole number from 0 to {self._actions - 1}, not {action!r}.")
        before, wasted = self._points(), not self.action_masks()[action]
        if not wasted:
            self._apply(int(action))
        revealed = self._view.phase == "over"
        self._steps_left = 0 if revealed else self._steps_left - 1
        reward = float(before - self._points() - WASTED_MOVE_POINTS * wasted)
        self._episodes.show(1 / self.metadata["render_fps"])
        return self._observe(), reward, revealed, not revealed and not self._steps_left, self._info()

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions would do something: the open ports, then the cells not yet guessed."""
        filled = filled_ports(self._view.rays)
        return np.array([port not in filled for port in self._ports] + [c not in self._guesses for c in self._cells])

    def render(self) -> Any:
        return self._episodes.picture()

    def close(self) -> None:
        self._episodes.close()

    @property
    def _view(self) -> View:
        view: View = self._episodes.match.view(0)
        return view

    def _apply(self, action: int) -> None:
        if action < len(self._ports):
            self._episodes.step({0: Probe(self._ports[action])})
            return
        self._guesses.append(self._cells[action - len(self._ports)])
        if len(self._guesses) == self._view.ball_count:
            self._episodes.step({0: Reveal(tuple(self._guesses))})

    def _points(self) -> int:
        view = self._view
        return view.totals[0] if view.phase == "over" else ray_points(view.rays)

    def _observe(self) -> Observation:
        results = dict.fromkeys(self._ports, OPEN)
        for ray in self._view.rays:
            results[ray.ports[-1]] = ray.port
            results[ray.port] = ray.result
        rays = np.zeros((len(self._ports), len(self._columns)), np.float32)
        rays[range(len(self._ports)), [self._columns[result] for result in results.values()]] = 1
        return np.concatenate([rays.ravel(), [cell in self._guesses for cell in self._cells]], dtype=np.float32)

    def _info(self) -> dict[str, Any]:
        return {"action_mask": self.action_masks().astype(np.int8), "score": self._points()}
