"""For a box too big for exact answers: layouts found by moving one ball at a time until the rays fit."""

from collections.abc import Sequence

from potshot.core.rng import Rng
from potshot.games.shadowbox.bots.courtesy import give_way
from potshot.games.shadowbox.bots.exact import scatter
from potshot.games.shadowbox.bots.grid import Grid, Layout, bits

MOVE_LIMIT = 16_000
"""Moves tried for one estimate."""
SAMPLE_SIZE = 80
HOTTEST, COLDEST = 0.12, 0.002
"""The chance of taking a move that explains one ray fewer, at the start and after cooling."""


class _Arrangement:
    """A layout, with what each fired ray does in it."""

    def __init__(self, grid: Grid, rays: Sequence[tuple[int, int]], layout: Layout) -> None:
        self._grid = grid
        # A ray that came out is judged from both ends, so that either can lead the balls to it.
        self._rays = [*rays, *((fate, port) for port, fate in rays if 0 <= fate != port)]
        self._balls = list(bits(layout))
        self._sights = [grid.sight(layout, port) for port, _ in self._rays]
        self.layout = layout
        self.misfits = sum(sight[0] != fate for sight, (_, fate) in zip(self._sights, self._rays, strict=True))

    def try_move(self, rng: Rng, heat: float) -> None:
        ball = rng.below(len(self._balls))
        target = 1 << rng.below(self._grid.cell_count)
        if target & self.layout:
            return
        moved = self._balls[ball] | target
        layout, change, changed = self.layout ^ moved, 0, []
        for index, (old_fate, looked) in enumerate(self._sights):
            if looked & moved:
                port, fate = self._rays[index]
                sight = self._grid.sight(layout, port)
                change += (sight[0] != fate) - (old_fate != fate)
                changed.append((index, sight))
        if all(rng.uniform() < heat for _ in range(change)):
            self.layout, self._balls[ball] = layout, target
            self.misfits += change
            for index, sight in changed:
                self._sights[index] = sight


def likely_layouts(
    grid: Grid, ball_count: int, rays: Sequence[tuple[int, int]], hunch: Layout, rng: Rng
) -> tuple[list[Layout], bool]:
    """Layouts that explain as many rays as could be managed, starting from `hunch`, and whether that is all."""
    if hunch.bit_count() > ball_count:
        hunch = scatter(hunch, ball_count, rng)
    hunch |= scatter(grid.everywhere ^ hunch, ball_count - hunch.bit_count(), rng)
    arrangement = _Arrangement(grid, rays, hunch)
    found, fewest = [hunch], arrangement.misfits
    stride = MOVE_LIMIT // SAMPLE_SIZE
    for move in range(MOVE_LIMIT):
        give_way()
        warmth = max(0.0, 1 - 1.5 * move / MOVE_LIMIT) if fewest else 0.0
        arrangement.try_move(rng, COLDEST + (HOTTEST - COLDEST) * warmth)
        if arrangement.misfits < fewest:
            found, fewest = [arrangement.layout], arrangement.misfits
        elif arrangement.misfits == fewest and move % stride == 0:
            found.append(arrangement.layout)
    return found, fewest == 0
