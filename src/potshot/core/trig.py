"""Trigonometry from + - * / and sqrt alone. The C library's differs in its last digit between machines."""

from functools import cache
from math import pi, sqrt


def _sine(radians: float) -> float:
    """By Taylor's series, for the first quadrant."""
    total = term = radians
    for power in range(3, 27, 2):
        term *= -radians * radians / (power * (power - 1))
        total += term
    return total


@cache
def sines(steps: int) -> tuple[float, ...]:
    """The sine of each of `steps` equal parts of a turn (a multiple of 4), exactly symmetrical."""
    quarter = steps // 4
    rising = [_sine(2 * pi * step / steps) for step in range(quarter)]
    half = [*rising, 1.0, *reversed(rising[1:])]
    return (*half, *(0.0 - value for value in half))


@cache
def cosines(steps: int) -> tuple[float, ...]:
    table = sines(steps)
    return table[steps // 4 :] + table[: steps // 4]


def _arctangent(ratio: float) -> float:
    """In radians, for a ratio from 0 to 1. Halving the angle twice makes the series short."""
    for _ in range(2):
        ratio /= 1.0 + sqrt(1.0 + ratio * ratio)
    square = ratio * ratio
    series = 1 - square * (1 / 3 - square * (1 / 5 - square * (1 / 7 - square * (1 / 9 - square / 11))))
    return 4.0 * ratio * series


def turns(y: float, x: float) -> float:
    """The angle from the x axis to (x, y), from -0.5 to 0.5 of a turn: atan2 over two pi, within 1e-10."""
    across, up = abs(x), abs(y)
    if across == up == 0:
        return 0.0
    angle = _arctangent(up / across) if up <= across else pi / 2 - _arctangent(across / up)
    if x < 0:
        angle = pi - angle
    return (angle if y >= 0 else -angle) / (2 * pi)
