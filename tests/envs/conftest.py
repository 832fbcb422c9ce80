import os
from importlib import import_module
from unittest import mock

with mock.patch.dict(os.environ):  # importing PettingZoo changes SDL's audio driver, for every other test too
    import_module("pettingzoo")
