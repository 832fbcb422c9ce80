"""A pad takes a seat by asking for one."""

from collections.abc import Collection

from potshot.core.plan import Plan
from potshot.core.players import HUMAN
from potshot.core.rules import Seat
from potshot.shell.app import App
from potshot.shell.controls import AUTO, device_label, is_handheld, is_phone
from potshot.shell.inputs import Action, Press


def seat_device(plan: Plan, device: str, present: Collection[str]) -> Seat | None:
    """Give `device` the seat of a person with no phone and no pad `present`; else a new one; else a computer's."""
    people = {seat: place.device for seat, place in enumerate(plan.seats) if place.kind == HUMAN}
    seats = [seat for seat, own in people.items() if own == device]
    seats += [seat for seat, own in people.items() if is_handheld(own) and not is_phone(own) and own not in present]
    seats += [seat for seat, own in people.items() if own == AUTO]
    if [place.kind for place in plan.seats] == list(plan.game.default_players):  # a friend has come instead
        seats += [seat for seat in range(len(plan.seats)) if seat not in people]
    if not seats and len(plan.seats) + 1 in plan.seat_counts:
        plan.resize(len(plan.seats) + 1)
        seats = [len(plan.seats) - 1]
    seats += [seat for seat, place in enumerate(plan.seats) if plan.game.bot_spec(place.kind)][::-1]
    if seats:
        plan.seats[seats[0]].kind, plan.seats[seats[0]].device = HUMAN, device
    return next(iter(seats), None)


def joined_by(app: App, plan: Plan, press: Press) -> bool:
    """For a set-up screen: True if this press was a pad asking to play, in which case the plan may have changed."""
    if press.action is not Action.PAUSE:
        return False
    seat = seat_device(plan, press.device, app.devices.handhelds)
    label = device_label(press.device)
    app.toast("Every seat is taken." if seat is None else f"{label} plays for {plan.players[seat].name}.")
    return True
