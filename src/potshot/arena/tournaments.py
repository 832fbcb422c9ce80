"""Everyone against everyone, with win rates and how far to trust them."""

import math
from collections.abc import Sequence
from concurrent.futures import Executor
from itertools import combinations

from msgspec import Struct
from msgspec.structs import replace

from potshot.arena.matches import Options, Played, bots_setup, entries_of, label_of, play_all, series
from potshot.arena.referee import Fixture, Referee
from potshot.catalog import game_named
from potshot.core.errors import UsageError
from potshot.core.scalars import plain

_Z_95 = 1.959964
HEADINGS = ("Won", "Lost", "Drawn", "Forfeits", "Win rate", "95% interval")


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


def figures(record: Record) -> list[str]:
    """Under HEADINGS."""
    rate = "-" if record.win_rate is None else f"{record.win_rate:.1%}"
    counts = (record.wins, record.losses, record.draws, record.forfeits)
    return [*map(str, counts), rate, f"{record.low:.1%} to {record.high:.1%}"]


def fixtures(game: str, players: Sequence[str], options: Options, matches: int, seed: int) -> list[Fixture]:
    """`matches` for each pair. Each seed is played twice, with the seats swapped."""
    rules = game_named(game)
    entries = {label_of(rules, entry): entry for entry in players}
    if len(entries) < 2 or len(entries) < len(players):
        raise UsageError("A tournament takes two or more players, each named once.")
    if matches < 1:
        raise UsageError(f"matches must be 1 or more, not {matches}.")
    assignments = list(options.items() if hasattr(options, "items") else options)
    listed: list[Fixture] = []
    for pair in combinations(entries, 2):
        seeded = series(bots_setup(rules, [entries[label] for label in pair], assignments, seed), (matches + 1) // 2)
        for number in range(matches):
            setup, order = seeded[number // 2], -1 if number % 2 else 1
            listed.append(Fixture(len(listed), replace(setup, players=setup.players[::order]), pair[::order]))
    return listed


def record_of(player: str, rival: str | None, played: Played) -> Record:
    wins = losses = rounds = forfeits = 0
    for fixture, result in played:
        if player in fixture.labels and rival in (None, *fixture.labels):
            seat, standings = fixture.labels.index(player), result.standings
            absent = seat in result.absent  # it loses even to another that did not load
            wins += 0 if absent else standings.round_wins[seat]
            losses += standings.rounds if absent else standings.round_wins[1 - seat]
            rounds += standings.rounds
            forfeits += result.forfeited(seat)
    decided = wins + losses
    rate = wins / decided if decided else None
    return Record(
        player, rival, wins, losses, max(0, rounds - decided), forfeits, rate, *wilson_interval(wins, decided)
    )


def rank(record: Record) -> tuple[float, int]:
    """Lowest first: by win rate, and then by fewer forfeits."""
    return -(record.win_rate or 0), record.forfeits


def table_of(planned: Sequence[Fixture], played: Played) -> Table:
    labels = dict.fromkeys(label for fixture in planned for label in fixture.labels)
    records = [record_of(label, None, played) for label in labels]
    ranking = sorted(records, key=rank)
    pairings = [record_of(one.player, other.player, played) for one, other in combinations(ranking, 2)]
    return Table(planned[0].setup.game, planned[0].setup.seed, len(played), tuple(ranking), tuple(pairings))


def tournament(
    game: str,
    players: Sequence[str],
    *,
    options: Options = (),
    matches: int = 20,
    seed: int = 0,
    executor: Executor | None = None,
    time_limit: float | None = None,
) -> Table:
    """Play `matches` duels for each pair of `players`, as `potshot tournament` does."""
    planned = fixtures(game, entries_of(players), options, plain(matches), plain(seed))
    with Referee(time_limit) as referee:
        referee.check(planned)
        return table_of(planned, play_all(planned, referee.play, executor))
