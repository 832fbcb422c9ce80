"""The box as bit masks, with every straight run worked out beforehand, so that tracing a ray is quick."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeAlias, TypeVar

from potshot.core.jobs import Work
from potshot.games.shadowbox.rules.rays import ABSORBED, REFLECTED, Cell, Ray, cells, heading, port_cells

T = TypeVar("T")

Layout: TypeAlias = int
"""A set of cells, one bit each."""

Step: TypeAlias = tuple[int, int, int, int, int, int]
"""All three cells that a ray looks at; those ahead, left and right; the runs after a ball on the left or right."""

STOPPED = -1
"""The result of an absorbed ray. Any other's is the number of the port that it leaves by, which may be its own."""

CACHED_GRIDS = 4
_RUNS_PER_SLICE = 32


def chunks(items: Sequence[T], size: int) -> Iterator[Sequence[T]]:
    """For a loop that yields after every `size` items."""
    return (items[start : start + size] for start in range(0, len(items), size))


def bits(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest
        mask ^= lowest


class Grid:
    """Get one from `grid_of`. Run number n, for each port number n, is the one that enters there."""

    def __init__(self, width: int, height: int) -> None:
        self.ports = tuple(port_cells(width, height))
        self.cell_count = width * height
        self.everywhere: Layout = (1 << self.cell_count) - 1
        self._cells = cells(width, height)
        self._bit = {cell: 1 << index for index, cell in enumerate(self._cells)}
        self._exits = {cell: number for number, cell in enumerate(port_cells(width, height).values())}
        starts = [(cell, heading(port)) for port, cell in port_cells(width, height).items()]
        ways = [heading(side) for side in "TBLR"]
        starts += [(cell, way) for cell in self._cells for way in ways]
        self._run_at = {start: number for number, start in enumerate(starts)}
        self.runs: list[tuple[tuple[Step, ...], int]] = []

    def build_runs(self) -> Work[None]:
        for starts in chunks(list(self._run_at), _RUNS_PER_SLICE):
            yield
            self.runs += [self._run(*start) for start in starts]
        self.runs += [((), port) for port in range(len(self.ports))]  # reflected before it enters

    def _run(self, cell: Cell, way: tuple[int, int]) -> tuple[tuple[Step, ...], int]:
        """The steps from `cell` straight to the wall, and the port there."""
        down, right = way
        steps = []
        while (ahead := (cell[0] + down, cell[1] + right)) in self._bit:
            left_bit = self._bit.get((ahead[0] - right, ahead[1] + down), 0)
            right_bit = self._bit.get((ahead[0] + right, ahead[1] - down), 0)
            if cell in self._exits:
                turns = (len(self._run_at) + self._exits[cell],) * 2
            else:
                turns = self._run_at[cell, (right, -down)], self._run_at[cell, (-right, down)]
            steps.append((self._bit[ahead] | left_bit | right_bit, self._bit[ahead], left_bit, right_bit, *turns))
            cell = ahead
        return tuple(steps), self._exits[ahead]

    def layout(self, balls: Iterable[Cell]) -> Layout:
        return sum({self._bit.get(cell, 0) for cell in balls})

    def cells(self, layout: Layout) -> tuple[Cell, ...]:
        return tuple(self._cells[bit.bit_length() - 1] for bit in bits(layout))

    def numbered(self, ray: Ray) -> tuple[int, int]:
        """A ray's port and result, as numbers."""
        port = self.ports.index(ray.port)
        if ray.result == ABSORBED:
            return port, STOPPED
        return port, port if ray.result == REFLECTED else self.ports.index(ray.result)

    def result(self, balls: Layout, port: int, run: int) -> int:
        """What becomes of the ray from `port` that has come as far as `run`."""
        runs = self.runs
        while True:
            steps, way_out = runs[run]
            for step in steps:
                if balls & step[0]:
                    break
            else:
                return way_out
            seen = balls & step[0]
            if seen == step[2]:
                run = step[4]
            elif seen == step[3]:
                run = step[5]
            else:
                return STOPPED if seen & step[1] else port  # sent back, it retraces its whole path

    def results(self, balls: Layout, ports: Iterable[int]) -> dict[int, int]:
        """The result of each of these ports' rays. A ray that comes out would run as well backwards."""
        results: dict[int, int] = {}
        for port in ports:
            if port not in results:
                result = results[port] = self.result(balls, port, port)
                if result != STOPPED:
                    results[result] = port
        return results

    def traced(self, balls: Layout, port: int) -> tuple[int, Layout]:
        """A ray's result, and the cells on which that depends."""
        run, looked = port, 0
        while True:
            steps, way_out = self.runs[run]
            for step in steps:
                looked |= step[0]
                if balls & step[0]:
                    break
            else:
                return way_out, looked
            seen = balls & step[0]
            if seen not in step[2:4]:
                return STOPPED if seen & step[1] else port, looked
            run = step[4] if seen == step[2] else step[5]


_grids: dict[tuple[int, int], Grid] = {}
"""The least recently used is first."""


def grid_of(width: int, height: int) -> Work[Grid]:
    size = width, height
    if size not in _grids:
        grid = Grid(width, height)
        yield from grid.build_runs()
        _grids.setdefault(size, grid)  # another job may have built one meanwhile
    grid = _grids[size] = _grids.pop(size)
    if len(_grids) > CACHED_GRIDS:
        del _grids[next(iter(_grids))]
    return grid
