"""Who sits in a seat."""

import unicodedata

from msgspec import Struct

HUMAN = "human"
REMOTE = "remote"
MAX_NAME_LENGTH = 20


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


def printable(text: str) -> str:
    """`text` on one line, without the control and invisible characters that upset fonts and terminals."""
    spaced = (" " if letter.isspace() else letter for letter in text)
    kept = (letter for letter in spaced if unicodedata.category(letter) not in ("Cc", "Cf", "Cs", "Co"))
    return " ".join("".join(kept).split())


def clean_name(text: str, fallback: str) -> str:
    name = printable(unicodedata.normalize("NFC", text))[:MAX_NAME_LENGTH].strip()
    shows = any(not unicodedata.category(letter).startswith(("M", "Z")) for letter in name)
    return name if shows else fallback
