import runpy
import subprocess
import sys
from pathlib import Path

import numpy as np

from potshot.envs import spacewar_v0

EXAMPLE = Path(__file__).parents[2] / "examples" / "spacewar_self_play.py"


def test_the_saved_bot_plays_without_the_environments_libraries(tmp_path, monkeypatch):
    bot = tmp_path / "trained.py"
    monkeypatch.setattr(sys, "argv", ["", str(bot), "--updates", "0"])
    runpy.run_path(str(EXAMPLE), run_name="__main__")
    code = (
        "import sys; sys.modules['gymnasium'] = sys.modules['pettingzoo'] = None; import potshot;"
        "report = potshot.simulate('spacewar', [sys.argv[1], 'drone'], options={'round_limit': 30});"
        "print(report.players[0].forfeits)"
    )
    result = subprocess.run([sys.executable, "-c", code, f"{bot}:Trained"], capture_output=True, text=True, check=False)
    assert result.stdout == "0\n", result.stderr


def test_its_gradients_are_those_of_its_objective():
    example, dice = runpy.run_path(str(EXAMPLE)), np.random.default_rng(1)
    env = spacewar_v0.vector_env(duels=2)
    rows, _ = env.reset(seed=1)
    weights = [dice.normal(0, 0.2, shape) for shape in ((example["features"](rows).shape[1] + 1, 8), (9, 13))]
    _, steps = example["play"](env, rows, weights, dice)
    inputs, actions, old, advantages, returns = steps
    scaled = (advantages - advantages.mean()) / advantages.std()

    def objective():
        outputs = example["layers"](weights, inputs)[-1]
        logs = example["log_chances"](outputs)
        gain = scaled * np.exp(logs[np.arange(len(logs)), actions] - old)
        return (gain - example["ENTROPY"] * (np.exp(logs) * logs).sum(1) - (returns - outputs[:, -1]) ** 2).sum()

    for matrix, gradient in zip(weights, example["gradients"](weights, *steps), strict=True):
        before, nudge = objective(), dice.normal(0, 1e-7, matrix.shape)
        matrix += nudge
        assert np.isclose(objective() - before, (gradient * nudge).sum(), rtol=1e-2, atol=0)
