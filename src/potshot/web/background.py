"""Run as a process by server/site_build.py: builds the cached site, and reports each step as a line of JSON."""

import json
import os
import sys

from potshot.core.errors import PotshotError
from potshot.web.site import cached_site


def build() -> None:
    def report(kind: str, text: str) -> None:
        print(json.dumps([kind, text]), flush=True)

    try:
        report("built", str(cached_site(lambda text: report("say", text))))
    except PotshotError as error:
        report("failed", str(error))


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(5)  # the host's window comes first
    build()
