"""Points, and who is ahead."""

from collections.abc import Iterable, Sequence

from potshot.games.tankwars.rules.tank import Tank

POINTS_PER_HULL = 10
POINTS_PER_KILL = 1500
TEAM_KILL_COST = 1000
SURVIVAL_POINTS = 1000
"""For each player in the round."""


def side_score(tanks: Iterable[Tank], side: int) -> int:
    return sum(tank.score for tank in tanks if tank.side == side)


def rounds_won(tanks: Iterable[Tank]) -> int:
    """By anyone. A team's win counts once."""
    return sum({tank.side: tank.wins for tank in tanks}.values())


def ranked(tanks: Sequence[Tank]) -> list[Tank]:
    """Best first: by wins, then by score. Team-mates stand together, by their total."""
    return sorted(
        tanks, key=lambda tank: (-tank.wins, -side_score(tanks, tank.side), tank.side, -tank.score, tank.seat)
    )


def winners(tanks: Sequence[Tank]) -> tuple[int, ...]:
    """The seats that win the set; none if all are level."""
    results = [(tank.wins, side_score(tanks, tank.side)) for tank in tanks]
    seats = tuple(seat for seat, result in enumerate(results) if result == max(results))
    return seats if len(seats) < len(tanks) else ()
