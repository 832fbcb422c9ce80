"""What a ship does in a tick: flying and repairs, hyperspace, and the self-destruct."""

from math import sqrt

from potshot.games.spacewar.rules.buttons import BOTH_TURNS, THRUST
from potshot.games.spacewar.rules.collisions import take_hits
from potshot.games.spacewar.rules.events import Arrived, Burst, Event, Jumped, Misfired
from potshot.games.spacewar.rules.motion import HALF, HEADINGS, forces, integrate, next_spin, turn_of, wrap
from potshot.games.spacewar.rules.options import Variant
from potshot.games.spacewar.rules.scores import destroy
from potshot.games.spacewar.rules.state import Mine, Ship, State, Torpedo


def _repaired(work_done: int | None, repair_ticks: int) -> int | None:
    if work_done is None or repair_ticks <= 0:
        return work_done
    return None if work_done + 1 >= repair_ticks else work_done + 1


def fly_ship(state: State, ship: Ship, buttons: int, spent: list[Torpedo | Mine], events: list[Event]) -> None:
    parameters = state.parameters
    if ship.first_reload:
        ship.first_reload -= 1
    if ship.second_reload:
        ship.second_reload -= 1
    if ship.latency:
        ship.latency -= 1

    left_damaged, right_damaged = ship.left_repair is not None, ship.right_repair is not None
    ship.turning = turn_of(buttons, ship.formula, left_damaged, right_damaged) if buttons & BOTH_TURNS else 0
    ship.thrusting = buttons & THRUST != 0
    if (left_damaged or right_damaged) and not ship.turning and not ship.thrusting:
        ship.left_repair = _repaired(ship.left_repair, parameters.repair_ticks)
        ship.right_repair = _repaired(ship.right_repair, parameters.repair_ticks)
    if ship.turning or ship.spin:
        ship.spin = next_spin(ship.spin, ship.turning, ship.formula, parameters)
        ship.heading = (ship.heading + ship.spin) % HEADINGS

    take_hits(state, ship, spent, events)
    if ship.status == "dead":
        return
    x, y, sun_radius, step = ship.x, ship.y, parameters.sun_radius, parameters.time_step
    if sqrt(x * x + y * y) <= sun_radius and ship.formula != "heat_shield":
        events.append(destroy(state, ship, "sun"))
        return
    ax, ay, gravity = forces(buttons, ship.heading, ship.formula, ship.beginner, parameters)
    ship.x, ship.y, ship.vx, ship.vy = integrate(x, y, ship.vx, ship.vy, ax, ay, gravity, sun_radius, step, step)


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
    place = state.separate_rng()
    ship.x, ship.y = place.uniform(-HALF, HALF), place.uniform(-HALF, HALF)
    ship.vx = ship.vy = ship.spin = 0.0
    ship.thrusting, ship.turning = False, 0
    return event


def tick_hyperspace(ship: Ship, events: list[Event]) -> None:
    if ship.hyperspace_ticks:
        ship.hyperspace_ticks -= 1
    else:
        ship.status = "flying"
        events.append(Arrived(ship.seat, ship.x, ship.y))


MISFIRE_PERCENT = 5


def _squared_distance(ship: Ship, other: Ship | Mine | Torpedo) -> float:
    dx, dy = wrap(other.x - ship.x), wrap(other.y - ship.y)
    return dx * dx + dy * dy


def self_destruct(state: State, ships: list[Ship], events: list[Event]) -> None:
    """Set off these ships at one instant."""
    for ship in ships:
        if state.rng.chance(MISFIRE_PERCENT):
            ship.disabled = True
            events.append(Misfired(ship.seat))
    bombs = state.rng.shuffled([ship for ship in ships if not ship.disabled])  # no seat wins a tie by its number
    if not bombs:
        return
    reach = state.parameters.blast_radius_squared

    def nearest(thing: Ship | Mine | Torpedo) -> Ship:
        return min(bombs, key=lambda bomb: (bomb is not thing, _squared_distance(bomb, thing)))

    def caught(thing: Ship | Mine | Torpedo) -> bool:
        bomb = nearest(thing)
        return bomb is thing or _squared_distance(bomb, thing) <= reach

    for ship in state.ships:
        if ship.status == "flying" and caught(ship):
            events.append(destroy(state, ship, "self_destruct", nearest(ship).seat))
    events.extend(Burst("mine", mine.x, mine.y) for mine in state.mines if caught(mine))
    state.mines = [mine for mine in state.mines if not caught(mine)]
    state.torpedoes = [torpedo for torpedo in state.torpedoes if not caught(torpedo)]
