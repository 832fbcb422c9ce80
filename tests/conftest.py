import os

import pytest
from hypothesis import HealthCheck, settings

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the player's own files."""
    folder = tmp_path / "home"
    monkeypatch.setenv("POTSHOT_HOME", str(folder))
    return folder


@pytest.fixture
def drive():
    """Opens the program from command-line words. A second call closes the first, as a player would."""
    from tests.driving import Driver

    opened = []

    def open_program(*words):
        if opened:
            opened[-1].close()
        opened.append(Driver(*words))
        return opened[-1]

    yield open_program
    if opened:
        opened[-1].close()
