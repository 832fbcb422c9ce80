"""Into hyperspace and out again."""

from potshot.games.spacewar.rules.events import Arrived, Event, Jumped
from potshot.games.spacewar.rules.motion import HALF
from potshot.games.spacewar.rules.options import Variant
from potshot.games.spacewar.rules.scores import destroy
from potshot.games.spacewar.rules.state import Ship, State

RISK_PERCENT = (25, 25, 50, 50, 75, 75, 100)
"""The chance of exploding on each entry of one life."""
SHORTEST_TICKS = 64
LONGEST_TICKS = 191


def can_jump(ship: Ship, variant: Variant) -> bool:
    equipped = variant.hyperspace or ship.formula == "hyperspace"
    return equipped and ship.left_repair is None and ship.right_repair is None


def jump(state: State, ship: Ship) -> Event:
    if state.rng.chance(RISK_PERCENT[ship.jumps]):
        return destroy(state, ship, "hyperspace")
    event = Jumped(ship.seat, ship.x, ship.y)
    ship.status = "hyperspace"
    ship.jumps += 1
    ship.hyperspace_ticks = state.rng.between(SHORTEST_TICKS, LONGEST_TICKS)
    place = state.side_stream()
    ship.x, ship.y = place.uniform(-HALF, HALF), place.uniform(-HALF, HALF)
    ship.vx = ship.vy = ship.spin = 0.0
    ship.thrusting, ship.turning = False, 0
    return event


def wait_in_hyperspace(ship: Ship, events: list[Event]) -> None:
    if ship.hyperspace_ticks:
        ship.hyperspace_ticks -= 1
    else:
        ship.status = "flying"
        events.append(Arrived(ship.seat, ship.x, ship.y))
