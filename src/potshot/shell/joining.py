"""Pads and phones take a seat by asking for one."""

from potshot.core.plan import Plan
from potshot.core.players import HUMAN
from potshot.core.rules import Seat
from potshot.shell.app import App
from potshot.shell.controls import AUTO, device_label
from potshot.shell.inputs import Action, Press


def seat_device(plan: Plan, device: str) -> Seat | None:
    """Give `device` a seat: a person's who has no device yet, else a new one, else a computer's."""
    held = [seat for seat, place in enumerate(plan.places) if place.device == device and place.kind == HUMAN]
    free = [seat for seat, place in enumerate(plan.places) if place.kind == HUMAN and place.device == AUTO]
    seats = held + free
    if not seats and len(plan.places) + 1 in plan.game.seats:
        plan.resize(len(plan.places) + 1)
        seats = [len(plan.places) - 1]
    seats += [seat for seat, place in enumerate(plan.places) if plan.game.opponent(place.kind)][::-1]
    if seats:
        plan.places[seats[0]].kind, plan.places[seats[0]].device = HUMAN, device
    return next(iter(seats), None)


def joined_by(app: App, plan: Plan, press: Press) -> bool:
    """For a set-up screen: True if this press was a pad asking to play, in which case the plan may have changed."""
    if press.action is not Action.PAUSE:
        return False
    seat = seat_device(plan, press.device)
    label = device_label(press.device)
    app.toast("Every seat is taken." if seat is None else f"{label} plays for {plan.players[seat].name}.")
    return True
