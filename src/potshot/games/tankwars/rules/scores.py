"""Points, and who is ahead."""

from collections.abc import Iterable, Sequence

from potshot.games.tankwars.rules.tank import Tank

POINTS_PER_HULL = 10
POINTS_PER_KILL = 1500
SURVIVAL_POINTS = 1000
"""For each player in the round."""


def ranked(tanks: Iterable[Tank]) -> list[Tank]:
    """Best first: by wins, then by score."""
    return sorted(tanks, key=lambda tank: (-tank.wins, -tank.score, tank.seat))


def winners(tanks: Sequence[Tank]) -> tuple[int, ...]:
    """The seats that win the set; none if all are level."""
    best = ranked(tanks)[0]
    seats = tuple(tank.seat for tank in tanks if (tank.wins, tank.score) == (best.wins, best.score))
    return seats if len(seats) < len(tanks) else ()
