"""Where the public names come from. The package loads this when one of them is first used."""

from potshot.games.spacewar.bots.observation import observe
from potshot.games.spacewar.rules.buttons import Buttons
from potshot.games.spacewar.rules.motion import bearing, forward, wrap
from potshot.games.spacewar.rules.prediction import drift, fly, launch
from potshot.games.spacewar.rules.view import View

__all__ = ["Buttons", "View", "bearing", "drift", "fly", "forward", "launch", "observe", "wrap"]
