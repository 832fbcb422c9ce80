"""Shadow Box's rows on the Settings screen. This is loaded before the first frame, so it imports no rules."""

from potshot.core.options import Flag

PREFERENCES = (
    Flag(
        "assist",
        "Shadow Box assist",
        "Draw rays through your own guesses, and show which results they explain.",
        True,
        group="Play",
    ),
)
