"""The pieces that every sound is made of. A Wave is only a recipe: `backends/synthesis.py` turns it into samples."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

Step: TypeAlias = Literal["tone", "noise", "fading", "delayed", "mixed", "scaled", "wavering"]


@dataclass(frozen=True)
class Wave:
    """Mono, from about -1 to 1."""

    step: Step
    numbers: tuple[float, ...] = ()
    inputs: tuple["Wave", ...] = ()

    def __mul__(self, gain: float) -> "Wave":
        return Wave("scaled", (gain,), (self,))

    __rmul__ = __mul__


def tone(hertz: float, seconds: float, *, to: float | None = None, overtones: tuple[float, ...] = ()) -> Wave:
    """A sine that may glide `to` another pitch. `overtones` are the strengths of its 2nd, 3rd... harmonics."""
    return Wave("tone", (seconds, hertz, to or hertz, *overtones))


def noise(seconds: float, low: float = 20, high: float = 8000, seed: int = 0) -> Wave:
    """Hiss between two frequencies. It loops without a click."""
    return Wave("noise", (seconds, low, high, seed))


def fading(wave: Wave, decay: float = 4.0, attack: float = 0.005) -> Wave:
    """`wave` with a soft start, then falling by e ** `decay` over its length, to silence."""
    return Wave("fading", (decay, attack), (wave,))


def wavering(wave: Wave, by: Wave, least: float) -> Wave:
    """`wave` at a level of `least` plus the size of `by`, which must be as long."""
    return Wave("wavering", (least,), (wave, by))


def delayed(wave: Wave, seconds: float) -> Wave:
    return Wave("delayed", (seconds,), (wave,))


def mixed(*waves: Wave) -> Wave:
    return Wave("mixed", (), waves)


def notes(*pitches: float, step: float = 0.09, ring: float = 0.3) -> Wave:
    """Chimes, one after another."""
    chimes = (fading(tone(hertz, ring, overtones=(0.25, 0.08))) for hertz in pitches)
    return mixed(*(delayed(chime, step * place) for place, chime in enumerate(chimes)))
