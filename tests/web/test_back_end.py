"""The Python side of the browser's back end, with no browser."""

import gc
import json
import weakref
from pathlib import Path, PurePosixPath
from types import SimpleNamespace
from unittest import mock

import pytest

from potshot.backends.web.browser import Browser
from potshot.backends.web.keyboard import name_of
from potshot.bench import scripts
from potshot.bench.scenes import crowded_space
from potshot.shell import keys
from potshot.shell.display import Keyboard
from potshot.web.start import new_loop

SAMPLES = Path(__file__).parents[1] / "samples" / "format-1"
PATH = PurePosixPath("/potshot/file")


def js_bytes(data):
    return SimpleNamespace(to_bytes=lambda: data)


class Page:
    """Stands in for the page's scripts."""

    def __init__(self, *, wait=True):
        self.browser = browser = mock.create_autospec(Browser, instance=True)
        browser.text_width.side_effect = lambda text, face, size: len(text) * size / 2
        browser.text_ink.side_effect = lambda text, face, size: json.dumps([0, size, len(text) * size / 2, 0])
        browser.play_sound.return_value = 0
        browser.can_share.return_value = False
        self.loop = new_loop(browser)
        self.loop.start("http://lan.test/")
        self.app, self.store = self.loop.app, self.loop.store
        self.send("resized", 1280, 720, 1)
        if wait:
            while not self.app.top.complete:
                self.frames()
            self.frames(2, seconds=0.25)

    def send(self, *event):
        self.loop.take_events(json.dumps([event]))

    def frames(self, count=1, seconds=1 / 60):
        return [self.loop.frame(seconds) for _ in range(count)][-1]

    def press(self, *codes):
        for code in codes:
            self.send("key_down", code, "", False, False, False, False, False)
            self.send("key_up", code)
            self.frames()

    @property
    def mirror(self):
        return json.loads(self.browser.mirror.call_args.args[0])

    def item(self, name):
        return next(item for item in self.mirror["items"] if item["name"] == name)

    def click(self, name):
        x, y, width, height = self.item(name)["area"]
        for down in (True, False):
            self.send("pointer_button", x + width / 2, y + height / 2, 1, down)

    def writes(self):
        """(number, heads, bytes) for each."""
        return [(call.args[0], json.loads(call.args[1]), call.args[2]) for call in self.browser.save.call_args_list]


@pytest.fixture
def page():
    page = Page()
    yield page
    page.loop.close()
    keys.use_keyboard(Keyboard())


