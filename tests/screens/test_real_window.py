"""Each game in a real window, on a private X server, with real key presses."""

import os
import shutil
import subprocess
import time

import pytest

from potshot.storage import library
from potshot.storage.recording import Recording
from tests.conftest import need
from tests.processes import running, wait_for


@pytest.fixture(scope="module")
def display():
    need(shutil.which("Xvfb") and shutil.which("xdotool"), "Xvfb and xdotool")
    reader, writer = os.pipe()
    command = ["Xvfb", "-displayfd", str(writer), "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, pass_fds=[writer], stderr=subprocess.DEVNULL) as server:
        os.close(writer)
        with os.fdopen(reader) as pipe:
            yield f":{pipe.readline().strip()}"
        server.terminate()


@pytest.mark.parametrize(
    ("game", "keys"), [("spacewar", ["w"]), ("tankwars", ["space"]), ("shadowbox", ["up", "space"])]
)
def test_the_game_opens_a_real_window_and_its_keys_reach_the_match(display, game, keys):
    environment = {**os.environ, "DISPLAY": display, "SDL_VIDEODRIVER": "x11"}

    def xdotool(*words):
        return subprocess.run(["xdotool", *words], env=environment, capture_output=True, text=True).stdout.strip()

    def window():
        return wait_for(lambda: xdotool("search", "--onlyvisible", "--pid", str(program.pid)))

    def commands_saved():
        xdotool("windowfocus", window(), "key", *(key.capitalize() if key == "up" else key for key in keys))
        time.sleep(0.1)
        recordings = [Recording.open(match.path) for match in library.listed()]
        steps = [entry for each in recordings for chunk in range(len(each.labels)) for entry in each.entries(chunk)]
        return [step for step in steps if isinstance(step, dict) and any(step.values())]

    players = "human" if game == "shadowbox" else "human,human"
    with running(game, "--start", "--players", players, env=environment) as program:
        wait_for(commands_saved, seconds=30)
        assert "1280x720" in xdotool("getwindowgeometry", window())
        program.terminate()
        assert program.communicate(timeout=20) == ("", "")
    assert program.returncode == 0
