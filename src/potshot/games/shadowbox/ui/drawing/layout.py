"""Where things are on the screen: the three columns, and each cell and port of a box."""

import math
from array import array

from potshot.games.shadowbox.rules.rays import Cell, ports_by_cell
from potshot.shell import theme
from potshot.shell.geometry import Point, Rect

BOARD = Rect(346, 32, 588, 588)
LEFT = Rect(theme.MARGIN, 32, 262, 588)
RIGHT = Rect(theme.WIDTH - theme.MARGIN - 262, 32, 262, 588)
GAP_CELLS, RIM_CELLS = 0.12, 0.2
"""Between the lid and the ports, and between the ports and the box's outer edge."""
LARGEST_CELL_UNITS = 84


def span(side: int) -> float:
    """A side's length in cells, with the ports and the rim."""
    return side + 2 * (1 + GAP_CELLS + RIM_CELLS)


def _centred(width: float, height: float, centre: Point) -> Rect:
    """In 32-bit floats. Some edges fall on exactly half a pixel, so the precision decides which way they round."""
    width, height, x, y = array("f", (width, height, *centre))
    return Rect(*array("f", (x - width / 2, y - height / 2, width, height)))


class BoardLayout:
    """A box fitted into an area. Cells are counted as the rules count them, with the ports in the ring outside."""

    def __init__(self, width: int, height: int, area: Rect) -> None:
        self.width, self.height = width, height
        across, down = span(width), span(height)
        self.cell_size = min(area.width / across, area.height / down, LARGEST_CELL_UNITS)
        self.outer = _centred(across * self.cell_size, down * self.cell_size, area.center)
        self.inside = _centred(width * self.cell_size, height * self.cell_size, area.center)
        self._key = width, height, self.outer

    def __eq__(self, other: object) -> bool:
        return isinstance(other, BoardLayout) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)

    def centre(self, cell: Cell) -> Point:
        row, column = cell
        x = column - 0.5 + GAP_CELLS * ((column > self.width) - (column < 1))
        y = row - 0.5 + GAP_CELLS * ((row > self.height) - (row < 1))
        return self.inside.x + x * self.cell_size, self.inside.y + y * self.cell_size

    def square(self, cell: Cell, share: float = 1.0) -> Rect:
        return _centred(self.cell_size * share, self.cell_size * share, self.centre(cell))

    def cell_at(self, point: Point) -> Cell | None:
        """The cell or port under `point`."""
        if not self.outer.contains(point):
            return None
        row = max(0, min(self.height + 1, math.floor((point[1] - self.inside.y) / self.cell_size) + 1))
        column = max(0, min(self.width + 1, math.floor((point[0] - self.inside.x) / self.cell_size) + 1))
        return (row, column) if self.holds((row, column)) else None

    def is_inside(self, cell: Cell) -> bool:
        return 1 <= cell[0] <= self.height and 1 <= cell[1] <= self.width

    def holds(self, cell: Cell) -> bool:
        return self.is_inside(cell) or cell in ports_by_cell(self.width, self.height)

    def uncovered(self, cell: Cell, opened: float) -> float:
        """How much of a cell the lid has slid off, from 0 to 1."""
        return max(0.0, min(1.0, cell[0] - self.height * (1 - opened)))
