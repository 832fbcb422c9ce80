"""potshot serve"""

import asyncio
from functools import partial

import click

from potshot.cli.window import on_interrupt
from potshot.server.connections import WebServer
from potshot.server.limits import ConnectionLimits
from potshot.server.own_addresses import own_addresses
from potshot.server.ports import listening_socket
from potshot.server.site import Site
from potshot.web.site import cached_site

DEFAULT_PORT = 7680


@click.command("serve")
@click.option(
    "--bind", default="127.0.0.1", show_default=True, metavar="ADDRESS", help="0.0.0.0 lets other machines in."
)
@click.option(
    "--port", default=DEFAULT_PORT, show_default=True, type=click.IntRange(0, 65535), help="0 takes any free one."
)
def serve(bind: str, port: int) -> None:
    """Serve the browser version, building it first if need be. Prints its address once it is ready."""
    with listening_socket(bind, port) as listening:
        folder = cached_site(partial(click.echo, err=True))
        stops: list[bool] = []
        on_interrupt(lambda: stops.append(True))

        def ready() -> None:
            first, *others = (f"http://{address}:{listening.getsockname()[1]}/" for address in own_addresses(bind))
            click.echo(first)
            click.echo(f"Open that in a browser{''.join(f', or {other}' for other in others)}. Ctrl-C stops.", err=True)

        async def run() -> None:
            server = WebServer(Site(folder, "many").answer, lambda client, data: client.abort(), ConnectionLimits())
            async with server.serving(listening):
                ready()
                while not stops:
                    await asyncio.sleep(0.1)

        asyncio.run(run())
