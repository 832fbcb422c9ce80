import numpy as np
import pytest

from potshot.backends.sdl.speaker import SdlSpeaker
from potshot.backends.synthesis import samples
from potshot.bench.comfort import flash_rate, luminance
from potshot.shell import theme
from potshot.shell.audio import SAMPLE_RATE, Audio
from potshot.web.assets import all_sounds


@pytest.mark.parametrize("ground", [theme.BACKGROUND, theme.PANEL, theme.RAISED])
def test_every_text_colour_stands_out_from_every_background(ground):
    for ink in (theme.TEXT, theme.MUTED, theme.ACCENT, theme.GOOD, theme.BAD, *theme.SEAT_COLOURS):
        assert (luminance(ink) + 0.05) / (luminance(ground) + 0.05) >= 4.5


def test_every_sound_is_short_distinct_and_far_from_clipping():
    sounds = all_sounds()
    waves = {sound: samples(sound) / 32768 for sound in sounds}
    assert len({wave.tobytes() for wave in waves.values()}) == len(sounds) > 25
    for sound, wave in waves.items():
        assert 0.01 < np.abs(wave).max() <= 0.8, sounds[sound]
        assert len(wave) <= 4 * SAMPLE_RATE, sounds[sound]


class Channel:
    """Stands in for one of the mixer's, to show what volume it was given."""

    def __init__(self, number):
        self.id, self.volume = number, (0, 0)

    def play(self, sound, loops): ...

    def get_busy(self):
        return True

    def set_volume(self, left, right):
        self.volume = left, right


def new_audio():
    return Audio(SdlSpeaker(), lambda: True)


@pytest.fixture
def channels(monkeypatch):
    made = []
    monkeypatch.setattr("pygame.mixer.find_channel", lambda force: made.append(Channel(len(made))) or made[-1])
    return made


def test_many_sounds_at_once_are_turned_down_so_that_their_sum_cannot_clip(channels):
    audio, loudest = new_audio(), sorted(all_sounds(), key=lambda sound: -sound.peak)[:8]
    audio.volume = 1.0
    for sound in loudest:
        audio.play(sound)
    assert sum(sound.peak * channel.volume[0] for sound, channel in zip(loudest, channels, strict=True)) <= 1.0001


def test_a_sound_is_panned_to_its_side_and_mute_silences_it(channels):
    audio, sound = new_audio(), next(iter(all_sounds()))
    audio.play(sound, pan=-1)
    assert channels[0].volume[0] > 3 * channels[0].volume[1] > 0
    audio = new_audio()
    audio.muted = True
    audio.play(sound)
    assert len(channels) == 1


@pytest.mark.parametrize(("frames_lit", "side", "rate"), [(3, 30, 5), (15, 30, 1), (3, 3, 0)])
def test_the_flash_meter_counts_large_flashes_and_not_small_ones(frames_lit, side, rate):
    frames = np.zeros((90, 128, 72))
    frames[np.arange(90) // frames_lit % 2 == 1, :side, :side] = 0.5
    assert flash_rate(frames) == rate
