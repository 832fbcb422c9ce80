"""What Windows, macOS and less common devices do, as far as it can be imitated on any system."""

from types import SimpleNamespace

import pygame
import pygame.sysfont
import pytest

from potshot.backends.sdl import fonts as sdl_fonts
from potshot.backends.sdl import keyboard
from potshot.backends.sdl.keyboard import SCANCODES
from potshot.shell import keys
from potshot.shell.display import Keyboard
from potshot.shell.inputs import KEYBOARD


@pytest.fixture
def on_mac(monkeypatch):
    monkeypatch.setattr(keyboard, "on_mac", lambda: True)
    monkeypatch.setattr(keys, "_keyboard", keys._keyboard)


def post_key(d, kind, name, mod=0):
    d.post(kind, scancode=SCANCODES[name], key=0, mod=mod, unicode="")
    d.frame()


def aiming(drive):
    d = drive("tankwars", "--players", "human,human", "--start", "--seed", 1)
    d.until(lambda: d.session.seat_to_move is not None)
    d.wait(1)
    return d


def fired(d):
    seat = d.session.seat_to_move
    d.key("space")
    d.until(lambda: d.session.view.tanks[seat].last_shot)
    return d.session.view.tanks[seat].angle, d.session.view.tanks[seat].power


@pytest.mark.parametrize(
    ("screen", "first"),
    [
        ((1920, 1080), (1280, 720)),
        ((1280, 720), (1052, 592)),  # 1080p at 150%
        ((1024, 768), (992, 558)),
        ((960, 540), (732, 412)),  # 1080p at 200%
    ],
)
def test_the_first_window_leaves_room_for_its_title_bar(drive, monkeypatch, screen, first):
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [screen])
    monkeypatch.setattr(pygame.display, "get_driver", lambda: "windows")
    window = drive().window
    assert window.size == first


def test_on_a_dense_display_the_mouse_is_read_and_moved_in_points(drive, monkeypatch):
    d, moves = drive(), []
    d.app.display.window.native = SimpleNamespace(
        size=(1280, 720), get_surface=lambda: pygame.Surface((2560, 1440)), destroy=d.window.destroy
    )
    monkeypatch.setattr(pygame.mouse, "set_pos", moves.append)
    d.post(pygame.MOUSEMOTION, pos=(100, 200))
    d.frame()
    d.app.move_pointer((300, 400))
    assert (d.app.devices.pointer, moves) == ((100, 200), [(300, 400)])


def test_an_input_method_shows_its_text_and_keeps_enter_for_itself(drive, monkeypatch):
    places = []
    monkeypatch.setattr(pygame.key, "set_text_input_rect", places.append)
    d = drive("spacewar")
    d.click_text("Player 1")
    d.post(pygame.TEXTEDITING, text="yama", start=4, length=0)
    d.key("return")
    field = next(area for shown, area in d.written() if shown == "yama")
    assert field.inflate(20, 20).contains(places[-1][:2])
    d.type("山")
    assert not d.shows("yama")
    d.key("return")
    d.click_text("Start")
    assert d.session.players[0].name == "山"


@pytest.mark.parametrize("file", ["Arial Unicode", "PingFang", "Hiragino Sans GB", "AppleSDGothicNeo", "Apple Symbols"])
def test_a_macs_fonts_are_asked_for_by_the_names_that_pygame_gives_them(file):
    fonts = {}
    pygame.sysfont._parse_font_entry_darwin(file, f"/System/Library/Fonts/{file}.ttc", fonts)
    assert fonts.keys() & set(sdl_fonts._FALLBACKS)


def test_on_a_mac_full_screen_is_command_f(drive, on_mac):
    d = drive()
    assert d.shows("Cmd F")
    assert not d.shows("F11")
    post_key(d, pygame.KEYDOWN, "f", pygame.KMOD_LGUI | pygame.KMOD_LCTRL)
    assert not d.app.preferences["fullscreen"]
    post_key(d, pygame.KEYDOWN, "f", pygame.KMOD_LGUI)
    assert d.app.preferences["fullscreen"]


def test_one_swipe_on_a_trackpad_turns_one_help_page(drive):
    d = drive("tankwars", "--start")
    d.key("f1")
    for page in (1, 2):
        for steps in (3, 5, 4, 2, 2, 1, 1, 1, 1, 1):
            d.wheel(-steps)
        assert d.app.top.place == page
        d.wait(0.4)


def test_with_num_lock_off_the_keypad_aims_as_the_arrows_do(drive):
    shots = []
    for names in (("left", "up", "pageup"), ("kp_4", "kp_8", "kp_9"), ()):
        d = aiming(drive)
        for name in names:
            d.hold(name, seconds=0.6)
        shots.append(fired(d))
    assert shots[0] == shots[1] != shots[2]


@pytest.mark.parametrize(("mod", "mac"), [(pygame.KMOD_NUM, False), (0, True)])
def test_with_num_lock_on_or_on_a_mac_the_keypad_gives_digits(monkeypatch, mod, mac):
    monkeypatch.setattr(keys, "_keyboard", Keyboard(mac=mac))
    press = keys.press_of(
        keyboard.key_down(pygame.Event(pygame.KEYDOWN, scancode=SCANCODES["kp_4"], key=0, mod=mod, unicode=""))
    )
    assert (press.means("4"), press.action) == (True, None)


def test_a_keypad_key_that_a_player_has_bound_works_only_that_control(drive, home):
    home.mkdir()
    (home / "settings.toml").write_text('[keys.spacewar.keys1]\nthrust = "kp_8"\n')
    d = drive("spacewar", "--players", "human,human", "--start", "--seed", 1, "--set", "GG=0", "--set", "mines=0")
    d.until(lambda: d.session.view.phase == "play")
    d.down("kp_8")
    d.wait(0.2)
    assert [ship.thrusting for ship in d.session.view.ships] == [True, False]
    assert d.app.devices.held(KEYBOARD) == {"kp_8"}


def test_a_joystick_with_no_mapping_is_announced_and_plays_once_a_button_is_pressed(drive, monkeypatch):
    joystick = SimpleNamespace(get_instance_id=lambda: 90, get_guid=lambda: "x", get_name=lambda: "Arcade stick")
    d = drive("spacewar", "--players", "human,drone", "--start", "--seed", 1, "--set", "GG=0", "--set", "mines=0")
    d.until(lambda: d.session.view.phase == "play")
    monkeypatch.setattr(pygame._sdl2.controller, "is_controller", lambda index: False)
    monkeypatch.setattr(pygame.joystick, "Joystick", lambda index: joystick)
    d.post(pygame.JOYDEVICEADDED, device_index=0)
    d.post(pygame.JOYAXISMOTION, instance_id=90, axis=1, value=-1.0)
    d.frame()
    assert d.shows("'Arcade stick' is not a known pad")
    assert d.app.devices.handhelds == []
    d.post(pygame.JOYBUTTONDOWN, instance_id=90, button=1)
    d.post(pygame.JOYHATMOTION, instance_id=90, hat=0, value=(-1, 0))
    d.post(pygame.JOYAXISMOTION, instance_id=90, axis=1, value=0.9)
    d.wait(0.2)
    assert d.app.devices.held("pad1") == {"b", "left", "down"}
    assert d.session.view.ships[0].thrusting
    d.post(pygame.JOYDEVICEREMOVED, instance_id=90)
    d.frame()
    assert d.shows("Pad 1 has gone")
