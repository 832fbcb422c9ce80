"""A phone as a button box: the real page in Chromium with a touch screen, and the server's guards without one."""

import json
import os
import time
import urllib.request
from pathlib import Path
from urllib.parse import urlsplit

from websockets.sync.client import connect

CALM = ("--set", "GG=0", "--set", "mines=0", "--seed", 1)


def with_phone_code(drive, *words):
    d = drive(*words)
    d.click_text("Add a phone")
    return d, d.app.top.url


def soon(d, condition):
    d.until(condition, seconds=0)


class Phone:
    def __init__(self, browser, url, name):
        self.context = browser.new_context(viewport={"width": 844, "height": 390}, has_touch=True, is_mobile=True)
        self.page = self.context.new_page()
        self.errors = []
        self.page.on("pageerror", self.errors.append)
        self.page.goto(url)
        self._screen = self.context.new_cdp_session(self.page)
        self.page.fill("#name", name)
        self.keep("join")
        self.page.tap("#join button")

    def has(self, selector):
        return self.page.locator(selector).is_visible()

    def touch(self, *buttons):
        """Put a finger on each, or with none lift them all."""
        boxes = [self.page.locator(f"[data-button={button}]").bounding_box() for button in buttons]
        points = [{"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2} for box in boxes]
        self._screen.send(
            "Input.dispatchTouchEvent", {"type": "touchStart" if points else "touchEnd", "touchPoints": points}
        )

    def keep(self, name):
        if folder := os.environ.get("POTSHOT_SCREENSHOTS"):
            self.page.screenshot(path=Path(folder, f"phone-{name}.png"))


def test_a_phone_chooses_a_formula_in_private_flies_with_two_fingers_and_comes_back_to_its_seat(drive, browser):
    d, url = with_phone_code(drive, "spacewar", "--set", "formula=yes", "--players", "human,drone", *CALM)
    phone = Phone(browser, url, "<b>Ann</b>")
    soon(d, lambda: phone.has("main.pad"))
    phone.keep("pad")
    assert phone.page.text_content("#title") == "1 · <b>Ann</b>"
    d.click_text("Done")
    d.click_text("Start")
    d.until(lambda: phone.has("#choice"), seconds=0.1, patience=1)
    phone.page.tap("#choice")
    phone.keep("formula")
    phone.page.tap("text=Null gravity")
    soon(d, lambda: d.app.devices.held("phone1") == {"left", "right", "b"})
    d.until(lambda: d.session.view.phase == "play")
    assert d.session.view.secrets.formula == "null_gravity"

    soon(d, lambda: not d.app.devices.held("phone1"))
    phone.touch("right", "b")
    soon(d, lambda: d.session.view.me.thrusting and d.session.view.me.turning == 1)
    phone.keep("ship")
    assert phone.page.evaluate("[scrollX, scrollY, visualViewport.scale, String(getSelection())]") == [0, 0, 1, ""]
    phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    soon(d, lambda: not d.session.view.me.thrusting)
    phone.touch()

    phone.touch("b")
    soon(d, lambda: d.session.view.me.thrusting)
    d.app.phones.server.phones[0].connection.abort()
    soon(d, lambda: d.shows("Phone 1 has gone"))
    assert not d.app.devices.held("phone1")
    phone.touch()
    soon(d, lambda: phone.has("main.pad:not(.cut)"))
    d.key("return")
    phone.page.reload()
    soon(d, lambda: phone.has("main.ship"))
    assert (list(d.app.devices.phones), phone.errors) == (["phone1"], [])


def test_a_phone_held_upright_aims_and_fires_a_tank(drive, browser):
    d = drive("tankwars", "--players", "human,stupid", "--start", "--seed", 1)
    d.until(lambda: d.session.seat_to_move == 0)
    d.key("escape")
    d.click_text("Add a phone")
    phone = Phone(browser, d.app.top.url, "Bo")
    soon(d, lambda: d.shows("seat 1"))
    d.click_text("Done")
    soon(d, lambda: phone.has("main.tank"))
    phone.keep("tank")
    phone.page.set_viewport_size({"width": 390, "height": 844})
    phone.touch("up")
    soon(d, lambda: d.stage.aim_input.aim.power > 200)
    phone.keep("tank-upright")
    phone.touch()
    phone.touch("a")
    soon(d, lambda: d.session.seat_to_move is None)
    assert d.session.view.me.power > 200


def hello(url, **changes):
    return json.dumps({"type": "hello", "code": urlsplit(url).fragment, "id": "x" * 16, **changes})


def test_the_page_is_small_and_self_contained(drive):
    _, url = with_phone_code(drive, "spacewar")
    page = urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url).read().decode()
    assert len(page) < 15_000
    assert not any(outside in page for outside in ("http://", "https://", "src="))


def test_a_phone_needs_the_code_and_one_that_falls_silent_lets_go(drive):
    d, url = with_phone_code(drive, "spacewar")
    address = f"ws://{urlsplit(url).netloc}"
    with connect(address, proxy=None) as stranger, connect(address, proxy=None) as phone:
        stranger.send(hello(url, code="GUESS", id="y" * 16))
        stranger.send('{"type": "buttons", "down": ["start"]}')
        phone.send(hello(url))
        phone.send('{"type": "buttons", "down": ["a"]}')
        soon(d, lambda: d.app.devices.held("phone1") == {"a"})
        pressed = time.monotonic()
        soon(d, lambda: not d.app.devices.held("phone1"))
        assert time.monotonic() - pressed > 0.5
        assert "code is wrong" in stranger.recv(timeout=5)
    assert list(d.app.devices.phones) == ["phone1"]


def test_a_dead_phones_ship_has_keys_meanwhile_and_the_next_phone_takes_its_seat(drive):
    d, url = with_phone_code(drive, "spacewar", "--players", "human,drone", *CALM)
    address = f"ws://{urlsplit(url).netloc}"
    with connect(address, proxy=None) as first:
        first.send(hello(url))
        soon(d, lambda: d.app.devices.phones)
        d.click_text("Done")
        d.click_text("Start")
    soon(d, lambda: d.shows("Phone 1 has gone"))
    d.key("return")
    assert d.stage.controls.sources(0)[0].startswith("keys")
    with connect(address, proxy=None) as second:
        second.send(hello(url, id="z" * 16))
        soon(d, lambda: d.app.devices.phones)
        assert d.stage.controls.sources(0) == ["phone2"]
        assert d.app.scenes[1].plan.seats[0].device == "phone2"


def test_a_phone_that_joins_late_shows_up_on_the_set_up_screen(drive):
    d, url = with_phone_code(drive, "spacewar", "--players", "cadet,cadet")
    d.click_text("Done")
    with connect(f"ws://{urlsplit(url).netloc}", proxy=None) as phone:
        phone.send(hello(url, name="Cy"))
        soon(d, lambda: d.shows("Cy"))
        assert d.shows("Phone 1")
