"""Advice for a person, in steps that each give a little more away."""

from collections.abc import Iterable
from dataclasses import dataclass

from potshot.core.rng import Rng
from potshot.games.shadowbox.bots.analysis import Analysis
from potshot.games.shadowbox.bots.analysis import Clues
from potshot.games.shadowbox.bots.analysis import Prospect
from potshot.games.shadowbox.rules.rays import Cell


@dataclass(frozen=True)
class Hint:
    advice: Prospect | None
    """The port to fire, or None if it is time to reveal."""
    balls: tuple[Cell, ...]
    """Cells that must hold a ball."""
    empty: tuple[Cell, ...]
    """Cells that cannot."""
    count: int | None
    """Layouts that fit, or None if the box is too big to say."""
    penalty: float
    """What the best guesses should cost now."""
    hunch: tuple[Cell, ...]
    """For the next hint to start from, if it must estimate."""


def hint_for(clues: Clues, hunch: Iterable[Cell] = ()) -> Hint:
    analysis = Analysis(clues, Rng.seeded(len(clues.rays), "hint"), hunch)
    return Hint(analysis.advice, *analysis.certainties(), analysis.count, analysis.penalty, analysis.example)
