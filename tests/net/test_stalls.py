"""A stall of our own, as when a window is dragged on Windows, is not the other side's silence."""

import json
import sys
import time
from urllib.parse import urlsplit

import pytest
from websockets.sync.client import connect

from potshot.cli.network import DesktopNetwork
from potshot.net import phones, reconnecting, room
from tests.processes import wait_for

TIMEOUT_SECONDS = 0.9


@pytest.fixture(autouse=True)
def short_timeouts(monkeypatch):
    monkeypatch.setattr(room, "SILENCE_SECONDS", TIMEOUT_SECONDS)
    monkeypatch.setattr(room, "LONG_SILENCE_SECONDS", TIMEOUT_SECONDS)
    monkeypatch.setattr(phones, "SILENCE_SECONDS", TIMEOUT_SECONDS)
    monkeypatch.setattr(reconnecting, "HOST_SILENCE_SECONDS", TIMEOUT_SECONDS)
    monkeypatch.setattr(reconnecting, "HEARTBEAT_SECONDS", 0.05)


def stall():
    """Stop every thread, by keeping the interpreter's lock."""
    usual = sys.getswitchinterval()
    sys.setswitchinterval(10)
    time.sleep(0.02)  # threads that are waiting for the lock have asked by the old interval
    end = time.monotonic() + TIMEOUT_SECONDS + 0.3
    while time.monotonic() < end:
        pass
    sys.setswitchinterval(usual)


def run_for(net, seconds):
    end = time.monotonic() + seconds
    net.until(lambda: time.monotonic() > end)


def test_after_a_stall_the_host_keeps_its_guests_and_they_keep_their_host(loopback):
    net = loopback("tankwars", "remote,remote")
    net.join()
    net.join(watch=True)
    guests = list(net.room.guests)
    stall()
    run_for(net, TIMEOUT_SECONDS + 0.3)  # in a lobby the host says nothing, so only its heartbeats are heard
    assert list(net.room.guests) == guests


def test_a_guest_still_notices_a_host_that_has_fallen_silent(loopback):
    net = loopback("tankwars", "remote,stupid")
    guest = net.join()
    net.start()
    wait_for(lambda: guest.update() or not guest.session.connected, seconds=10)
    assert "Disconnected" in guest.session.notice()


def test_after_a_stall_a_phone_still_holds_its_buttons():
    server = phones.PhoneServer(DesktopNetwork(), "127.0.0.1", 0)
    url = urlsplit(server.urls[0])
    try:
        with connect(f"ws://{url.netloc}", proxy=None) as phone:
            phone.send(json.dumps({"type": "hello", "code": url.fragment, "id": "x" * 16}))
            phone.send('{"type": "buttons", "down": ["a"]}')
            wait_for(lambda: "pressed" in [change.kind for change in server.events()])
            stall()
            time.sleep(0.1)  # for the sockets' thread to catch up
            assert list(server.events()) == []
    finally:
        server.close()
