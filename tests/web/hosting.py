"""Building the site once, and serving it on loopback."""

import os
import subprocess
import sys
import time
from contextlib import contextmanager

from tests.chromium import HOME_NETWORK


@contextmanager
def one_at_a_time(lock, patience=600):
    """Among the workers of one test run."""
    give_up = time.monotonic() + patience
    while True:
        try:
            lock.mkdir()
            break
        except FileExistsError:
            assert time.monotonic() < give_up, f"{lock} was never released"
            time.sleep(0.1)
    try:
        yield
    finally:
        lock.rmdir()


@contextmanager
def serving(home, *words):
    """Runs `potshot serve`, and gives its address as a friend on the home network would have it."""
    command = [sys.executable, "-m", "potshot", "serve", "--port", "0", *words]
    environment = {**os.environ, "POTSHOT_HOME": str(home), "POTSHOT_BIND": "127.0.0.1"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as server:
        try:
            address = server.stdout.readline().strip()
            assert address.startswith("http://127.0.0.1:"), address
            yield address.replace("127.0.0.1", HOME_NETWORK)
        finally:
            server.terminate()


def secure(url):
    """The same site as a secure context, which has a service worker."""
    return url.replace(HOME_NETWORK, "127.0.0.1")
