"""One WebSocket with a queue of what is still to be sent, so that the sender never waits."""

import asyncio
import threading
from collections import deque
from collections.abc import Callable, Coroutine, Iterable
from contextlib import suppress
from typing import Any, Protocol

MAX_BACKLOG_BYTES = 1 << 20
CLOSE_SECONDS = 1.0


class WebSocket(Protocol):
    """What aiohttp's client and server have in common."""

    async def send_bytes(self, data: bytes) -> None: ...

    async def send_str(self, data: str) -> None: ...

    async def close(self) -> bool: ...


def run_on_thread(work: Coroutine[Any, Any, None]) -> threading.Thread:
    thread = threading.Thread(target=asyncio.run, args=(work,), daemon=True)
    thread.start()
    return thread


class QueuedWebSocket:
    """Made on the event loop's thread. `send`, `stream`, `close` and `abort` may be called from any."""

    def __init__(self, socket: WebSocket, cut: Callable[[], object]) -> None:
        """`cut` ends the connection at once."""
        self._socket, self._cut = socket, cut
        self._loop, self._thread = asyncio.get_running_loop(), threading.get_ident()
        self._outbox: deque[tuple[Iterable[bytes | str], int] | None] = deque()
        self._wake = asyncio.Event()
        self._queued = self._sent = 0
        self.open = True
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
            self._call(self._loop.call_later, timeout + CLOSE_SECONDS, self._cut)

    def abort(self) -> None:
        self.open = False
        self._call(self._cut)

    def _put(self, item: tuple[Iterable[bytes | str], int] | None) -> None:
        if self.open:
            self._outbox.append(item)
            self._call(self._wake.set)

    def _call(self, function: Callable[..., object], *arguments: Any) -> None:
        if threading.get_ident() == self._thread and not self._loop.is_closed():
            function(*arguments)
            return
        with suppress(RuntimeError):  # the loop has ended, and the connection with it
            self._loop.call_soon_threadsafe(function, *arguments)

    async def _write(self) -> None:
        socket = self._socket
        with suppress(OSError):
            while True:
                await self._wake.wait()
                self._wake.clear()
                while self._outbox:
                    item = self._outbox.popleft()
                    if item is None:
                        await socket.close()
                        return
                    for message in item[0]:
                        await (socket.send_str(message) if isinstance(message, str) else socket.send_bytes(message))
                    self._sent += item[1]

    def ended(self) -> None:
        """Called on the loop's thread once the connection is gone."""
        self.open = False
        self._writing.cancel()
        self._outbox.clear()
