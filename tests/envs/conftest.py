import os
import sys
from importlib import import_module
from importlib.util import find_spec
from unittest import mock

import pytest

UNAVAILABLE = sys.version_info >= (3, 15) and not find_spec("pettingzoo")

if not UNAVAILABLE:
    with mock.patch.dict(os.environ):  # importing PettingZoo changes SDL's audio driver, for every other test too
        import_module("pettingzoo")


class Skipped(pytest.Module):
    def collect(self):
        pytest.skip("PettingZoo does not install on this Python")


def pytest_pycollect_makemodule(module_path, parent):
    return Skipped.from_parent(parent, path=module_path) if UNAVAILABLE else None
