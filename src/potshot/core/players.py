"""Who sits in a seat."""

import re
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

HUMAN = "human"
REMOTE = "remote"


def is_bot_file(entry: str) -> bool:
    """Whether an entry of --players is FILE.py:Class."""
    return ".py:" in entry and not entry.lower().startswith(f"{HUMAN}:")


def bot_path(kind: str) -> Path | None:
    """The file of FILE.py:Class, if there is one. Bytes that are not UTF-8 may stand as `text.encodable` left them."""
    file = kind.rpartition(":")[0]
    for spelling in (file, re.sub(r"\\u(d[89a-f][0-9a-f]{2})", lambda found: chr(int(found[1], 16)), file)):
        with suppress(OSError, RuntimeError, ValueError):
            if (path := Path(spelling).expanduser().resolve()).is_file():
                return path
    return None


def _starts_a_path(text: str) -> bool:
    """The text may be a guest's, so nothing is looked up outside the current folder."""
    first = re.split(r"[/\\]", text.strip().rpartition(":")[0])[0]
    if re.fullmatch(r"|~[\w.-]*|[A-Za-z]:", first):
        return True
    with suppress(OSError, ValueError):
        return ":" not in first and Path(first).exists()
    return False


def split_name(entry: str) -> tuple[str, str]:
    """NAME=BOT as its two parts. The name is empty if there is none. Both it and a path may have an = of their own."""
    if "=" not in entry or entry.lower().startswith(f"{HUMAN}:"):
        return "", entry
    starts = [0, *(found.end() for found in re.finditer("=", entry))]
    start = next((at for at in starts if is_bot_file(entry[at:]) and _starts_a_path(entry[at:])), starts[-1])
    return entry[: max(0, start - 1)].strip(), entry[start:].strip()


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
