"""The four buttons, and the formula options that their combinations select."""

from enum import IntFlag
from typing import Literal, TypeAlias

# Plain numbers, for the rules: arithmetic on an enum is twenty times slower.
FIRE = 1
THRUST = 2
LEFT = 4
RIGHT = 8
BOTH_TURNS = LEFT | RIGHT
ALL_FOUR = FIRE | THRUST | BOTH_TURNS


class Buttons(IntFlag):
    """A seat's command: the buttons held for one tick, joined with `|`. Any number from 0 to 15 will do."""

    NONE = 0
    FIRE = FIRE
    THRUST = THRUST
    LEFT = LEFT
    """Turns anticlockwise."""
    RIGHT = RIGHT
    """Turns clockwise."""


Formula: TypeAlias = Literal[
    "firepower",
    "maneuverability",
    "invulnerable_fins",
    "heat_shield",
    "hyperspace",
    "lob_shots",
    "null_gravity",
    "self_destruct",
]

SELECTIONS: dict[int, Formula] = {
    FIRE: "firepower",
    THRUST: "maneuverability",
    LEFT: "invulnerable_fins",
    RIGHT: "invulnerable_fins",
    FIRE | THRUST: "heat_shield",
    BOTH_TURNS: "hyperspace",
    BOTH_TURNS | FIRE: "lob_shots",
    BOTH_TURNS | THRUST: "null_gravity",
    ALL_FOUR: "self_destruct",
}
"""What each combination selects during "OPT!". Any other leaves the choice as it was."""

WORK_WHEN_DAMAGED: tuple[Formula, ...] = ("lob_shots", "null_gravity", "self_destruct")
"""With these options, holding both turns never rotates the ship, even one with a damaged fin."""
