"""The frame's own sounds. NumPy is imported by the first that is played, and not before the first frame."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from potshot.shell.audio import Sound


def _chimes(*pitches: float, step: float = 0.06, ring: float = 0.14) -> Callable[[], Any]:
    return lambda: import_module("potshot.shell.synth").notes(*pitches, step=step, ring=ring)


MOVE = Sound(_chimes(660, ring=0.05), peak=0.06)
CONFIRM = Sound(_chimes(587, 880), peak=0.14)
REFUSE = Sound(_chimes(233, 196, step=0.08), peak=0.18)
SUCCESS = Sound(_chimes(523, 659, 784, 1047, step=0.11, ring=0.5), peak=0.28)
