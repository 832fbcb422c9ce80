"""Hosting on this machine: one room behind one listener."""

import time
from collections.abc import Callable

from potshot.net.room import Room
from potshot.net.transport import Listener, Stopwatch


def invitation(listener: Listener, code: str) -> str:
    return f"potshot join {listener.addresses[0]} --code {code}"


class Host:
    def __init__(self, room: Room, listener: Listener, now: Callable[[], float] = time.monotonic) -> None:
        self.room, self.listener = room, listener
        self._stopwatch = Stopwatch(now)

    def update(self) -> None:
        """Give the room what has come, and the time that has passed."""
        for received in self.listener.receive():
            self.room.receive(received.connection, received.data)
        self.room.update(self._stopwatch.lap())

    def close(self, reason: str = "The host has left.", timeout: float = 1.0) -> None:
        self.room.close(reason)
        self.listener.close(timeout)
