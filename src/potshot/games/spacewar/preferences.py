"""Spacewar's rows on the Settings screen. This is loaded before the first frame, so it imports no rules."""

from potshot.core.options import Choice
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
    NAME_TAGS,
)
