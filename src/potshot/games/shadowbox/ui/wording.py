"""Rays, hints and results, put into words."""

from collections.abc import Collection, Iterable

from potshot.games.shadowbox.bots.advice import Hint, RayReview
from potshot.games.shadowbox.rules.rays import ABSORBED, REFLECTED, Cell, Port, Ray
from potshot.games.shadowbox.rules.scores import WRONG_GUESS_POINTS, Outcome, ray_points

_TOO_MANY = 999_500_000_000
_MOST_LISTED = 6
_SIDES = {"T": "top", "B": "bottom", "L": "left", "R": "right"}


def counted(number: int, thing: str, things: str = "") -> str:
    return f"{number:,} {thing if number == 1 else things or thing + 's'}"


def brief_count(number: int | None) -> str:
    """At most seven letters."""
    if number is None or number >= _TOO_MANY:
        return "many"
    if number < 1_000_000:
        return f"{number:,}"
    return f"{number / 1e6:.1f} M" if number < 999_950_000 else f"{number / 1e9:.0f} bn"


def port_name(port: Port) -> str:
    return f"{_SIDES[port[0]]} {port[1:]}"


def cell_name(cell: Cell) -> str:
    return f"row {cell[0]}, column {cell[1]}"


def cell_list(cells: Collection[Cell]) -> str:
    """Many are only counted: each cell's own name tells its state."""
    return "; ".join(map(cell_name, sorted(cells))) if len(cells) <= _MOST_LISTED else counted(len(cells), "cell")


def describe_result(result: str) -> str:
    return {ABSORBED: "absorbed", REFLECTED: "reflected"}.get(result) or f"out at {port_name(result)}"


def would(result: str) -> str:
    return f"would {'be' if result in (ABSORBED, REFLECTED) else 'come'} {describe_result(result)}"


def describe_ray(ray: Ray) -> str:
    return f"In at {port_name(ray.port)}, {describe_result(ray.result)}."


def hint_steps(hint: Hint) -> list[tuple[str, str]]:
    """A heading and a sentence for each step."""
    return [_next_move(hint), _certainties(hint), _layouts_left(hint)]


def _next_move(hint: Hint) -> tuple[str, str]:
    if hint.advice is None:
        settled = hint.count is not None and not hint.penalty
        return "No more rays", "The rays already settle it." if settled else "No ray would be worth its points."
    advice = hint.advice
    reason = (
        f"It should rule out {1 - 2**-advice.information:.0%} of the layouts that still fit. "
        "No port tells more for its points."
    )
    estimate = "It tells most, by an estimate: the box is too big to be exact."
    return f"Try {port_name(advice.port)}", reason if hint.count else estimate


def _certainties(hint: Hint) -> tuple[str, str]:
    if hint.count is None:
        return "Nothing certain", "Only an exact answer could say."
    if not hint.balls and not hint.empty:
        return "Nothing certain yet", "Any cell may hold a ball."
    found = [f"Ringed: {counted(len(hint.balls), 'ball')}."] * bool(hint.balls)
    found += [f"Shaded: {counted(len(hint.empty), 'empty cell')}."] * bool(hint.empty)
    return "Certain", "\n".join(found)


def _layouts_left(hint: Hint) -> tuple[str, str]:
    if hint.count is None:
        return "Too many to count", "The solver stopped at its budget."
    amount = counted(hint.count, "layout") if hint.count < 10**6 else f"{brief_count(hint.count)} layouts"
    cost = f"Guessing now would cost about {counted(max(1, round(hint.penalty)), 'point')}."
    return f"{amount[0].upper()}{amount[1:]} left", cost if hint.penalty else "There is no need to guess."


def describe_review(review: RayReview) -> str:
    narrowed = "Too many layouts to count. "
    if review.before and review.after and review.before < _TOO_MANY:
        narrowed = f"{brief_count(review.before)} layouts became {brief_count(review.after)}. "
    if review.before and review.before == review.after:
        narrowed = "It ruled nothing out. "
    if not review.best.worth:
        return narrowed + "No ray had anything left to tell."
    if not review.better_port:
        return narrowed + "No port was a better choice."
    return narrowed + f"As a choice it was {review.share:.0%} as good as {port_name(review.best.port)}, which is lit."


def score_breakdown(rays: Iterable[Ray], outcome: Outcome) -> str:
    """How a finished search's score came about."""
    spent, wrong = f"{ray_points(rays)} for rays", outcome.wrong
    if wrong:
        spent += f", and {wrong * WRONG_GUESS_POINTS} for {counted(wrong, 'wrong guess', 'wrong guesses')}."
    if outcome.twin:
        twin = "The guesses are a twin: no ray could tell them from the hidden layout"
        return f"{spent} {twin}, but scoring is strict." if wrong else f"{spent}. {twin}, so they count."
    return spent if wrong else f"{spent}, and every ball found."
