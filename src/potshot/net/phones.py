"""Phones as controllers: the page that they load, and the buttons that each holds."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Literal, TypeAlias

import msgspec
from msgspec import Meta, Struct

from potshot.core.phone_layout import PhoneChoice, PhoneLayout
from potshot.core.text import clean_name
from potshot.net.addresses import DEFAULT_PORT, new_code
from potshot.net.join_code import JoinCodeCheck
from potshot.net.people import claim_of
from potshot.net.transport import Connection, Network, Stopwatch

MAX_PHONES = 10
"""Connected at once. One that has been here before is always let back in."""
MAX_REMEMBERED = 50
SILENCE_SECONDS = 1.2
"""The page repeats its buttons three times a second. A phone that falls silent has them let go."""
GONE_SECONDS = 4.0
HEARTBEAT_SECONDS = 0.5
"""A page that hears nothing says that it is cut off."""

Button = Literal["up", "down", "left", "right", "a", "b", "x", "y", "lb", "rb", "lt", "rt", "start"]
PhoneState: TypeAlias = Literal["free", "turn", "waiting"]


class _Hello(Struct, tag="hello", tag_field="type"):
    code: Annotated[str, Meta(max_length=64)]
    id: Annotated[str, Meta(min_length=16, max_length=64)]
    """Made up and kept by the page. It is the token that brings its owner back to their seat."""
    name: Annotated[str, Meta(max_length=200)] = ""
    choice: Annotated[str, Meta(max_length=64)] = ""


class _Choice(Struct, tag="choice", tag_field="type"):
    value: Annotated[str, Meta(max_length=64)]


class _Buttons(Struct, tag="buttons", tag_field="type"):
    down: Annotated[frozenset[Button], Meta(max_length=13)]


class PhoneDisplay(Struct, frozen=True, tag="display", tag_field="type"):
    """What a phone shows."""

    layout: PhoneLayout
    colour: str
    title: str
    state: PhoneState = "free"
    status: str = ""
    choice: PhoneChoice | None = None


class _Heartbeat(Struct, tag="heartbeat", tag_field="type"):
    pass


class _Disconnect(Struct, tag="disconnect", tag_field="type"):
    reason: str


def _send(connection: Connection, message: Struct) -> None:
    connection.send(msgspec.json.encode(message).decode())


@dataclass(eq=False)
class Phone:
    owner: str
    """The digest of its token."""
    name: str = ""
    choice: str = ""
    connection: Connection | None = None
    down: frozenset[str] = frozenset()
    silent_seconds: float = 0.0
    display: PhoneDisplay | None = field(default=None, repr=False)

    def show(self, display: PhoneDisplay) -> None:
        if self.connection and display != self.display:
            self.display = display
            _send(self.connection, display)


@dataclass(frozen=True)
class PhoneEvent:
    phone: Phone
    kind: Literal["joined", "returned", "renamed", "chose", "pressed", "released", "gone"]
    button: str = ""


_DECODER = msgspec.json.Decoder(_Hello | _Buttons | _Choice)


def _decode(data: bytes | None) -> _Hello | _Buttons | _Choice | None:
    try:
        return None if data is None else _DECODER.decode(data)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return None


def _page() -> bytes:
    """One file with its script, and without comments or indents, so that it loads at once."""
    page, script = (Path(__file__).with_name(name).read_text(encoding="utf-8") for name in ("phone.html", "phone.js"))
    script = re.sub(r"/\*\*.*?\*/|^ *//[^\n]*", "", script, flags=re.DOTALL | re.MULTILINE)
    return re.sub(r"\n\s+", "\n", page.replace(' src="phone.js">', f">{script}")).encode()


class PhoneServer:
    def __init__(self, network: Network, bind: str, port: int = DEFAULT_PORT + 1) -> None:
        self._listener = network.listen(bind, port, any_port=True, page=_page())
        self._stopwatch = Stopwatch(network.now)
        self._code_check = JoinCodeCheck(new_code())
        self._by_owner: dict[str, Phone] = {}
        self._since_heartbeat = 0.0

    @property
    def code(self) -> str:
        return self._code_check.code

    @property
    def urls(self) -> list[str]:
        """The code follows the #, which a browser keeps to itself."""
        return [f"http://{address}/#{self.code}" for address in self._listener.addresses]

    @property
    def phones(self) -> list[Phone]:
        return list(self._by_owner.values())

    @property
    def connected(self) -> list[Phone]:
        return [phone for phone in self._by_owner.values() if phone.connection]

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
            elif isinstance(message, _Choice):
                phone.choice = message.value
                yield PhoneEvent(phone, "chose")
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
        self._since_heartbeat += seconds
        if self._since_heartbeat >= HEARTBEAT_SECONDS:
            self._since_heartbeat = 0.0
            self._send_all(_Heartbeat())

    def _send_all(self, message: Struct) -> None:
        for phone in self.phones:
            if phone.connection:
                _send(phone.connection, message)

    def _receive_hello(self, connection: Connection, hello: _Hello, sender: Phone | None) -> Iterator[PhoneEvent]:
        if not connection.open:
            return
        owner, name = claim_of(hello.id), clean_name(hello.name, "")
        known = sender or self._by_owner.get(owner)
        phone = known or self._admit(connection, hello.code, owner)
        if phone is None:
            return
        if phone.connection and phone.connection is not connection:
            _send(phone.connection, _Disconnect("This seat is now played from another tab."))
            phone.connection.close()
        yield from self._hold(phone, frozenset())
        renamed = name != phone.name
        phone.connection, phone.name, phone.choice, phone.display = connection, name, hello.choice, None
        phone.silent_seconds = 0.0
        yield PhoneEvent(phone, "joined" if not known else "renamed" if renamed else "returned")

    def _admit(self, connection: Connection, code: str, owner: str) -> Phone | None:
        full = f"{MAX_PHONES} phones are connected already." if len(self.connected) >= MAX_PHONES else None
        if refusal := self._code_check.refusal(connection.address, code) or full:
            _send(connection, _Disconnect(refusal))
            connection.close()
            return None
        if len(self._by_owner) >= MAX_REMEMBERED:  # its seat is kept, but it will need the code again
            del self._by_owner[next(phone.owner for phone in self.phones if not phone.connection)]
        phone = self._by_owner[owner] = Phone(owner)
        return phone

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
        self._send_all(_Disconnect("Potshot has closed."))
        self._listener.close(0.2)
