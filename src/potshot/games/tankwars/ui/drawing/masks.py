"""Which cells of a part of the field are earth, as a packed picture. Working on a part is quicker than on the whole."""

from functools import lru_cache
from typing import NamedTuple

from potshot.games.tankwars.rules.terrain import COLUMN_BYTES, HEIGHT, WIDTH
from potshot.games.tankwars.ui.drawing.pixels import PIXEL_BITS, Packed, packed

_BITS = [bytes([byte >> bit & 1 for byte in range(256)]) for bit in range(8)]
_ROW_BYTES = [y // 8 for y in reversed(range(HEIGHT))]
_ROW_BITS = [_BITS[y % 8] for y in reversed(range(HEIGHT))]
"""For each row from the top: which of a column's bytes holds it, and the table that picks its bit."""


class Part(NamedTuple):
    """In pixels, from the field's top left corner."""

    left: int
    top: int
    width: int
    height: int

    @property
    def pixels(self) -> int:
        return self.width * self.height

    @property
    def ones(self) -> Packed:
        return _ones(self.width, self.height)[0]

    def columns_of(self, cells: bytes) -> bytes:
        return cells[self.left * COLUMN_BYTES : (self.left + self.width) * COLUMN_BYTES]

    def cut(self, picture: bytes) -> bytes:
        """This part of a picture of the whole field."""
        start, end = self.top * WIDTH + self.left, (self.top + self.height) * WIDTH
        if self.width == WIDTH:
            return picture[start:end]
        return b"".join([picture[at : at + self.width] for at in range(start, end, WIDTH)])

    def mask(self, columns: bytes) -> Packed:
        """1 for earth, and 0 for air. `columns` are the cells of this part's columns."""
        layers = [columns[place::COLUMN_BYTES] for place in range(COLUMN_BYTES)]  # each holds eight rows
        rows = slice(self.top, self.top + self.height)
        return packed(b"".join(map(bytes.translate, map(layers.__getitem__, _ROW_BYTES[rows]), _ROW_BITS[rows])))

    def beside(self, mask: Packed) -> tuple[Packed, Packed, Packed, Packed]:
        """The cells that have one of `mask` above them, below them, to their left, and to their right."""
        ones, but_left_edge, but_right_edge = _ones(self.width, self.height)
        return (
            mask >> PIXEL_BITS * self.width,
            mask << PIXEL_BITS * self.width & ones,
            mask >> PIXEL_BITS & but_left_edge,
            mask << PIXEL_BITS & but_right_edge,
        )


@lru_cache(maxsize=32)
def _ones(width: int, height: int) -> tuple[Packed, Packed, Packed]:
    """1 in every pixel; in all but the left edge; and in all but the right edge."""
    but_left_edge = packed((b"\0" + b"\1" * (width - 1)) * height)
    return packed(b"\1" * width * height), but_left_edge, but_left_edge << PIXEL_BITS
