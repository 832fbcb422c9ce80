"""The interfaces through which the program reaches the network. Each back end fills in those that it can."""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal, Protocol, TypeAlias

from potshot.core.errors import PotshotError
from potshot.core.pacing import MAX_CATCH_UP_SECONDS


class Transport(Protocol):
    """A guest's end of one connection. Whole messages go in and out, and no call blocks."""

    @property
    def state(self) -> Literal["connecting", "open", "closed"]: ...

    @property
    def failure(self) -> str | None:
        """Why it could not connect, to follow a colon: "nobody is hosting there"."""

    def send(self, message: bytes) -> None:
        """Does nothing unless it is open."""

    def receive(self) -> list[bytes]:
        """The messages since the last call. It may still have some when it has closed."""

    def close(self) -> None: ...


class Connection(Protocol):
    """The host's end of one guest's or phone's connection. No call blocks."""

    @property
    def address(self) -> str: ...

    @property
    def open(self) -> bool: ...

    def send(self, message: bytes | str) -> None: ...

    def stream(self, messages: Iterable[bytes]) -> None:
        """Send many, each made only when the reader is ready for it."""

    def close(self) -> None:
        """After what is queued has been sent."""

    def abort(self) -> None:
        """At once."""


@dataclass(frozen=True)
class Received:
    connection: Connection
    data: bytes | None
    """None once the connection has ended."""


SiteState: TypeAlias = Literal["none", "preparing", "ready", "failed"]


class Listener(Protocol):
    port: int
    addresses: list[str]
    """Each HOST:PORT that it answers on, the most useful first."""

    @property
    def site_state(self) -> SiteState:
        """Whether a browser that opens the link gets the browser version."""

    @property
    def site_problem(self) -> str:
        """Why it has "failed", in whole sentences."""

    def receive(self) -> list[Received]:
        """All that has come since the last call, in order. It does not block."""

    def close(self, timeout: float = ...) -> None:
        """Give what is queued `timeout` seconds to be sent, then stop listening."""


class Network:
    """What the program is given. This one offers nothing; a back end overrides what it can do."""

    can_connect = can_listen = False
    server_url: str | None = None
    """In a browser whose site makes rooms: the site's address, with no slash at the end."""

    def connect(self, url: str) -> Transport:
        raise PotshotError("This version of Potshot cannot connect to other machines.")

    def listen(
        self, bind: str, port: int, *, any_port: bool = False, page: bytes | None = None, site: bool = False
    ) -> Listener:
        """With `any_port`, another port is taken if this one is in use or reserved.

        A browser is served `page`, or with `site` the browser version, which is built in the background.
        """
        raise PotshotError("Other machines cannot connect to this version of Potshot. The desktop version allows it.")

    def show_link(self, link: str | None) -> None:
        """The player is in this room, or in none. A browser shows it as its address, so that a reload comes back."""

    def now(self) -> float:
        """Real seconds. The other side does not run at the speed of our frames or our game."""
        return time.monotonic()


class Stopwatch:
    """Real seconds, without our own stalls, which must not count as the other side's silence.

    On Windows the whole program stands still for as long as its window is dragged.
    """

    def __init__(self, now: Callable[[], float] = time.monotonic) -> None:
        self._now, self._before = now, now()

    def lap(self) -> float:
        """The seconds since the last call."""
        before, self._before = self._before, self._now()
        return min(self._before - before, MAX_CATCH_UP_SECONDS)
