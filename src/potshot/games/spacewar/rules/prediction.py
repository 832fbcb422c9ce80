"""What will happen next, worked out from a view: for bots, and for a guest's own ship."""

from msgspec.structs import replace

from potshot.games.spacewar.rules.buttons import THRUST
from potshot.games.spacewar.rules.motion import HEADINGS, forces, integrate, muzzle, next_spin, turn_of, wrap
from potshot.games.spacewar.rules.parameters import Parameters
from potshot.games.spacewar.rules.view import Secrets, ShipView


def drift(x: float, y: float, vx: float, vy: float, parameters: Parameters) -> tuple[float, float, float, float]:
    """The place and velocity, a tick later, of a mine or a coasting ship."""
    kick = parameters.time_step * parameters.time_step
    return integrate(x, y, vx, vy, 0.0, 0.0, parameters.gravity, parameters.sun_radius, kick, 1.0)


def fly(ship: ShipView, buttons: int, parameters: Parameters, secrets: Secrets | None = None) -> ShipView:
    """`ship` after a tick with `buttons` held, if nothing destroys it.

    For your own ship, pass `view.secrets`, so that its formula option and its damage count.
    """
    buttons = 0 if secrets and secrets.disabled else int(buttons)
    formula = secrets.formula if secrets else None
    left_damaged, right_damaged = (secrets.left_damaged, secrets.right_damaged) if secrets else (False, False)
    turning = turn_of(buttons, formula, left_damaged, right_damaged)
    spin = next_spin(ship.spin, turning, formula, parameters)
    heading = (ship.heading + spin) % HEADINGS
    ax, ay, gravity = forces(buttons, heading, formula, ship.beginner, parameters)
    kick = parameters.time_step * parameters.time_step
    x, y, vx, vy = integrate(ship.x, ship.y, ship.vx, ship.vy, ax, ay, gravity, parameters.sun_radius, kick, 1.0)
    thrusting = buttons & THRUST != 0
    return replace(ship, x=x, y=y, vx=vx, vy=vy, heading=heading, spin=spin, thrusting=thrusting, turning=turning)


def launch(ship: ShipView, parameters: Parameters) -> tuple[float, float, float, float]:
    """The place and velocity of a torpedo as it leaves `ship`. It flies straight, starting on the same tick."""
    x, y, vx, vy = muzzle(ship.x, ship.y, ship.vx, ship.vy, ship.heading, parameters)
    return wrap(x), wrap(y), vx, vy
