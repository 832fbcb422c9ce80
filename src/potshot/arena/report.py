"""What matches came to."""

from collections.abc import Sequence
from typing import Self

from msgspec import Struct

from potshot.core import codec
from potshot.core.match import Forfeit, Match, Setup
from potshot.core.rules import Over, Standings


class MatchResult(Struct, frozen=True):
    standings: Standings
    winners: tuple[int, ...]
    steps: int
    checksum: str
    forfeit: Forfeit | None
    absent: tuple[int, ...] = ()
    """The seats whose bots did not load. Each of them forfeits."""

    def forfeited(self, seat: int) -> bool:
        return seat in self.absent or (self.forfeit is not None and self.forfeit.seat == seat)

    @classmethod
    def of(cls, match: Match) -> Self:
        """A forfeit adds every round that is left: a lone rival wins them, and among several they are drawn."""
        due, standings = match.due(), match.standings()
        winners = due.winners if isinstance(due, Over) else ()
        if match.forfeit:
            sole = winners if len(winners) == 1 else ()
            left = max(1, int(match.setup.options.get("rounds", 0)) - standings.rounds)
            wins = tuple(count + left * (seat in sole) for seat, count in enumerate(standings.round_wins))
            standings = Standings(standings.rounds + left, standings.draws + left * (not sole), wins, standings.scores)
        return cls(standings, winners, match.steps, match.checksum(), match.forfeit)


class SeatReport(Struct, frozen=True):
    kind: str
    name: str
    round_wins: int
    mean_score: float
    """For a match."""
    forfeits: int


class Report(Struct, frozen=True, omit_defaults=True):
    """`potshot sim --json` prints this."""

    game: str
    matches: int
    rounds: int
    draws: int
    steps: int
    checksum: str
    """Of the last state of a single match, or of all their checksums in order."""
    players: tuple[SeatReport, ...]
    seed: int | None = None

    @classmethod
    def of(cls, setup: Setup, results: Sequence[MatchResult], seed: int | None) -> Self:
        checksums = [result.checksum for result in results]
        players = tuple(
            SeatReport(
                player.kind,
                player.name,
                sum(result.standings.round_wins[seat] for result in results),
                sum(result.standings.scores[seat] for result in results) / len(results),
                sum(result.forfeited(seat) for result in results),
            )
            for seat, player in enumerate(setup.players)
        )
        return cls(
            setup.game,
            len(results),
            sum(result.standings.rounds for result in results),
            sum(result.standings.draws for result in results),
            sum(result.steps for result in results),
            checksums[0] if len(results) == 1 else codec.checksum("".join(checksums).encode()),
            players,
            seed,
        )
