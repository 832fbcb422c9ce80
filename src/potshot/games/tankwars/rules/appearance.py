"""What an item's file describes its icon, its effects and its sounds with. The screens do the drawing and playing."""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple, Protocol, TypeAlias

Colour: TypeAlias = tuple[int, int, int]
Point: TypeAlias = tuple[float, float]

ICON_UNITS = 32
"""An icon is drawn on a square of this many units, with y down."""

INK = (22, 24, 34)
STEEL, PALE = (120, 130, 150), (250, 250, 250)
ORANGE, YELLOW = (250, 120, 24), (255, 220, 80)
GREEN, OLIVE = (70, 220, 90), (104, 136, 60)
BROWN, TAN = (150, 98, 54), (204, 156, 100)
BLUE, PINK = (70, 160, 250), (255, 90, 170)
WHITE = (255, 255, 255)


class Pen(Protocol):
    """Draws an icon. The outlined shapes stand out on a white box and on a red one."""

    def circle(self, colour: Colour, x: float, y: float, radius: float) -> None: ...

    def outlined_circle(self, colour: Colour, x: float, y: float, radius: float) -> None: ...

    def line(self, colour: Colour, points: Sequence[Point], width: float = 2) -> None: ...

    def polygon(self, colour: Colour, points: Sequence[Point]) -> None: ...

    def outlined_polygon(self, colour: Colour, points: Sequence[Point]) -> None: ...


def polar(turns: float, radius: float, x: float = 16, y: float = 16) -> Point:
    """A point of an icon, `radius` from (x, y) and `turns` anticlockwise from the right. Never use it for play."""
    return x + radius * math.cos(turns * math.tau), y - radius * math.sin(turns * math.tau)


class Painter(Protocol):
    """Draws an effect on the field. Places and sizes are in cells, with y up."""

    def cell(self, colour: Colour, x: float, y: float) -> None: ...

    def glow(self, colour: Colour, x: float, y: float, radius: int) -> None: ...

    def line(self, colour: Colour, points: Sequence[Point], width: float) -> None: ...

    def ring(self, colour: Colour, x: float, y: float, radius: float, width: float, fade: float = 0.0) -> None:
        """`fade` runs from 0, the full colour, to 1."""


class Tone(NamedTuple):
    hertz: float
    seconds: float
    to: float | None = None
    """The pitch that it glides to."""
    overtones: tuple[float, ...] = ()


class Noise(NamedTuple):
    seconds: float
    low_hertz: float
    high_hertz: float


class SoundRecipe(NamedTuple):
    """Tones and noises that play together and fade out."""

    parts: tuple[Tone | Noise, ...]
    peak: float = 0.2
    """The loudness, from 0 to 1."""
    decay: float = 4.0
    attack_seconds: float = 0.005


ItemSound: TypeAlias = SoundRecipe | Literal["shot", "pop", "thud", "dirt", "sizzle"]
"""A sound of the item's own, or the name of one that the game has already."""


class Hum(NamedTuple):
    """A sound that loops while an effect lasts."""

    sound: ItemSound
    x: float
    level: float = 1.0
