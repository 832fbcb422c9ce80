"""The box as bit masks, with every straight run worked out beforehand, so that tracing a ray is quick."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import TypeAlias

from potshot.games.shadowbox.rules.rays import ABSORBED, REFLECTED, Cell, Ray, cells, heading, port_cells

Layout: TypeAlias = int
"""A set of cells, one bit each."""

Step: TypeAlias = tuple[int, int, int, int, int, int]
"""All three cells that a ray looks at; those ahead, left and right; the runs after a ball on the left or right."""

STOPPED = -1
"""The fate of an absorbed ray. Any other's is the number of the port that it leaves by, which may be its own."""


def bits(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest
        mask ^= lowest


class Grid:
    """Run number n, for each port number n, is the one that enters there."""

    def __init__(self, width: int, height: int) -> None:
        self.ports = tuple(port_cells(width, height))
        self.cell_count = width * height
        self.everywhere: Layout = (1 << self.cell_count) - 1
        self._cells = cells(width, height)
        self._bit = {cell: 1 << index for index, cell in enumerate(self._cells)}
        self._exits = {cell: number for number, cell in enumerate(port_cells(width, height).values())}
        starts = [(cell, heading(port)) for port, cell in port_cells(width, height).items()]
        starts += [(cell, heading(side)) for cell in self._cells for side in "TBLR"]
        self._run_at = {start: number for number, start in enumerate(starts)}
        self.runs = [self._run(*start) for start in starts]
        self.runs += [((), port) for port in range(len(self.ports))]  # turned back on the doorstep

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
        """A ray's port and fate."""
        port = self.ports.index(ray.port)
        if ray.result == ABSORBED:
            return port, STOPPED
        return port, port if ray.result == REFLECTED else self.ports.index(ray.result)

    def fate(self, balls: Layout, port: int, run: int) -> int:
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

    def fates(self, balls: Layout, ports: Iterable[int]) -> dict[int, int]:
        """The fate of each of these ports' rays. A ray that comes out would run as well backwards."""
        fates: dict[int, int] = {}
        for port in ports:
            if port not in fates:
                fate = fates[port] = self.fate(balls, port, port)
                if fate != STOPPED:
                    fates[fate] = port
        return fates

    def sight(self, balls: Layout, port: int) -> tuple[int, Layout]:
        """A ray's fate, and the cells on which that depends."""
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


@lru_cache(maxsize=4)
def grid_of(width: int, height: int) -> Grid:
    return Grid(width, height)
