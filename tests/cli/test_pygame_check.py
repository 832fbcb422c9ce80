"""With another pygame where pygame-ce should be, the player is told how to mend it."""

import os
import subprocess
import sys
from importlib.util import find_spec

import pytest

from tests.processes import finished


def with_pygame(folder, source):
    (folder / "pygame").mkdir()
    (folder / "pygame" / "__init__.py").write_text(source)
    return {**os.environ, "PYTHONPATH": os.pathsep.join([str(folder), os.environ.get("PYTHONPATH", "")])}


@pytest.mark.parametrize(
    ("words", "source", "named"),
    [
        ((), "def init(): ...", "pygame is installed in its place"),
        (("tankwars",), "", "files are missing"),
        (("join", "127.0.0.1"), "from pygame.base import *", "cannot be loaded"),
    ],
)
def test_a_window_names_the_trouble_and_the_cure(tmp_path, words, source, named):
    result = finished(*words, env=with_pygame(tmp_path, source))
    assert (result.returncode, "Traceback" in result.stderr) == (1, False)
    assert named in result.stderr
    assert "-m pip uninstall -y pygame pygame-ce" in result.stderr


@pytest.mark.skipif(not find_spec("pettingzoo"), reason="needs PettingZoo")
def test_an_environment_plays_without_it_and_says_the_same_when_asked_to_draw(tmp_path):
    program = (
        "from potshot.envs import spacewar_v0 as game\n"
        "game.env().reset(); print('played')\n"
        "game.env(render_mode='rgb_array').reset()"
    )
    environment = with_pygame(tmp_path, "def init(): ...")
    result = subprocess.run([sys.executable, "-c", program], env=environment, capture_output=True, text=True)
    assert result.stdout == "played\n"
    assert "PotshotError: Potshot draws with pygame-ce, but pygame is installed in its place" in result.stderr
