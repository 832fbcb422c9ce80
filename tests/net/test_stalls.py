"""A stall of our own, as when a window is dragged on Windows, is not the other side's silence."""

import json
import sys
import time
from urllib.parse import urlsplit

import pytest
from websockets.sync.client import connect

from potshot.net import reconnecting
from potshot.net import room
from potshot.net import phones
from tests.processes import wait_for

PATIENCE = 0.9


@pytest.fixture(autouse=True)
def little_patience(monkeypatch):
    monkeypatch.setattr(room, "SILENCE_SECONDS", PATIENCE)
    monkeypatch.setattr(room, "SPECTATOR_SILENCE_SECONDS", PATIENCE)
    monkeypatch.setattr(phones, "SILENCE_SECONDS", PATIENCE)
    monkeypatch.setattr(reconnecting, "HOST_SILENCE_SECONDS", PATIENCE)
    monkeypatch.setattr(reconnecting, "PING_SECONDS", 0.05)
    monkeypatch.setattr("potshot.net.guest.PULSE_SECONDS", 0.05)


def stall():
    """Stop every thread, by keeping the interpreter's lock."""
    usual = sys.getswitchinterval()
    sys.setswitchinterval(10)
    time.sleep(0.02)  # threads that are waiting for the lock have asked by the old interval
    end = time.monotonic() + PATIENCE + 0.3
    while time.monotonic() < end:
        pass
    sys.setswitchinterval(usual)


def pump_for(table, seconds):
    end = time.monotonic() + seconds
    table.until(lambda: time.monotonic() > end)


def test_after_a_stall_the_host_keeps_its_guests_and_they_keep_their_host(party):
    table = party("tankwars", "remote,remote")
    table.visit()
    table.visit(watch=True)
    links = list(table.host.guests)
    stall()
    pump_for(table, PATIENCE + 0.3)  # in a lobby the host says nothing, so only its pongs are heard
    assert list(table.host.guests) == links


def test_a_guest_still_notices_a_host_that_has_fallen_silent(party):
    table = party("tankwars", "remote,stupid")
    guest = table.visit()
    table.start()
    (link,) = table.host.guests
    link._call(link._connection.transport.pause_reading)
    wait_for(lambda: guest.pump() or not guest.session.connected, seconds=10)
    assert "connection has gone" in guest.session.notice()


def test_after_a_stall_a_phone_still_holds_its_buttons():
    server = phones.PhoneServer("127.0.0.1", 0)
    url = urlsplit(server.urls[0])
    try:
        with connect(f"ws://{url.netloc}", proxy=None) as phone:
            phone.send(json.dumps({"type": "hello", "code": url.fragment, "id": "x" * 16}))
            phone.send('{"type": "buttons", "down": ["a"]}')
            wait_for(lambda: "pressed" in [change.kind for change in server.changes()])
            stall()
            time.sleep(0.1)  # for the sockets' thread to catch up
            assert list(server.changes()) == []
    finally:
        server.close()
