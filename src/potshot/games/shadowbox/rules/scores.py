"""What a search costs, and how good that is."""

from collections.abc import Collection, Iterable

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


def rating(score: int, ball_count: int) -> str:
    if score <= 3 * ball_count:
        return "great"
    if score <= 4 * ball_count:
        return "average"
    return "fair" if wins_alone(score, ball_count) else "poor"


def wins_alone(score: int, ball_count: int) -> bool:
    """Whether one player has beaten the box."""
    return score < 5 * ball_count
