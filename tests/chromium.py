"""The one way that tests find and start Chromium."""

import os
import shutil
from contextlib import contextmanager
from importlib.util import find_spec

from tests.conftest import need

HOME_NETWORK = "lan.test"
"""Chromium takes this name for 127.0.0.1, but not for a secure context: a page is treated as a friend's would be."""
_FLAGS = [
    *("--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"),
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {HOME_NETWORK} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
]


def chromium_program():
    """Skips the test if there is none, or no Playwright to drive it."""
    program = os.environ.get("POTSHOT_CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    need(program, "Chromium")
    need(find_spec("playwright"), "Playwright")
    return program


@contextmanager
def running_chromium():
    program = chromium_program()
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=_FLAGS)
