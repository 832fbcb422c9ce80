"""Spacewar, for people who write bots: the buttons, the view, and the laws of motion as pure functions.

Distances are display units in a 1024 x 1024 universe that wraps, with the sun at (0, 0) and y up. Velocities are
units a tick. A heading runs from 0 to 128, clockwise from straight up.
"""

from potshot.games.spacewar.rules.buttons import Buttons
from potshot.games.spacewar.rules.motion import bearing, forward, wrap
from potshot.games.spacewar.rules.prediction import drift, fly, launch
from potshot.games.spacewar.rules.view import View

__all__ = ["Buttons", "View", "bearing", "drift", "fly", "forward", "launch", "wrap"]
