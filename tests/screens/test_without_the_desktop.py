"""The screens need nothing of a back end but its interfaces."""

import json
import subprocess
import sys
from pathlib import Path

from potshot.catalog import NAMES


def test_each_game_is_played_to_its_result_with_no_pygame_numpy_or_thread(home):
    script = Path(__file__).with_name("play_on_recording_backend.py")
    run = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=240)
    assert (run.returncode, run.stderr) == (0, "")
    calls = json.loads(run.stdout)
    assert list(calls) == list(NAMES)
    for made in calls.values():
        assert min(made["text"], made["fill"], made["draw"], made["sound"]) > 0
    assert not home.exists()
