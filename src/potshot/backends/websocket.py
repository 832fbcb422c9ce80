"""One WebSocket, served by an event loop on a thread of its own and used from the game's thread."""

import asyncio
import logging
import threading
from collections import deque
from collections.abc import Coroutine, Iterable
from contextlib import suppress
from typing import Any

from websockets.asyncio.connection import Connection
from websockets.exceptions import ConnectionClosed

MAX_BACKLOG_BYTES = 1 << 20
CLOSE_SECONDS = 1.0

SILENT_LOGGER = logging.getLogger("potshot.net")
"""A stranger's bad handshake is not worth a traceback on the player's terminal."""
SILENT_LOGGER.addHandler(logging.NullHandler())
SILENT_LOGGER.propagate = False


def run_on_thread(work: Coroutine[Any, Any, None]) -> threading.Thread:
    thread = threading.Thread(target=asyncio.run, args=(work,), daemon=True)
    thread.start()
    return thread


class ThreadedWebSocket:
    """Made on the loop's thread. `send`, `stream` and `close` may be called from any, and never block."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._loop = asyncio.get_running_loop()
        self._outbox: deque[tuple[Iterable[bytes | str], int] | None] = deque()
        self._wake = asyncio.Event()
        self._queued = self._sent = 0
        self.open = True
        self.address: str = (connection.remote_address or ("",))[0]
        self._writing = asyncio.create_task(self._write())

    @property
    def backlog(self) -> int:
        return self._queued - self._sent

    def send(self, message: bytes | str) -> None:
        """A reader that falls too far behind is cut off, so that it cannot grow our memory."""
        if self.open and self.backlog + len(message) > MAX_BACKLOG_BYTES:
            self.abort()
        self._queued += len(message)
        self._put(((message,), len(message)))

    def stream(self, messages: Iterable[bytes]) -> None:
        """Send many, each made only when the reader is ready for it."""
        self._put((messages, 0))

    def close(self, timeout: float = CLOSE_SECONDS) -> None:
        """After what is queued has gone, or `timeout` seconds have."""
        if self.open:
            self._put(None)
            self.open = False
            self._call(self._loop.call_later, timeout + CLOSE_SECONDS, self._connection.transport.abort)

    def abort(self) -> None:
        self.open = False
        self._call(self._connection.transport.abort)

    def _put(self, item: tuple[Iterable[bytes | str], int] | None) -> None:
        if self.open:
            self._outbox.append(item)
            self._call(self._wake.set)

    def _call(self, *call: Any) -> None:
        with suppress(RuntimeError):  # the loop has ended, and the connection with it
            self._loop.call_soon_threadsafe(*call)

    async def _write(self) -> None:
        with suppress(ConnectionClosed):
            while True:
                await self._wake.wait()
                self._wake.clear()
                while self._outbox:
                    item = self._outbox.popleft()
                    if item is None:
                        await self._connection.close()
                        return
                    for message in item[0]:
                        await self._connection.send(message)
                    self._sent += item[1]

    def ended(self) -> None:
        """Called on the loop's thread once the connection is gone."""
        self.open = False
        self._writing.cancel()
        self._outbox.clear()
