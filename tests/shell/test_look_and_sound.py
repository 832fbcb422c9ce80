from importlib import import_module

import numpy as np
import pytest

from potshot.catalog import NAMES
from potshot.shell import theme
from potshot.shell.audio import SAMPLE_RATE, Audio, Sound


def luminance(colour):
    """As WCAG defines it, for a colour or an array of them."""
    share = np.asarray(colour) / 255
    return np.where(share <= 0.04045, share / 12.92, ((share + 0.055) / 1.055) ** 2.4) @ (0.2126, 0.7152, 0.0722)


def all_sounds():
    modules = ["potshot.shell.sounds", *(f"potshot.games.{name}.ui.sounds" for name in NAMES)]
    sounds = {}
    for module in modules:
        for name, value in vars(import_module(module)).items():
            members = (
                value.values() if isinstance(value, dict) else value if isinstance(value, tuple | list) else [value]
            )
            sounds |= {each: f"{module}.{name}" for each in members if isinstance(each, Sound)}
    return sounds


@pytest.mark.parametrize("ground", [theme.BACKGROUND, theme.PANEL, theme.RAISED])
def test_every_text_colour_stands_out_from_every_background(ground):
    for ink in (theme.TEXT, theme.MUTED, theme.ACCENT, theme.GOOD, theme.BAD, *theme.SEAT_COLOURS):
        assert (luminance(ink) + 0.05) / (luminance(ground) + 0.05) >= 4.5


def test_every_sound_is_short_distinct_and_far_from_clipping():
    sounds = all_sounds()
    waves = {sound: sound.samples()[::2] / 32768 for sound in sounds}
    assert len({wave.tobytes() for wave in waves.values()}) == len(sounds) > 25
    for sound, wave in waves.items():
        assert 0.01 < np.abs(wave).max() <= 0.8, sounds[sound]
        assert len(wave) <= 4 * SAMPLE_RATE, sounds[sound]


class Channel:
    """Stands in for one of the mixer's, to show what volume it was given."""

    def __init__(self, number):
        self.id, self.volume = number, (0, 0)

    def play(self, sound, loops): ...

    def set_volume(self, left, right):
        self.volume = left, right


@pytest.fixture
def channels(monkeypatch):
    made = []
    monkeypatch.setattr("pygame.mixer.find_channel", lambda force: made.append(Channel(len(made))) or made[-1])
    return made


def test_many_sounds_at_once_are_turned_down_so_that_their_sum_cannot_clip(channels):
    audio, loudest = Audio(), sorted(all_sounds(), key=lambda sound: -sound.peak)[:8]
    audio.volume = 1.0
    for sound in loudest:
        audio.play(sound)
    assert sum(sound.peak * channel.volume[0] for sound, channel in zip(loudest, channels, strict=True)) <= 1.0001


def test_a_sound_is_panned_to_its_side_and_mute_silences_it(channels):
    audio, sound = Audio(), next(iter(all_sounds()))
    audio.play(sound, pan=-1)
    assert channels[0].volume[0] > 3 * channels[0].volume[1] > 0
    audio = Audio()
    audio.muted = True
    audio.play(sound)
    assert len(channels) == 1
