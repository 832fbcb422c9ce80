import pytest

from tests.server.running import Guests, ThreadedServer


@pytest.fixture
def guests():
    guests = Guests()
    yield guests
    guests.close()


@pytest.fixture
def serve(tmp_path):
    """Each call starts a server on the same folder. The test fails if one has a warning that it has not taken out."""
    servers = []

    def start(**keywords):
        servers.append(ThreadedServer(tmp_path / "rooms", **keywords))
        return servers[-1]

    yield start
    for server in servers:
        server.close()
    assert not [warning for server in servers for warning in server.warnings]
