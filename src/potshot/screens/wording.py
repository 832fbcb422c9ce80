"""How results and dates are put into words, wherever they are shown."""

import time
from collections.abc import Sequence

from potshot.core.match import Forfeit
from potshot.core.players import Player
from potshot.core.rules import Over


def joined(names: Sequence[str]) -> str:
    return " and ".join([", ".join(names[:-1]), names[-1]]) if len(names) > 1 else "".join(names)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "es" if noun.endswith("ch") else "s")


def outcome(players: Sequence[Player], result: Over, forfeit: Forfeit | None = None) -> str:
    if forfeit:
        return f"{players[forfeit.seat].name} forfeits"
    if len(players) == 1:
        return "Well played" if result.winners else "Match over"
    if len(result.winners) in (0, len(players)):
        return "A draw"
    names = [players[seat].name for seat in result.winners]
    return f"{joined(names)} {'wins' if len(names) == 1 else 'win'}"


def moment(seconds: float) -> str:
    try:
        then = time.localtime(seconds)
    except (OverflowError, OSError, ValueError):
        return "Undated"
    day = "Today" if then[:3] == time.localtime()[:3] else f"{then.tm_mday} {time.strftime('%b %Y', then)}"
    return f"{day}, {time.strftime('%H:%M', then)}"
