"""Phones as controllers: the page that they load, and the buttons that each holds."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from potshot.core.phone_layout import PhoneLayout
from potshot.core.text import clean_name
from potshot.net.addresses import DEFAULT_PORT, new_code
from potshot.net.join_code import JoinCodeCheck
from potshot.net.transport import Connection, Network, Stopwatch

MAX_PHONES = 10
SILENCE_SECONDS = 1.2
"""The page repeats its buttons three times a second. A phone that falls silent has them let go."""
GONE_SECONDS = 4.0

Button = Literal["up", "down", "left", "right", "a", "b", "x", "y", "lb", "rb", "start"]


class _Hello(Struct, tag="hello", tag_field="type"):
    code: Annotated[str, Meta(max_length=64)]
    id: Annotated[str, Meta(min_length=16, max_length=64)]
    """Made up and kept by the page. It brings a phone back to its seat."""
    name: Annotated[str, Meta(max_length=200)] = ""


class _Buttons(Struct, tag="buttons", tag_field="type"):
    down: Annotated[frozenset[Button], Meta(max_length=11)]


class PhoneDisplay(Struct, frozen=True, tag="display", tag_field="type"):
    """What a phone shows."""

    layout: PhoneLayout
    colour: str
    title: str


class _Disconnect(Struct, tag="disconnect", tag_field="type"):
    reason: str


@dataclass
class Phone:
    device: str
    name: str = ""
    connection: Connection | None = None
    down: frozenset[str] = frozenset()
    silent_seconds: float = 0.0
    display: PhoneDisplay | None = field(default=None, repr=False)

    def show(self, display: PhoneDisplay) -> None:
        if self.connection and display != self.display:
            self.display = display
            self.connection.send(msgspec.json.encode(display).decode())


@dataclass(frozen=True)
class PhoneEvent:
    phone: Phone
    kind: Literal["joined", "pressed", "released", "gone"]
    button: str = ""


_DECODER = msgspec.json.Decoder(_Hello | _Buttons)


def _decode(data: bytes | None) -> _Hello | _Buttons | None:
    try:
        return None if data is None else _DECODER.decode(data)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return None


class PhoneServer:
    def __init__(self, network: Network, bind: str, port: int = DEFAULT_PORT + 1) -> None:
        page = Path(__file__).with_name("phone.html").read_bytes()
        self._listener = network.listen(bind, port, any_port=True, page=page)
        self._stopwatch = Stopwatch(network.now)
        self._code_check = JoinCodeCheck(new_code())
        self._by_id: dict[str, Phone] = {}

    @property
    def urls(self) -> list[str]:
        """The code follows the #, which a browser keeps to itself."""
        return [f"http://{address}/#{self._code_check.code}" for address in self._listener.addresses]

    @property
    def phones(self) -> list[Phone]:
        return list(self._by_id.values())

    def events(self) -> Iterator[PhoneEvent]:
        """What has happened since the last call."""
        for received in self._listener.receive():
            connection, message = received.connection, _decode(received.data)
            phone = next((phone for phone in self.phones if phone.connection is connection), None)
            if isinstance(message, _Hello):
                yield from self._receive_hello(connection, message, phone)
            elif phone is None:
                connection.close()
            elif message is None:
                yield from self._disconnect(phone)
            else:
                phone.silent_seconds = 0.0
                yield from self._hold(phone, message.down)
        seconds = self._stopwatch.lap()
        self._code_check.update(seconds)
        for phone in self.phones:
            if phone.connection and phone.silent_seconds > GONE_SECONDS:
                yield from self._disconnect(phone)
            elif phone.silent_seconds > SILENCE_SECONDS:
                yield from self._hold(phone, frozenset())
            phone.silent_seconds += seconds

    def _receive_hello(self, connection: Connection, hello: _Hello, sender: Phone | None) -> Iterator[PhoneEvent]:
        phone = sender or self._by_id.get(hello.id)
        if not connection.open:
            return
        if phone is None:
            full = f"{MAX_PHONES} phones have joined already." if len(self._by_id) >= MAX_PHONES else None
            if refusal := self._code_check.refusal(connection.address, hello.code) or full:
                connection.send(msgspec.json.encode(_Disconnect(refusal)).decode())
                connection.close()
                return
            phone = self._by_id[hello.id] = Phone(f"phone{len(self._by_id) + 1}")
        if phone.connection and phone.connection is not connection:
            phone.connection.send(
                msgspec.json.encode(_Disconnect("This seat is now played from another tab.")).decode()
            )
            phone.connection.close()
        yield from self._hold(phone, frozenset())
        phone.connection, phone.name, phone.display = connection, clean_name(hello.name, ""), None
        phone.silent_seconds = 0.0
        yield PhoneEvent(phone, "joined")

    def _hold(self, phone: Phone, down: frozenset[str]) -> Iterator[PhoneEvent]:
        before, phone.down = phone.down, down
        yield from (PhoneEvent(phone, "released", button) for button in sorted(before - down))
        yield from (PhoneEvent(phone, "pressed", button) for button in sorted(down - before))

    def _disconnect(self, phone: Phone) -> Iterator[PhoneEvent]:
        if phone.connection:
            phone.connection.abort()
        phone.connection = None
        yield from self._hold(phone, frozenset())
        yield PhoneEvent(phone, "gone")

    def close(self) -> None:
        for phone in self.phones:
            if phone.connection:
                phone.connection.send(msgspec.json.encode(_Disconnect("Potshot has closed.")).decode())
        self._listener.close(0.2)
