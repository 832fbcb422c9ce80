"""One ship's tick: timers, repair, turn, hit test, sun test, move."""

from math import sqrt

from potshot.games.spacewar.rules.buttons import BOTH_TURNS, THRUST
from potshot.games.spacewar.rules.events import Event
from potshot.games.spacewar.rules.hits import take_hits
from potshot.games.spacewar.rules.motion import HEADINGS, forces, integrate, next_spin, turn_of
from potshot.games.spacewar.rules.scores import destroy
from potshot.games.spacewar.rules.state import Mine, Ship, State, Torpedo


def _mended(work_done: int | None, repair_ticks: int) -> int | None:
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
        ship.left_repair = _mended(ship.left_repair, parameters.repair_ticks)
        ship.right_repair = _mended(ship.right_repair, parameters.repair_ticks)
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
