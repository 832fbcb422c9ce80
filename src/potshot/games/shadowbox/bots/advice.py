"""Advice for a person: hints during a search, and after it the review of each ray and par."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from msgspec.structs import replace

from potshot.core.jobs import Work
from potshot.core.rng import Rng
from potshot.games.shadowbox.bots.analysis import Analysis, Clues, Prospect, analyse
from potshot.games.shadowbox.bots.deductions import Deduction, deduce
from potshot.games.shadowbox.bots.grid import grid_of
from potshot.games.shadowbox.rules.rays import Cell, Port, Ray, follow
from potshot.games.shadowbox.rules.scores import judge


@dataclass(frozen=True)
class RayReview:
    """One ray, judged on what was known when it was fired."""

    ray: Ray
    before: int | None
    after: int | None
    """Layouts that fitted. None in a box too big to say."""
    chosen: Prospect
    best: Prospect

    @property
    def share(self) -> float:
        """What this port promised for each point, as a share of what the best one did."""
        return self.chosen.worth / self.best.worth if self.best.worth else 0.0

    @property
    def better_port(self) -> Port | None:
        """The best port there was, if it promised noticeably more."""
        return self.best.port if self.best.worth and self.share < 0.995 else None


@dataclass(frozen=True)
class Hint:
    """All that the solver can say of a search."""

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
    example: tuple[Cell, ...]
    """A layout that fits: the next hint starts from it, if it must estimate."""


def _analyse(clues: Clues, rays: tuple[Ray, ...], start: Iterable[Cell] = ()) -> Work[Analysis]:
    """With a fixed seed, so that the review agrees with the hints, and par is the same for everyone."""
    return analyse(replace(clues, rays=rays), Rng.seeded(len(rays), "hint"), start)


def hint_for(clues: Clues, start: Iterable[Cell] = ()) -> Work[Hint]:
    analysis = yield from _analyse(clues, clues.rays, start)
    balls, empty = yield from analysis.certainties()
    return Hint(analysis.advice, balls, empty, analysis.count, analysis.penalty, analysis.example)


def next_hint(
    clues: Clues, guesses: Collection[Cell], marked_empty: Collection[Cell], start: Iterable[Cell] = ()
) -> Work[Deduction | Hint]:
    """The first deduction that the player has not marked, or else the solver's advice. Marks are never trusted."""

    def is_news(step: Deduction) -> bool:
        return not (set(step.balls) <= set(guesses) and set(step.empty) <= set(marked_empty))

    steps = yield from deduce(clues, until=is_news)
    if steps and is_news(steps[-1]):
        return steps[-1]
    hint = yield from hint_for(clues, start)
    grid = yield from grid_of(clues.width, clues.height)
    example, certain = grid.layout(hint.example), grid.layout((*hint.balls, *hint.empty))
    for ray in () if hint.advice else clues.rays:
        _, looked = grid.traced(example, grid.ports.index(ray.port))
        balls = tuple(cell for cell in grid.cells(looked & example) if cell not in guesses)
        if balls and not looked & ~certain:
            empty = tuple(cell for cell in grid.cells(looked & ~example) if cell not in marked_empty)
            return Deduction("together", ray, balls, empty, (frozenset(grid.cells(looked & example)),))
    return hint


def review_ray(clues: Clues, index: int, before: Analysis | None) -> Work[tuple[RayReview, Analysis]]:
    """Also returns the analysis after that ray, to pass as `before` for the next. The first ray's is None."""
    before = before or (yield from _analyse(clues, ()))
    ray = clues.rays[index]
    after = yield from _analyse(clues, clues.rays[: index + 1], before.example)
    chosen = next(prospect for prospect in before.prospects if prospect.port == ray.port)
    return RayReview(ray, before.count, after.count, chosen, before.prospects[0]), after


def par(clues: Clues, balls: Collection[Cell]) -> Work[int]:
    """The solver's score on the same box."""
    size = clues.width, clues.height
    rays: tuple[Ray, ...] = ()
    analysis = yield from _analyse(clues, rays)
    while advice := analysis.advice:
        rays = (*rays, follow(balls, advice.port, *size)[0])
        analysis = yield from _analyse(clues, rays, analysis.example)
    yield
    return judge(balls, analysis.guesses, rays, size, twins=clues.twins).score
