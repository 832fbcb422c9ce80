"""Rays, hints and results, put into words."""

from potshot.games.shadowbox.bots.hints import Hint
from potshot.games.shadowbox.bots.review import Shot
from potshot.games.shadowbox.rules.rays import ABSORBED, REFLECTED, Port, Ray
from potshot.games.shadowbox.rules.scoring import WRONG_GUESS_POINTS, ray_points
from potshot.games.shadowbox.rules.state import Box

_SIDES = {"T": "top", "B": "bottom", "L": "left", "R": "right"}


def counted(number: int, thing: str, things: str = "") -> str:
    return f"{number:,} {thing if number == 1 else things or thing + 's'}"


def brief_count(number: int | None) -> str:
    """At most seven letters."""
    if number is None:
        return "many"
    if number < 1_000_000:
        return f"{number:,}"
    if number < 999_000_000:
        return f"{number / 1e6:.1f} M"
    return f"{number:.0e}".replace("+0", "").replace("+", "")


def port_name(port: Port) -> str:
    return f"{_SIDES[port[0]]} {port[1:]}"


def fate(result: str) -> str:
    return {ABSORBED: "absorbed", REFLECTED: "reflected"}.get(result) or f"out at {port_name(result)}"


def would(result: str) -> str:
    return f"would {'be' if result in (ABSORBED, REFLECTED) else 'come'} {fate(result)}"


def ray_story(ray: Ray) -> str:
    return f"In at {port_name(ray.port)}, {fate(ray.result)}."


def hint_steps(hint: Hint) -> list[tuple[str, str]]:
    """A heading and a sentence for each step."""
    return [_next_move(hint), _certainties(hint), _field(hint)]


def _next_move(hint: Hint) -> tuple[str, str]:
    if hint.advice is None:
        settled = hint.count is not None and not hint.penalty
        return "No more rays", "The rays already settle it." if settled else "No ray would be worth its points."
    advice = hint.advice
    reason = (
        f"It has {advice.results} likely endings, and should rule out {1 - 2**-advice.information:.0%} of the layouts: "
        "the most for its cost."
    )
    estimate = "It tells most, by an estimate: the box is too big to be exact."
    return f"Try {port_name(advice.port)}", reason if hint.count else estimate


def _certainties(hint: Hint) -> tuple[str, str]:
    if hint.count is None:
        return "Nothing certain", "Only an exact answer could say."
    if not hint.balls and not hint.empty:
        return "Nothing certain yet", "Any cell may hold a ball."
    found = [f"{counted(len(hint.balls), 'ball')}, in rings"] * bool(hint.balls)
    found += [f"{counted(len(hint.empty), 'empty cell')}, shaded"] * bool(hint.empty)
    return "Certain", "; ".join(found) + "."


def _field(hint: Hint) -> tuple[str, str]:
    if hint.count is None:
        return "Too many to count", "The solver stopped at its budget."
    amount = counted(hint.count, "layout") if hint.count < 10**12 else f"About {brief_count(hint.count)} layouts"
    return amount, f"A best guess now would cost about {counted(round(hint.penalty), 'point')}."


def shot_story(shot: Shot) -> str:
    narrowed = (
        f"{brief_count(shot.before)} layouts became {brief_count(shot.after)}. "
        if shot.before and shot.after
        else "Too many layouts to count, so this is an estimate. "
    )
    if not shot.best.worth:
        return narrowed + "No ray had anything left to tell."
    if shot.share > 0.995:
        return narrowed + "No port promised more."
    return narrowed + f"It promised {shot.share:.0%} of what {port_name(shot.best.port)} did, point for point."


def reckoning(box: Box) -> str:
    """How a finished search's score came about."""
    assert box.outcome
    rays, wrong = f"{ray_points(box.rays)} for rays", box.outcome.wrong
    if wrong:
        rays += f", and {wrong * WRONG_GUESS_POINTS} for {counted(wrong, 'wrong guess', 'wrong guesses')}."
    if box.outcome.twin:
        twin = "Yours is a twin: no ray could tell it from the hidden layout"
        return f"{rays} {twin}, but scoring is strict." if wrong else f"{rays}. {twin}, so it counts."
    return rays if wrong else f"{rays}, and every ball found."
