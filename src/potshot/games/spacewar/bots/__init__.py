"""Spacewar's built-in bots."""

from potshot.core.bots import BotSpec
from potshot.games.spacewar.bots.ace import Ace
from potshot.games.spacewar.bots.cadet import Cadet
from potshot.games.spacewar.bots.pilot import Pilot

BOT_SPECS = (
    BotSpec("drone", "Drone", "An unmanned ship. Its keys take it over at any time.", None),
    BotSpec("cadet", "Cadet", "Keeps out of the sun and shoots back. A newcomer can beat it.", Cadet),
    BotSpec("pilot", "Pilot", "Leads its shots and dodges yours, with a person's reactions.", Pilot),
    BotSpec("ace", "Ace", "Shoots through gravity and across the edges, and shoots down your torpedoes.", Ace),
)
