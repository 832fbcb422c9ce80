"""The box's geometry, and what a ray does in it."""

from collections.abc import Collection, Iterable
from functools import cache
from typing import TypeAlias

from msgspec import Struct

Cell: TypeAlias = tuple[int, int]
"""Row and column, from 1 at the top left. Ports stand in the ring of cells just outside the box."""

Port: TypeAlias = str
"""T1.. and B1.. by column, L1.. and R1.. by row."""

ABSORBED = "A"
REFLECTED = "R"


class Ray(Struct, frozen=True):
    port: Port
    result: str
    """ABSORBED, REFLECTED, or the port that it came out of."""

    @property
    def ports(self) -> tuple[Port, ...]:
        """The ports that it fills. Each costs a point."""
        return (self.port,) if self.result in (ABSORBED, REFLECTED) else (self.port, self.result)


@cache
def cells(width: int, height: int) -> tuple[Cell, ...]:
    return tuple((row, column) for row in range(1, height + 1) for column in range(1, width + 1))


@cache
def port_cells(width: int, height: int) -> dict[Port, Cell]:
    """Every port, and where it stands."""
    columns, rows = range(1, width + 1), range(1, height + 1)
    return (
        {f"T{column}": (0, column) for column in columns}
        | {f"B{column}": (height + 1, column) for column in columns}
        | {f"L{row}": (row, 0) for row in rows}
        | {f"R{row}": (row, width + 1) for row in rows}
    )


@cache
def ports_by_cell(width: int, height: int) -> dict[Cell, Port]:
    return {cell: port for port, cell in port_cells(width, height).items()}


def heading(port: Port) -> tuple[int, int]:
    """The step, in rows and columns, of a ray that enters by `port`."""
    return {"T": (1, 0), "B": (-1, 0), "L": (0, 1), "R": (0, -1)}[port[0]]


def follow(balls: Collection[Cell], port: Port, width: int, height: int) -> tuple[Ray, tuple[Cell, ...]]:
    """A ray, and every cell on its way: from its port to its way out, or to the ball that absorbs it."""
    exits = ports_by_cell(width, height)
    row, column = port_cells(width, height)[port]
    down, right = heading(port)
    path = [(row, column)]
    while True:
        ahead = row + down, column + right
        if ahead in balls:
            return Ray(port, ABSORBED), (*path, ahead)
        on_left = (ahead[0] - right, ahead[1] + down) in balls
        on_right = (ahead[0] + right, ahead[1] - down) in balls
        if (on_left or on_right) and len(path) == 1:
            return Ray(port, REFLECTED), tuple(path)
        if on_left and on_right:
            down, right = -down, -right
        elif on_left:
            down, right = right, -down
        elif on_right:
            down, right = -right, down
        else:
            row, column = ahead
            path.append(ahead)
            if way_out := exits.get(ahead):
                return Ray(port, REFLECTED if way_out == port else way_out), tuple(path)


def trace(balls: Iterable[Cell], port: Port, width: int = 8, height: int = 8) -> str:
    """What becomes of a ray fired into `port`: ABSORBED, REFLECTED, or the port that it comes out of."""
    if port not in port_cells(width, height):
        raise ValueError(f"A box of {width} by {height} has no port {port!r}.")
    layout = {(row, column) for row, column in balls if 1 <= row <= height and 1 <= column <= width}
    return follow(layout, port, width, height)[0].result


def all_rays(balls: Iterable[Cell], width: int, height: int) -> dict[Port, str]:
    layout = set(balls)
    return {port: follow(layout, port, width, height)[0].result for port in port_cells(width, height)}


def filled_ports(rays: Iterable[Ray]) -> set[Port]:
    return {port for ray in rays for port in ray.ports}


def layout_error(balls: Collection[Cell], width: int, height: int) -> str | None:
    """Why these cannot be the places of balls, if they cannot."""
    seen = set()
    for row, column in balls:
        if not (1 <= row <= height and 1 <= column <= width):
            return f"the ball at row {row}, column {column} is off the board"
        if (row, column) in seen:
            return f"the ball at row {row}, column {column} is given twice"
        seen.add((row, column))
    return None
