"""For a box too big for exact answers: layouts found by moving one ball at a time until the rays fit."""

from collections.abc import Sequence

from potshot.core.jobs import Work
from potshot.core.rng import Rng
from potshot.games.shadowbox.bots.exact import random_cells
from potshot.games.shadowbox.bots.grid import Grid, Layout, bits

MOVE_LIMIT = 16_000
"""Moves tried for one estimate."""
SAMPLE_SIZE = 80
_RAY_CHECKS_PER_SLICE = 1000
FIRST_CHANCE, LAST_CHANCE = 0.12, 0.002
"""The chance of taking a move that explains one ray fewer, at first and at last (simulated annealing)."""


class _Candidate:
    """A layout, with what each fired ray does in it."""

    def __init__(self, grid: Grid, rays: Sequence[tuple[int, int]], layout: Layout) -> None:
        self._grid = grid
        # A ray that came out is judged from both ends, so that either can lead the balls to it.
        self._rays = [*rays, *((result, port) for port, result in rays if 0 <= result != port)]
        self._balls = list(bits(layout))
        self._traces = [grid.traced(layout, port) for port, _ in self._rays]
        self.layout = layout
        self.unexplained = sum(trace[0] != result for trace, (_, result) in zip(self._traces, self._rays, strict=True))

    def try_move(self, rng: Rng, chance: float) -> None:
        ball = rng.below(len(self._balls))
        target = 1 << rng.below(self._grid.cell_count)
        if target & self.layout:
            return
        moved = self._balls[ball] | target
        layout, change, changed = self.layout ^ moved, 0, []
        for index, (old_result, looked) in enumerate(self._traces):
            if looked & moved:
                port, result = self._rays[index]
                trace = self._grid.traced(layout, port)
                change += (trace[0] != result) - (old_result != result)
                changed.append((index, trace))
        if all(rng.uniform() < chance for _ in range(change)):
            self.layout, self._balls[ball] = layout, target
            self.unexplained += change
            for index, trace in changed:
                self._traces[index] = trace


def likely_layouts(
    grid: Grid, ball_count: int, rays: Sequence[tuple[int, int]], start: Layout, rng: Rng
) -> Work[tuple[list[Layout], bool]]:
    """Layouts that explain as many rays as could be managed, starting from `start`, and whether that is all."""
    if start.bit_count() > ball_count:
        start = random_cells(start, ball_count, rng)
    start |= random_cells(grid.everywhere ^ start, ball_count - start.bit_count(), rng)
    candidate = _Candidate(grid, rays, start)
    found, fewest = [start], candidate.unexplained
    per_slice = max(1, _RAY_CHECKS_PER_SLICE // (len(rays) + 3))
    stride = MOVE_LIMIT // SAMPLE_SIZE
    for move in range(MOVE_LIMIT):
        if not move % per_slice:
            yield
        share_left = max(0.0, 1 - 1.5 * move / MOVE_LIMIT) if fewest else 0.0
        candidate.try_move(rng, LAST_CHANCE + (FIRST_CHANCE - LAST_CHANCE) * share_left)
        if candidate.unexplained < fewest:
            found, fewest = [candidate.layout], candidate.unexplained
        elif candidate.unexplained == fewest and move % stride == 0:
            found.append(candidate.layout)
    return found, fewest == 0
