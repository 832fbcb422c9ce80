"""The settings that belong to the player and not to a match."""

from potshot.core.options import Choice, Flag, OptionSet, Whole

PREFERENCES = OptionSet(
    [
        Whole("volume", "Volume", "How loud every sound is.", 70, 0, 100, step=10, unit="%", group="Sound"),
        Flag("mute", "Mute", "Silence everything, and keep the volume for later.", False, group="Sound"),
        Flag("fullscreen", "Full screen", "Fill the monitor. F11 does the same anywhere.", False, group="Display"),
        Flag(
            "reduced_motion",
            "Reduced motion",
            "Still the backgrounds, the shaking and the home screen's miniatures.",
            False,
            group="Display",
        ),
        Choice(
            "ship_colours",
            "Spacewar colours",
            "A tint for each player, or one phosphor colour as in the original.",
            "tinted",
            ("tinted", "original"),
            group="Display",
        ),
        Flag(
            "name_tags",
            "Name tags",
            "Label tanks and ships. The originals do not, so a background can hide a tank.",
            True,
            group="Display",
        ),
        Whole(
            "game_speed",
            "Game speed",
            "How fast ships and shells fly, from half to double. The rules do not change.",
            100,
            50,
            200,
            step=25,
            unit="%",
            group="Play",
        ),
        Flag(
            "assist",
            "Shadow Box assist",
            "Draw rays through your own guesses, and show which results they explain.",
            True,
            group="Play",
        ),
    ]
)
