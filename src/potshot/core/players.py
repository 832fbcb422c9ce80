"""Who sits in a seat."""

from msgspec import Struct

HUMAN = "human"
REMOTE = "remote"


class Player(Struct, frozen=True):
    kind: str
    """HUMAN, a computer's name, FILE.py:Class, or REMOTE for a seat that no guest has taken yet."""
    name: str
    remote: bool = False
    """Whether a guest over the network sends this seat's commands."""

    @property
    def is_human(self) -> bool:
        return self.kind in (HUMAN, REMOTE)

    @property
    def is_from_file(self) -> bool:
        return ".py:" in self.kind
