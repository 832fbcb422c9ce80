"""This machine's addresses, in the order in which to show them."""

import ipaddress
import re

import ifaddr

from potshot.net.addresses import EVERY_INTERFACE

# Linux and macOS give an adapter a short name. Windows gives its maker's description, and its name in Settings.
_VIRTUAL = re.compile(
    r"^(docker|podman|cni|lx[cd]br|br-|bridge\d{3}|veth|virbr|vmnet|vnic|vbox)|hyper-v|virtualbox|vmware|wi-fi direct"
)
_VPN = re.compile(
    r"^(u?tun|tap|wg|ppp|ipsec|zt|feth|ham\d|gpd|cscotun)|vpn|tunnel|wintun|wireguard|tailscale|zerotier|hamachi"
    r"|nordlynx|mullvad|proton|cloudflare|anyconnect|pangp|fortinet|juniper|sonicwall|check point|zscaler"
)


def own_addresses(bind: str) -> list[str]:
    """Those that `bind` answers on, the local network's first, then a VPN's, then a virtual machine's.

    Read from the interfaces: nothing connects outward.
    """
    if bind not in (EVERY_INTERFACE, "::", ""):
        return [f"[{bind}]" if ":" in bind else bind]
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
