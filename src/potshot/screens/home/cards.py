"""The row of cards, one for each game, that the home screen and the records share."""

from potshot.catalog import NAMES
from potshot.shell.geometry import Rect

_GAP = 32


def card_area(row: Rect, place: int) -> Rect:
    step = (row.width + _GAP) / len(NAMES)
    return Rect(row.x + place * step, row.y, step - _GAP, row.height)
