"""Running a measurement in a process of its own, with a scratch home and no window or sound."""

import multiprocessing
import os
import tempfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from typing import Any, TypeVar

T = TypeVar("T")


def quiet_environment(home: str) -> dict[str, str]:
    """SDL_VIDEODRIVER may be set to measure on a real display."""
    ours = {"SDL_AUDIODRIVER": "dummy", "POTSHOT_HOME": home, "OPENBLAS_NUM_THREADS": "1"}
    return {"SDL_VIDEODRIVER": "dummy", **os.environ, **ours, "PYTHONDONTWRITEBYTECODE": ""}  # as for a player


def _enter(environment: dict[str, str]) -> None:
    os.environ.update(environment)


def in_new_process(work: Callable[..., T], *arguments: Any) -> T:
    context = multiprocessing.get_context("spawn")
    with (
        tempfile.TemporaryDirectory() as home,
        ProcessPoolExecutor(1, context, _enter, (quiet_environment(home),)) as pool,
    ):
        return pool.submit(work, *arguments).result()
