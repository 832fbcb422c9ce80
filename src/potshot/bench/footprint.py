"""How soon the first frame comes, and how much memory play takes."""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from importlib import import_module

from potshot.bench.figure import Figure
from potshot.bench.frames import open_program
from potshot.bench.processes import in_new_process, quiet_environment
from potshot.bench.scripts import LONG_MATCHES, seeded, start
from potshot.catalog import game_named

_BARE = """
import os, pygame
pygame.display.init()
window = pygame.Window("", (1280, 720))
window.get_surface().fill(0)
window.flip()
os._exit(0)
"""
_OURS = """
import os
from potshot import cli
from potshot.shell.main_loop import MainLoop
draw = MainLoop.draw
MainLoop.draw = lambda app: (draw(app), {reached} and os._exit(0))
cli.main()
"""
_FIRST = _OURS.format(reached="True")
_COMPLETE = _OURS.format(reached="app.top.complete")
_FRAME_SECONDS = 0.25


def _to_first_frame(script: str, home: str) -> float:
    started = time.perf_counter()
    subprocess.run([sys.executable, "-c", script], env=quiet_environment(home), check=True, stdout=subprocess.DEVNULL)
    return (time.perf_counter() - started) * 1000


def _peak_megabytes() -> float:
    resource = import_module("resource")  # which Windows lacks
    return float(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6)


def _peaks(name: str, minutes: float) -> tuple[float, float]:
    """The peak after a quarter of the time, by when the caches are full, and at the end. Four frames a second."""
    app = open_program((1280, 720))
    for _ in range(10):
        app.frame(_FRAME_SECONDS)
    start(app, seeded(name, *LONG_MATCHES[name]))
    peaks = []
    for _ in range(4):
        for _ in range(round(minutes * 15 / _FRAME_SECONDS)):
            app.frame(_FRAME_SECONDS)
            app.jobs.run(_FRAME_SECONDS)
        peaks.append(_peak_megabytes())
    app.close()
    return peaks[0], peaks[-1]


def measure(quick: bool) -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as home:
        scripts = (_BARE, _FIRST, _COMPLETE)
        runs = [[_to_first_frame(script, home) for script in scripts] for _ in range(1 if quick else 15)]
    bare, ours, complete = map(statistics.median, zip(*runs, strict=True))
    yield Figure("First frame: a bare pygame window", bare, "ms")
    yield Figure("First frame: the home screen", ours, "ms")
    yield Figure("First frame against the bare window", ours / bare, "times", at_most=2)
    yield Figure("The home screen with its three games loaded", complete, "ms")
    if sys.platform == "win32":
        return  # Python has no portable way to read the peak
    for name in list(LONG_MATCHES)[: 1 if quick else None]:
        minutes = 0.05 if quick else 60
        early, late = in_new_process(_peaks, name, minutes)
        title = f"{game_named(name).title}, {minutes:g} minutes of play"
        yield Figure(f"{title}: peak memory", late, "MB", at_most=150)
        yield Figure(f"{title}: growth after the first quarter", late - early, "MB")
