"""What players' machines will do. Settings and match files have theirs in tests/storage."""

import os
import time

import pygame
import pytest

from potshot.backends.files.store import FileStore
from potshot.backends.sdl import loop
from potshot.backends.sdl.keyboard import SCANCODES, key_down
from potshot.catalog import NAMES
from potshot.core.rules import Tick
from potshot.games.tankwars import Fire
from potshot.shell import app as shell_app
from potshot.shell import keys, sounds
from potshot.shell.inputs import KEYBOARD
from potshot.storage import library
from tests.processes import finished, running, wait_for

CALM = ("--start", "--seed", 1, "--set", "GG=0", "--set", "mines=0")


def flying(drive, players="human,human"):
    d = drive("spacewar", "--players", players, *CALM)
    d.until(lambda: d.session.view.phase == "play")
    return d


def test_with_no_sound_device_it_plays_silently(drive, monkeypatch):
    pygame.mixer.quit()
    monkeypatch.setenv("SDL_AUDIODRIVER", "nosuch")
    d = flying(drive)
    d.hold("w", "space", seconds=0.5)
    d.app.audio.play(sounds.CONFIRM)
    assert d.session.view.torpedoes
    assert pygame.mixer.get_init() is None


@pytest.mark.skipif(os.name != "posix" or os.uname().sysname == "Darwin", reason="only here can a display be absent")
def test_with_no_display_it_says_so_and_points_to_sim():
    unset = ("SDL_VIDEODRIVER", "DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR")
    result = finished(env={name: value for name, value in os.environ.items() if name not in unset})
    assert (result.returncode, result.stdout) == (1, "")
    assert "no display" in result.stderr
    assert "potshot sim" in result.stderr


def test_a_pad_pulled_out_pauses_lets_go_and_gets_the_same_seat_back(drive, plug_pad):
    d = flying(drive)
    first, second = plug_pad(d), plug_pad(d)
    first.set("b", True)
    d.wait(0.2)
    assert [ship.thrusting for ship in d.session.view.ships] == [True, False]
    first.unplug()
    assert d.shows("Pad 1 has gone")
    second.tap("a")
    assert d.shows("Pad 1 has gone")
    second.tap("start")
    second.set("b", True)
    d.wait(2.2)
    assert [ship.thrusting for ship in d.session.view.ships] == [False, True]
    first.plug()
    first.set("b", True)
    d.wait(0.2)
    assert [ship.thrusting for ship in d.session.view.ships] == [True, True]


def test_a_drifting_stick_and_a_trigger_at_rest_press_nothing(drive, plug_pad):
    d = flying(drive, "human,drone")
    pad = plug_pad(d)
    for share in (0.3, -0.35, 0.5):
        pad.tilt("x", share)
        assert d.app.devices.held("pad1") == set()
    pad.tilt("x", 0.9)
    pad.tilt("x", 0.55)
    pad.tilt("rt", 1)
    assert d.app.devices.held("pad1") == {"right", "rt"}


def test_pads_join_the_set_up_by_pressing_start(drive, plug_pad):
    d = drive("spacewar")
    pads = [plug_pad(d), plug_pad(d), plug_pad(d)]
    for pad in pads:
        pad.tap("start", "start")
    pads[1].tap("a")
    assert d.stage.controls.chosen == {0: "pad1", 1: "pad2", 2: "pad3"}


def test_losing_the_focus_releases_every_key_and_pauses_spacewar(drive):
    d = flying(drive)
    d.down("w")
    d.post(pygame.WINDOWFOCUSLOST)
    d.wait(0.3)
    assert d.shows("Paused")
    assert d.app.devices.held(KEYBOARD) == set()


def test_our_other_window_may_take_the_focus_without_a_pause(drive):
    d = flying(drive)
    d.post(pygame.WINDOWFOCUSLOST)
    d.frame()
    d.post(pygame.WINDOWFOCUSGAINED)
    d.wait(0.5)
    assert not d.shows("Paused")


@pytest.mark.parametrize(
    ("place", "typed", "meant"),
    [
        ("1", "&", "1"),  # French: digits need Shift
        ("6", "-", "-"),
        ("equals", "=", "+"),
        ("period", "/", "/"),
        ("q", "a", "a"),
        ("h", "\u0440", "h"),  # Russian: no key types a Latin letter
        ("slash", ".", "/"),
        ("kp_minus", "", "-"),
    ],
)
def test_digits_signs_and_shortcuts_work_on_french_and_russian_layouts(place, typed, meant):
    event = pygame.Event(pygame.KEYDOWN, scancode=SCANCODES[place], key=0, mod=0, unicode=typed)
    press = keys.press_of(key_down(event))
    assert (press.means(meant), press.name) == (True, place)


def test_text_input_is_on_only_in_a_text_field(drive, monkeypatch):
    calls = []
    monkeypatch.setattr(pygame.key, "start_text_input", lambda: calls.append("on"))
    monkeypatch.setattr(pygame.key, "stop_text_input", lambda: calls.append("off"))
    d = drive("spacewar")
    d.click_text("Player 1")
    d.type("Ann")
    d.key("return")
    d.click_text("Start")
    assert calls == ["off", "on", "off"]
    assert d.session.players[0].name == "Ann"


