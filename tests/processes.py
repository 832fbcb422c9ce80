"""Running the potshot command, in this process or another."""

import json
import subprocess
import sys
import time
from contextlib import contextmanager

POTSHOT = (sys.executable, "-m", "potshot")


@contextmanager
def running(*words, **keywords):
    process = subprocess.Popen(
        [*POTSHOT, *map(str, words)], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **keywords
    )
    try:
        yield process
    finally:
        process.kill()
        process.communicate()


def finished(*words, **keywords):
    return subprocess.run([*POTSHOT, *map(str, words)], capture_output=True, text=True, timeout=120, **keywords)


def json_from(process):
    out, err = process.communicate(timeout=120)
    assert process.returncode == 0, err
    return json.loads(out)


def wait_for(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return value
