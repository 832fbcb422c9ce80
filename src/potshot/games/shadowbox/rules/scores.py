"""What a search costs, and how good that is."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from msgspec import Struct

from potshot.games.shadowbox.rules.rays import Cell, Ray, all_rays

WRONG_GUESS_POINTS = 5


class Outcome(Struct, frozen=True):
    """How a search ended."""

    guesses: tuple[Cell, ...]
    wrong: int
    """The guesses that were charged for."""
    twin: bool
    """The guesses are not the hidden layout, but no ray could tell the two apart."""
    score: int


def ray_points(rays: Iterable[Ray]) -> int:
    return sum(len(ray.ports) for ray in rays)


def judge(
    balls: Collection[Cell], guesses: Collection[Cell], rays: Iterable[Ray], size: tuple[int, int], *, twins: bool
) -> Outcome:
    """The outcome of a search of a box of `size` (width, height). With `twins`, a twin layout counts as right."""
    missed = len(set(guesses) - set(balls))
    twin = missed > 0 and all_rays(guesses, *size) == all_rays(balls, *size)
    wrong = 0 if twin and twins else missed
    return Outcome(tuple(sorted(guesses)), wrong, twin, ray_points(rays) + wrong * WRONG_GUESS_POINTS)


def given_up(ball_count: int, rays: Iterable[Ray]) -> Outcome:
    return Outcome((), ball_count, False, ray_points(rays) + ball_count * WRONG_GUESS_POINTS)


class Limits(NamedTuple):
    """The highest score that earns each rating."""

    great: int
    average: int
    fair: int

    def rating(self, score: int) -> str:
        return next((name for name, limit in zip(self._fields, self, strict=True) if score <= limit), "poor")


def manual_limits(ball_count: int) -> Limits:
    return Limits(3 * ball_count, 4 * ball_count, 5 * ball_count - 1)


def limits_for(width: int, height: int, ball_count: int, par: int | None) -> Limits | None:
    """The manual's for its own boxes. Any other is rated against par, and so not until that is known."""
    if (width, height) == (8, 8) and 4 <= ball_count <= 6:
        return manual_limits(ball_count)
    if par is None:
        return None
    step = max(1, min(5, par // 3))  # about as the manual's limits stand to par in its own boxes
    great = par + max(1, min(3, par // 6))
    return Limits(great, great + step, great + 2 * step)


def wins_alone(score: int, ball_count: int) -> bool:
    """Whether one player has beaten the box."""
    return score < 5 * ball_count
