"""Hints, the review and par, worked out in jobs so that the window never waits for the solver."""

from potshot.core.jobs import Job, Jobs
from potshot.games.shadowbox.bots.advice import Hint, RayReview, hint_for, next_hint, par, review_ray
from potshot.games.shadowbox.bots.analysis import Analysis, Clues
from potshot.games.shadowbox.bots.deductions import Deduction
from potshot.games.shadowbox.rules.rays import Cell
from potshot.games.shadowbox.ui.notes import Notes


class Hints:
    """One hint at a time, or the answers. Either lasts until the next ray is fired."""

    def __init__(self, jobs: Jobs) -> None:
        self.shown: Deduction | Hint | None = None
        self.answers = False
        """Whether all that is certain was asked for."""
        self._jobs = jobs
        self._job: Job[Deduction | Hint] | Job[Hint] | None = None
        self._clues: Clues | None = None
        self._last_layout: tuple[Cell, ...] = ()

    @property
    def thinking(self) -> bool:
        return self._job is not None

    def ask(self, clues: Clues, notes: Notes, *, answers: bool = False) -> None:
        self.cancel()
        self._clues, self.shown, self.answers = clues, None, answers
        start, empty = self._last_layout or notes.balls, [cell for cell, mark in notes.marks.items() if mark == "empty"]
        if answers:
            self._job = self._jobs.start(hint_for(clues, start))
        else:
            self._job = self._jobs.start(next_hint(clues, notes.balls, empty, start))

    def update(self, clues: Clues) -> bool:
        """Drop a hint that is out of date. True if one has just arrived."""
        if clues != self._clues:
            self.cancel()
            self._clues, self.shown = clues, None
        if not (self._job and self._job.done):
            return False
        self.shown, self._job = self._job.result(), None
        if isinstance(self.shown, Hint):
            self._last_layout = self.shown.example
        return True

    def cancel(self) -> None:
        if self._job:
            self._job.cancel()
        self._job = None


class Review:
    """The review and par of one finished search. A job for each ray, then one for par, run one after another."""

    def __init__(self, jobs: Jobs, clues: Clues, balls: tuple[Cell, ...]) -> None:
        self.rays: list[RayReview] = []
        """Those that have been reviewed so far."""
        self.par: int | None = None
        self._jobs, self._clues, self._balls = jobs, clues, balls
        self._ray_job: Job[tuple[RayReview, Analysis]] | None = None
        self._par_job: Job[int] | None = None

    def start(self) -> None:
        """Does nothing if it has started already."""
        if not (self._ray_job or self._par_job):
            self._start_next(None)

    def _start_next(self, before: Analysis | None) -> None:
        if len(self.rays) < len(self._clues.rays):
            self._ray_job = self._jobs.start(review_ray(self._clues, len(self.rays), before))
        else:
            self._ray_job, self._par_job = None, self._jobs.start(par(self._clues, self._balls))

    def update(self) -> bool:
        """Take a finished job's result. True if there was one."""
        if self._ray_job and self._ray_job.done:
            reviewed, analysis = self._ray_job.result()
            self.rays.append(reviewed)
            self._start_next(analysis)
            return True
        if self._par_job and self._par_job.done and self.par is None:
            self.par = self._par_job.result()
            return True
        return False

    def cancel(self) -> None:
        for job in (self._ray_job, self._par_job):
            if job:
                job.cancel()
