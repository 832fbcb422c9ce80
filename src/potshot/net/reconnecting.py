"""A guest's connection to a host, which comes back by itself when it is cut."""

import asyncio
import socket
import ssl
import time
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

import msgspec
from msgspec.structs import replace
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException

from potshot.core import codec
from potshot.core.text import printable
from potshot.backends.websocket import CLOSE_SECONDS
from potshot.backends.websocket import QUIET
from potshot.backends.websocket import Link
from potshot.backends.websocket import run_on_thread
from potshot.net.messages import Disconnect, FromGuest, FromHost, Hello, Welcome

MAX_MESSAGE_BYTES = 1 << 20
MAX_UNREAD = 2000
RETRY_SECONDS = 0.3
CONNECT_SECONDS = 5.0
PING_SECONDS = 1.0
HOST_SILENCE_SECONDS = 10.0
"""Long enough for the host to drag a window, which on Windows stops its whole program."""


@dataclass(frozen=True)
class Cut:
    """The connection has gone, and is being made again."""


def _why_not(error: Exception) -> str:
    if isinstance(error, socket.gaierror | UnicodeError):
        return "there is no machine of that name"
    if isinstance(error, ssl.SSLError):
        return "the secure connection failed"
    if isinstance(error, TimeoutError):
        return "it does not answer"
    if isinstance(error, OSError):
        return "nobody is hosting there"
    return "what answers there is not a Potshot host, or it is full"


async def _ping(connection: ClientConnection, link: Link) -> None:
    """A host may have nothing to say for minutes, so its pongs show that it is there."""
    with suppress(ConnectionClosed):
        while True:
            await asyncio.sleep(PING_SECONDS)
            await (await connection.ping())
            link.silence = 0.0


class Client:
    def __init__(self, url: str, hello: Hello, *, first_patience: float = 0.0, patience: float = 60.0) -> None:
        """It keeps trying for `first_patience` seconds at first, and for `patience` after each cut."""
        self._url, self._hello, self._patience = url, hello, patience
        self._inbox: deque[FromHost | Cut] = deque()
        self._link: Link | None = None
        self._closed = False
        self.unfinished: int | None = None
        """Goes into the next Hello."""
        self._thread = run_on_thread(self._run(first_patience))

    def arrivals(self) -> Iterator[FromHost | Cut]:
        """A Disconnect is the last, whether the host said it or could not be reached."""
        while self._inbox:
            yield self._inbox.popleft()

    def send(self, message: FromGuest) -> None:
        if link := self._link:
            link.send(codec.encode(message))

    def close(self) -> None:
        self._closed = True
        if link := self._link:
            link.close()
            self._thread.join(CLOSE_SECONDS / 2)

    async def _run(self, first_patience: float) -> None:
        deadline = time.monotonic() + first_patience
        while not self._closed:
            reason = "it hung up"
            try:
                if await self._converse():
                    deadline = time.monotonic() + self._patience
                    self._inbox.append(Cut())
            except (OSError, WebSocketException, ValueError, EOFError) as error:
                reason = _why_not(error)
            if not self._closed and time.monotonic() >= deadline:
                opening = "The connection was lost, and" if self._hello.token else "Could not join:"
                self._end(f"{opening} {self._url.removeprefix('ws://')} cannot be reached: {reason}.")
            await asyncio.sleep(0 if self._closed else RETRY_SECONDS)

    def _end(self, reason: str) -> None:
        self._closed = True
        self._inbox.append(Disconnect(printable(reason)))

    async def _converse(self) -> bool:
        """One connection, to its end. True if the host let us in."""
        welcomed = False
        async with connect(
            self._url,
            proxy=None,
            max_size=MAX_MESSAGE_BYTES,
            open_timeout=CONNECT_SECONDS,
            ping_interval=None,  # its timeout would count our own stalls; the Link counts the silence instead
            close_timeout=CLOSE_SECONDS,
            logger=QUIET,
        ) as connection:
            link = Link(connection, HOST_SILENCE_SECONDS)
            link.send(codec.encode(replace(self._hello, unfinished=self.unfinished)))
            self._link = link
            pinging = None
            with suppress(ConnectionClosed):
                while not self._closed and len(self._inbox) < MAX_UNREAD:
                    welcomed |= self._take(await connection.recv(decode=False))
                    if welcomed:
                        link.silence = 0.0
                        pinging = pinging or asyncio.create_task(_ping(connection, link))
            if pinging:
                pinging.cancel()
            self._link = None
            link.ended()
        while len(self._inbox) >= MAX_UNREAD and not self._closed:
            await asyncio.sleep(RETRY_SECONDS)
        return welcomed and not self._closed

    def _take(self, data: bytes) -> bool:
        try:
            message = codec.decode(data, FromHost)
        except msgspec.DecodeError:
            message = Disconnect("The host sent something that this Potshot cannot read. It may be another version.")
        if isinstance(message, Disconnect):
            self._end(message.reason)
            return False
        if isinstance(message, Welcome):
            self._hello = replace(self._hello, token=message.token)
        self._inbox.append(message)
        return isinstance(message, Welcome)
