"""The guests who are connected to a room, and their seats."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from potshot.core import codec
from potshot.core.players import Player
from potshot.core.rules import Seat
from potshot.net.messages import FromHost, Hello, RoomState
from potshot.net.transport import Connection


@dataclass
class Guest:
    connection: Connection
    hello: Hello
    claim: str
    """The digest of its token."""
    seat: Seat | None = None
    last_sent_state: RoomState | None = None
    silent_seconds: float = 0.0

    def send(self, message: FromHost) -> None:
        self.connection.send(codec.encode(message))


class GuestList:
    def __init__(self) -> None:
        self._by_connection: dict[Connection, Guest] = {}

    def __iter__(self) -> Iterator[Guest]:
        """Over a copy, so that a loop may remove guests."""
        return iter(list(self._by_connection.values()))

    def __len__(self) -> int:
        return len(self._by_connection)

    def add(self, guest: Guest) -> None:
        self._by_connection[guest.connection] = guest

    def remove(self, guest: Guest) -> None:
        del self._by_connection[guest.connection]

    def on(self, connection: Connection) -> Guest | None:
        return self._by_connection.get(connection)

    def at(self, seat: Seat) -> Guest | None:
        return next((guest for guest in self if guest.seat == seat), None)

    @property
    def spectators(self) -> list[Guest]:
        return [guest for guest in self if guest.seat is None]

    def empty_seats(self, players: Sequence[Player]) -> list[Seat]:
        return [seat for seat, player in enumerate(players) if player.remote and not self.at(seat)]
