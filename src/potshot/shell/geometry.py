"""Points, vectors and rectangles. x runs right and y runs down."""

import math
from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

Point: TypeAlias = tuple[float, float]
Size: TypeAlias = tuple[int, int]
"""A width and a height in whole pixels."""
Area: TypeAlias = tuple[float, float, float, float]
"""x, y, width and height: a Rect, or a plain tuple."""

new_tuple = tuple.__new__
"""Twice as quick as calling a NamedTuple's class, for the Rects that every frame makes by the hundred."""

ANCHORS = {
    "topleft": (0.0, 0.0),
    "midtop": (0.5, 0.0),
    "topright": (1.0, 0.0),
    "midleft": (0.0, 0.5),
    "center": (0.5, 0.5),
    "midright": (1.0, 0.5),
    "bottomleft": (0.0, 1.0),
    "midbottom": (0.5, 1.0),
    "bottomright": (1.0, 1.0),
}
"""The named points of a rectangle, each as a share of its width and of its height."""
_ACROSS = {"x": 0.0, "left": 0.0, "centerx": 0.5, "right": 1.0}
_DOWN = {"y": 0.0, "top": 0.0, "centery": 0.5, "bottom": 1.0}


class Vec(NamedTuple):
    """A Point with arithmetic."""

    x: float
    y: float

    def __add__(self, other: Point) -> "Vec":  # type: ignore[override]
        return Vec(self.x + other[0], self.y + other[1])

    def __sub__(self, other: Point) -> "Vec":
        return Vec(self.x - other[0], self.y - other[1])

    def __mul__(self, factor: float) -> "Vec":  # type: ignore[override]
        return Vec(self.x * factor, self.y * factor)

    def cross(self, other: Point) -> float:
        return self.x * other[1] - self.y * other[0]

    def normalized(self) -> "Vec":
        return self * (1 / math.hypot(*self))

    def perpendicular(self) -> "Vec":
        """A quarter turn clockwise."""
        return Vec(-self.y, self.x)

    def lerp(self, end: Point, share: float) -> "Vec":
        """The point `share` of the way to `end`."""
        return Vec(self.x + (end[0] - self.x) * share, self.y + (end[1] - self.y) * share)

    def toward(self, end: Point, distance: float) -> "Vec":
        """The point `distance` along the way to `end`, and not past it."""
        whole = math.dist(self, end)
        return Vec(*end) if distance >= whole else self.lerp(end, distance / whole)


class Rect(NamedTuple):
    """It cannot be changed: each method returns a new one. One with no area is false."""

    x: float = 0
    y: float = 0
    width: float = 0
    height: float = 0

    def __bool__(self) -> bool:
        return self.width > 0 and self.height > 0

    @property
    def left(self) -> float:
        return self.x

    @property
    def top(self) -> float:
        return self.y

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centerx(self) -> float:
        return self.x + self.width / 2

    @property
    def centery(self) -> float:
        return self.y + self.height / 2

    @property
    def size(self) -> Point:
        return self.width, self.height

    @property
    def whole_size(self) -> Size:
        return round(self.width), round(self.height)

    @property
    def center(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def topleft(self) -> Point:
        return self.x, self.y

    @property
    def midtop(self) -> Point:
        return self.centerx, self.y

    @property
    def topright(self) -> Point:
        return self.right, self.y

    @property
    def midleft(self) -> Point:
        return self.x, self.centery

    @property
    def midright(self) -> Point:
        return self.right, self.centery

    @property
    def bottomleft(self) -> Point:
        return self.x, self.bottom

    @property
    def midbottom(self) -> Point:
        return self.centerx, self.bottom

    @property
    def bottomright(self) -> Point:
        return self.right, self.bottom

    def move(self, across: float, down: float) -> "Rect":
        return new_tuple(Rect, (self.x + across, self.y + down, self.width, self.height))

    def move_to(self, **changes: float | Point) -> "Rect":
        """With `width` or `height` changed, or an edge or an anchor put somewhere, in the order given."""
        x, y, width, height = self
        for name, value in changes.items():
            if isinstance(value, tuple):
                across, down = ANCHORS[name]
                x, y = value[0] - width * across, value[1] - height * down
            elif name == "width":
                width = value
            elif name == "height":
                height = value
            elif name in _ACROSS:
                x = value - width * _ACROSS[name]
            else:
                y = value - height * _DOWN[name]
        return new_tuple(Rect, (x, y, width, height))

    def inflate(self, across: float, down: float) -> "Rect":
        """Wider and taller by this much, round the same centre."""
        return new_tuple(Rect, (self.x - across / 2, self.y - down / 2, self.width + across, self.height + down))

    def contains(self, point: Point) -> bool:
        return self.x <= point[0] < self.x + self.width and self.y <= point[1] < self.y + self.height

    def encloses(self, other: Area) -> bool:
        x, y, width, height = other
        return self.x <= x and self.y <= y and x + width <= self.right and y + height <= self.bottom

    def overlaps(self, other: Area) -> bool:
        return self.overlaps_any((other,))

    def overlaps_any(self, others: Iterable[Area]) -> bool:
        x, y, width, height = self
        right, bottom = x + width, y + height
        for left, top, across, down in others:
            if left < right and x < left + across and top < bottom and y < top + down and across > 0 and down > 0:
                return width > 0 and height > 0
        return False

    def clip(self, other: Area) -> "Rect":
        """The part that is also in `other`."""
        x, y, width, height = other
        left, top = max(self.x, x), max(self.y, y)
        right, bottom = min(self.x + self.width, x + width), min(self.y + self.height, y + height)
        return new_tuple(Rect, (left, top, max(0, right - left), max(0, bottom - top)))

    def union(self, other: Area) -> "Rect":
        x, y, width, height = other
        left, top = min(self.x, x), min(self.y, y)
        return Rect(left, top, max(self.right, x + width) - left, max(self.bottom, y + height) - top)

    def clamp(self, other: Area) -> "Rect":
        """Moved as little as it takes to lie in `other`, or centred on it where it is too large."""
        x, y, width, height = other
        spare_x, spare_y = width - self.width, height - self.height
        if x <= self.x <= x + spare_x and y <= self.y <= y + spare_y:
            return self
        left = x + spare_x / 2 if spare_x < 0 else max(x, min(self.x, x + spare_x))
        top = y + spare_y / 2 if spare_y < 0 else max(y, min(self.y, y + spare_y))
        return Rect(left, top, self.width, self.height)

    def fit(self, other: Area) -> "Rect":
        """The same shape, as large as `other` holds, and centred in it."""
        frame = Rect(*other)
        share = min(frame.width / self.width, frame.height / self.height)
        return Rect(0, 0, self.width * share, self.height * share).move_to(center=frame.center)
