"""The desktop's web server, on a thread of its own. It queues what comes for the game's thread."""

import asyncio
import time
from collections import deque
from typing import TYPE_CHECKING

from potshot.backends.websocket import CLOSE_SECONDS, run_on_thread
from potshot.net.transport import Received, SiteState
from potshot.server.limits import ConnectionLimits
from potshot.server.own_addresses import own_addresses
from potshot.server.ports import listening_socket
from potshot.server.site_build import SiteBuild

if TYPE_CHECKING:  # aiohttp takes several frames to import, so that is left to the thread
    from aiohttp import web

    from potshot.server.connections import Client
    from potshot.server.site import Site

LIMITS = ConnectionLimits()
_MAX_INBOX = 20_000
_POLL_SECONDS = 0.05
_ON_THE_DESKTOP = "To join, open Potshot on a desktop, choose Join, and paste this page's address."


class WebSocketListener:
    def __init__(
        self, bind: str, port: int, page: bytes | None = None, *, any_port: bool = False, site: bool = False
    ) -> None:
        """See `Network.listen`."""
        self._socket = listening_socket(bind, port, any_port)
        self.port: int = self._socket.getsockname()[1]
        self.addresses = [f"{address}:{self.port}" for address in own_addresses(bind)]
        self._page = page
        self._build = SiteBuild() if site else None
        self._site: Site | None = None
        self._inbox: deque[Received] = deque()
        self._clients: set[Client] = set()
        self._stopped = False
        self._thread = run_on_thread(self._serve())

    @property
    def site_state(self) -> SiteState:
        return self._build.state if self._build else "none"

    @property
    def site_problem(self) -> str:
        return self._build.problem if self._build else ""

    def receive(self) -> list[Received]:
        return [self._inbox.popleft() for _ in range(len(self._inbox))]

    def close(self, timeout: float = CLOSE_SECONDS) -> None:
        """Give what is queued `timeout` seconds to go, then stop listening."""
        if self._build:
            self._build.cancel()
        for client in list(self._clients):
            client.close(timeout)
        deadline = time.monotonic() + timeout
        while self._clients and time.monotonic() < deadline:
            time.sleep(0.01)
        self._stopped = True
        self._thread.join(2 * CLOSE_SECONDS)

    async def _serve(self) -> None:
        from potshot.server.connections import WebServer

        server = WebServer(self._answer, self._queue, LIMITS)
        self._clients = server.clients
        async with server.serving(self._socket):
            while not self._stopped:
                await asyncio.sleep(_POLL_SECONDS)

    def _queue(self, client: "Client", data: bytes | None) -> None:
        if data is not None and len(self._inbox) > _MAX_INBOX:
            client.abort()
        else:
            self._inbox.append(Received(client, data))

    def _answer(self, request: "web.BaseRequest") -> "web.StreamResponse":
        from potshot.server import site

        if self._page is not None:
            return site.single_page(request, self._page)
        if self.site_state == "preparing":
            return site.notice_page("The host is getting the game ready. It will open here by itself.", reloads=True)
        if not (self._build and self._build.folder):
            return site.notice_page(f"This host cannot offer the browser version. {_ON_THE_DESKTOP}")
        self._site = self._site or site.Site(self._build.folder, "one")
        return self._site.answer(request)
