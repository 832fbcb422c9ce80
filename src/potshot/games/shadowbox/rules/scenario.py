"""Where the balls start: a prepared puzzle, a random layout, or the daily box, which is the same for everyone."""

from datetime import date

from msgspec import Struct

from potshot.core.options import Value
from potshot.core.rng import Rng
from potshot.games.shadowbox.rules.rays import ABSORBED, REFLECTED, Cell, cells
from potshot.games.shadowbox.rules.scores import manual_limits
from potshot.games.shadowbox.rules.state import Box

BALLS_BY_WEEKDAY = (4, 4, 4, 5, 5, 5, 6)
"""From Monday: the week gets harder."""


class Puzzle(Struct, frozen=True):
    """A prepared box, which the first seat searches in the first round. In a race, they all do."""

    width: int
    height: int
    balls: tuple[Cell, ...]
    day: str = ""
    """The date, as YYYY-MM-DD, if this is a daily box."""

    def assignments(self) -> tuple[tuple[str, Value], ...]:
        """The options that it implies."""
        return ("width", self.width), ("height", self.height), ("balls", len(self.balls)), ("setup", "computer")


def random_layout(rng: Rng, width: int, height: int, ball_count: int) -> tuple[Cell, ...]:
    return tuple(sorted(rng.shuffled(cells(width, height))[:ball_count]))


def daily_puzzle(day: date) -> Puzzle:
    rng = Rng.seeded(day.toordinal(), "daily box")
    return Puzzle(8, 8, random_layout(rng, 8, 8, BALLS_BY_WEEKDAY[day.weekday()]), day.isoformat())


def daily_result(box: Box, par: int | None) -> str:
    """A finished daily box, to send to friends. It names no port and no cell, so it spoils nothing."""
    assert box.outcome
    ball_count, wrong = len(box.balls), box.outcome.wrong
    remarks = [f"{box.score} points", manual_limits(ball_count).rating(box.score) if box.outcome.guesses else "gave up"]
    remarks += [f"par {par}"] * (par is not None) + ["with hints"] * box.hinted
    shots = "".join("▪" if ray.result in (ABSORBED, REFLECTED) else "▬" for ray in box.rays)
    balls = "●" * (ball_count - wrong) + "○" * wrong
    return f"Potshot daily box {box.day}\n{', '.join(remarks)}\n{f'{shots} {balls}'.strip()}"
