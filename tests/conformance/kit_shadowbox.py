"""Shadow Box's kit for the conformance suite."""

from msgspec.structs import replace

from potshot.core.match import Setup
from potshot.core.rng import Rng
from potshot.games.shadowbox import Continue, Hide, Probe, Ray, Reveal
from potshot.games.shadowbox.game import GAME
from potshot.games.shadowbox.rules.scenario import Puzzle

POCKET = {"width": 5, "height": 4, "balls": 3}
CORNERS = Puzzle(5, 4, ((1, 1), (2, 3), (4, 5)))

SETUPS = [
    Setup.of(GAME, ["solver"], {"rounds": 1}, seed=1),
    Setup.of(GAME, ["novice", "solver"], {**POCKET, "rounds": 2, "setup": "human", "twins": False}, seed=2),
    Setup.of(GAME, ["novice"], {**POCKET, "rounds": 2}, seed=3, scenario=CORNERS),
    Setup.of(GAME, ["novice", "solver", "novice"], {**POCKET, "rounds": 2, "race": True}, seed=4),
]


def illegal_commands(match):
    for seat in range(len(match.setup.players)):
        view = match.view(seat)
        count = view.ball_count
        for balls in (view.cells[: count + 1], view.cells[:1] * count, ((0, 1), *view.cells[: count - 1])):
            yield {seat: Hide(balls)}
            yield {seat: Reveal(balls)}
        for port in ("T0", "T21", "", *(ray.port for ray in view.rays)):
            yield {seat: Probe(port)}
        if view.phase != "continue":
            yield {seat: Continue()}


def orders(match):
    """The only order ends the match."""
    return []


def with_other_secrets(match, seat):
    state = match.state
    state.rng = Rng(state.rng.state ^ 1)
    cells = match.view(None).cells
    in_the_dark = match.setup.options["race"] and not all(box.outcome for box in state.boxes)
    in_the_dark &= seat is None or not state.boxes[seat].outcome
    for seeker, box in enumerate(state.boxes):
        if in_the_dark and seeker != seat:
            other = box.outcome and replace(box.outcome, guesses=(), score=99)
            state.boxes[seeker] = box = replace(box, balls=(), rays=(Ray("T1", "A"),) * len(box.rays), outcome=other)
        if box.filled and not box.outcome:
            elsewhere = [cell for cell in cells if cell not in box.balls]
            state.boxes[seeker] = replace(box, balls=tuple(elsewhere[: len(box.balls)]))


def leaks(match, event, seat):
    if match.setup.options["race"] and getattr(event, "seat", seat) != seat:
        return True
    return hasattr(event, "balls") and not match.state.boxes[event.seat].outcome
