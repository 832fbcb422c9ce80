"""Spacewar's rows on the Settings screen. This is loaded before the first frame, so it imports no rules."""

from potshot.core.options import Choice, Flag
from potshot.core.preferences import NAME_TAGS

PREFERENCES = (
    Choice(
        "ship_colours",
        "Spacewar colours",
        "A tint for each player, or one phosphor colour as in the original.",
        "tinted",
        ("tinted", "original"),
        group="Display",
    ),
    Flag(
        "drift_line",
        "Spacewar drift line",
        "Shows where your ship will go if you let it drift.",
        False,
        group="Display",
    ),
    NAME_TAGS,
)
