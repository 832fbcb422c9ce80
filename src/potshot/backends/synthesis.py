"""Turns a sound's recipe into samples, with NumPy."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from potshot.shell.audio import SAMPLE_RATE, Sound
from potshot.shell.synth import Step, Wave

Samples: TypeAlias = NDArray[np.float64]


def _count(seconds: float) -> int:
    return max(1, round(seconds * SAMPLE_RATE))


def _tone(seconds: float, hertz: float, to: float, *overtones: float) -> Samples:
    phase = 2 * np.pi * np.cumsum(np.geomspace(hertz, to, _count(seconds))) / SAMPLE_RATE
    wave: Samples = np.sin(phase)
    for harmonic, strength in enumerate(overtones, start=2):
        wave += strength * np.sin(harmonic * phase)
    return wave / (1 + sum(overtones))


def _noise(seconds: float, low: float, high: float, seed: int) -> Samples:
    count = _count(seconds)
    hertz = np.fft.rfftfreq(count, 1 / SAMPLE_RATE) + 1e-6
    shape = 1 / np.sqrt((1 + (hertz / high) ** 4) * (1 + (low / hertz) ** 4))
    wave: Samples = np.fft.irfft(np.fft.rfft(np.random.default_rng(seed).standard_normal(count)) * shape, count)
    return wave / max(1e-9, float(np.abs(wave).max()))


def _fading(wave: Samples, decay: float, attack: float) -> Samples:
    share = np.linspace(0, 1, len(wave))
    rise = np.minimum(1, np.arange(len(wave)) / (attack * SAMPLE_RATE))
    faded: Samples = wave * rise * np.exp(-decay * share) * np.minimum(1, (1 - share) * 10)
    return faded


def _mixed(*waves: Samples) -> Samples:
    total = np.zeros(max(map(len, waves)))
    for wave in waves:
        total[: len(wave)] += wave
    return total


_STEPS: dict[Step, Callable[..., Samples]] = {
    "tone": _tone,
    "noise": _noise,
    "fading": _fading,
    "mixed": _mixed,
    "delayed": lambda wave, seconds: np.concatenate([np.zeros(round(seconds * SAMPLE_RATE)), wave]),
    "scaled": lambda wave, gain: wave * gain,
    "wavering": lambda wave, by, least: wave * (least + abs(by)),
}
"""Each takes a step's inputs, then its numbers."""


def _rendered(wave: Wave) -> Samples:
    return _STEPS[wave.step](*map(_rendered, wave.inputs), *wave.numbers)


def samples(sound: Sound) -> NDArray[np.int16]:
    """Mono, at SAMPLE_RATE."""
    wave = _rendered(sound.wave)
    return (wave * (sound.peak * 32767 / max(1e-9, float(np.abs(wave).max())))).astype(np.int16)
