"""A chain reaction: walkers that eat their way through the earth at random."""

from functools import cache

from potshot.core.rng import Rng
from potshot.games.tankwars.rules.phases import Action, Chain
from potshot.games.tankwars.rules.step import Step

_BORDER = 4
"""Empty cells round the field, so that a walker needs no test for the edge."""


def steps_in_tick(tick: int) -> int:
    """A reaction gathers pace, so that even the longest is over in a few seconds."""
    return min(14, 2 + tick // 5)


@cache
def _moves(diagonal: bool) -> tuple[tuple[tuple[int, int], ...], ...]:
    """The moves open to a walker, for each pattern of earth in the 3 x 3 cells round it."""
    around = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]
    allowed = [(bit, (dx, dy)) for bit, (dx, dy) in enumerate(around) if (dx or dy) and (diagonal or not (dx and dy))]
    return tuple(tuple(move for bit, move in allowed if pattern >> bit & 1) for pattern in range(512))


def _walk(columns: list[int], walkers: list[tuple[int, int]], diagonal: bool, rng: Rng) -> list[tuple[int, int]]:
    """One step of every walker. None are left when all are stuck.

    A stuck D walker joins any living one, and an ND walker joins the first, which keeps its reaction compact.
    """
    moves = _moves(diagonal)
    living = []
    for x, y in walkers:
        low = y - 1
        choices = moves[columns[x - 1] >> low & 7 | (columns[x] >> low & 7) << 3 | (columns[x + 1] >> low & 7) << 6]
        if choices:
            dx, dy = choices[0] if len(choices) == 1 else rng.choice(choices)
            columns[x + dx] ^= 1 << (y + dy)
            living.append((x + dx, y + dy))
    stuck = len(walkers) - len(living) if living else 0
    return living + ([rng.choice(living) for _ in range(stuck)] if diagonal else living[:1] * stuck)


def react_on(step: Step, chain: Chain) -> Action | None:
    edge = [0] * _BORDER
    columns = edge + [column << _BORDER for column in step.ground()] + edge
    walkers = [(x + _BORDER, y + _BORDER) for x, y in chain.walkers]
    for _ in range(steps_in_tick(chain.tick)):
        walkers = _walk(columns, walkers, chain.diagonal, step.rng)
    step.reshape([column >> _BORDER for column in columns[_BORDER:-_BORDER]])
    if not walkers:
        return None
    return Chain(tuple((x - _BORDER, y - _BORDER) for x, y in walkers), chain.diagonal, chain.tick + 1)
