"""Hints, the review and par, worked out in jobs so that the window never waits for the solver."""

from potshot.core.jobs import Job, Jobs
from potshot.games.shadowbox.bots.advice import Hint, RayReview, hint_for, par, review_ray
from potshot.games.shadowbox.bots.analysis import Analysis, Clues
from potshot.games.shadowbox.rules.rays import Cell

HINT_STEPS = 3


class Hints:
    """Each request shows one more step, until the next ray is fired."""

    def __init__(self, jobs: Jobs) -> None:
        self.steps = 0
        self.hint: Hint | None = None
        self._jobs = jobs
        self._job: Job[Hint] | None = None
        self._clues: Clues | None = None
        self._last_layout: tuple[Cell, ...] = ()

    def ask(self, clues: Clues, guesses: tuple[Cell, ...]) -> None:
        self.update(clues)
        self.steps = min(HINT_STEPS, self.steps + 1)
        if self._job is None:
            self._job = self._jobs.start(hint_for(clues, self._last_layout or guesses))

    def update(self, clues: Clues) -> bool:
        """Drop a hint that is out of date. True if one has just arrived."""
        if clues != self._clues:
            self.cancel()
            self._clues, self.steps, self.hint = clues, 0, None
        if self._job and self._job.done and not self.hint:
            self.hint = self._job.result()
            self._last_layout = self.hint.example
            return True
        return False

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
