"""The ships that are flown from this screen. Their turns and flames show a little before the next tick."""

from collections.abc import Sequence
from math import exp

from msgspec.structs import replace

from potshot.core.rules import Seat
from potshot.core.session import Session
from potshot.games.spacewar.rules.motion import HEADINGS
from potshot.games.spacewar.rules.prediction import fly
from potshot.games.spacewar.rules.view import Secrets, ShipView, View
from potshot.games.spacewar.ui.drawing.field import between_ticks, lag_of
from potshot.shell.stage import Context

_EASING_SECONDS = 0.025
"""Half a tick. The nose lags its forecast by this much, so that it does not swing back when a key is let go."""
_LARGEST_EASED_TURN = 16
_SECRETS_TICKS = 5


def controlling_seats(context: Context[View], seat: Seat) -> Sequence[Seat]:
    """The seats whose keys fly this ship. A challenge's targets cannot be taken over: their keys are the player's."""
    if context.purpose == "challenge":
        return context.session.seats if seat == 0 else ()
    return (seat,) if seat in context.session.seats else ()


class LocalShips:
    def __init__(self) -> None:
        self.poses: dict[Seat, ShipView] = {}
        self._secrets: dict[Seat, tuple[tuple[int, int], Secrets | None]] = {}
        self._forecasts: dict[Seat, tuple[ShipView, int, ShipView]] = {}
        """A ship, its buttons, and the ship a tick later."""

    def _secrets_of(self, session: Session[View], seat: Seat) -> Secrets | None:
        """Damage and a formula option change how a ship turns. They are looked up every few ticks."""
        view = session.view
        if view.seat == seat:
            return view.secrets
        moment = view.round, (view.tick + seat) // _SECRETS_TICKS
        if seat not in self._secrets or self._secrets[seat][0] != moment:
            self._secrets[seat] = moment, session.view_of(seat).secrets
        return self._secrets[seat][1]

    def _forecast(self, session: Session[View], ship: ShipView, buttons: int) -> ShipView:
        known = self._forecasts.get(ship.seat)
        if not known or known[0] is not ship or known[1] != buttons:
            coming = fly(ship, buttons, session.view.parameters, self._secrets_of(session, ship.seat))
            known = self._forecasts[ship.seat] = ship, buttons, coming
        return known[2]

    def steer(self, session: Session[View], seat: Seat, buttons: int, seconds: float) -> None:
        """Pose this ship as its player holds these buttons."""
        view = session.view
        ship, blend = view.ships[seat], session.blend
        before = self.poses.pop(ship.seat, None)
        if view.phase != "play" or ship.status != "flying" or (ship.drone and not buttons):
            return
        coming = self._forecast(session, ship, buttons)
        heading = ship.heading // 1 + coming.spin * blend
        last = before.heading if before else heading
        turn = (heading - last + HEADINGS / 2) % HEADINGS - HEADINGS / 2
        if abs(turn) < _LARGEST_EASED_TURN:
            heading = last + turn * (1 - exp(-seconds / _EASING_SECONDS))
        pose = between_ticks(ship, lag_of(view, blend))
        self.poses[ship.seat] = replace(pose, heading=heading, thrusting=coming.thrusting, turning=coming.turning)
