"""A guest's connection to a host: it says hello, sends heartbeats, and reconnects by itself."""

import math
from dataclasses import dataclass
from urllib.parse import urlsplit

import msgspec
from msgspec.structs import replace

from potshot.core import codec
from potshot.core.text import printable
from potshot.net.messages import Disconnect, FromGuest, FromHost, Heartbeat, Hello, Welcome
from potshot.net.transport import Network, Stopwatch, Transport

RETRY_SECONDS, LONGEST_RETRY_SECONDS = 0.3, 2.0
HEARTBEAT_SECONDS, REAL_TIME_HEARTBEAT_SECONDS = 5.0, 0.5
HOST_SILENCE_SECONDS = 10.0
"""After a heartbeat. Long enough for the host to drag a window, which on Windows stops its whole program."""
FIRST_CONNECT_SECONDS, RECONNECT_SECONDS = 0.0, 600.0
"""How long a person's program keeps trying: at first, and after each lost connection."""
HEADLESS_FIRST_CONNECT_SECONDS, HEADLESS_RECONNECT_SECONDS = 3.0, 20.0
"""A script may start a guest just before its host."""


@dataclass(frozen=True)
class ConnectionLost:
    """The connection has gone, and is being made again."""


def _decode(data: bytes) -> FromHost:
    try:
        message: FromHost = codec.decode(data, FromHost)
    except msgspec.DecodeError:
        return Disconnect("The host sent something that this Potshot cannot read. It may be another version.")
    return message


class ReconnectingClient:
    def __init__(self, network: Network, url: str, hello: Hello) -> None:
        self._network, self._url, self._hello = network, url, hello
        self._stopwatch = Stopwatch(network.now)
        self.real_time = False
        """Whether a real-time match is on, in which the room must soon notice a silence."""
        self.ping: int | None = None
        """The last round trip, in milliseconds."""
        self.unfinished: int | None = None
        """Goes into the next Hello."""
        self._closed = False
        self._now = self._retry_at = 0.0
        self._retry_seconds = RETRY_SECONDS
        self._give_up_at = HEADLESS_FIRST_CONNECT_SECONDS if hello.headless else FIRST_CONNECT_SECONDS
        self._open()

    def _open(self) -> None:
        self._transport: Transport | None = self._network.connect(self._url)
        self._said_hello = self._welcomed = False
        self._heartbeat_sent = -math.inf
        self._waiting_since: float | None = self._now

    @property
    def connected(self) -> bool:
        return self._transport is not None and self._welcomed

    def send(self, message: FromGuest) -> None:
        if self._transport and self._said_hello:
            self._transport.send(codec.encode(message))

    def close(self) -> None:
        self._closed = True
        self._close_transport()

    def _close_transport(self) -> None:
        if self._transport:
            self._transport.close()
        self._transport = None

    def update(self) -> list[FromHost | ConnectionLost]:
        """What has happened since the last call. A Disconnect is last, whether the host sent it or was not reached."""
        self._now += self._stopwatch.lap()
        if self._transport is None and not self._closed and self._now >= self._retry_at:
            self._open()
        transport = self._transport
        if transport is None:
            return []
        state = transport.state  # read first, so that no message before the close is missed
        messages = self._receive(transport)
        if self._closed:
            return [*messages]
        if state == "closed" or (
            self._waiting_since is not None and self._now - self._waiting_since > HOST_SILENCE_SECONDS
        ):
            reason = transport.failure or ("it does not answer" if state == "connecting" else "it hung up")
            return [*messages, *self._retry_or_give_up(reason)]
        if state == "open" and not self._said_hello:
            self._said_hello = True
            self.send(replace(self._hello, unfinished=self.unfinished))
        elif self._welcomed:
            self._send_heartbeat_if_due()
        return [*messages]

    def _send_heartbeat_if_due(self) -> None:
        """By the real clock, because a hidden tab has few frames."""
        now = self._network.now()
        if now - self._heartbeat_sent >= (REAL_TIME_HEARTBEAT_SECONDS if self.real_time else HEARTBEAT_SECONDS):
            self._heartbeat_sent = now
            self._waiting_since = self._now if self._waiting_since is None else self._waiting_since
            self.send(Heartbeat(now, self.ping))

    def _receive(self, transport: Transport) -> list[FromHost]:
        messages: list[FromHost] = []
        for message in map(_decode, transport.receive()):
            if isinstance(message, Disconnect):
                self.close()
                return [*messages, Disconnect(printable(message.reason))]
            if isinstance(message, Welcome):
                self._hello, self._welcomed = (
                    replace(self._hello, token=message.token, create=None, returning=False),
                    True,
                )
                self._retry_seconds = RETRY_SECONDS
            elif isinstance(message, Heartbeat) and message.sent == self._heartbeat_sent:
                first, seconds = self.ping is None, self._network.now() - self._heartbeat_sent
                self.ping = round(1000 * min(seconds, HOST_SILENCE_SECONDS))
                if first:  # so that the others see it at once
                    self._heartbeat_sent = -math.inf
            if self._welcomed:
                self._waiting_since = None
            messages.append(message)
        return messages

    def _retry_or_give_up(self, reason: str) -> list[Disconnect | ConnectionLost]:
        self._close_transport()
        self._retry_at = self._now + self._retry_seconds
        self._retry_seconds = min(self._retry_seconds * 1.2, LONGEST_RETRY_SECONDS)
        if self._welcomed:
            self._give_up_at = self._now + (HEADLESS_RECONNECT_SECONDS if self._hello.headless else RECONNECT_SECONDS)
            return [ConnectionLost()]
        if self._now < self._give_up_at:
            return []
        self._closed = True
        opening = "The connection was lost, and" if self._hello.token else "Could not join:"
        return [Disconnect(printable(f"{opening} {urlsplit(self._url).netloc} cannot be reached: {reason}."))]