def test_the_game_is_the_same_at_30_144_and_240_frames_a_second(drive):
    states = set()
    for rate in (30, 144, 240):
        d = drive("spacewar", "--players", "cadet,cadet", "--start", "--seed", 1)
        for _ in range(rate * 4):
            d.frame(1 / rate)
        states.add((d.session.match.steps, d.session.match.checksum()))
    assert [steps for steps, _ in states] == [80]


def test_after_a_five_second_freeze_the_game_catches_up_only_a_little(drive):
    d = flying(drive)
    before = d.session.match.steps
    d.frame(5.0)
    assert 0 < d.session.match.steps - before <= 6


@pytest.mark.parametrize("size", [(960, 540), (961, 1001), (1999, 543)])
def test_clicks_land_where_they_point_in_a_window_of_any_size(drive, size):
    d = drive("shadowbox", "--start")
    d.resize(*size)
    area = d.app.layout.area
    scale = min(size[0] / area.width, size[1] / area.height)
    x, y = d.find("Port left 3").area.center
    pixel = (size[0] / 2 + (x - area.centerx) * scale, size[1] / 2 + (y - area.centery) * scale)
    d.post(pygame.MOUSEBUTTONDOWN, pos=pixel, button=1)
    d.frame()
    assert "L3" not in d.session.view.open_ports


def test_full_screen_may_be_toggled_in_mid_shot(drive):
    d = drive("tankwars", "--players", "human,human", "--start", "--seed", 1)
    d.until(lambda: d.session.seat_to_move is not None)
    d.session.submit(d.session.seat_to_move, Fire(80, 200))
    for wanted in (True, False):
        d.key("f11")
        assert (d.app.preferences["fullscreen"], isinstance(d.session.due, Tick)) == (wanted, True)
        assert d.shows("POWER")
    d.until(lambda: d.session.seat_to_move is not None)


@pytest.mark.parametrize("game", NAMES)
def test_any_name_is_cleaned_fitted_and_drawn(drive, game):
    for names in (("😀🚀", "漢字の名前"), ("W" * 500, "a\0b"), ("\u200b", "\u0301\ufe0f"), ("Жора", "<b>{fire}</b>")):
        d = drive(game, "--players", ",".join(f"human:{name}" for name in names))
        assert d.texts()
        d = drive(game, "--players", ",".join(f"human:{name}" for name in names), "--start")
        d.wait(3)
        assert all(area.width < 1280 for _, area in d.written())
        d.key("f1", "right")
        assert d.texts()
        assert all(0 < len(player.name) <= 20 for player in d.session.players)


def test_with_a_home_that_cannot_be_written_play_goes_on_with_one_warning_of_each_kind(drive, home, monkeypatch):
    home.write_text("a file, where the folder should be")
    said = []
    monkeypatch.setattr(shell_app.App, "toast", lambda app, text: said.append(text))
    d = flying(drive)
    d.wait(12)
    d.until(lambda: any("match cannot be saved" in text for text in said))
    d.wait(6)
    assert d.session.match.steps > 300
    assert len(said) == len(set(said)) <= 3


def test_a_home_with_spaces_and_cjk_in_its_path_works(drive, tmp_path, monkeypatch):
    monkeypatch.setenv("POTSHOT_HOME", str(tmp_path / "my games ゲーム"))
    flying(drive).close()
    assert library.latest_unfinished(FileStore()).summary.game.name == "spacewar"


def test_after_the_process_is_killed_continue_picks_up_the_last_turn(drive):
    with running("tankwars", "--players", "human,human", "--start", "--seed", 1) as game:
        saved = wait_for(
            lambda: [
                match for match in library.saved_matches(FileStore()) if match.summary and match.summary.label.steps
            ]
        )
        game.kill()
    d = drive()
    d.frame()
    d.click_text("Continue Tank Wars")
    assert d.session.match.steps >= saved[0].summary.label.steps > 0


@pytest.mark.parametrize("words", [(), ("spacewar",), ("tankwars",), ("spacewar", "--start")])
def test_left_on_a_menu_or_paused_it_draws_nothing(drive, words):
    d = drive(*words)
    if "--start" in words:
        d.key("escape")
    d.wait(35)
    assert not any(d.frame() for _ in range(30))


def test_between_looks_at_the_input_an_idle_window_sleeps(drive, monkeypatch):
    d, naps = drive("spacewar"), []

    def nap(seconds):
        naps.append(seconds)
        d.app.running = len(naps) < 3

    monkeypatch.setattr(time, "sleep", nap)
    monkeypatch.setattr(time, "perf_counter", lambda: sum(naps))
    loop.run(d.app)
    d.closed = True
    assert naps[1:] == [pytest.approx(loop.IDLE_SECONDS)] * 2


def test_a_resumed_match_keeps_a_pads_seat_until_the_pad_wakes(drive, plug_pad):
    d = drive("spacewar", "--players", "human,human")
    d.app.top.plan.seats[1].device = "pad1"
    d.click_text("Start")
    d.close()
    d = drive("open", library.latest_unfinished(FileStore()).path)
    assert d.stage.controls.sources(1) == ["keys3", "pad1"]
    plug_pad(d).tap("start")
    assert [d.stage.controls.sources(seat) for seat in (0, 1)] == [["keys1", "keys2"], ["pad1"]]
    assert d.app.top is d.scene
