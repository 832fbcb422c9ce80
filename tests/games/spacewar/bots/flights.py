"""Letting bots fly in a prepared match."""

from potshot.core.bot_runner import BotRunner
from potshot.core.rules import Over
from potshot.games.spacewar.rules.events import Destroyed
from tests.games.spacewar.arena import of

BOTS = ("cadet", "pilot", "ace")


def flight(match, ticks, people=None):
    """The events of this many ticks, or of the rest of the match."""
    bots, events = BotRunner(match), []
    for _ in range(ticks):
        if isinstance(match.due(), Over):
            break
        events += bots.step(people)
    assert match.forfeit is None, match.forfeit.reason
    return events


def deaths(events):
    return [(death.seat, death.cause) for death in of(Destroyed, events)]


def presses(match, ticks, seat=0):
    """The buttons that a bot holds on each tick."""
    match.journal = []
    flight(match, ticks)
    return [commands[seat] for commands in match.journal]
