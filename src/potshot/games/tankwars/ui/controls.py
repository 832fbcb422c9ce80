"""The controls that a player can rebind. The keys are the original's."""

from potshot.games.tankwars.ui.phone import TANK
from potshot.shell.controls import Scheme

_CONTROLS = (
    ("left", "Tilt the gun left", "left", "left"),
    ("right", "Tilt the gun right", "right", "right"),
    ("up", "More power", "up", "up"),
    ("down", "Less power", "down", "down"),
    ("up_100", "100 more power", "pageup", "rt"),
    ("down_100", "100 less power", "pagedown", "lt"),
    ("fire", "Fire", "space", "a"),
    ("next_weapon", "Next weapon", "tab", "rb"),
    ("previous_weapon", "Previous weapon", "backspace", "lb"),
    ("reverse", "Reverse direction", "i", "ls"),
    ("h_guidance", "H guidance", "h", "x"),
    ("v_guidance", "V guidance", "v", "y"),
    ("cards", "Status cards", "c", "rs"),
    ("hurry", "Hold to hurry, or drive", "f", "b"),
)

SCHEME = Scheme(
    "tankwars",
    {name: label for name, label, _, _ in _CONTROLS},
    [{name: key for name, _, key, _ in _CONTROLS}],
    {name: button for name, _, _, button in _CONTROLS},
    phone=TANK,
)
