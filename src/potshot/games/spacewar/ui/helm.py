"""Showing a player's own turn and flame on the next frame, a little before the rules have heard of them."""

from math import exp

from msgspec.structs import replace

from potshot.core.rules import Seat
from potshot.games.spacewar.rules.foresight import fly
from potshot.games.spacewar.rules.motion import HEADINGS
from potshot.games.spacewar.rules.view import ShipView, View
from potshot.games.spacewar.ui.field import between_ticks, lag_of

_EASING_SECONDS = 0.025
"""Half a tick: by trailing its forecast this much, the nose does not swing back when a key is let go."""
_LARGEST_EASED_TURN = 16


class Helm:
    def __init__(self) -> None:
        self.poses: dict[Seat, ShipView] = {}

    def steer(self, view: View, blend: float, buttons: int, seconds: float) -> None:
        """Pose the ship whose view this is, as its player holds these buttons."""
        ship = view.me
        before = self.poses.pop(ship.seat, None)
        if view.phase != "play" or ship.status != "flying" or (ship.drone and not buttons):
            return
        coming = fly(ship, buttons, view.parameters, view.secrets)
        heading = ship.heading // 1 + coming.spin * blend
        last = before.heading if before else heading
        turn = (heading - last + HEADINGS / 2) % HEADINGS - HEADINGS / 2
        if abs(turn) < _LARGEST_EASED_TURN:
            heading = last + turn * (1 - exp(-seconds / _EASING_SECONDS))
        pose = between_ticks(ship, lag_of(view, blend))
        self.poses[ship.seat] = replace(pose, heading=heading, thrusting=coming.thrusting, turning=coming.turning)
