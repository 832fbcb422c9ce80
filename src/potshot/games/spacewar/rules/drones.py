"""Whose hands are on each ship: taking over a drone, and what one does when left alone."""

from potshot.core.rules import Seat
from potshot.games.spacewar.rules.buttons import ALL_FOUR, FIRE, THRUST, WORK_WHEN_DAMAGED
from potshot.games.spacewar.rules.options import Variant
from potshot.games.spacewar.rules.state import Ship, State


def _drone_buttons(state: State, variant: Variant, ship: Ship) -> int:
    if state.phase == "options":
        return FIRE
    # A ship that lapses in mid-round keeps its option, which both turns would set off.
    if variant.hyperspace or ship.formula == "hyperspace" or ship.formula in WORK_WHEN_DAMAGED:
        return FIRE | THRUST
    return ALL_FOUR


def take_controls(state: State, variant: Variant, held: list[int]) -> None:
    """Note who is using their buttons, and change `held` to the buttons that each ship obeys."""
    for ship in state.ships:
        crew, buttons = state.crews[ship.seat], held[ship.seat]
        if buttons or crew.held:
            crew.drone, crew.used, crew.held = False, True, buttons
        if ship.disabled:
            held[ship.seat] = 0
        elif crew.drone and state.parameters.active_drones:
            held[ship.seat] = _drone_buttons(state, variant, ship)


def lapse_if_idle(state: State, seat: Seat, computers: frozenset[Seat]) -> None:
    if not state.crews[seat].used and seat not in computers:
        state.crews[seat].drone = True
