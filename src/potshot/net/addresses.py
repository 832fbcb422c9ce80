"""Where to listen, what to tell friends, and what they type."""

import os
import re
import secrets
from dataclasses import dataclass
from urllib.parse import quote, unquote, urlsplit

from potshot.core.errors import UsageError
from potshot.core.text import quoted

DEFAULT_PORT = 7678
EVERY_INTERFACE = "0.0.0.0"
CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"
"""None of which can be mistaken for another."""
MAX_CODE_LENGTH = 64
ROOM_CODE_LENGTH = 12
"""On a server: 59 bits."""
_WATCH = "watch"
_ROOM_PATH = re.compile(r"(.*)/r/([^/]+)/?")
_SOCKET_SCHEMES = {"http": "ws", "https": "wss"}


def default_bind() -> str:
    return os.environ.get("POTSHOT_BIND") or EVERY_INTERFACE


def new_code(length: int = 6) -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(length))


def normalise_code(typed: str) -> str:
    """Letter case and spaces do not matter."""
    return "".join(typed.split()).upper()


def new_room_code() -> str:
    return new_code(ROOM_CODE_LENGTH)


def is_room_code(code: str) -> bool:
    """Whether a server takes this normalised code."""
    return ROOM_CODE_LENGTH <= len(code) <= MAX_CODE_LENGTH and code.isascii() and code.isalnum()


def room_link(base: str, code: str, *, watch: bool = False) -> str:
    return f"{base.rstrip('/')}/r/{quote(code, safe='')}" + f"#{_WATCH}" * watch


@dataclass(frozen=True)
class RoomLink:
    base: str
    code: str
    watch: bool

    @property
    def url(self) -> str:
        """Of its WebSocket."""
        scheme, _, rest = room_link(self.base, self.code).partition("://")
        return f"{_SOCKET_SCHEMES.get(scheme, scheme)}://{rest}"


def read_link(typed: str) -> RoomLink | None:
    """None if it is not a room's link. With no scheme, it is taken as http."""
    text = typed.strip()
    try:
        parts = urlsplit(text if "://" in text else f"http://{text}")
        usable = parts.scheme in ("http", "https", "ws", "wss") and parts.hostname and parts.port != 0
    except ValueError:
        return None
    found = _ROOM_PATH.fullmatch(parts.path)
    if not (usable and found and text.isprintable() and " " not in text and parts.username is None):
        return None
    code = normalise_code(unquote(found[2]))[:MAX_CODE_LENGTH]
    return RoomLink(f"{parts.scheme}://{parts.netloc}{found[1]}", code, parts.fragment.lower() == _WATCH)


def server_base(typed: str) -> str:
    """A server's address, ready for `room_link`."""
    link = read_link(room_link(typed.strip(), "CODE"))
    if link is None:
        raise UsageError(f"{quoted(typed)} is not a server's address. Give one like https://HOST or http://HOST:PORT.")
    return link.base


def url_of(address: str) -> str:
    """A room's link, HOST, HOST:PORT, or a ws:// or wss:// URL, as the URL of a WebSocket."""
    if link := read_link(address):
        return link.url
    text = address.strip()
    if "://" not in text and text.count(":") > 1 and not text.startswith("["):
        text = f"[{text}]"
    try:
        parts = urlsplit(text if "://" in text else f"ws://{text}")
        usable = parts.scheme in ("ws", "wss") and parts.hostname and parts.port != 0 and " " not in text
        usable = usable and text.isprintable() and not parts.fragment and parts.username is None
    except ValueError:
        usable = False
    if not usable:
        raise UsageError(
            f"{quoted(address)} is not an address. Give a room's link, HOST, HOST:PORT, ws://HOST:PORT or wss://HOST."
        )
    bare = parts.port is None and parts.scheme == "ws"
    return parts._replace(netloc=parts.netloc.rstrip(":") + f":{DEFAULT_PORT}" * bare).geturl()
