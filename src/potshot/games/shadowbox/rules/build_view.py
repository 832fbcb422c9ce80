"""Building a seat's view from the state. Hidden balls are left out."""

from msgspec.structs import replace

from potshot.core.options import Values
from potshot.core.rules import Seat
from potshot.games.shadowbox.rules.state import Box, State
from potshot.games.shadowbox.rules.view import Phase, View


def build_view(state: State, options: Values, seat: Seat | None) -> View:
    boxes = tuple(
        box if box.outcome or (box.showing and seeker == seat) else replace(box, balls=())
        for seeker, box in enumerate(state.boxes)
    )
    if options["race"] and not (state.between_rounds or (seat is not None and state.boxes[seat].outcome)):
        boxes = tuple(box if seeker == seat else Box(filled=True) for seeker, box in enumerate(boxes))
    return View(
        seat,
        phase_of(state, options, seat),
        options["width"],
        options["height"],
        options["balls"],
        options["twins"],
        state.round,
        options["rounds"],
        boxes,
        tuple(state.totals),
        tuple(state.ready),
        options["race"],
        tuple(box.outcome is not None for box in state.boxes),
        tuple(len(box.rays) for box in state.boxes),
    )


def is_over(state: State, options: Values) -> bool:
    return state.stopped or bool(0 < options["rounds"] <= state.rounds_played)


def phase_of(state: State, options: Values, seat: Seat | None) -> Phase:
    if is_over(state, options):
        return "over"
    if seat is None:
        return "wait"
    if state.between_rounds:
        return "wait" if state.ready[seat] else "continue"
    if not state.boxes[state.hides_for(seat)].filled:
        return "hide"
    box = state.boxes[seat]
    return "search" if box.filled and not box.outcome else "wait"
