"""Where the field's cells fall on the canvas."""

from typing import NamedTuple

from potshot.games.tankwars.rules.tank import PIVOT_HEIGHT, Tank
from potshot.games.tankwars.rules.terrain import HEIGHT, WIDTH
from potshot.shell.canvas import Canvas
from potshot.shell.geometry import Point, Rect, new_tuple
from potshot.shell.graphics import Transform


class Projection(NamedTuple):
    """A window on the field, `columns` x `rows` cells from (`column`, `row`), with its top left at (`x`, `y`)."""

    x: float
    y: float
    cell: float
    """A cell's side, in the canvas's units."""
    column: int = 0
    row: int = 0
    columns: int = WIDTH
    rows: int = HEIGHT

    @property
    def area(self) -> Rect:
        return new_tuple(Rect, (self.x, self.y, self.columns * self.cell, self.rows * self.cell))

    @property
    def pixels(self) -> Rect:
        """The same window in a picture of one pixel a cell."""
        return Rect(self.column, HEIGHT - self.row - self.rows, self.columns, self.rows)

    def point(self, x: float, y: float) -> Point:
        return self.x + (x - self.column + 0.5) * self.cell, self.y + (self.row + self.rows - y - 0.5) * self.cell

    def transform(self, canvas: Canvas) -> Transform:
        """From the field's cells to the canvas's pixels."""
        step = self.cell * canvas.scale
        return (step, 0, 0, -step, *canvas.pixel(self.point(0, 0)))

    def pivot(self, tank: Tank) -> Point:
        return self.point(tank.x, tank.y + PIVOT_HEIGHT)


def covering(area: Rect, cell: float) -> Projection:
    """The bottom middle of the field, at about `cell` units a cell, filling `area`."""
    cell = max(cell, area.width / WIDTH, area.height / HEIGHT)
    columns, rows = min(WIDTH, -int(-area.width // cell)), min(HEIGHT, -int(-area.height // cell))
    return Projection(area.x, area.bottom - rows * cell, cell, (WIDTH - columns) // 2, 0, columns, rows)


FIELD = Projection(42, 84, 4)
"""The whole field under the panel."""
