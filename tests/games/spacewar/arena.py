"""Small prepared matches for the tests of Spacewar's rules."""

from potshot.core.match import Match, Setup
from potshot.games.spacewar.game import GAME
from potshot.games.spacewar.rules.events import RoundStart
from potshot.games.spacewar.rules.scenario import Scenario, ShipStart

FAR = ShipStart(-400, -400)
"""A second ship, out of the way."""


def ordinary(players=2, seed=0, **options):
    """A match from its first tick, for people unless `players` names others."""
    players = ["human"] * players if isinstance(players, int) else players
    return Match(GAME, Setup.of(GAME, players, options, seed))


def staged(*ships, mines=(), torpedoes=(), players=None, seed=0, **options):
    """A match already in play, with no gravity and no mines unless they are asked for."""
    options = {"GG": 0, "mines": len(mines), **options}
    scenario = Scenario(ships, tuple(mines), tuple(torpedoes))
    return Match(GAME, Setup.of(GAME, players or ["human"] * len(ships), options, seed, scenario))


def run(match, ticks, *buttons):
    """Hold each seat's buttons for this long. Returns the events, but for a staged round's start."""
    commands = dict(enumerate(buttons))
    events = [event for _ in range(ticks) for event in match.advance(commands)]
    return [event for event in events if not (match.setup.scenario and event == RoundStart(1))]


def times(match, kind, ticks, *buttons):
    """On which of the coming ticks, counted from 1, an event of this kind happens."""
    return [tick for tick in range(1, ticks + 1) if of(kind, run(match, 1, *buttons))]


def until(match, kind, *buttons, limit=2000):
    """Run to the first event of this kind. Returns how many ticks that took, and the event."""
    for tick in range(1, limit + 1):
        if found := of(kind, run(match, 1, *buttons)):
            return tick, found[0]
    raise AssertionError(f"no {kind.__name__} in {limit} ticks")


def of(kind, events):
    return [event for event in events if isinstance(event, kind)]


def ship(match, seat=0):
    return match.view(seat).me


def secrets(match, seat=0):
    return match.view(seat).secrets


def scores(match):
    return match.standings().scores


def place(match, seat, x, y):
    """Put a ship somewhere, at rest."""
    moved = match.state.ships[seat]
    moved.x, moved.y, moved.vx, moved.vy = float(x), float(y), 0.0, 0.0


def burn(match, *seats):
    """Drop these ships into the sun, and take one tick."""
    for seat in seats:
        place(match, seat, 0, 0)
    return run(match, 1)
