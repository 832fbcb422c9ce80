"""Playing sounds: panned, at the player's volume, and never clipping."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from potshot.shell.synth import Wave

SAMPLE_RATE = 44100
RETRIGGER_SECONDS = 0.05
"""A sound asked for again sooner than this is played once: fast-forward would make a buzz of it."""
HUM_SECONDS = 0.1


@dataclass(frozen=True, eq=False)
class Sound:
    """Declared once, at the top of a module named `sounds`."""

    wave: Wave
    peak: float = 0.3
    """The wave is scaled to this share of full level."""


class Voice(Protocol):
    """A sound that a Speaker has started."""

    @property
    def playing(self) -> bool: ...

    def set_volume(self, left: float, right: float) -> None: ...

    def stop(self) -> None: ...


class Speaker(Protocol):
    """The back end's part."""

    def prepare(self, sounds: Sequence[Sound]) -> None:
        """Get these ready in the background. Call it as a screen opens: the first call may take a moment."""

    def play(self, sound: Sound, *, loop: bool) -> Voice | None:
        """None if it cannot be played, as when there is no sound device."""


@dataclass
class _Playing:
    sound: Sound
    voice: Voice
    pan: float
    gain: float
    started: float
    until: float | None = None
    """For a hum: when it stops, unless it is asked for again."""


class Audio:
    def __init__(self, speaker: Speaker, wanted: Callable[[], bool]) -> None:
        """`wanted` tells whether the game on the screen has its own sound switch on."""
        self.volume = 0.7
        self.muted = False
        self._speaker, self.wanted = speaker, wanted
        self._prepared: set[Sound] = set()
        self._playing: list[_Playing] = []
        self._now = 0.0

    @property
    def audible(self) -> bool:
        return bool(self.volume) and not self.muted and self.wanted()

    def prepare(self, *sounds: Sound) -> None:
        """For long sounds: making one as it is played would drop a frame."""
        if new := [sound for sound in sounds if sound not in self._prepared]:
            self._prepared.update(new)
            self._speaker.prepare(new)

    def play(self, sound: Sound, pan: float = 0.0, gain: float = 1.0) -> None:
        """`pan` runs from -1 (left) to 1 (right)."""
        if not any(each.sound is sound and self._now - each.started < RETRIGGER_SECONDS for each in self._playing):
            self._start(sound, pan, gain, None)

    def hum(self, sound: Sound, pan: float = 0.0, gain: float = 1.0) -> None:
        """Loop `sound` for as long as this is called every frame."""
        for each in self._playing:
            if each.sound is sound and each.until is not None:
                each.pan, each.gain, each.until = pan, gain, self._now + HUM_SECONDS
                return
        self._start(sound, pan, gain, self._now + HUM_SECONDS)

    def _start(self, sound: Sound, pan: float, gain: float, until: float | None) -> None:
        if self.audible and (voice := self._speaker.play(sound, loop=until is not None)):
            self._playing.append(_Playing(sound, voice, pan, gain, self._now, until))
            self._balance()

    def update(self, seconds: float) -> None:
        self._now += seconds
        for each in self._playing:
            if each.until is not None and self._now > each.until + HUM_SECONDS:
                each.voice.stop()
        self._playing = [each for each in self._playing if each.voice.playing]
        self._balance()

    def _balance(self) -> None:
        """Turn everything down when the peaks together would pass full level."""
        if not self._playing:
            return
        level = self.volume if self.audible else 0.0
        level /= max(1.0, level * sum(each.sound.peak * each.gain for each in self._playing))
        for each in self._playing:
            dying = 0.0 if each.until is None else max(0.0, self._now - each.until) / HUM_SECONDS
            gain, pan = level * min(1.0, each.gain) * max(0.0, 1 - dying), max(-1.0, min(1.0, each.pan)) * 0.8
            each.voice.set_volume(gain * min(1.0, 1 - pan), gain * min(1.0, 1 + pan))
