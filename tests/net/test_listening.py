"""Which port a host takes, and which of its addresses it shows first."""

import errno
import socket

import ifaddr
import pytest

from potshot.core.errors import PotshotError
from potshot.net import addresses
from potshot.server.listener import WebSocketListener
from potshot.server.own_addresses import own_addresses


@pytest.mark.parametrize(
    ("number", "said"), [(errno.EADDRINUSE, "in use"), (errno.EACCES, "reserved"), (10013, "reserved")]
)
def test_a_port_that_is_in_use_or_reserved_gives_way_to_a_free_one_or_is_named(monkeypatch, number, said):
    create_server = socket.create_server

    def refusing(address, **keywords):
        if address[1]:
            raise OSError(number, "refused")
        return create_server(address, **keywords)

    monkeypatch.setattr(socket, "create_server", refusing)
    server = WebSocketListener("127.0.0.1", 7678, any_port=True)
    server.close()
    assert server.port not in (0, 7678)
    with pytest.raises(PotshotError, match=f"Port 7678 is {said}. Choose another"):
        WebSocketListener("127.0.0.1", 7678)


def adapter(description, address, prefix=24, name=None):
    ips = [ifaddr.IP(("fe80::1", 0, 1), 64, description), ifaddr.IP(address, prefix, name or description)]
    return ifaddr.Adapter(description, description, ips)


def shown(monkeypatch, *adapters):
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [adapter("lo", "127.0.0.1", 8), *adapters])
    return own_addresses(addresses.EVERY_INTERFACE)


@pytest.mark.parametrize("wifi", ["192.168.1.20", "172.20.10.2", "10.9.0.5"])
@pytest.mark.parametrize("wifi_name", ["wlp3s0", "en0", "Intel(R) Wi-Fi 6 AX201 160MHz"])
@pytest.mark.parametrize(
    "vpn",
    [
        adapter("tun0", "10.8.0.2"),
        adapter("utun4", "10.8.0.2"),
        adapter("wg0", "10.8.0.2"),
        adapter("office", "10.8.0.2", 32),
        adapter("TAP-Windows Adapter V9", "10.8.0.2", name="Ethernet 2"),
        adapter("Cisco AnyConnect Secure Mobility Client Virtual Miniport Adapter", "10.8.0.2"),
        adapter("Some Adapter", "10.8.0.2", name="Work VPN"),
    ],
    ids=lambda each: each.nice_name,
)
def test_wifi_comes_before_a_vpn_and_a_vpn_before_a_virtual_machine(monkeypatch, vpn, wifi_name, wifi):
    found = shown(monkeypatch, adapter("docker0", "10.0.0.1"), vpn, adapter(wifi_name, wifi))
    assert found == [wifi, "10.8.0.2", "10.0.0.1"]


def test_where_the_names_say_nothing_a_home_routers_range_comes_first(monkeypatch):
    found = shown(monkeypatch, adapter("office", "10.8.0.2"), adapter("wlan0", "192.168.1.20"))
    assert found == ["192.168.1.20", "10.8.0.2"]
