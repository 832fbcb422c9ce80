"""Views for the wire: rounded so that they compress, and with a guest's own ship run ahead."""

from collections.abc import Sequence
from math import floor

from msgspec.structs import replace

from potshot.games.spacewar.rules.prediction import fly
from potshot.games.spacewar.rules.view import MineView, ShipView, TorpedoView, View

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


def coarsen(view: View) -> View:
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
