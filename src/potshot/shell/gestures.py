"""Fingers become taps, holds, drags and pinches. A finger that has moved is never a tap."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from potshot.shell.geometry import Point, Vec
from potshot.shell.inputs import LEFT_BUTTON, RIGHT_BUTTON, Click, Drag, Input, Lift, Move, Pinch, Touch

SLOP_UNITS = 10
"""How far a finger may slip and still be tapping."""
HOLD_SECONDS = 0.45
_COAST_HALF_LIFE_SECONDS = 0.2
_SLOWEST_COAST = 60
"""In units a second."""
_SPEED_SECONDS = 0.06
"""A drag's speed is its average over about this long."""


@dataclass
class _Finger:
    start: Point
    at: Point
    seconds: float = 0.0
    may_tap: bool = True
    dragging: bool = False


def _click(at: Point, button: int) -> Iterator[Input]:
    yield from (Move(at), Click(at, button, touch=True), Lift(at, button))


class Gestures:
    """A tap is a click, and a hold is a right click. After a flick the drag goes on, ever slower."""

    def __init__(self) -> None:
        self._fingers: dict[int, _Finger] = {}
        self._last_drag: Drag | None = None
        self._moved = self._speed = Vec(0, 0)

    def cancel(self) -> None:
        self._fingers.clear()
        self._last_drag, self._speed = None, Vec(0, 0)

    def follow(self, touch: Touch) -> Iterator[Input]:
        if touch.phase == "down":
            stops_a_flick = self._last_drag is not None and not self._fingers
            self._last_drag, self._speed = None, Vec(0, 0)
            self._fingers[touch.finger] = _Finger(touch.at, touch.at, may_tap=not stops_a_flick)
            for finger in self._fingers.values() if len(self._fingers) > 1 else ():
                finger.may_tap, finger.dragging = False, True
        elif touch.finger in self._fingers:
            yield from self._move(self._fingers[touch.finger], touch.at)
            if touch.phase != "move":
                finger = self._fingers.pop(touch.finger)
                if finger.may_tap and touch.phase == "up":
                    yield from _click(finger.start, LEFT_BUTTON)

    def _move(self, finger: _Finger, to: Point) -> Iterator[Input]:
        if math.dist(finger.start, to) > SLOP_UNITS:
            finger.may_tap, finger.dragging = False, True
        if not finger.dragging or to == finger.at:
            return
        before, finger.at = finger.at, to
        step = (Vec(*to) - before) * (1 / len(self._fingers))
        other = next((each.at for each in self._fingers.values() if each is not finger), None)
        if other and math.dist(before, other) > 1:
            yield Pinch(Vec(*to).lerp(other, 0.5), math.dist(to, other) / math.dist(before, other))
        self._moved += step
        self._last_drag = Drag(finger.start, to, step)
        yield self._last_drag

    def update(self, seconds: float) -> Iterator[Input]:
        for finger in list(self._fingers.values()):
            finger.seconds += seconds
            if finger.may_tap and finger.seconds >= HOLD_SECONDS:
                finger.may_tap = False
                yield from _click(finger.start, RIGHT_BUTTON)
        if not seconds:
            return
        if self._fingers or self._moved != (0, 0):
            self._speed = self._speed.lerp(self._moved * (1 / seconds), min(1.0, seconds / _SPEED_SECONDS))
            self._moved = Vec(0, 0)
        elif self._last_drag and math.hypot(*self._speed) > _SLOWEST_COAST:
            yield Drag(self._last_drag.start, self._last_drag.at, self._speed * seconds, coasting=True)
            self._speed *= 0.5 ** (seconds / _COAST_HALF_LIFE_SECONDS)
        else:
            self._last_drag = None

    @property
    def busy(self) -> bool:
        """Whether `update` may yield something, so that it must be called every frame."""
        return bool(self._fingers or self._last_drag)
