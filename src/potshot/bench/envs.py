"""Duel steps a second of the Spacewar environments, beside PettingZoo's Atari Space War if that is installed."""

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
"""They take turns, so that a busy moment slows both."""
DUELS = 1024
VECTOR_STEPS = 600
"""In one run: long enough for most duels to end and start again."""
TARGET_RATIO = 5
VECTOR_TARGET_RATIO = 50


def measure(quick: bool) -> Iterator[Figure]:
    try:
        from potshot.envs import spacewar_v0
    except ModuleNotFoundError as error:
        print(error, file=sys.stderr)
        return
    envs, many = [spacewar_v0.parallel_env(), *_atari()], spacewar_v0.vector_env(duels=DUELS)
    steps, vector_steps, runs = (STEPS // 10, VECTOR_STEPS // 20, 1) if quick else (STEPS, VECTOR_STEPS, RUNS)
    timings = [
        [_vector_seconds(many, vector_steps, seed * DUELS) / (vector_steps * DUELS)]
        + [_seconds(env, steps, seed) / steps for env in envs]
        for seed in range(runs)
    ]
    vector, ours, *peer = (runs / sum(seconds) for seconds in zip(*timings, strict=True))
    yield Figure("Spacewar environment, two ships, random actions", ours, "steps/s")
    yield Figure(f"Spacewar vector environment, {DUELS:,} duels, random actions", vector, "duel steps/s")
    for theirs in peer:
        yield Figure("Atari space_war_v2, RAM observations, random actions", theirs, "steps/s")
        yield Figure("Spacewar environment against Atari's", ours / theirs, "times", at_least=TARGET_RATIO)
        yield Figure("Vector environment against Atari's", vector / theirs, "times", at_least=VECTOR_TARGET_RATIO)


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


def _vector_seconds(env: Any, steps: int, seed: int) -> float:
    """Likewise, and with the first reset too."""
    env.action_space.seed(seed)
    started = time.process_time()
    env.reset(seed=seed)
    for _ in range(steps):
        env.step(env.action_space.sample())
    return max(time.process_time() - started, 1e-3)
