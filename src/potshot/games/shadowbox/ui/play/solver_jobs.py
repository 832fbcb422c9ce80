"""The solver's work for a person, done on another thread so that the window never waits for it."""

from concurrent.futures import Future
from functools import partial

from potshot.core.local_session import in_background
from potshot.games.shadowbox.bots.advice import Hint, Shot, hint_for, par, review
from potshot.games.shadowbox.bots.analysis import Clues
from potshot.games.shadowbox.rules.rays import Cell

HINT_STEPS = 3


class Hints:
    """Each request shows one more step, until the next ray is fired."""

    def __init__(self) -> None:
        self.steps = 0
        self.hint: Hint | None = None
        self._clues: Clues | None = None
        self._work: Future[Hint] | None = None
        self._hunch: tuple[Cell, ...] = ()

    def ask(self, clues: Clues, guesses: tuple[Cell, ...]) -> None:
        self.follow(clues)
        self.steps = min(HINT_STEPS, self.steps + 1)
        if self._work is None:
            hunch = self._hunch or guesses
            self._work = in_background(lambda: hint_for(clues, hunch))

    def follow(self, clues: Clues) -> bool:
        """Drop a hint that is out of date. True if one has just arrived."""
        if clues != self._clues:
            self._clues, self.steps, self.hint, self._work = clues, 0, None, None
        if self._work and self._work.done() and not self.hint:
            self.hint = self._work.result()
            self._hunch = self.hint.hunch
            return True
        return False


class Study:
    """The review and the par of one finished search. They fill in as they are worked out."""

    def __init__(self, clues: Clues, balls: tuple[Cell, ...]) -> None:
        self.shots: list[Shot] = []
        self.par: int | None = None
        self._wanted = True
        self._shown = 0
        self._job = partial(self._study, clues, balls)
        self._work: Future[None] | None = None

    def start(self) -> None:
        self._work = self._work or in_background(self._job)

    def _study(self, clues: Clues, balls: tuple[Cell, ...]) -> None:
        for shot in review(clues):
            self.shots.append(shot)
            if not self._wanted:
                return
        for score in par(clues, balls):
            self.par = score
            if not self._wanted:
                return

    def has_news(self) -> bool:
        """Whether more is known than when this was last asked."""
        if self._work and self._work.done():
            self._work.result()
        shown, self._shown = self._shown, len(self.shots) + (self.par is not None)
        return shown != self._shown

    def abandon(self) -> None:
        self._wanted = False
