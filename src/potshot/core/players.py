"""Who sits in a seat."""

from msgspec import Struct

HUMAN = "human"
REMOTE = "remote"


def is_bot_file(entry: str) -> bool:
    """Whether an entry of --players is FILE.py:Class."""
    return ".py:" in entry and not entry.lower().startswith(f"{HUMAN}:")


class Player(Struct, frozen=True):
    kind: str
    """HUMAN, a bot's name, FILE.py:Class, or REMOTE for a seat that no guest has taken yet."""
    name: str
    remote: bool = False
    """Whether a guest over the network sends this seat's commands."""

    @property
    def is_human(self) -> bool:
        return self.kind in (HUMAN, REMOTE)

    @property
    def is_from_file(self) -> bool:
        return is_bot_file(self.kind)

    @property
    def public(self) -> "Player":
        """As other machines are told of it: a bot's folder is its owner's business."""
        kind = self.kind.replace("\\", "/").rpartition("/")[2] if self.is_from_file else self.kind
        return Player(kind, self.name, self.remote)
