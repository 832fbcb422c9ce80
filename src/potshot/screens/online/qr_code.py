"""Drawing a link as a QR code."""

from functools import lru_cache
from itertools import groupby

from potshot.shell.canvas import Canvas
from potshot.shell.geometry import Rect

_QUIET_MODULES = 3


@lru_cache(maxsize=4)
def _dark_runs(text: str) -> tuple[int, list[tuple[int, int, int]]]:
    """Its side in modules, and the row, first column and length of each dark run."""
    import segno

    matrix, runs = segno.make_qr(text, error="m").matrix, []
    for row, modules in enumerate(matrix):
        column = 0
        for dark, run in groupby(modules):
            length = len(list(run))
            runs += [(row, column, length)] if dark else []
            column += length
    return len(matrix), runs


def draw_qr_code(canvas: Canvas, text: str, area: Rect) -> None:
    """As large as fits in the middle of `area`. Each module is a whole number of pixels, which cameras read best."""
    side, runs = _dark_runs(text)
    length = min(area.width, area.height)
    square = Rect(0, 0, length, length).move_to(center=area.center)
    canvas.box(square, (255, 255, 255), radius=8)
    pixels, in_pixels = canvas.pixels(square), canvas.in_pixels()
    step = max(1, int(pixels.width // (side + 2 * _QUIET_MODULES)))
    left, top = round(pixels.centerx - side * step / 2), round(pixels.centery - side * step / 2)
    for row, column, count in runs:
        in_pixels.fill((0, 0, 0), (left + column * step, top + row * step, count * step, step))
