"""The settings that belong to the player and not to a match. A game adds its own in its `preferences.py`."""

from collections.abc import Iterable

from potshot.core.options import Flag, Option, OptionSet, Whole

_GENERAL = (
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
)

NAME_TAGS = Flag(
    "name_tags",
    "Name tags",
    "Label tanks and ships. The originals do not, so a background can hide a tank.",
    True,
    group="Display",
)
"""For any game that labels its players' pieces."""


def with_general(from_games: Iterable[Option]) -> OptionSet:
    """In the order of the Settings screen: by group, and in each group the general ones first."""
    options = [*_GENERAL, *from_games]
    groups = [option.group for option in options]
    return OptionSet(sorted(options, key=lambda option: groups.index(option.group)))
