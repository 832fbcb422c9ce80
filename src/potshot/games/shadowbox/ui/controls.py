"""The controls that a player can rebind."""

from potshot.games.shadowbox.ui.phone import BOX
from potshot.shell.controls import Scheme

_DIRECTIONS = {direction: direction for direction in ("up", "down", "left", "right")}

SCHEME = Scheme(
    "shadowbox",
    {
        **{direction: direction.capitalize() for direction in _DIRECTIONS},
        "act": "Fire, or place a ball",
        "mark": "Mark empty or unsure",
        "undo": "Undo",
        "redo": "Redo",
        "hint": "Hint",
        "assist": "Assist on or off",
        "finish": "Hide, Reveal, Continue",
    },
    [{**_DIRECTIONS, "act": "space", "mark": "x", "undo": "z", "redo": "y", "hint": "h", "assist": "a", "finish": "r"}],
    {**_DIRECTIONS, "act": "a", "mark": "x", "undo": "lb", "redo": "rb", "hint": "y", "assist": "lt", "finish": "rt"},
    phone=BOX,
)
