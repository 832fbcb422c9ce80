"""Each game in a real window, on a private X server, with real key presses."""

import os
import shutil
import subprocess
import time
from contextlib import contextmanager

import pytest

from potshot.backends.files.store import FileStore
from potshot.storage import library
from potshot.storage.recording import Recording
from tests.conftest import need
from tests.processes import running, wait_for


@contextmanager
def x_server(size):
    need(shutil.which("Xvfb") and shutil.which("xdotool"), "Xvfb and xdotool")
    reader, writer = os.pipe()
    command = ["Xvfb", "-displayfd", str(writer), "-screen", "0", f"{size}x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, pass_fds=[writer], stderr=subprocess.DEVNULL) as server:
        os.close(writer)
        try:
            with os.fdopen(reader) as pipe:
                yield f":{pipe.readline().strip()}"
        finally:
            server.terminate()


@pytest.fixture(scope="module")
def display():
    with x_server("1920x1080") as name:
        yield name


def xdotool(environment, *words):
    return subprocess.run(["xdotool", *words], env=environment, capture_output=True, text=True).stdout.strip()


def window_of(program, environment):
    return wait_for(lambda: xdotool(environment, "search", "--onlyvisible", "--pid", str(program.pid)))


def test_the_first_window_fits_a_small_screen():
    with x_server("1024x768") as name:
        environment = {**os.environ, "DISPLAY": name, "SDL_VIDEODRIVER": "x11"}
        with running(env=environment) as program:
            assert "992x558" in xdotool(environment, "getwindowgeometry", window_of(program, environment))


@pytest.mark.parametrize(
    ("game", "keys"), [("spacewar", ["w"]), ("tankwars", ["space"]), ("shadowbox", ["up", "space"])]
)
def test_the_game_opens_a_real_window_and_its_keys_reach_the_match(display, game, keys):
    environment = {**os.environ, "DISPLAY": display, "SDL_VIDEODRIVER": "x11"}

    def commands_saved():
        names = (key.capitalize() if key == "up" else key for key in keys)
        xdotool(environment, "windowfocus", window_of(program, environment), "key", *names)
        time.sleep(0.1)
        recordings = [Recording.open(FileStore(), match.path) for match in library.saved_matches(FileStore())]
        steps = [entry for each in recordings for chunk in range(len(each.labels)) for entry in each.entries(chunk)]
        return [step for step in steps if isinstance(step, dict) and any(step.values())]

    players = "human" if game == "shadowbox" else "human,human"
    with running(game, "--start", "--players", players, env=environment) as program:
        wait_for(commands_saved, seconds=30)
        assert "1280x720" in xdotool(environment, "getwindowgeometry", window_of(program, environment))
        program.terminate()
        assert program.communicate(timeout=20) == ("", "")
    assert program.returncode == 0
