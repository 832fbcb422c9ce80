"""potshot serve"""

from collections.abc import Callable, Sequence
from functools import partial
from ipaddress import IPv4Network, IPv6Network, ip_network
from typing import Any

import click

from potshot.backends.files.store import FileStore
from potshot.cli.window import on_interrupt
from potshot.core.errors import UsageError
from potshot.core.text import quoted
from potshot.server.limits import ServerLimits
from potshot.server.own_addresses import own_addresses
from potshot.server.ports import listening_socket
from potshot.server.site_build import SiteBuild

DEFAULT_PORT = 7680


def _limit(flag: str, name: str, help: str) -> Callable[[Any], Any]:
    default = getattr(ServerLimits(), name)
    return click.option(flag, name, default=default, show_default=True, type=click.IntRange(1), metavar="N", help=help)


def _proxy(given: str) -> IPv4Network | IPv6Network:
    try:
        return ip_network(given, strict=False)
    except ValueError:
        raise UsageError(
            f"--trust-proxy takes an address such as 127.0.0.1 or 10.0.0.0/8, not {quoted(given)}."
        ) from None


@click.command("serve")
@click.option(
    "--bind", default="127.0.0.1", show_default=True, metavar="ADDRESS", help="0.0.0.0 lets other machines in."
)
@click.option(
    "--port", default=DEFAULT_PORT, show_default=True, type=click.IntRange(0, 65535), help="0 takes any free one."
)
@click.option("--trust-proxy", multiple=True, metavar="ADDRESS", help="Believe this proxy's X-Forwarded-For.")
@_limit("--max-rooms", "rooms", "Rooms open at once.")
@_limit("--max-rooms-per-address", "rooms_an_address", "Open rooms that one address may have made.")
@_limit("--max-connections", "connections", "Players and spectators at once.")
@_limit("--max-connections-per-address", "connections_an_address", "The same, from one address.")
@_limit("--max-disk", "disk_megabytes", "Megabytes for saved rooms.")
def serve(bind: str, port: int, trust_proxy: Sequence[str], **allowed: int) -> None:
    """Serve the browser version and host rooms. Prints its address once it is ready."""
    from potshot.server.serve import RoomServer
    from potshot.server.site import Site

    say, proxies = partial(click.echo, err=True), [_proxy(each) for each in trust_proxy]
    with listening_socket(bind, port) as listening:
        site = Site(SiteBuild(say).wait(), "many")
        server = RoomServer(FileStore().data_folder / "rooms", site, ServerLimits(**allowed), say, proxies)
        on_interrupt(server.stop)

        def ready() -> None:
            first, *others = (f"http://{address}:{listening.getsockname()[1]}/" for address in own_addresses(bind))
            click.echo(first)
            say(f"Open that in a browser{''.join(f', or {other}' for other in others)}. Ctrl-C stops.")

        server.run(listening, ready)
