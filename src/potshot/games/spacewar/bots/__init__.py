"""Spacewar's computers."""

from potshot.core.bots import Opponent
from potshot.games.spacewar.bots.cadet import Cadet

OPPONENTS = (
    Opponent("drone", "Drone", "An unmanned ship. Its keys take it over at any time.", None),
    Opponent("cadet", "Cadet", "Keeps out of the sun and shoots back. A newcomer can beat it.", Cadet),
)
