"""A view as the flat list of numbers that the environments give an agent. docs/environments.md has the layout."""

from typing import get_args

from potshot.core.errors import UsageError
from potshot.core.rules import Seat
from potshot.games.spacewar.rules.buttons import Formula
from potshot.games.spacewar.rules.motion import HALF, forward
from potshot.games.spacewar.rules.options import Variant
from potshot.games.spacewar.rules.parameters import MAX_LIFE_TICKS, MAX_QUOTA, Parameters
from potshot.games.spacewar.rules.ships import RISK_PERCENT
from potshot.games.spacewar.rules.torpedoes import reload_time
from potshot.games.spacewar.rules.view import View

# What one of each of the game's units reads as.
PLACE = 1 / HALF
SPEED = 1 / 32
SPIN = 1 / 8
LIFE = 1 / MAX_LIFE_TICKS
AMMUNITION = 1 / (2 * MAX_QUOTA)
RELOAD = 1 / 64
JUMP = 1 / len(RISK_PERCENT)

FORMULAS = get_args(Formula)
SLOT_SIZE = 5
"""The numbers of a mine or a torpedo."""


def tick_scale(variant: Variant) -> float:
    return 1 / variant.round_limit if variant.round_limit else 0.0


def torpedo_slots(parameters: Parameters, variant: Variant, ships: int) -> int:
    """The most that can be in flight at once, if every ship has the quicker reload of firepower."""
    if parameters.reincarnation_ticks < parameters.torpedo_life_ticks:  # a new ship comes with its tubes loaded
        return parameters.live_torpedo_limit
    salvos = 1 + parameters.torpedo_life_ticks // reload_time(parameters, "firepower")
    return min(parameters.live_torpedo_limit, ships * variant.tubes * salvos)


def ship_order(seat: Seat, ships: int, parameters: Parameters) -> list[Seat]:
    """A seat sees itself first, and with teams, its partner next."""
    return [seat ^ other if parameters.teams else (seat + other) % ships for other in range(ships)]


def observe(view: View) -> list[float]:
    """What an agent in this seat would observe, so that a trained policy can play as a bot."""
    if not isinstance(view, View) or view.seat is None or view.secrets is None:
        raise UsageError("observe takes the view that a Spacewar bot's act method is given.")
    own, variant = view.secrets, view.variant
    numbers: list[float] = [view.phase == "options", view.closing is not None, view.tick * tick_scale(variant)]
    numbers += [own.torpedoes * AMMUNITION, own.ready_in * RELOAD, own.left_damaged, own.right_damaged, own.can_jump]
    numbers += [own.jumps * JUMP, own.disabled, *(own.formula == each for each in FORMULAS)]
    for seat in ship_order(view.seat, len(view.ships), view.parameters):
        ship = view.ships[seat]
        flying = ship.status == "flying"
        numbers += [flying, ship.status == "hyperspace", ship.status == "arriving", ship.x * PLACE, ship.y * PLACE]
        numbers += [ship.vx * SPEED, ship.vy * SPEED, *(forward(ship.heading) if flying else (0, 0))]
        numbers += [ship.spin * SPIN, ship.thrusting, ship.loaded, flying and ship.beginner]
    for mine in view.mines:
        numbers += [1, mine.x * PLACE, mine.y * PLACE, mine.vx * SPEED, mine.vy * SPEED]
    numbers += [0] * SLOT_SIZE * (variant.mines - len(view.mines))
    slots = torpedo_slots(view.parameters, variant, len(view.ships))
    for shot in view.torpedoes[:slots]:  # there can be more just after the host has changed a parameter
        numbers += [shot.life * LIFE, shot.x * PLACE, shot.y * PLACE, shot.vx * SPEED, shot.vy * SPEED]
    numbers += [0] * SLOT_SIZE * (slots - len(view.torpedoes))
    return [float(number) for number in numbers]
