"""Learning from a finished search: the solver's score on the same box, and each ray against the best on offer."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from potshot.core.rng import Rng
from potshot.games.shadowbox.bots.analysis import Analysis, Clues, Prospect
from potshot.games.shadowbox.rules.rays import Cell, Port, Ray, follow
from potshot.games.shadowbox.rules.scores import judge


@dataclass(frozen=True)
class Shot:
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


def _analyse(clues: Clues, rays: tuple[Ray, ...], hunch: tuple[Cell, ...] = ()) -> Analysis:
    """Seeded as hints are, so that the review agrees with them, and par is the same for everyone."""
    return Analysis(replace(clues, rays=rays), Rng.seeded(len(rays), "hint"), hunch)


def review(clues: Clues) -> Iterator[Shot]:
    before = _analyse(clues, ())
    for fired, ray in enumerate(clues.rays, 1):
        after = _analyse(clues, clues.rays[:fired], before.example)
        chosen = next(prospect for prospect in before.prospects if prospect.port == ray.port)
        yield Shot(ray, before.count, after.count, chosen, before.prospects[0])
        before = after


def par(clues: Clues, balls: Collection[Cell]) -> Iterator[int | None]:
    """Yields None after each of the solver's rays, so that a caller can give up, and at last its score."""
    size = clues.width, clues.height
    rays: tuple[Ray, ...] = ()
    analysis = _analyse(clues, rays)
    while advice := analysis.advice:
        rays = (*rays, follow(balls, advice.port, *size)[0])
        analysis = _analyse(clues, rays, analysis.example)
        yield None
    yield judge(balls, analysis.guesses, rays, size, twins=clues.twins).score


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
