import pytest

from tests.net.party import Party


@pytest.fixture
def party():
    parties = []

    def make(*arguments, **keywords):
        parties.append(Party(*arguments, **keywords))
        return parties[-1]

    yield make
    for each in parties:
        each.close()
