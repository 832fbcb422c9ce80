"""The keys and buttons, and the four Spacewar buttons that they stand for."""

from collections.abc import Iterable

from potshot.games.spacewar.rules.buttons import ALL_FOUR, BOTH_TURNS, FIRE, LEFT, RIGHT, THRUST
from potshot.games.spacewar.ui.phone import FORMULA_SHIP
from potshot.shell.controls import Scheme

_BUTTONS = {"left": LEFT, "right": RIGHT, "thrust": THRUST, "fire": FIRE, "both": BOTH_TURNS, "all": ALL_FOUR}

SCHEME = Scheme(
    "spacewar",
    {
        "left": "Turn left",
        "right": "Turn right",
        "thrust": "Thrust",
        "fire": "Fire",
        "both": "Both turns",
        "all": "All four",
    },
    [
        dict(zip(_BUTTONS, keys, strict=True))
        for keys in (
            ("a", "d", "w", "space", "s", "e"),
            ("left", "right", "up", "return", "down", "rightbracket"),
            ("j", "l", "i", "o", "k", "u"),
            ("c", "b", "g", "h", "v", "f"),
            ("7", "8", "9", "0", "6", "5"),
        )
    ],
    dict(zip(_BUTTONS, ("left", "right", "b", "a", "x", "y"), strict=True)),
    spare_buttons={"rt": "fire", "lt": "thrust", "lb": "thrust"},
    fixed={
        **dict.fromkeys(("tab", "rb"), "hurries the game"),
        **dict.fromkeys(("slash", "kp_divide"), "opens the parameter console"),
    },
    fixed_controls={"hurry": ("tab", "rb")},
    touch={
        "left": "Left",
        "right": "Right",
        "thrust": "Thrust",
        "fire": "Fire",
        "both": "Special",
        "all": "Blow up",
        "hurry": "Hurry",
    },
    touch_seats=2,
    phone=FORMULA_SHIP,
)


def buttons_of(controls: Iterable[str]) -> int:
    buttons = 0
    for control in controls:
        buttons |= _BUTTONS[control]
    return buttons
