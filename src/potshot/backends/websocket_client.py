"""The desktop's Transport: one WebSocket to a host."""

import socket
import ssl
from collections import deque
from contextlib import suppress
from typing import Literal

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, WebSocketException

from potshot.backends.websocket import CLOSE_SECONDS, SILENT_LOGGER, ThreadedWebSocket, run_on_thread

MAX_MESSAGE_BYTES = 1 << 20
MAX_UNREAD_MESSAGES = 2000
CONNECT_SECONDS = 5.0


def _describe(error: Exception) -> str:
    if isinstance(error, socket.gaierror | UnicodeError):
        return "there is no machine of that name"
    if isinstance(error, ssl.SSLError):
        return "the secure connection failed"
    if isinstance(error, TimeoutError):
        return "it does not answer"
    if isinstance(error, OSError):
        return "nobody is hosting there"
    return "what answers there is not a Potshot host, or it is full"


class WebSocketTransport:
    def __init__(self, url: str) -> None:
        self.state: Literal["connecting", "open", "closed"] = "connecting"
        self.failure: str | None = None
        self._inbox: deque[bytes] = deque()
        self._socket: ThreadedWebSocket | None = None
        self._closing = False
        run_on_thread(self._run(url))

    def send(self, message: bytes) -> None:
        if self._socket:
            self._socket.send(message)

    def receive(self) -> list[bytes]:
        return [self._inbox.popleft() for _ in range(len(self._inbox))]

    def close(self) -> None:
        self._closing = True
        if self._socket:
            self._socket.close()

    async def _run(self, url: str) -> None:
        try:
            await self._read(url)
        except (OSError, WebSocketException, ValueError, EOFError) as error:
            self.failure = _describe(error)
        finally:
            self.state = "closed"

    async def _read(self, url: str) -> None:
        async with connect(
            url,
            proxy=None,
            max_size=MAX_MESSAGE_BYTES,
            open_timeout=CONNECT_SECONDS,
            ping_interval=None,  # its timeout would count our own stalls; the guest sends heartbeats instead
            close_timeout=CLOSE_SECONDS,
            logger=SILENT_LOGGER,
        ) as connection:
            self._socket, self.state = ThreadedWebSocket(connection), "open"
            with suppress(ConnectionClosed):
                while not self._closing and len(self._inbox) < MAX_UNREAD_MESSAGES:
                    self._inbox.append(await connection.recv(decode=False))
            self._socket.ended()
