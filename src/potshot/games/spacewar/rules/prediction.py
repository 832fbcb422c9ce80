"""What will happen next, worked out from a view, for bots and guests; and views rounded for the network."""

from collections.abc import Sequence
from math import floor

from msgspec.structs import replace

from potshot.games.spacewar.rules.buttons import THRUST
from potshot.games.spacewar.rules.motion import HEADINGS, forces, integrate, muzzle, next_spin, turn_of, wrap
from potshot.games.spacewar.rules.parameters import Parameters
from potshot.games.spacewar.rules.view import MineView, Secrets, ShipView, TorpedoView, View


def drift(x: float, y: float, vx: float, vy: float, parameters: Parameters) -> tuple[float, float, float, float]:
    """The place and velocity, a tick later, of a mine or a coasting ship."""
    velocity_step = parameters.time_step * parameters.time_step
    return integrate(x, y, vx, vy, 0.0, 0.0, parameters.gravity, parameters.sun_radius, velocity_step, 1.0)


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
    velocity_step = parameters.time_step * parameters.time_step
    x, y, vx, vy = integrate(
        ship.x, ship.y, ship.vx, ship.vy, ax, ay, gravity, parameters.sun_radius, velocity_step, 1.0
    )
    thrusting = buttons & THRUST != 0
    return replace(ship, x=x, y=y, vx=vx, vy=vy, heading=heading, spin=spin, thrusting=thrusting, turning=turning)


def launch(ship: ShipView, parameters: Parameters) -> tuple[float, float, float, float]:
    """The place and velocity of a torpedo as it leaves `ship`. It flies straight, starting on the same tick."""
    x, y, vx, vy = muzzle(ship.x, ship.y, ship.vx, ship.vy, ship.heading, parameters)
    return wrap(x), wrap(y), vx, vy


_PLACE_PARTS = 4
_VELOCITY_PARTS = 32


def _rounded(thing: ShipView | TorpedoView | MineView) -> tuple[float, float, float, float]:
    """A binary fraction this coarse leaves most of a float's bytes zero."""
    return (
        round(thing.x * _PLACE_PARTS) / _PLACE_PARTS,
        round(thing.y * _PLACE_PARTS) / _PLACE_PARTS,
        round(thing.vx * _VELOCITY_PARTS) / _VELOCITY_PARTS,
        round(thing.vy * _VELOCITY_PARTS) / _VELOCITY_PARTS,
    )


def _coarse_ship(ship: ShipView) -> ShipView:
    x, y, vx, vy = _rounded(ship)
    heading = floor(ship.heading * _PLACE_PARTS) / _PLACE_PARTS  # down, since its whole part is the direction
    spin = round(ship.spin * _VELOCITY_PARTS) / _VELOCITY_PARTS
    return replace(ship, x=x, y=y, vx=vx, vy=vy, heading=heading, spin=spin)


def round_view(view: View) -> View:
    """`view` with every motion rounded but that of the seat's own ship."""
    return replace(
        view,
        ships=tuple([ship if ship.seat == view.seat else _coarse_ship(ship) for ship in view.ships]),
        torpedoes=tuple([TorpedoView(shot.id, *_rounded(shot), shot.owner, shot.life) for shot in view.torpedoes]),
        mines=tuple([MineView(mine.id, *_rounded(mine)) for mine in view.mines]),
    )


def predict(shown: View, latest: View, commands: Sequence[int]) -> View:
    """`shown`, with the seat's own ship taken from `latest` and flown on by the buttons not yet acknowledged."""
    if latest.seat is None or (shown.round, shown.phase, latest.phase) != (latest.round, "play", "play"):
        return shown
    ship = latest.me
    if ship.status == "flying":
        for buttons in commands:
            ship = fly(ship, buttons, latest.parameters, latest.secrets)
    ships = tuple(ship if other.seat == ship.seat else other for other in shown.ships)
    return replace(shown, ships=ships, secrets=latest.secrets)
