"""Where to listen, what to tell friends, and what they type."""

import ipaddress
import os
import re
import secrets
from urllib.parse import urlsplit

from potshot.core.errors import UsageError
from potshot.core.text import quoted

DEFAULT_PORT = 7678
EVERY_INTERFACE = "0.0.0.0"
CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"
"""None of which can be mistaken for another."""
MAX_CODE_LENGTH = 64
# Linux and macOS give an adapter a short name. Windows gives its maker's description, and its name in Settings.
_VIRTUAL = re.compile(
    r"^(docker|podman|cni|lx[cd]br|br-|bridge\d{3}|veth|virbr|vmnet|vnic|vbox)|hyper-v|virtualbox|vmware|wi-fi direct"
)
_VPN = re.compile(
    r"^(u?tun|tap|wg|ppp|ipsec|zt|feth|ham\d|gpd|cscotun)|vpn|tunnel|wintun|wireguard|tailscale|zerotier|hamachi"
    r"|nordlynx|mullvad|proton|cloudflare|anyconnect|pangp|fortinet|juniper|sonicwall|check point|zscaler"
)


def default_bind() -> str:
    return os.environ.get("POTSHOT_BIND") or EVERY_INTERFACE


def new_code(length: int = 6) -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(length))


def plain_code(typed: str) -> str:
    """Letter case and spaces do not matter."""
    return "".join(typed.split()).upper()


def own_addresses(bind: str) -> list[str]:
    """Those that `bind` answers on, the local network's first, then a VPN's, then a virtual machine's.

    Read from the interfaces: nothing connects outward.
    """
    if bind not in (EVERY_INTERFACE, "::", ""):
        return [f"[{bind}]" if ":" in bind else bind]
    import ifaddr

    ranked = []
    for adapter in ifaddr.get_adapters():
        for each in (each for each in adapter.ips if each.is_IPv4):
            address, names = ipaddress.IPv4Address(each.ip), (adapter.nice_name.lower(), each.nice_name.lower())
            if not address.is_loopback and not address.is_link_local:
                virtual = any(map(_VIRTUAL.search, names))
                vpn = any(map(_VPN.search, names)) or each.network_prefix >= 30  # a tunnel has no neighbours
                at_home = str(address).startswith("192.168.")
                ranked.append((virtual, vpn, not address.is_private, not at_home, str(address)))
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
