"""Drones: how a ship becomes one, how a player takes it over, and the buttons that it holds."""

from potshot.core.rules import Seat
from potshot.games.spacewar.rules.buttons import ALL_FOUR, FIRE, THRUST, WORK_WHEN_DAMAGED
from potshot.games.spacewar.rules.options import Variant
from potshot.games.spacewar.rules.state import Ship, State


def _drone_buttons(state: State, variant: Variant, ship: Ship) -> int:
    if state.phase == "options":
        return FIRE
    # A ship that becomes a drone in mid-round keeps its option, which both turns would set off.
    if variant.hyperspace or ship.formula == "hyperspace" or ship.formula in WORK_WHEN_DAMAGED:
        return FIRE | THRUST
    return ALL_FOUR


def apply_drones(state: State, variant: Variant, held: list[int]) -> None:
    """Note who is using their buttons, and change `held` to the buttons that each ship obeys."""
    for ship in state.ships:
        seat_state, buttons = state.seats[ship.seat], held[ship.seat]
        if buttons or seat_state.held:
            seat_state.drone, seat_state.used, seat_state.held = False, True, buttons
        if ship.disabled:
            held[ship.seat] = 0
        elif seat_state.drone and state.parameters.active_drones:
            held[ship.seat] = _drone_buttons(state, variant, ship)


def make_drone_if_idle(state: State, seat: Seat, bots: frozenset[Seat]) -> None:
    if not state.seats[seat].used and seat not in bots:
        state.seats[seat].drone = True
