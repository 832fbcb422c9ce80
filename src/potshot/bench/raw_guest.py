"""A guest that costs little, so that a thousand of them can load a server from one process."""

import asyncio
import random
import time
from collections.abc import Sequence
from contextlib import suppress

from aiohttp import ClientSession, ClientWebSocketResponse, WSMsgType
from msgspec import Raw

from potshot.backends.websocket_client import DEFLATE_WINDOW_BITS
from potshot.core import codec
from potshot.core.errors import PotshotError
from potshot.core.rules import Due
from potshot.net.messages import Disconnect, FromHost, Heartbeat, Hello, TickCommand, Update
from potshot.net.reconnecting import HEARTBEAT_SECONDS

_TICKS_A_PRESS = 5
_TICKS_A_HEARTBEAT = 10


class RawGuest:
    """It sends as much as a real one. In Spacewar it holds one of `buttons` after another, at random."""

    def __init__(self, hello: Hello, buttons: Sequence[int] = ()) -> None:
        self._hello, self._buttons = hello, buttons
        self._random = random.Random(f"{hello.code} {hello.name}")
        self.joined = asyncio.Event()
        self.due: Due | None = None
        self.arrivals: list[float] = []
        """When each view came."""

    async def run(self, session: ClientSession, url: str) -> None:
        """Until the connection ends. Raises PotshotError if it is refused."""
        async with session.ws_connect(url, compress=DEFLATE_WINDOW_BITS) as socket:
            await socket.send_bytes(codec.encode(self._hello))
            beating = asyncio.create_task(self._beat(socket))
            try:
                with suppress(ConnectionError):
                    await self._read(socket)
            finally:
                beating.cancel()

    async def _beat(self, socket: ClientWebSocketResponse) -> None:
        await asyncio.sleep(self._random.uniform(0, HEARTBEAT_SECONDS))
        with suppress(ConnectionError):
            while True:
                await socket.send_bytes(codec.encode(Heartbeat(time.monotonic(), 1)))
                await asyncio.sleep(HEARTBEAT_SECONDS)

    async def _read(self, socket: ClientWebSocketResponse) -> None:
        number = held = 0
        async for received in socket:
            if received.type is not WSMsgType.BINARY:
                return
            message = codec.decode(received.data, FromHost)
            if isinstance(message, Disconnect) and not self.joined.is_set():
                raise PotshotError(f"A guest was refused: {message.reason}")
            self.joined.set()
            if not isinstance(message, Update):
                continue
            self.arrivals.append(time.monotonic())
            self.due = message.due
            if self._buttons:
                if number % _TICKS_A_PRESS == 0:
                    held = self._random.choice(self._buttons)
                number += 1
                await socket.send_bytes(codec.encode(TickCommand(number, Raw(codec.encode(held)))))
                if number % _TICKS_A_HEARTBEAT == 0:
                    await socket.send_bytes(codec.encode(Heartbeat(time.monotonic(), 1)))
