"""The one way that tests find and start Chromium."""

from potshot.bench import chromium
from tests.conftest import need

HOME_NETWORK = chromium.HOME_NETWORK


def chromium_program():
    """Skips the test if there is none, or no Playwright to drive it."""
    try:
        program = chromium.chromium_program()
    except chromium.ToolMissing as error:
        need(False, f"a browser: {error}")
    return program


def running_chromium():
    chromium_program()
    return chromium.running_chromium()
