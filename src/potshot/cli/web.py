"""potshot web"""

from functools import partial
from pathlib import Path

import click

from potshot.web.site import build


@click.command("web")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path, file_okay=False))
def build_site(folder: Path) -> None:
    """Build the browser version into DIR, as files for any static host."""
    say = partial(click.echo, err=True)
    build(folder, say)
    say(f"The site is in {folder}. Copy it to any web host; a browser cannot run it straight from the disk.")
