"""The solver, and the bots and advice that are built on it. All see only what the seeker sees."""

from potshot.core.bots import BotSpec
from potshot.games.shadowbox.bots.seekers import Novice, Solver

BOT_SPECS = (
    BotSpec("novice", "Novice", "Fires where the fancy takes it, and sometimes guesses too soon.", Novice),
    BotSpec("solver", "Solver", "Weighs every layout that fits, and fires the most telling ray.", Solver),
)
