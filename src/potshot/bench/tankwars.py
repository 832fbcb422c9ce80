"""How well and how quickly the Marshal plays Tank Wars."""

import time
from collections.abc import Iterator, Sequence

from potshot.arena.tournaments import fixtures
from potshot.bench.figure import Figure, percentile
from potshot.core.bot_runner import BotRunner
from potshot.core.match import Match, Setup
from potshot.core.rules import Over, Turn
from potshot.games.tankwars.game import GAME

SEED = 1990
SETS = 100
"""Of ten rounds, against each rival."""
TEN_TANK_SETS = 4
LEAST_WIN_PERCENT = {
    "stupid": 95,
    "lobber": 95,
    "rifleman": 95,
    "windless": 95,
    "lobshoot": 95,
    "twanger": 80,
    "windmaster": 65,
}
LEAST_DECIDED_PERCENT = 90
MOST_THINKING_MS = 100


def measure(quick: bool) -> Iterator[Figure]:
    """A quick run has too few rounds to hold its win rates to their targets."""
    turns_ms: list[float] = []
    decided_shares = []
    for rival, least in LEAST_WIN_PERCENT.items():
        duels = fixtures(GAME.name, ["marshal", rival], {}, 2 if quick else SETS, SEED)
        wins, losses, rounds = _duel([each.setup for each in duels], turns_ms)
        decided_shares.append(100 * (wins + losses) / rounds)
        name = f"Tank Wars marshal against {rival}: won, of {wins + losses} decided rounds"
        yield Figure(name, 100 * wins / max(1, wins + losses), "%", at_least=None if quick else least)
    yield Figure(
        "Tank Wars marshal: rounds decided, worst pairing", min(decided_shares), "%", at_least=LEAST_DECIDED_PERCENT
    )
    for seed in range(1 if quick else TEN_TANK_SETS):
        _play(Setup.of(GAME, ["marshal"] * GAME.seats[-1], {"rounds": 1 if quick else 20}, SEED + seed), turns_ms)
    yield Figure("Tank Wars marshal's turn, 2 or 10 tanks: median", percentile(turns_ms, 50), "ms")
    yield Figure(f"Tank Wars marshal's turn: longest of {len(turns_ms)}", max(turns_ms), "ms", at_most=MOST_THINKING_MS)


def _duel(setups: Sequence[Setup], turns_ms: list[float]) -> tuple[int, int, int]:
    """The rounds that he won, that he lost, and that were played."""
    wins = losses = rounds = 0
    for setup in setups:
        seat = [player.kind for player in setup.players].index("marshal")
        standings = _play(setup, turns_ms).standings()
        wins += standings.round_wins[seat]
        losses += standings.round_wins[1 - seat]
        rounds += standings.rounds
    return wins, losses, rounds


def _play(setup: Setup, turns_ms: list[float]) -> Match:
    """Adds the processor time of each of his shots to `turns_ms`."""
    match = Match(GAME, setup)
    bots = BotRunner(match)
    while not isinstance(due := match.due(), Over):
        if isinstance(due, Turn) and setup.players[due.seats[0]].kind == "marshal" and not match.view(None).shopping:
            started = time.process_time()
            bots.step()
            turns_ms.append((time.process_time() - started) * 1000)
        else:
            bots.step()
    return match
