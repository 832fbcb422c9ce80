"""Two servers behind nginx, over HTTPS."""

import json
import os
import ssl
import urllib.request
from contextlib import ExitStack

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from potshot.core import codec
from potshot.net.addresses import new_room_code, room_link, url_of
from potshot.net.messages import FromHost, Hello, NewRoom, Welcome, versions
from tests.processes import finished
from tests.server.nginx import nginx_program, running_nginx
from tests.server.running import health, server_process

ROOMS = 24
"""All would go to one server once in eight million runs."""


def test_each_room_reaches_its_own_server_and_waits_for_it_when_it_is_down(tmp_path):
    nginx_program()
    with ExitStack() as stack:
        homes, flags = [tmp_path / "a", tmp_path / "b"], ("--trust-proxy", "127.0.0.1", "--max-rooms-per-address", 99)
        servers = [stack.enter_context(server_process(home, 0, *flags)) for home in homes]
        base = stack.enter_context(running_nginx(tmp_path / "nginx", [each.base for each in servers]))
        certificate = tmp_path / "nginx" / "fullchain.pem"
        trust = ssl.create_default_context(cafile=certificate)

        def welcomed(code, create=None):
            with connect(url_of(room_link(base, code)), ssl=trust, proxy=None, origin=base, max_queue=None) as socket:
                socket.send(codec.encode(Hello(versions(), code, watch=True, create=create)))
                return isinstance(codec.decode(socket.recv(timeout=30), FromHost), Welcome)

        codes = [new_room_code() for _ in range(ROOMS)]
        assert all(welcomed(code, NewRoom("shadowbox", ("remote",), {"rounds": 1}, auto_start=True)) for code in codes)
        assert all(map(welcomed, codes))
        counts = [health(server.base)["rooms"] for server in servers]
        assert (sum(counts), all(counts)) == (ROOMS, True)

        opener = urllib.request.build_opener(
            urllib.request.ProxyHandler({}), urllib.request.HTTPSHandler(context=trust)
        )
        with opener.open(room_link(base, codes[0])) as page:
            assert b'content="many"' in page.read()
        environment = {**os.environ, "SSL_CERT_FILE": str(certificate)}
        played = finished(
            "join",
            room_link(base, codes[0]).replace(codes[0], codes[0].lower()),
            "--headless",
            "--json",
            env=environment,
        )
        assert json.loads(played.stdout or "{}").get("game") == "shadowbox", played.stderr

        servers[0].terminate()
        servers[0].wait()
        down = [code for code in codes if (homes[0] / "rooms" / code).exists()]
        assert len(down) == counts[0]
        for code in down:
            with pytest.raises(InvalidStatus, match="502"):
                welcomed(code)
        assert all(welcomed(code) for code in codes if code not in down)
        stack.enter_context(server_process(homes[0], servers[0].base.rpartition(":")[2], *flags))
        assert all(map(welcomed, codes))
