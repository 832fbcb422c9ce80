"""The desktop's Transport: one WebSocket to a room, on a thread of its own."""

import asyncio
import socket
import ssl
from collections import deque
from contextlib import suppress
from typing import Literal

from potshot.backends.websocket import QueuedWebSocket, run_on_thread

MAX_MESSAGE_BYTES = 1 << 20
MAX_UNREAD_MESSAGES = 2000
CONNECT_SECONDS = 5.0
DEFLATE_WINDOW_BITS = 15
"""The largest. Each view is then sent as its difference from the last."""


def _describe(error: BaseException) -> str:
    error = getattr(error, "os_error", error) if not isinstance(error, ssl.SSLError) else error
    if isinstance(error, socket.gaierror | ValueError) and not isinstance(error, ssl.SSLError):
        return "there is no machine of that name"
    if isinstance(error, ssl.SSLError):
        return "the secure connection failed"
    if isinstance(error, TimeoutError):
        return "it does not answer"
    if isinstance(error, OSError):
        return "nobody is hosting there"
    if getattr(error, "status", 0) in (502, 503, 504):
        return "the server is not running just now"
    return "what answers there is not a Potshot host, or it is full"


class WebSocketTransport:
    def __init__(self, url: str) -> None:
        self.state: Literal["connecting", "open", "closed"] = "connecting"
        self.failure: str | None = None
        self._inbox: deque[bytes] = deque()
        self._socket: QueuedWebSocket | None = None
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
        from aiohttp import ClientError  # on this thread, because it takes several frames

        try:
            with suppress(asyncio.CancelledError):
                await self._read(url)
        except (OSError, ClientError, ValueError) as error:
            self.failure = _describe(error)
        finally:
            self.state = "closed"

    async def _read(self, url: str) -> None:
        from aiohttp import ClientSession, WSMsgType

        reading = asyncio.current_task()
        assert reading
        async with ClientSession() as session:
            async with asyncio.timeout(CONNECT_SECONDS):
                # No pings: their timeout would count our own stalls. The guest sends heartbeats instead.
                connection = await session.ws_connect(url, compress=DEFLATE_WINDOW_BITS, max_msg_size=MAX_MESSAGE_BYTES)
            self._socket, self.state = QueuedWebSocket(connection, reading.cancel), "open"
            try:
                if self._closing:
                    self._socket.close()
                async for message in connection:
                    if message.type is not WSMsgType.BINARY or len(self._inbox) >= MAX_UNREAD_MESSAGES:
                        break
                    self._inbox.append(message.data)
            finally:
                self._socket.ended()
