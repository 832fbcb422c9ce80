"""Every layout that fits the rays so far, exactly.

The layouts are held as disjoint patterns: a mask of known balls and a mask of known empty cells. A new ray is walked
through each pattern, branching only on the unknown cells that it looks at. A pattern stands for
C(unknown cells, balls left) layouts, which gives exact counts, exact certainties and uniform samples.
"""

import threading
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import accumulate, combinations
from math import comb

from potshot.core.rng import Rng
from potshot.games.shadowbox.bots.courtesy import give_way
from potshot.games.shadowbox.bots.grid import STOPPED, Grid, Layout, bits

WORK_LIMIT = 1_500_000
"""Branches walked for one set of rays on a box of 8 by 8 or less. A bigger box gets a share of it."""
PATTERN_LIMIT = 300_000
"""Patterns in one field, and in all remembered fields together. It bounds the memory."""
REMEMBERED_FIELDS = 64


class TooMany(Exception):
    """The exact answer would take more than the budget."""


class Field:
    def __init__(self, grid: Grid, ball_count: int, patterns: list[int], work: int) -> None:
        self.grid = grid
        self.ball_count = ball_count
        self.patterns = patterns
        """Each is the balls, with the empty cells in the bits above them: one number takes a third of the memory."""
        self.work = work
        """Branches walked to get here from an untouched box."""

    def _parts(self, pattern: int) -> tuple[Layout, Layout, int]:
        """A pattern's balls, its unknown cells, and how many balls are among those."""
        balls = pattern & self.grid.everywhere
        unknown = self.grid.everywhere ^ (balls | pattern >> self.grid.cell_count)
        return balls, unknown, self.ball_count - balls.bit_count()

    def _sizes(self) -> Iterator[int]:
        everywhere, cell_count, ball_count = self.grid.everywhere, self.grid.cell_count, self.ball_count
        for pattern in self.patterns:
            yield comb(cell_count - pattern.bit_count(), ball_count - (pattern & everywhere).bit_count())

    @cached_property
    def count(self) -> int:
        return sum(self._sizes())

    def certainties(self) -> tuple[Layout, Layout]:
        """The cells that hold a ball in every layout, and those that hold one in none."""
        always, ever = self.grid.everywhere, 0
        for balls, unknown, left in map(self._parts, self.patterns):
            if left <= unknown.bit_count():
                always &= balls | unknown if left == unknown.bit_count() else balls
                ever |= balls | unknown if left else balls
        return always, self.grid.everywhere ^ ever

    def layouts(self) -> Iterator[Layout]:
        for balls, unknown, left in map(self._parts, self.patterns):
            for chosen in combinations(bits(unknown) if left else (), left):
                yield balls | sum(chosen)

    def sample(self, size: int, rng: Rng) -> list[Layout]:
        """`size` layouts, evenly spread over the field, or all of them if there are no more than that."""
        if self.count <= size:
            return list(self.layouts())
        ends = list(accumulate(self._sizes()))
        places = ((self.count * ((slot << 64) + rng.bits())) // (size << 64) for slot in range(size))
        parts = (self._parts(self.patterns[bisect_right(ends, place)]) for place in places)
        return [balls | scatter(unknown, left, rng) for balls, unknown, left in parts]

    def narrowed(self, port: int, fate: int) -> "Field":
        """The layouts in which the ray from `port` has this fate."""
        walk = _Walk(self.grid, port, fate, self.work)
        everywhere, shift = self.grid.everywhere, self.grid.cell_count
        for pattern in self.patterns:
            balls = pattern & everywhere
            walk.follow(port, balls, pattern >> shift, self.ball_count - balls.bit_count())
        return Field(self.grid, self.ball_count, walk.kept, walk.work)


def scatter(room: Layout, count: int, rng: Rng) -> Layout:
    """`count` of the cells in `room`, at random."""
    give_way()
    chosen, span = 0, room.bit_length()
    while count:
        bit = 1 << rng.below(span) & room & ~chosen
        chosen |= bit
        count -= bit != 0
    return chosen


class _Walk:
    """One ray's way through patterns, keeping the branches in which it meets its fate."""

    def __init__(self, grid: Grid, port: int, fate: int, work: int) -> None:
        self._grid, self._port, self._fate = grid, port, fate
        self._limit = WORK_LIMIT if grid.cell_count <= 64 else WORK_LIMIT * 32 // grid.cell_count
        self.work = work
        self.kept: list[int] = []

    def follow(self, run: int, balls: Layout, empty: Layout, left: int) -> None:
        self.work += 1
        if not self.work % 64:
            give_way()
        grid, fate = self._grid, self._fate
        if self.work > self._limit or len(self.kept) > PATTERN_LIMIT:
            raise TooMany
        if not left:
            if grid.fate(balls, self._port, run) == fate:
                self.kept.append(balls)
            return
        steps, way_out = grid.runs[run]
        for looked, ahead, on_left, on_right, after_left, after_right in steps:
            if looked & empty == looked:
                continue
            if fate == STOPPED and not ahead & empty:
                self.kept.append(balls | ahead | empty << grid.cell_count)
            if ahead & balls:
                return
            empty |= ahead
            left_may, right_may = on_left & ~empty, on_right & ~empty
            left_is, right_is = on_left & balls, on_right & balls
            if left_may and right_may and fate == self._port and (left > 1 or left_is or right_is):
                self.kept.append(balls | on_left | on_right | empty << grid.cell_count)
            if left_may and not right_is:
                self.follow(after_left, balls | on_left, empty | on_right, left - (not left_is))
            if right_may and not left_is:
                self.follow(after_right, balls | on_right, empty | on_left, left - (not right_is))
            if left_is or right_is:
                return
            empty |= looked
        if way_out == fate:
            self.kept.append(balls | empty << grid.cell_count)


_Key = tuple[Grid, int, tuple[tuple[int, int], ...]]
_remembered: dict[_Key, Field | None] = {}
"""Fields worked out lately, oldest first. They save time and never change an answer."""
_lock = threading.Lock()


def exact_field(grid: Grid, ball_count: int, rays: Iterable[tuple[int, int]]) -> Field | None:
    """The layouts that fit these (port, fate) pairs, or None if they are too many to work out."""
    # Rays that come out rule out the most and branch the least, and absorbed ones the opposite.
    ordered = tuple(sorted(rays, key=lambda ray: (ray[1] == STOPPED, ray[1] == ray[0], ray[1] != grid.runs[ray[0]][1])))
    field, done = _nearest(grid, ball_count, ordered)
    while field and done < len(ordered):
        try:
            field = field.narrowed(*ordered[done])
        except TooMany:
            field = None
        done += 1
        _remember((grid, ball_count, ordered[:done]), field)
    return field


def _nearest(grid: Grid, ball_count: int, rays: tuple[tuple[int, int], ...]) -> tuple[Field | None, int]:
    """The remembered field that has taken in the most of `rays`, and how many that is."""
    with _lock:
        for done in range(len(rays), 0, -1):
            if (key := (grid, ball_count, rays[:done])) in _remembered:
                field = _remembered[key] = _remembered.pop(key)
                return field, done
    return Field(grid, ball_count, [0], 0), 0


def _remember(key: _Key, field: Field | None) -> None:
    with _lock:
        _remembered[key] = field
        held = sum(len(each.patterns) for each in _remembered.values() if each)
        while len(_remembered) > 1 and (held > PATTERN_LIMIT or len(_remembered) > REMEMBERED_FIELDS):
            oldest = _remembered.pop(next(iter(_remembered)))
            held -= len(oldest.patterns) if oldest else 0


def forget_fields() -> None:
    with _lock:
        _remembered.clear()
