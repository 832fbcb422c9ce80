"""Where to listen, what to tell friends, and what they type."""

import ipaddress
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
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "vethernet", "hyper-v", "virtualbox", "vmware")


def default_bind() -> str:
    return os.environ.get("POTSHOT_BIND") or EVERY_INTERFACE


def new_code(length: int = 6) -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(length))


def plain_code(typed: str) -> str:
    """Letter case and spaces do not matter."""
    return "".join(typed.split()).upper()


def own_addresses(bind: str) -> list[str]:
    """Those that `bind` answers on, the likeliest first. Read from the interfaces: nothing connects outward."""
    if bind not in (EVERY_INTERFACE, "::", ""):
        return [f"[{bind}]" if ":" in bind else bind]
    import ifaddr

    ranked = []
    for adapter in ifaddr.get_adapters():
        for address in (ipaddress.ip_address(each.ip) for each in adapter.ips if isinstance(each.ip, str)):
            if not address.is_loopback and not address.is_link_local:
                virtual = adapter.nice_name.lower().startswith(_VIRTUAL)
                ranked.append((virtual, not address.is_private, str(address)))
    return [address for *_, address in sorted(ranked)] or ["127.0.0.1"]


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
