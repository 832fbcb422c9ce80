"""Every layout that fits the rays so far, exactly.

The layouts are held as disjoint patterns: a mask of known balls and a mask of known empty cells. A new ray is walked
through each pattern, branching only on the unknown cells that it looks at. A pattern stands for
C(unknown cells, balls left) layouts, which gives exact counts, exact certainties and uniform samples.
"""

import struct
from array import array
from bisect import bisect_right
from collections.abc import Iterable, Iterator, MutableSequence, Sequence
from itertools import accumulate, chain, combinations, repeat
from math import comb
from typing import TypeAlias

from potshot.core.jobs import Work
from potshot.core.rng import Rng
from potshot.games.shadowbox.bots.grid import STOPPED, Grid, Layout, bits, chunks

BRANCH_LIMIT = 1_500_000
"""Branches walked for one set of rays on a box of 8 by 8 or less. A bigger box gets a share of it."""
PATTERN_LIMIT = 300_000
"""Patterns in one set, and in all cached sets together. It bounds the memory."""
CACHED_SETS = 64

_BRANCHES_PER_SLICE = 400
_PATTERNS_PER_SLICE = 1200
_SAMPLED_BALLS_PER_SLICE = 180

_Branch: TypeAlias = tuple[int, Layout, Layout, int]
"""The run that a ray has reached, the known balls, the known empty cells, and how many balls are left."""


