"""Steps a second of the two-ship Spacewar environment, beside PettingZoo's Atari Space War if that is installed."""

import sys
import time
from collections.abc import Iterator
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from potshot.bench.figure import Figure

STEPS = 4000
"""In one run."""
RUNS = 5
"""The two take turns, so that a busy moment slows both."""
TARGET_RATIO = 5


def measure(quick: bool) -> Iterator[Figure]:
    try:
        from potshot.envs import spacewar_v0
    except ModuleNotFoundError as error:
        print(error, file=sys.stderr)
        return
    envs = [spacewar_v0.parallel_env(), *_atari()]
    steps, spells = (STEPS // 10, 1) if quick else (STEPS, RUNS)
    timings = [[_seconds(env, steps, seed) for env in envs] for seed in range(spells)]
    ours, *peer = (steps * spells / sum(seconds) for seconds in zip(*timings, strict=True))
    yield Figure("Spacewar environment, two ships, random actions", ours, "steps/s")
    for theirs in peer:
        yield Figure("Atari space_war_v2, RAM observations, random actions", theirs, "steps/s")
        yield Figure("Spacewar environment against Atari's", ours / theirs, "times", at_least=TARGET_RATIO)


def _atari() -> list[Any]:
    """The peer, if its emulator is here, and `ale_py` with the ROM."""
    roms = find_spec("ale_py")
    if not (roms and roms.origin and find_spec("multi_agent_ale_py")):
        return []
    space_war = import_module("pettingzoo.atari.space_war_v2")
    return [space_war.parallel_env(obs_type="ram", auto_rom_install_path=str(Path(roms.origin).parent))]


def _seconds(env: Any, steps: int, seed: int) -> float:
    """Processor time, with the drawing of the actions and the resets between episodes."""
    env.reset(seed=seed)
    for number, agent in enumerate(env.agents):
        env.action_space(agent).seed(seed * len(env.agents) + number)
    started = time.process_time()
    for _ in range(steps):
        if not env.agents:
            env.reset()
        env.step({agent: env.action_space(agent).sample() for agent in env.agents})
    return max(time.process_time() - started, 1e-3)
