import pytest

from tests.net.loopback import Loopback


@pytest.fixture
def loopback():
    opened = []

    def make(*arguments, **keywords):
        opened.append(Loopback(*arguments, **keywords))
        return opened[-1]

    yield make
    for each in opened:
        each.close()
