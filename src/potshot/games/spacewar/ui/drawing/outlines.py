"""The five ships, as strokes in a ship's own coordinates, with y forward."""

from typing import TypeAlias

from potshot.games.spacewar.rules.collisions import BEGINNER_SIZE
from potshot.games.spacewar.rules.view import ShipView
from potshot.shell.geometry import Point

Stroke: TypeAlias = tuple[Point, ...]
Outline: TypeAlias = tuple[Stroke, ...]

HALF_LENGTH = 24
"""Units from a ship's centre to its nose, and to its tail."""
NAMES = ("Pointy fins", "Round back", "Concave fins", "Triangle fins", "Funny fins")


def size_of(ship: ShipView) -> float:
    """What its outline is multiplied by."""
    return BEGINNER_SIZE if ship.beginner else 1.0


def _mirrored(stroke: Stroke) -> Stroke:
    return tuple((-x, y) for x, y in stroke)


def _hull(*right_side: Point) -> Stroke:
    """Down the right side from the nose, and up the left."""
    return (*right_side, *reversed(_mirrored(right_side)))


def _pair(*right: Point) -> Outline:
    return right, _mirrored(right)


OUTLINES: tuple[Outline, ...] = (
    (_hull((0, 24), (3, 15), (4.2, 5), (4.2, -5), (12, -25), (4, -17), (3, -21)),),
    (
        _hull((0, 24), (3.6, 11), (5, -1), (12, -12), (10.6, -16.8), (8, -20.6), (4.3, -23.1), (0, -24)),
        ((-12, -12), (12, -12)),
    ),
    (_hull((0, 24), (3.8, 14), (3.8, -12), (6, -13.5), (9, -11), (12, -2), (12, -14), (9, -21), (4, -23)),),
    (_hull((0, 24), (4, 12), (4, -23)), *_pair((4, -4), (12.5, -23), (4, -23))),
    (
        _hull((0, 24), (3.4, 18), (4.8, 9), (3.4, -4), (3.4, -20)),
        *_pair(
            (3.4, -6), (8, -6.5), (11.5, -10), (12.6, -15), (11.5, -20), (8.5, -25), (8.8, -17), (7, -13), (3.4, -13)
        ),
    ),
)