def test_every_key_that_we_know_has_a_code_and_an_unknown_one_keeps_its_own():
    codes = [
        *(f"Key{letter}" for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ"),
        *(f"{kind}{digit}" for kind in ("Digit", "Numpad") for digit in range(10)),
        *(f"Numpad{name}" for name in ("Add", "Subtract", "Multiply", "Divide", "Decimal", "Enter")),
        *(f"F{number}" for number in range(1, 13)),
        *(f"Arrow{way}" for way in ("Up", "Down", "Left", "Right")),
        *(name + side for name in ("Shift", "Control", "Alt", "Bracket") for side in ("Left", "Right")),
        *("Minus", "Equal", "Backslash", "Semicolon", "Quote", "Backquote", "Comma", "Period", "Slash"),
        *("IntlBackslash", "Enter", "Escape", "PageUp", "PageDown", "CapsLock", "Delete", "Insert", "Space", "Tab"),
        *("Backspace", "Home", "End"),
    ]
    assert sorted(map(name_of, codes)) == sorted(keys.NAMES)
    assert name_of("IntlYen") == "IntlYen"


def test_keys_are_labelled_by_the_players_layout(page):
    page.send("keyboard", True, {"KeyW": "z"})
    assert (keys.key_label("w"), keys.shortcut_label("ctrl+z")) == ("Z", "Cmd Z")


def test_the_mirror_is_in_the_canvas_pixels_follows_the_focus_and_is_sent_only_when_it_changes(page):
    x, y, width, height = page.item("Tank Wars")["area"]
    page.send("resized", 2560, 1440, 2)
    page.press("ArrowRight")
    card = page.item("Tank Wars")
    assert (card["role"], card["focused"], page.mirror["deep"]) == ("button", True, False)
    assert card["area"] == pytest.approx([2 * x, 2 * y, 2 * width, 2 * height], abs=1)
    page.browser.mirror.reset_mock()
    page.frames(4, seconds=0.2)
    page.browser.mirror.assert_not_called()


def test_the_real_input_is_ready_before_the_next_frame_and_replaces_the_whole_text(page):
    page.send("link", "spacewar")
    page.frames()
    page.click("Name for seat 1")
    assert page.item("Name for seat 1")["editing"]
    for text in ("An", "Bo\n"):
        page.send("edited", text)
    page.press("Enter")
    assert page.item("Name for seat 1")["value"] == "Bo"


def test_a_still_screen_asks_for_frames_only_while_a_key_may_repeat(page):
    page.click("Settings")
    assert not page.frames(3)
    page.send("key_down", "ArrowLeft", "", False, False, False, False, False)
    assert page.frames(3)
    page.send("key_up", "ArrowLeft")
    assert not page.frames(3)


def test_a_slow_frame_that_began_before_a_press_does_not_make_its_key_repeat(page):
    page.click("Settings")
    page.send("key_down", "ArrowDown", "", False, False, False, False, False)
    for seconds in (0.25, 0.15):
        page.frames(seconds=seconds)
    page.send("key_up", "ArrowDown")
    page.frames()
    assert page.item("Mute")["focused"]


def test_a_match_does_not_jump_ahead_by_the_time_that_its_first_frame_took(page):
    session = scripts.start(page.app, crowded_space(["human"] * 5))
    page.frames(seconds=0)
    ticks = [session.view.tick]
    for _ in range(2):
        page.frames(seconds=0.25)
        ticks.append(session.view.tick)
    assert (ticks[1] - ticks[0], ticks[2] - ticks[1]) == (1, 5)


def test_the_loading_page_goes_and_a_new_screen_is_mirrored_in_its_first_frame():
    page = Page(wait=False)
    while page.app.top.loading:
        page.frames(seconds=0.001)
    assert not page.mirror["loading"]
    scripts.start(page.app, crowded_space(["human"] * 5))
    page.frames(seconds=0.001)
    assert page.mirror["title"] == "Spacewar"
    page.loop.close()


def test_a_screen_that_a_press_closes_is_freed_at_once(page):
    page.click("Settings")
    page.frames()
    closed = weakref.ref(page.app.top)
    gc.disable()
    try:
        page.send("back")
        assert closed() is None
    finally:
        gc.enable()


def test_a_hidden_page_draws_nothing_and_back_closes_a_screen(page):
    page.click("Settings")
    page.send("hidden", True)
    page.browser.play.reset_mock()
    page.frames(2)
    page.browser.play.assert_not_called()
    page.send("hidden", False)
    page.send("back")
    page.frames()
    assert page.mirror["title"] == "Potshot"


def test_a_browser_with_no_full_screen_says_so(page):
    page.browser.set_fullscreen.return_value = False
    page.press("F11")
    assert "no full screen" in json.dumps(page.mirror)
    assert not page.app.preferences["fullscreen"]


def test_an_unknown_pad_is_named_once_and_lets_go_when_it_is_pulled_out(page):
    for tilt in (0, 1):
        page.send("pad", 3, "Odd stick", False, [False, False, True], [tilt, 0])
    page.frames()
    assert page.app.devices.held("pad1") == {"x", "right"}
    assert sum("Odd stick" in item["name"] for item in page.mirror["items"]) == 1
    page.send("pad_removed", 3)
    assert (page.app.devices.held("pad1"), page.app.devices.handhelds) == (set(), [])


def test_a_save_writes_only_what_is_new_and_after_a_failure_the_whole_file(page):
    page.store.replace(PATH, b"one")
    page.store.append(PATH, b"two")
    page.send("saved", page.writes()[-1][0], "this browser's storage is full")
    page.store.append(PATH, b"three")
    written = [(*head[:4], data) for _, (head,), data in page.writes()[-3:]]
    assert written == [
        ("replace", str(PATH), 0, 3, b"one"),
        ("append", str(PATH), 3, 3, b"two"),
        ("replace", str(PATH), 0, 11, b"onetwothree"),
    ]
    page.send("saved", page.writes()[-1][0], "this browser's storage is full")
    page.frames(2, seconds=0.25)
    assert sum("Nothing is being saved" in item["name"] for item in page.mirror["items"]) == 1


def test_another_tabs_changes_are_taken_in_order_and_its_matches_are_in_use(page):
    take = page.loop.take_saved_file
    assert not take(str(PATH), 3, js_bytes(b"two"), 1.0)
    assert take(str(PATH), 0, js_bytes(b"one"), 1.0) and take(str(PATH), 3, js_bytes(b"two"), 2.0)
    assert not take(str(PATH), 3, js_bytes(b"two"), 2.0)
    assert page.store.read(PATH) == b"onetwo"
    page.send("locked", str(PATH))
    assert page.store.in_use(PATH)
    page.send("locked")
    assert take(str(PATH), 0, None, 0) and not page.store.exists(PATH) and not page.store.in_use(PATH)


def test_an_imported_match_is_copied_into_storage_and_locked_while_it_is_played(page):
    data = (SAMPLES / "shadowbox-unfinished.potshot").read_bytes()
    page.loop.take_imported_file("friend.potshot", js_bytes(data))
    page.frames()
    ((path, locked),) = [call.args for call in page.browser.set_lock.call_args_list]
    assert locked and page.store.read(PurePosixPath(path)).startswith(data)
    page.app.go_home()
    page.browser.set_lock.assert_called_with(path, False)
