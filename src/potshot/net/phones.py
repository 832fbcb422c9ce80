"""Phones as button boxes: the page that they load, and which of them holds what."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from potshot.core.text import clean_name
from potshot.net.addresses import DEFAULT_PORT, new_code
from potshot.backends.websocket import Link
from potshot.server.listener import Arrival
from potshot.server.listener import JoinCodeCheck
from potshot.server.listener import Server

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


class PhoneDisplay(Struct, frozen=True, tag="face", tag_field="type"):
    """What a phone shows."""

    layout: str
    colour: str
    title: str


class _Disconnect(Struct, tag="farewell", tag_field="type"):
    reason: str


@dataclass
class Phone:
    device: str
    name: str = ""
    link: Link | None = None
    down: frozenset[str] = frozenset()
    face: PhoneDisplay | None = field(default=None, repr=False)

    def show(self, face: PhoneDisplay) -> None:
        if self.link and face != self.face:
            self.face = face
            self.link.send(msgspec.json.encode(face).decode())


@dataclass(frozen=True)
class Change:
    phone: Phone
    kind: Literal["joined", "pressed", "released", "gone"]
    button: str = ""


_DECODER = msgspec.json.Decoder(_Hello | _Buttons)


def _decode(data: bytes) -> object:
    try:
        return _DECODER.decode(data)
    except RecursionError:
        raise msgspec.DecodeError("nested too deeply") from None


class PhoneServer:
    def __init__(self, bind: str, port: int = DEFAULT_PORT + 1) -> None:
        self._server = Server(bind, port, _decode, Path(__file__).with_name("phone.html").read_bytes(), any_port=True)
        self._code_check = JoinCodeCheck(new_code())
        self._by_id: dict[str, Phone] = {}

    @property
    def urls(self) -> list[str]:
        """The code follows the #, which a browser keeps to itself."""
        return [f"http://{address}/#{self._code_check.code}" for address in self._server.addresses]

    @property
    def phones(self) -> list[Phone]:
        return list(self._by_id.values())

    def changes(self) -> Iterator[Change]:
        for arrival in self._server.arrivals():
            phone = next((phone for phone in self.phones if phone.link is arrival.link), None)
            if isinstance(arrival.message, _Hello):
                yield from self._greet(arrival, arrival.message, phone)
            elif phone is None:
                arrival.link.close()
            elif arrival.message is None:
                yield from self._lose(phone)
            else:
                yield from self._hold(phone, arrival.message.down)
        for phone in self.phones:
            silence = phone.link.silence if phone.link else 0.0
            if silence > SILENCE_SECONDS:
                yield from self._lose(phone) if silence > GONE_SECONDS else self._hold(phone, frozenset())

    def _greet(self, arrival: Arrival, hello: _Hello, speaking: Phone | None) -> Iterator[Change]:
        phone = speaking or self._by_id.get(hello.id)
        if not arrival.link.open:
            return
        if phone is None:
            full = f"{MAX_PHONES} phones have joined already." if len(self._by_id) >= MAX_PHONES else None
            if refusal := self._code_check.refusal(arrival.address, hello.code) or full:
                arrival.link.send(msgspec.json.encode(_Disconnect(refusal)).decode())
                arrival.link.close()
                return
            phone = self._by_id[hello.id] = Phone(f"phone{len(self._by_id) + 1}")
        if phone.link and phone.link is not arrival.link:
            phone.link.send(msgspec.json.encode(_Disconnect("This seat is now played from another tab.")).decode())
            phone.link.close()
        yield from self._hold(phone, frozenset())
        phone.link, phone.name, phone.face = arrival.link, clean_name(hello.name, ""), None
        yield Change(phone, "joined")

    def _hold(self, phone: Phone, down: frozenset[str]) -> Iterator[Change]:
        before, phone.down = phone.down, down
        yield from (Change(phone, "released", button) for button in sorted(before - down))
        yield from (Change(phone, "pressed", button) for button in sorted(down - before))

    def _lose(self, phone: Phone) -> Iterator[Change]:
        if phone.link:
            phone.link.cut()
        phone.link = None
        yield from self._hold(phone, frozenset())
        yield Change(phone, "gone")

    def close(self) -> None:
        for phone in self.phones:
            if phone.link:
                phone.link.send(msgspec.json.encode(_Disconnect("Potshot has closed.")).decode())
        self._server.close(0.2)
