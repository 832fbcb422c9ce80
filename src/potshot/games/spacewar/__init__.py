"""Spacewar, for people who write bots: the buttons, the view, and the laws of motion as pure functions.

Distances are display units in a 1024 x 1024 universe that wraps, with the sun at (0, 0) and y up. Velocities are
units a tick. A heading runs from 0 to 128, clockwise from straight up.
"""

from typing import TYPE_CHECKING

from potshot.core.lazy import lazy_names

if TYPE_CHECKING:
    from potshot.games.spacewar._api import Buttons, View, bearing, drift, fly, forward, launch, observe, wrap

__all__ = ["Buttons", "View", "bearing", "drift", "fly", "forward", "launch", "observe", "wrap"]

__getattr__, __dir__ = lazy_names(globals(), f"{__name__}._api")
