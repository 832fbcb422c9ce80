"""Closing the console on Windows leaves time for the last save."""

import subprocess
import sys

import pytest

from potshot.backends.files.store import FileStore
from potshot.storage import library
from potshot.storage.recording import Recording

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="only Windows has console events")

CLOSED_AFTER_TEN_STEPS = """
import ctypes, os, threading
from potshot import cli
from potshot.core.match import Match

def close_console():
    # As Windows does it: call the handlers on a new thread, then end the process.
    ctypes.windll.kernelbase.CtrlRoutine(2)
    os._exit(9)

def advance(match, commands, advance=Match.advance):
    if match.steps == 10 and match.journal is not None:
        threading.Thread(target=close_console, daemon=True).start()
    return advance(match, commands)

Match.advance = advance
cli.main()
"""


@pytest.mark.parametrize(
    "words", [("spacewar", "--start"), ("host", "spacewar", "--headless", "--bind", "127.0.0.1", "--port", "0")]
)
def test_the_match_is_saved_to_its_last_step(words):
    command = [sys.executable, "-c", CLOSED_AFTER_TEN_STEPS, *words, "--players", "cadet,cadet"]
    # Not read to their end: Wine starts a desktop for the first window, which inherits the pipes and keeps them open.
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            assert process.wait(timeout=60) == 0
        finally:
            process.kill()
    (saved,) = library.saved_matches(FileStore())
    assert 10 < Recording.open(FileStore(), saved.path).check().steps < 100
