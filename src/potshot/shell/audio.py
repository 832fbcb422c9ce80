"""Playing sounds: panned, at the player's volume, never clipping, and silently where there is no device."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import pygame

SAMPLE_RATE = 44100
CHANNELS = 16
RETRIGGER_SECONDS = 0.05
"""A sound asked for again sooner than this is played once: fast-forward would make a buzz of it."""
HUM_SECONDS = 0.1


@dataclass(frozen=True, eq=False)
class Sound:
    """Declared once at a module's top, and synthesised when first played."""

    make: Callable[[], Any]
    """Returns a `synth.Wave`."""
    peak: float = 0.3
    """The wave is scaled to this share of full level."""

    def samples(self) -> Any:
        """As 16-bit stereo."""
        wave = self.make()
        scaled = wave * (self.peak * 32767 / max(1e-9, abs(wave).max()))
        return scaled.astype("int16").repeat(2)


@dataclass
class _Voice:
    sound: Sound
    channel: pygame.Channel
    pan: float
    gain: float
    started: float
    until: float | None = None
    """For a hum: when it stops, unless it is asked for again."""


class Audio:
    def __init__(self) -> None:
        self.volume = 0.7
        self.muted = False
        self.wanted: Callable[[], bool] = lambda: True
        """Whether the game on the screen has its own sound switch on."""
        self._working: bool | None = None
        self._made: dict[Sound, pygame.Sound] = {}
        self._voices: list[_Voice] = []
        self._now = 0.0

    @property
    def audible(self) -> bool:
        return bool(self.volume) and not self.muted and self.wanted()

    def _open(self) -> bool:
        if self._working is None:
            try:
                pygame.mixer.init(SAMPLE_RATE, -16, 2, 512, allowedchanges=0)
                pygame.mixer.set_num_channels(CHANNELS)
                self._working = True
            except (pygame.error, NotImplementedError):
                self._working = False
        return self._working

    def play(self, sound: Sound, pan: float = 0.0, gain: float = 1.0) -> None:
        """`pan` runs from -1 (left) to 1 (right)."""
        if not any(voice.sound is sound and self._now - voice.started < RETRIGGER_SECONDS for voice in self._voices):
            self._start(sound, pan, gain, None)

    def hum(self, sound: Sound, pan: float = 0.0, gain: float = 1.0) -> None:
        """Loop `sound` for as long as this is called every frame."""
        for voice in self._voices:
            if voice.sound is sound and voice.until is not None:
                voice.pan, voice.gain, voice.until = pan, gain, self._now + HUM_SECONDS
                return
        self._start(sound, pan, gain, self._now + HUM_SECONDS)

    def _start(self, sound: Sound, pan: float, gain: float, until: float | None) -> None:
        if not self.audible or not self._open():
            return
        if sound not in self._made:
            self._made[sound] = pygame.Sound(buffer=sound.samples().tobytes())
        channel = pygame.mixer.find_channel(force=True)
        channel.play(self._made[sound], loops=0 if until is None else -1)
        self._voices = [voice for voice in self._voices if voice.channel.id != channel.id]
        self._voices.append(_Voice(sound, channel, pan, gain, self._now, until))
        self._balance()

    def update(self, seconds: float) -> None:
        self._now += seconds
        for voice in self._voices:
            if voice.until is not None and self._now > voice.until + HUM_SECONDS:
                voice.channel.stop()
        self._voices = [voice for voice in self._voices if voice.channel.get_busy()]
        self._balance()

    def _balance(self) -> None:
        """Turn everything down when the peaks together would pass full level."""
        level = self.volume if self.audible else 0.0
        level /= max(1.0, level * sum(voice.sound.peak * voice.gain for voice in self._voices))
        for voice in self._voices:
            dying = 0.0 if voice.until is None else max(0.0, self._now - voice.until) / HUM_SECONDS
            gain, pan = level * min(1.0, voice.gain) * max(0.0, 1 - dying), max(-1.0, min(1.0, voice.pan)) * 0.8
            voice.channel.set_volume(gain * min(1.0, 1 - pan), gain * min(1.0, 1 + pan))
