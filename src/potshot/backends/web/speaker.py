"""Sound through Web Audio. The sounds are made when the site is built, and the page fetches them after the start."""

from collections.abc import Sequence
from functools import cache

from msgspec import json

from potshot.backends.web.browser import Browser
from potshot.core import codec
from potshot.shell.audio import Sound, Voice


@cache
def name_of(sound: Sound) -> str:
    """The same in the build and in the browser."""
    return codec.checksum(json.encode(sound))


class _Voice:
    def __init__(self, browser: Browser, number: int) -> None:
        self._browser, self._number = browser, number
        self._volume: tuple[float, float] | None = None

    @property
    def playing(self) -> bool:
        return self._browser.is_playing(self._number)

    def set_volume(self, left: float, right: float) -> None:
        if self._volume != (left, right):
            self._volume = left, right
            self._browser.set_volume(self._number, left, right)

    def stop(self) -> None:
        self._browser.stop_sound(self._number)


class WebSpeaker:
    def __init__(self, browser: Browser) -> None:
        self._browser = browser

    def prepare(self, sounds: Sequence[Sound]) -> None:
        for sound in sounds:
            name_of(sound)

    def play(self, sound: Sound, *, loop: bool) -> Voice | None:
        number = self._browser.play_sound(name_of(sound), loop)
        return _Voice(self._browser, number) if number else None
