"""Each game declares its own preferences, and pays nothing for that at the start."""

import subprocess
import sys
from importlib import import_module

import pytest

from potshot.catalog import NAMES, all_preferences


def test_the_keys_and_their_order_are_those_of_release_1():
    released = ["volume", "mute", "fullscreen", "reduced_motion", "ship_colours", "name_tags", "game_speed", "assist"]
    assert [option.name for option in all_preferences() if option.name in released] == released


def test_reading_the_settings_imports_no_rules():
    program = (
        "import sys; from potshot.storage.memory import MemoryStore; from potshot.storage.profile import StoredProfile;"
        "StoredProfile(MemoryStore()); print(*(name for name in sys.modules if name.startswith('potshot.games.')))"
    )
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout
    assert set(loaded.split()) == {f"potshot.games.{name}{part}" for name in NAMES for part in ("", ".preferences")}


@pytest.mark.parametrize("name", NAMES)
def test_a_games_public_names_load_when_they_are_used(name):
    package = import_module(f"potshot.games.{name}")
    assert package.__all__ == import_module(f"potshot.games.{name}._api").__all__
    assert all(each in dir(package) and hasattr(package, each) for each in package.__all__)
    assert not hasattr(package, "missing")
