"""A room server on loopback, on a thread or as a process, and desktop guests that the test's own thread updates."""

import asyncio
import json
import os
import socket
import threading
import time
from contextlib import contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

from potshot.cli.network import DesktopNetwork
from potshot.net.addresses import new_room_code, read_link, room_link
from potshot.net.guest import GuestClient
from potshot.net.messages import Hello, NewRoom, versions
from potshot.server.limits import ServerLimits
from potshot.server.ports import listening_socket
from potshot.server.serve import RoomServer
from tests.processes import running


def get(url, method="GET", **headers):
    """(status, headers, body). The path goes as it is written."""
    parts = urlsplit(url)
    connection = HTTPConnection(parts.netloc, timeout=30)
    try:
        connection.request(method, parts.path, headers=headers)
        response = connection.getresponse()
        return response.status, response.headers, response.read()
    finally:
        connection.close()


def health(base):
    return json.loads(get(f"{base}/healthz")[2])


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as unused:
        return unused.getsockname()[1]


class ThreadedServer:
    def __init__(self, folder, site=None, proxies=(), **allowed):
        self.warnings, self.folder = [], folder
        self._server = RoomServer(folder, site, ServerLimits(**allowed), self.warnings.append, proxies)
        listening, ready = listening_socket("127.0.0.1", 0), threading.Event()
        self.base = f"http://127.0.0.1:{listening.getsockname()[1]}"
        self._thread = threading.Thread(target=asyncio.run, args=(self._server.serve(listening, ready.set),))
        self._thread.start()
        assert ready.wait(30)

    @property
    def codes(self):
        return list(self._server.rooms.open)

    def room_of(self, guest):
        return self._server.rooms.open[guest.code].room

    def close(self):
        self._server.stop()
        self._thread.join()


@contextmanager
def server_process(home, port=0, *words):
    """Gives the process, with its address as `base`."""
    with running("serve", "--port", port, *words, env={**os.environ, "POTSHOT_HOME": str(home)}) as process:
        process.base = process.stdout.readline().strip().rstrip("/")
        assert process.base, process.stderr.read()
        yield process


class Guests:
    def __init__(self):
        self.all = []

    def join(self, link, name="", **hello):
        guest = GuestClient(DesktopNetwork(), None, link, Hello(versions(), read_link(link).code, name, **hello))
        self.all.append(guest)
        self.until(lambda: guest.room or guest.end_reason)
        return guest

    def make(self, base, game="tankwars", players="remote,remote", code=None, **options):
        """The match starts as soon as its seats are full."""
        new = NewRoom(game, tuple(players.split(",")), options, seed=1, auto_start=True)
        return self.join(room_link(base, code or new_room_code()), "Ann", create=new)

    def leave(self, guest):
        self.all.remove(guest)
        guest.close()

    def update(self):
        for guest in self.all:
            guest.update()
            if guest.session:
                guest.session.update(0.05)

    def until(self, condition, seconds=60):
        deadline = time.monotonic() + seconds
        while not condition():
            assert time.monotonic() < deadline, f"it never happened: {[each.end_reason for each in self.all]}"
            time.sleep(0.005)
            self.update()

    def close(self):
        for guest in self.all:
            guest.close()
