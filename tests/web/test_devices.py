"""Keys, typing, pads, sound, full screen, and what else a browser does to a page."""

import re

from tests.web.hosting import secure
from tests.web.matches import (
    hurry_until,
    leave,
    of_match,
    resume,
    reveal_the_daily_box,
    saved,
    set_hidden,
    start,
    steps,
)

PAD = """window.pad = { index: 0, id: "Test pad", mapping: "standard", connected: true, axes: [0, 0],
  buttons: Array.from({ length: 17 }, () => ({ pressed: false })) };
navigator.getGamepads = () => [pad.connected ? pad : null];"""
PAD_A, PAD_START = 0, 9
LISTEN = """window.heard = [];
const { start } = AudioBufferSourceNode.prototype;
AudioBufferSourceNode.prototype.start = function () {
  heard.push(Math.max(...this.buffer.getChannelData(0).slice(0, 20000)));
  start.call(this);
};
[window.contexts, window.mergers] = [[], []];
window.AudioContext = class extends AudioContext {
  constructor(...given) { super(...given); contexts.push(this); }
  createChannelMerger(inputs) { mergers.push(this); return super.createChannelMerger(inputs); }
};"""
INTERRUPT_SOUND = """Object.defineProperty(contexts[0], "state", { value: "interrupted" });
contexts[0].dispatchEvent(new Event("statechange"));"""
COUNT_PUSHES = """window.pushes = 0;
history.pushState = (...given) => (pushes++, History.prototype.pushState.apply(history, given));"""
NOTE_KEYS = """window.taken = {};
addEventListener("keydown", (event) => setTimeout(() => (taken[event.key] = event.defaultPrevented)));"""


def test_a_name_settings_and_a_rebound_key_survive_a_reload_and_so_does_full_screen(visit):
    player = visit("#spacewar")
    page = player.page
    player.python("len(bytes(100 << 20))")  # which makes Python's memory grow, and empties every view of it
    player.click("Name for seat 1", "textbox")
    page.keyboard.type("Zoë <b>x")
    player.press("Backspace")
    for unfinished in ("に", "にほん" * 9, "にほん"):  # for a moment, longer than a name may be
        player.devtools.send("Input.imeSetComposition", {"text": unfinished, "selectionStart": 1, "selectionEnd": 1})
        player.frames(2)
    player.devtools.send("Input.insertText", {"text": "日本"})
    player.keep("typing")
    player.press("Enter")
    assert player.find("textbox", "Name for seat 1").input_value() == "Zoë <b>日本"
    player.click("Name for seat 1", "textbox")
    page.keyboard.type("Ann")
    assert player.find("textbox", "Name for seat 1").input_value() == "Ann"
    player.press("Enter")
    player.click("More")
    player.click("Controls")
    player.click("Thrust on Keys 1: W")
    player.press("q", "Escape")
    player.click("Start")
    leave(player)
    player.click("Settings")
    player.press("ArrowLeft")
    volume = player.python("app.preferences['volume']")
    player.click("Full screen", "spinbutton")
    player.until_true("document.fullscreenElement")
    saved(player)

    player.reload()
    assert player.python("app.preferences['volume']") == volume < 70
    resume(player)
    player.until_true("document.fullscreenElement")  # at the first press
    player.click("Resume")
    player.wait_for("Ann")
    page.keyboard.down("q")
    hurry_until(player, lambda: of_match(player, "match.view(0).me.thrusting"))
    page.evaluate("document.exitFullscreen()")  # as the browser's own Esc does
    player.wait_for("Paused")
    assert not player.python("app.preferences['fullscreen'] or list(app.devices.held_presses)")


