"""The options of a match, and their presets."""

from potshot.core.errors import UsageError
from potshot.core.options import Choice, Flag, OptionSet, Preset, Values, Whole

MIN_SIDE = 2
MAX_SIDE = 20
MAX_BALLS = 30


class ShadowBoxOptions(OptionSet):
    def check(self, values: Values, seats: int) -> None:
        width, height = values["width"], values["height"]
        if values["balls"] >= width * height:
            raise UsageError(
                f"balls cannot be {values['balls']}: a box of {width} by {height} takes 1 to {width * height - 1}."
            )


OPTIONS = ShadowBoxOptions(
    (
        Whole("balls", "Balls", "How many are hidden. The original offers 4, 5 or 6.", 4, 1, MAX_BALLS, group="Game"),
        Choice(
            "setup",
            "Hidden by",
            "Human: two players hide the balls for each other, and one alone places their own.",
            "computer",
            ("computer", "human"),
            group="Game",
        ),
        Whole(
            "rounds",
            "Rounds",
            "A round is one search each. Endless goes on until you stop.",
            0,
            0,
            999,
            zero="Endless",
            group="Game",
        ),
        Flag(
            "twins",
            "Accept twins",
            "A layout that no ray could tell from the hidden one counts as right.",
            True,
            group="Game",
        ),
        Whole("width", "Width", "Columns in the box. The original has 8.", 8, MIN_SIDE, MAX_SIDE, group="Box"),
        Whole("height", "Height", "Rows in the box. The original has 8.", 8, MIN_SIDE, MAX_SIDE, group="Box"),
    ),
    (
        Preset("Classic", "Four balls in a box of 8 by 8."),
        Preset("Five balls", "The original's middle game.", {"balls": 5}),
        Preset("Six balls", "The original's hardest game.", {"balls": 6}),
        Preset("Hide and seek", "Hide the balls yourselves: for each other, or alone to learn.", {"setup": "human"}),
        Preset("Pocket", "Three balls in a box of 5 by 5: a game in a minute.", {"balls": 3, "width": 5, "height": 5}),
        Preset("Grand", "Six balls in a box of 10 by 10.", {"balls": 6, "width": 10, "height": 10}),
    ),
)
