"""Where to listen, what to tell friends, and what they type."""

import os
import secrets
from urllib.parse import urlsplit

from potshot.core.errors import UsageError
from potshot.core.text import quoted

DEFAULT_PORT = 7678
EVERY_INTERFACE = "0.0.0.0"
CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"
"""None of which can be mistaken for another."""
MAX_CODE_LENGTH = 64


def default_bind() -> str:
    return os.environ.get("POTSHOT_BIND") or EVERY_INTERFACE


def new_code(length: int = 6) -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(length))


def normalise_code(typed: str) -> str:
    """Letter case and spaces do not matter."""
    return "".join(typed.split()).upper()


def url_of(address: str) -> str:
    """HOST, HOST:PORT, or a ws:// or wss:// URL, as a URL."""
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
        raise UsageError(f"{quoted(address)} is not an address. Give HOST, HOST:PORT, ws://HOST:PORT or wss://HOST.")
    bare = parts.port is None and parts.scheme == "ws"
    return parts._replace(netloc=parts.netloc.rstrip(":") + f":{DEFAULT_PORT}" * bare).geturl()