def test_sound_starts_at_the_first_press_keys_are_taken_back_goes_back_and_a_hidden_tab_pauses(visit):
    player = visit(script=LISTEN + NOTE_KEYS + COUNT_PUSHES)
    page = player.page
    assert page.evaluate("contexts.length") == 0
    player.press("ArrowRight")
    player.until_true("contexts[0]?.state === 'running'")
    player.until(lambda: page.evaluate("heard.some((peak) => peak > 0.01)") or player.press("ArrowLeft", "ArrowRight"))
    names = """from importlib import import_module
from potshot.backends.web.speaker import name_of
from potshot.catalog import NAMES
from potshot.shell.audio import Sound
modules = ["potshot.shell.sounds", *(f"potshot.games.{name}.ui.sounds" for name in NAMES)]
sounds = [each for module in modules for each in vars(import_module(module)).values() if isinstance(each, Sound)]"""
    built = page.evaluate("Object.keys(JSON.parse(document.getElementById('site').text).sounds.index)")
    assert set() < set(player.python("list(map(name_of, sounds))", names)) <= set(built)

    player.until(lambda: page.evaluate("heard.length > mergers.length") or player.press("ArrowLeft", "ArrowRight"))

    page.evaluate(INTERRUPT_SOUND)
    player.press("ArrowLeft")
    player.until_true("contexts.length === 2 && contexts[1].state === 'running'")
    page.evaluate("heard.length = 0")
    player.until(lambda: page.evaluate("heard.length > 1") or player.press("ArrowLeft", "ArrowRight"))

    player.press("Tab", "/", "ArrowDown", "Control+0", "F1", "Escape")
    player.click("Spacewar")
    player.click("All options")
    for depth in (2, 1):
        player.until_true("history.state === 'screen'")
        page.evaluate("history.back()")
        player.until(lambda depth=depth: player.python("len(app.scenes)") == depth)
    player.until_true("history.state === null")  # so one more leaves
    assert page.evaluate("pushes") == 1  # so Chrome skips none

    start(player, "Spacewar")
    player.press("Space")
    taken = page.evaluate("taken")
    assert [key for key in (" ", "Tab", "/", "ArrowDown", "F1", "0") if not taken[key]] == ["0"]
    page.keyboard.down("w")
    player.until(lambda: steps(player) > 3)
    set_hidden(player, True)
    before = steps(player)
    saved(player)
    setup = "from potshot.storage import library"
    assert player.python("next(library.saved_matches(app.store)).summary.label.steps", setup) == before
    set_hidden(player, False)
    player.wait_for("Paused")
    assert (steps(player), player.python("list(app.devices.held_presses)")) == (before, [])


def test_a_pad_alone_starts_flies_and_pauses_and_keeps_the_display_on(visit, site_url):
    def tap(button):
        for pressed in (True, False):
            player.page.evaluate("([button, pressed]) => (pad.buttons[button].pressed = pressed)", [button, pressed])
            player.frames()

    note_locks = "navigator.wakeLock.request = async () => { window.awake = true; return { release() {} }; };"
    player = visit(url=secure(site_url), script=PAD + note_locks, service_workers="block")
    player.wait_for("Spacewar")
    tap(PAD_A)
    tap(PAD_A)
    player.page.evaluate("pad.axes[0] = 1")
    hurry_until(player, lambda: of_match(player, "match.view(0).me.turning") == 1)
    player.page.evaluate("pad.axes[0] = 0")
    tap(PAD_START)
    player.wait_for("Paused")
    tap(PAD_START)
    player.page.evaluate("pad.connected = false")
    player.wait_for("Pad 1 has gone")
    assert player.page.evaluate("window.awake")


def test_plain_http_can_still_copy_and_paste_and_after_a_fault_the_keys_work_retry_and_the_match_is_there(visit):
    player = visit()
    page = player.page
    assert page.evaluate("[navigator.clipboard, navigator.wakeLock, navigator.serviceWorker]") == [None] * 3
    reveal_the_daily_box(player)
    player.until(lambda: player.shows("is on the clipboard") or player.click(re.compile("^Share")))
    player.open("#spacewar")
    player.click("Name for seat 1", "textbox")
    player.press("Control+v")
    assert "daily box" in player.find("textbox", "Name for seat 1").input_value()
    player.press("Escape", "Escape")

    start(player, "Tank Wars")
    player.press("Escape")
    player.wait_for("Save and leave")  # in place of Ctrl-Q, which is the browser's
    player.python("None", "app.top.update = lambda seconds: 1 / 0")
    player.frames()
    page.wait_for_selector("text=a fault of its own")
    assert "ZeroDivisionError" in player.problems.pop()
    with page.expect_navigation():
        page.keyboard.press("Enter")
    player.wait_until_ready()
    player.wait_for("Continue Tank Wars")
