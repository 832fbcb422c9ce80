"""Everyone against everyone, with win rates and how far to trust them."""

import math
from collections.abc import Sequence
from concurrent.futures import Executor
from itertools import combinations

from msgspec import Struct
from msgspec.structs import replace

from potshot.arena.matches import OnResult, Options, bots_setup, play_all, series
from potshot.arena.report import MatchResult
from potshot.catalog import game_named
from potshot.core.errors import UsageError
from potshot.core.match import Setup
from potshot.core.scalars import plain

_Z_95 = 1.959964


class Record(Struct, frozen=True):
    """Rounds that `player` played against `rival`, or against everyone if that is None."""

    player: str
    rival: str | None
    wins: int
    losses: int
    draws: int
    forfeits: int
    win_rate: float | None
    """Of the decided rounds; None if none was."""
    low: float
    high: float
    """The ends of Wilson's 95% interval."""


class Table(Struct, frozen=True):
    """`potshot tournament --json` prints this."""

    game: str
    seed: int
    matches: int
    ranking: tuple[Record, ...]
    pairings: tuple[Record, ...]


def wilson_interval(wins: int, trials: int) -> tuple[float, float]:
    if not trials:
        return 0.0, 1.0
    centre = wins + _Z_95 * _Z_95 / 2
    spread = _Z_95 * math.sqrt(wins * (trials - wins) / trials + _Z_95 * _Z_95 / 4)
    scale = trials + _Z_95 * _Z_95
    return max(0.0, (centre - spread) / scale), min(1.0, (centre + spread) / scale)


def fixtures(game: str, players: Sequence[str], options: Options, matches: int, seed: int) -> list[Setup]:
    """`matches` for each pair. Each seed is played twice, with the seats swapped."""
    rules = game_named(game)
    kinds = [rules.player(entry, 0).kind for entry in players]
    if len(kinds) < 2 or len(set(kinds)) < len(kinds):
        raise UsageError("A tournament takes two or more players, each named once.")
    if matches < 1:
        raise UsageError(f"matches must be 1 or more, not {matches}.")
    assignments = list(options.items() if hasattr(options, "items") else options)
    setups = []
    for pair in combinations(kinds, 2):
        seeded = series(bots_setup(rules, pair, assignments, seed), (matches + 1) // 2)
        setups += [each for setup in seeded for each in (setup, replace(setup, players=setup.players[::-1]))][:matches]
    return setups


def _record(player: str, rival: str | None, played: Sequence[tuple[Setup, MatchResult]]) -> Record:
    wins = losses = rounds = forfeits = 0
    for setup, result in played:
        kinds = [each.kind for each in setup.players]
        if player in kinds and rival in (None, *kinds):
            seat = kinds.index(player)
            wins += result.standings.round_wins[seat]
            losses += result.standings.round_wins[1 - seat]
            rounds += result.standings.rounds
            forfeits += result.forfeit is not None and result.forfeit.seat == seat
    decided = wins + losses
    rate = wins / decided if decided else None
    return Record(
        player, rival, wins, losses, max(0, rounds - decided), forfeits, rate, *wilson_interval(wins, decided)
    )


def play_fixtures(setups: Sequence[Setup], executor: Executor | None, on_result: OnResult | None = None) -> Table:
    played = list(zip(setups, play_all(setups, executor, on_result), strict=True))
    kinds = list(dict.fromkeys(player.kind for setup in setups for player in setup.players))
    ranking = sorted((_record(kind, None, played) for kind in kinds), key=lambda record: -(record.win_rate or 0))
    pairings = [_record(one.player, other.player, played) for one, other in combinations(ranking, 2)]
    return Table(setups[0].game, setups[0].seed, len(setups), tuple(ranking), tuple(pairings))


def tournament(
    game: str,
    players: Sequence[str],
    *,
    options: Options = (),
    matches: int = 20,
    seed: int = 0,
    executor: Executor | None = None,
) -> Table:
    """Play `matches` duels for each pair of `players`, as `potshot tournament` does."""
    entries = [plain(entry) for entry in players]
    return play_fixtures(fixtures(game, entries, options, plain(matches), plain(seed)), executor)
