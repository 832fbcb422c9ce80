"""Who a request is from: the visitor's address, and the site whose page made it."""

from collections.abc import Sequence
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address
from typing import TypeAlias

Proxies: TypeAlias = Sequence[IPv4Network | IPv6Network]
_HOUSEHOLD_BITS = 64
"""One home has a whole network of IPv6 addresses, so limits count it as one."""


def _parsed(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text.strip())
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address


def is_trusted(address: str, proxies: Proxies) -> bool:
    parsed = _parsed(address)
    return parsed is not None and any(parsed in proxy for proxy in proxies)


def visitor_address(peer: str, forwarded_for: Sequence[str], proxies: Proxies) -> str:
    """Each proxy adds to the end of X-Forwarded-For. Whatever comes before a stranger's address, they made up."""
    address, earlier = peer, ",".join(forwarded_for).split(",")
    while earlier and is_trusted(address, proxies) and _parsed(earlier[-1]):
        address = earlier.pop()
    parsed = _parsed(address)
    if isinstance(parsed, IPv6Address):
        return str(IPv6Network((int(parsed), _HOUSEHOLD_BITS), strict=False))
    return str(parsed or address)


def is_own_origin(origin: str | None, host: str) -> bool:
    """A browser always says which site's page is connecting. The desktop says nothing."""
    if origin is None:
        return True
    scheme, _, site = origin.lower().partition("://")
    usual_port = {"http": ":80", "https": ":443"}.get(scheme)
    return usual_port is not None and site.removesuffix(usual_port) == host.lower().removesuffix(usual_port)
