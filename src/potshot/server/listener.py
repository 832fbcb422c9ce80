"""A listening socket with its limits. It decodes what comes, and leaves what that means to the game's thread."""

import asyncio
import errno
import hmac
import socket
import time
from collections import Counter, deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from http import HTTPStatus
from typing import Any

import msgspec
from websockets.asyncio.server import ServerConnection, serve
from websockets.datastructures import Headers
from websockets.exceptions import ConnectionClosed
from websockets.extensions.permessage_deflate import ServerPerMessageDeflateFactory
from websockets.http11 import Request, Response

from potshot.core.errors import PotshotError
from potshot.net.addresses import own_addresses, plain_code
from potshot.backends.websocket import CLOSE_SECONDS
from potshot.backends.websocket import QUIET
from potshot.backends.websocket import Link
from potshot.backends.websocket import run_on_thread

MAX_MESSAGE_BYTES = 4096
MAX_CONNECTIONS = 128
MAX_CONNECTIONS_AN_ADDRESS = 64
MESSAGES_A_SECOND = 100
MESSAGE_BURST = 300
GREETING_SECONDS = 5.0
LONGEST_SILENCE_SECONDS = 40.0
WRONG_TRIES = 10
WRONG_TRIES_SECONDS = 60.0
_MAX_INBOX = 20_000
_WSAEACCES = 10013
_PORT_TROUBLES = {errno.EADDRINUSE: "in use", errno.EACCES: "reserved", _WSAEACCES: "reserved"}
"""Windows reserves ranges of ports for Hyper-V and WSL, and other systems the low ports for root."""


@dataclass(frozen=True)
class Arrival:
    link: Link
    address: str
    message: Any
    """None once the connection has ended."""


class JoinCodeCheck:
    """Checks the code, and stops listening to an address that keeps getting it wrong."""

    def __init__(self, code: str) -> None:
        self.code = plain_code(code)
        self._wrong: deque[tuple[float, str]] = deque(maxlen=100 * WRONG_TRIES)

    def refusal(self, address: str, code: str) -> str | None:
        now = time.monotonic()
        while self._wrong and now - self._wrong[0][0] > WRONG_TRIES_SECONDS:
            self._wrong.popleft()
        if len(self._wrong) == self._wrong.maxlen or sum(who == address for _, who in self._wrong) >= WRONG_TRIES:
            return "Too many wrong codes. Wait a minute, then try again."
        if hmac.compare_digest(plain_code(code).encode(), self.code.encode()):
            return None
        self._wrong.append((now, address))
        return "That code is wrong. The host's screen shows the right one."


def _listen(bind: str, port: int, any_port: bool) -> socket.socket:
    try:
        return socket.create_server((bind, port), family=socket.AF_INET6 if ":" in bind else socket.AF_INET)
    except (OSError, UnicodeError, TypeError) as error:
        if port and (trouble := _PORT_TROUBLES.get(getattr(error, "errno", 0))):
            if any_port:
                return _listen(bind, 0, any_port=False)
            raise PotshotError(f"Port {port} is {trouble}. Choose another with --port.") from None
        reason = str(getattr(error, "strerror", None) or error).partition(" (")[0].lower()
        raise PotshotError(f"Cannot listen on {bind}, port {port}: {reason}.") from None


class Server:
    def __init__(
        self, bind: str, port: int, decode: Callable[[bytes], Any], page: bytes | None = None, *, any_port: bool = False
    ) -> None:
        """`decode` raises msgspec.DecodeError for a bad message, which ends that connection.

        With `any_port`, another port is taken if this one is in use or reserved.
        """
        self._socket = _listen(bind, port, any_port)
        self.port: int = self._socket.getsockname()[1]
        self.addresses = [f"{address}:{self.port}" for address in own_addresses(bind)]
        self._decode, self._page = decode, page
        self._inbox: deque[Arrival] = deque()
        self._connections: Counter[str] = Counter()
        self._links: set[Link] = set()
        started: Future[Callable[[], object]] = Future()
        self._thread = run_on_thread(self._serve(started))
        self._stop = started.result()

    def arrivals(self) -> Iterator[Arrival]:
        for _ in range(len(self._inbox)):
            yield self._inbox.popleft()

    def close(self, patience: float = CLOSE_SECONDS) -> None:
        """Give what is queued `patience` seconds to go, then stop listening."""
        for link in list(self._links):
            link.close(patience)
        deadline = time.monotonic() + patience
        while self._links and time.monotonic() < deadline:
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
            self._set_present,
            sock=self._socket,
            process_request=self._answer_browser,
            create_connection=self._counted_connection(),
            extensions=[deflate],
            max_size=MAX_MESSAGE_BYTES,
            open_timeout=GREETING_SECONDS,
            ping_interval=None,  # its timeout would count our own stalls; each Link counts the silence instead
            close_timeout=CLOSE_SECONDS,
            server_header=None,
            logger=QUIET,
        )
        await stop.wait()
        server.close()
        for link in list(self._links):
            link.cut()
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

    def _answer_browser(self, connection: ServerConnection, request: Request) -> Response | None:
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

    async def _set_present(self, connection: ServerConnection) -> None:
        link, address = Link(connection, GREETING_SECONDS), (connection.remote_address or ("",))[0]
        self._links.add(link)
        allowance, heard = float(MESSAGE_BURST), time.monotonic()
        try:
            with suppress(ConnectionClosed, msgspec.DecodeError, UnicodeDecodeError):
                while True:
                    data = await connection.recv(decode=False)
                    link.silence, link.patience, now = 0.0, LONGEST_SILENCE_SECONDS, time.monotonic()
                    allowance = min(MESSAGE_BURST, allowance + (now - heard) * MESSAGES_A_SECOND) - 1
                    heard = now
                    if allowance < 0 or len(self._inbox) > _MAX_INBOX:
                        break
                    self._inbox.append(Arrival(link, address, self._decode(data)))
        finally:
            link.ended()
            connection.transport.abort()
            self._links.discard(link)
            self._inbox.append(Arrival(link, address, None))
