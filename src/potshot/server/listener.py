"""A listening socket with its limits. It queues what comes for the game's thread."""

import asyncio
import errno
import socket
import time
from collections import Counter, deque
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from http import HTTPStatus

from websockets.asyncio.server import ServerConnection, serve
from websockets.datastructures import Headers
from websockets.exceptions import ConnectionClosed
from websockets.extensions.permessage_deflate import ServerPerMessageDeflateFactory
from websockets.http11 import Request, Response

from potshot.backends.websocket import CLOSE_SECONDS, SILENT_LOGGER, ThreadedWebSocket, run_on_thread
from potshot.core.errors import PotshotError
from potshot.net.transport import Received
from potshot.server.own_addresses import own_addresses

MAX_MESSAGE_BYTES = 4096
MAX_CONNECTIONS = 128
MAX_CONNECTIONS_AN_ADDRESS = 64
MESSAGES_A_SECOND = 100
MESSAGE_BURST = 300
HELLO_SECONDS = 5.0
LONGEST_SILENCE_SECONDS = 40.0
_TIMER_STEP_SECONDS = 0.25
_MAX_INBOX = 20_000
_WSAEACCES = 10013
_PORT_ERRORS = {errno.EADDRINUSE: "in use", errno.EACCES: "reserved", _WSAEACCES: "reserved"}
"""Windows reserves ranges of ports for Hyper-V and WSL, and other systems the low ports for root."""


class _TimedWebSocket(ThreadedWebSocket):
    """Ends itself after too long a silence, whatever the game's thread is doing."""

    def __init__(self, connection: ServerConnection) -> None:
        super().__init__(connection)
        self.seconds_left = HELLO_SECONDS
        self._timing = asyncio.create_task(self._count_down())

    async def _count_down(self) -> None:
        """Counts sleeps and reads no clock, so that a stall of our own takes one step at most."""
        while self.seconds_left > 0:
            await asyncio.sleep(_TIMER_STEP_SECONDS)
            self.seconds_left -= _TIMER_STEP_SECONDS
        self.abort()

    def ended(self) -> None:
        self._timing.cancel()
        super().ended()


def listening_socket(bind: str, port: int, any_port: bool = False) -> socket.socket:
    try:
        return socket.create_server((bind, port), family=socket.AF_INET6 if ":" in bind else socket.AF_INET)
    except (OSError, UnicodeError, TypeError) as error:
        if port and (cause := _PORT_ERRORS.get(getattr(error, "errno", 0))):
            if any_port:
                return listening_socket(bind, 0, any_port=False)
            raise PotshotError(f"Port {port} is {cause}. Choose another with --port.") from None
        reason = str(getattr(error, "strerror", None) or error).partition(" (")[0].lower()
        raise PotshotError(f"Cannot listen on {bind}, port {port}: {reason}.") from None


class WebSocketListener:
    def __init__(self, bind: str, port: int, page: bytes | None = None, *, any_port: bool = False) -> None:
        """See `Network.listen`."""
        self._socket = listening_socket(bind, port, any_port)
        self.port: int = self._socket.getsockname()[1]
        self.addresses = [f"{address}:{self.port}" for address in own_addresses(bind)]
        self._page = page
        self._inbox: deque[Received] = deque()
        self._connections: Counter[str] = Counter()
        self._clients: set[ThreadedWebSocket] = set()
        started: Future[Callable[[], object]] = Future()
        self._thread = run_on_thread(self._serve(started))
        self._stop = started.result()

    def receive(self) -> list[Received]:
        return [self._inbox.popleft() for _ in range(len(self._inbox))]

    def close(self, timeout: float = CLOSE_SECONDS) -> None:
        """Give what is queued `timeout` seconds to go, then stop listening."""
        for client in list(self._clients):
            client.close(timeout)
        deadline = time.monotonic() + timeout
        while self._clients and time.monotonic() < deadline:
            time.sleep(0.01)
        if self._thread.is_alive():
            self._stop()
            self._thread.join(CLOSE_SECONDS)

    async def _serve(self, started: Future[Callable[[], object]]) -> None:
        loop, stop = asyncio.get_running_loop(), asyncio.Event()
        started.set_result(lambda: loop.call_soon_threadsafe(stop.set))
        # With deflate's full window each view is sent as its difference from the last.
        deflate = ServerPerMessageDeflateFactory(server_max_window_bits=15, compress_settings={"level": 4})
        server = await serve(
            self._read,
            sock=self._socket,
            process_request=self._serve_page,
            create_connection=self._counted_connection(),
            extensions=[deflate],
            max_size=MAX_MESSAGE_BYTES,
            open_timeout=HELLO_SECONDS,
            ping_interval=None,  # its timeout would count our own stalls; each client counts the silence instead
            close_timeout=CLOSE_SECONDS,
            server_header=None,
            logger=SILENT_LOGGER,
        )
        await stop.wait()
        server.close()
        for client in list(self._clients):
            client.abort()
        with suppress(TimeoutError):
            await asyncio.wait_for(server.wait_closed(), CLOSE_SECONDS / 2)

    def _counted_connection(self) -> type[ServerConnection]:
        """Counted from the first byte, so that sockets that never shake hands are limited too."""
        counts = self._connections

        class Counted(ServerConnection):
            def connection_made(self, transport: asyncio.BaseTransport) -> None:
                super().connection_made(transport)
                self.address = (transport.get_extra_info("peername") or ("",))[0]
                counts[self.address] += 1
                if counts.total() > MAX_CONNECTIONS or counts[self.address] > MAX_CONNECTIONS_AN_ADDRESS:
                    self.transport.abort()

            def connection_lost(self, exc: Exception | None) -> None:
                counts[self.address] -= 1
                if not counts[self.address]:
                    del counts[self.address]
                super().connection_lost(exc)

        return Counted

    def _serve_page(self, connection: ServerConnection, request: Request) -> Response | None:
        if "Upgrade" in request.headers:
            return None
        if self._page is None:
            return connection.respond(HTTPStatus.OK, "This is a Potshot host. Open Potshot and choose Join.\n")
        if request.path.partition("?")[0] != "/":
            return connection.respond(HTTPStatus.NOT_FOUND, "Not found.\n")
        policy = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:; "
        headers = {
            "Content-Type": "text/html; charset=utf-8",
            "Content-Length": str(len(self._page)),
            "Content-Security-Policy": policy + "connect-src ws: wss:",
            "Cache-Control": "no-store",
            "Connection": "close",
        }
        return Response(HTTPStatus.OK, "OK", Headers(headers), self._page)

    async def _read(self, connection: ServerConnection) -> None:
        client = _TimedWebSocket(connection)
        self._clients.add(client)
        allowance, heard = float(MESSAGE_BURST), time.monotonic()
        try:
            with suppress(ConnectionClosed):
                while True:
                    data = await connection.recv(decode=False)
                    client.seconds_left, now = LONGEST_SILENCE_SECONDS, time.monotonic()
                    allowance = min(MESSAGE_BURST, allowance + (now - heard) * MESSAGES_A_SECOND) - 1
                    heard = now
                    if allowance < 0 or len(self._inbox) > _MAX_INBOX:
                        break
                    self._inbox.append(Received(client, data))
        finally:
            client.ended()
            connection.transport.abort()
            self._clients.discard(client)
            self._inbox.append(Received(client, None))
