"""The pieces that every sound is made of. A wave is mono, from -1 to 1."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from potshot.shell.audio import SAMPLE_RATE

Wave: TypeAlias = NDArray[np.float64]


def _times(seconds: float) -> Wave:
    return np.arange(max(1, round(seconds * SAMPLE_RATE)), dtype=np.float64) / SAMPLE_RATE


def tone(hertz: float, seconds: float, *, to: float | None = None, overtones: tuple[float, ...] = ()) -> Wave:
    """A sine that may glide `to` another pitch. `overtones` are the strengths of its 2nd, 3rd... harmonics."""
    pitch = np.geomspace(hertz, to or hertz, len(_times(seconds)))
    phase = 2 * np.pi * np.cumsum(pitch) / SAMPLE_RATE
    wave: Wave = np.sin(phase)
    for harmonic, strength in enumerate(overtones, start=2):
        wave += strength * np.sin(harmonic * phase)
    return wave / (1 + sum(overtones))


def noise(seconds: float, low: float = 20, high: float = 8000, seed: int = 0) -> Wave:
    """Hiss between two frequencies. It loops without a click."""
    count = len(_times(seconds))
    hertz = np.fft.rfftfreq(count, 1 / SAMPLE_RATE) + 1e-6
    shape = 1 / np.sqrt((1 + (hertz / high) ** 4) * (1 + (low / hertz) ** 4))
    wave: Wave = np.fft.irfft(np.fft.rfft(np.random.default_rng(seed).standard_normal(count)) * shape, count)
    return wave / max(1e-9, float(np.abs(wave).max()))


def fading(wave: Wave, decay: float = 4.0, attack: float = 0.005) -> Wave:
    """`wave` with a soft start, then falling by e ** `decay` over its length, to silence."""
    share = np.linspace(0, 1, len(wave))
    rise = np.minimum(1, np.arange(len(wave)) / (attack * SAMPLE_RATE))
    faded: Wave = wave * rise * np.exp(-decay * share) * np.minimum(1, (1 - share) * 10)
    return faded


def delayed(wave: Wave, seconds: float) -> Wave:
    return np.concatenate([np.zeros(round(seconds * SAMPLE_RATE)), wave])


def mixed(*waves: Wave) -> Wave:
    total = np.zeros(max(map(len, waves)))
    for wave in waves:
        total[: len(wave)] += wave
    return total


def notes(*pitches: float, step: float = 0.09, ring: float = 0.3) -> Wave:
    """Chimes, one after another."""
    chimes = (fading(tone(hertz, ring, overtones=(0.25, 0.08))) for hertz in pitches)
    return mixed(*(delayed(chime, step * place) for place, chime in enumerate(chimes)))
