"""Letting a screen be drawn first. Python's threads share one processor, so thinking would double a frame's time."""

import threading

DRAWING = threading.Lock()
"""Held by a screen while it draws. Whoever holds it must not run the solver."""


def give_way() -> None:
    """For the solver's long loops. It never changes an answer."""
    if DRAWING.locked():
        with DRAWING:
            pass
