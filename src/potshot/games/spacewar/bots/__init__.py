"""Spacewar's computers."""

from potshot.core.bots import Opponent
from potshot.games.spacewar.bots.ace import Ace
from potshot.games.spacewar.bots.cadet import Cadet
from potshot.games.spacewar.bots.pilot import Pilot

OPPONENTS = (
    Opponent("drone", "Drone", "An unmanned ship. Its keys take it over at any time.", None),
    Opponent("cadet", "Cadet", "Keeps out of the sun and shoots back. A newcomer can beat it.", Cadet),
    Opponent("pilot", "Pilot", "Leads its shots and dodges yours, with a person's reactions.", Pilot),
    Opponent("ace", "Ace", "Shoots through gravity and across the edges, and shoots down your torpedoes.", Ace),
)