class _Patterns:
    """A list of patterns, packed into bytes, which takes a third of the memory."""

    def __init__(self, grid: Grid, first: Iterable[int] = ()) -> None:
        self._width = -(-2 * grid.cell_count // 8)
        self._bytes = bytearray()
        self.extend(first)

    def extend(self, patterns: Iterable[int]) -> None:
        self._bytes += b"".join(map(int.to_bytes, patterns, repeat(self._width)))

    def __len__(self) -> int:
        return len(self._bytes) // self._width

    def __getitem__(self, place: int) -> int:
        return int.from_bytes(self._bytes[place * self._width : (place + 1) * self._width])

    def slices(self) -> Iterator[list[int]]:
        """As many at a time as one slice of work can deal with."""
        for part in chunks(self._bytes, _PATTERNS_PER_SLICE * self._width):
            yield [int.from_bytes(each) for (each,) in struct.iter_unpack(f"{self._width}s", bytes(part))]


class LayoutSet:
    """It never changes, so jobs can share it."""

    def __init__(self, grid: Grid, ball_count: int, patterns: _Patterns, branches: int) -> None:
        self.grid = grid
        self.ball_count = ball_count
        self.patterns = patterns
        """Each is the balls, with the empty cells in the bits above them."""
        self.branches = branches
        """How many were walked to get here from a box with no rays."""

    def _parts(self, pattern: int) -> tuple[Layout, Layout, int]:
        """A pattern's balls, its unknown cells, and how many balls are among those."""
        balls = pattern & self.grid.everywhere
        unknown = self.grid.everywhere ^ (balls | pattern >> self.grid.cell_count)
        return balls, unknown, self.ball_count - balls.bit_count()

    def certainties(self) -> Work[tuple[Layout, Layout]]:
        """The cells that hold a ball in every layout, and those that hold one in none."""
        always, ever = self.grid.everywhere, 0
        for patterns in self.patterns.slices():
            yield
            for balls, unknown, left in map(self._parts, patterns):
                if left <= unknown.bit_count():
                    always &= balls | unknown if left == unknown.bit_count() else balls
                    ever |= balls | unknown if left else balls
        return always, self.grid.everywhere ^ ever

    def count_and_sample(self, size: int, rng: Rng) -> Work[tuple[int, list[Layout]]]:
        """How many layouts there are, and `size` of them, evenly spread (or all, if there are no more than that)."""
        totals = yield from self._running_totals()
        count = totals[-1]
        if count <= size:
            return count, (yield from self._all_layouts())
        sample = []
        for slots in chunks(range(size), max(1, _SAMPLED_BALLS_PER_SLICE // self.ball_count)):
            yield
            with rng.in_batches() as batched:
                for slot in slots:
                    place = (count * ((slot << 64) + batched.bits())) // (size << 64)
                    balls, unknown, left = self._parts(self.patterns[bisect_right(totals, place) - 1])
                    sample.append(balls | random_cells(unknown, left, batched))
        return count, sample

    def _running_totals(self) -> Work[Sequence[int]]:
        """The number of layouts before each pattern, and last the number in all."""
        everywhere, cell_count, ball_count = self.grid.everywhere, self.grid.cell_count, self.ball_count
        totals: MutableSequence[int] = array("Q", [0]) if comb(cell_count, ball_count) < 1 << 64 else [0]
        for patterns in self.patterns.slices():
            yield
            sizes = [
                comb(cell_count - each.bit_count(), ball_count - (each & everywhere).bit_count()) for each in patterns
            ]
            totals.extend(accumulate(sizes, initial=totals.pop()))
        return totals

    def _all_layouts(self) -> Work[list[Layout]]:
        layouts = []
        for patterns in self.patterns.slices():
            yield
            for balls, unknown, left in map(self._parts, patterns):
                layouts += [balls | sum(chosen) for chosen in combinations(bits(unknown) if left else (), left)]
        return layouts

    def narrowed(self, port: int, result: int) -> Work["LayoutSet | None"]:
        """The layouts in which the ray from `port` has this result, or None if finding them passes a limit.

        The walk is depth first. Samples depend on the order of the patterns, so the bots' moves do too.
        """
        grid, branches = self.grid, self.branches
        everywhere, cell_count = grid.everywhere, grid.cell_count
        limit = BRANCH_LIMIT if cell_count <= 64 else BRANCH_LIMIT * 32 // cell_count
        per_slice = _BRANCHES_PER_SLICE if cell_count <= 100 else _BRANCHES_PER_SLICE // 2
        packed, room = _Patterns(grid), PATTERN_LIMIT
        kept: list[int] = []
        stack: list[_Branch | int] = []
        for pattern in chain.from_iterable(self.patterns.slices()):
            balls = pattern & everywhere
            stack.append((port, balls, pattern >> cell_count, self.ball_count - balls.bit_count()))
            while stack:
                top = stack.pop()
                if isinstance(top, int):
                    kept.append(top)
                    continue
                branches += 1
                if not branches % per_slice:
                    packed.extend(kept)
                    kept, room = [], room - len(kept)
                    yield
                if branches > limit or len(kept) > room:
                    return None
                run, balls, _, left = top
                if left:
                    stack += reversed(_walk_run(grid, port, result, top))
                elif grid.result(balls, port, run) == result:
                    kept.append(balls)
        packed.extend(kept)
        return LayoutSet(grid, self.ball_count, packed, branches)


def _walk_run(grid: Grid, port: int, result: int, branch: _Branch) -> list[_Branch | int]:
    """Along one straight run, in order: each pattern that gives `result`, and a branch for each turn."""
    run, balls, empty, left = branch
    steps, way_out = grid.runs[run]
    found: list[_Branch | int] = []
    for looked, ahead, on_left, on_right, after_left, after_right in steps:
        if looked & empty == looked:
            continue
        if result == STOPPED and not ahead & empty:
            found.append(balls | ahead | empty << grid.cell_count)
        if ahead & balls:
            return found
        empty |= ahead
        left_may, right_may = on_left & ~empty, on_right & ~empty
        left_is, right_is = on_left & balls, on_right & balls
        if left_may and right_may and result == port and (left > 1 or left_is or right_is):
            found.append(balls | on_left | on_right | empty << grid.cell_count)
        if left_may and not right_is:
            found.append((after_left, balls | on_left, empty | on_right, left - (not left_is)))
        if right_may and not left_is:
            found.append((after_right, balls | on_right, empty | on_left, left - (not right_is)))
        if left_is or right_is:
            return found
        empty |= looked
    if way_out == result:
        found.append(balls | empty << grid.cell_count)
    return found


def random_cells(among: Layout, count: int, rng: Rng) -> Layout:
    chosen, span = 0, among.bit_length()
    while count:
        bit = 1 << rng.below(span) & among & ~chosen
        chosen |= bit
        count -= bit != 0
    return chosen


_Key: TypeAlias = tuple[Grid, int, tuple[tuple[int, int], ...]]
_cache: dict[_Key, LayoutSet | None] = {}
"""The least recently used is first. It saves time and never changes an answer."""


def exact_layouts(grid: Grid, ball_count: int, rays: Iterable[tuple[int, int]]) -> Work[LayoutSet | None]:
    """The layouts that fit these (port, result) pairs, or None if they are too many to work out."""
    # Rays that come out rule out the most and branch the least, and absorbed ones the opposite.
    ordered = tuple(sorted(rays, key=lambda ray: (ray[1] == STOPPED, ray[1] == ray[0], ray[1] != grid.runs[ray[0]][1])))
    layouts, done = _nearest_cached(grid, ball_count, ordered)
    while layouts and done < len(ordered):
        layouts = yield from layouts.narrowed(*ordered[done])
        done += 1
        yield
        _add_to_cache((grid, ball_count, ordered[:done]), layouts)
    return layouts


def _nearest_cached(grid: Grid, ball_count: int, rays: tuple[tuple[int, int], ...]) -> tuple[LayoutSet | None, int]:
    """The cached set that covers the most of `rays`, and how many that is."""
    for done in range(len(rays), 0, -1):
        if (key := (grid, ball_count, rays[:done])) in _cache:
            layouts = _cache[key] = _cache.pop(key)
            return layouts, done
    return LayoutSet(grid, ball_count, _Patterns(grid, [0]), 0), 0


def _add_to_cache(key: _Key, layouts: LayoutSet | None) -> None:
    _cache[key] = layouts
    held = sum(len(each.patterns) for each in _cache.values() if each)
    while len(_cache) > 1 and (held > PATTERN_LIMIT or len(_cache) > CACHED_SETS):
        oldest = _cache.pop(next(iter(_cache)))
        held -= len(oldest.patterns) if oldest else 0


def clear_cache() -> None:
    _cache.clear()
