"""Text that players typed, made safe to show."""

import unicodedata

MAX_NAME_LENGTH = 20


def printable(text: str) -> str:
    """`text` on one line, without the control and invisible characters that upset fonts and terminals."""
    spaced = (" " if letter.isspace() else letter for letter in text)
    kept = (letter for letter in spaced if unicodedata.category(letter) not in ("Cc", "Cf", "Cs", "Co"))
    return " ".join("".join(kept).split())


def encodable(text: str) -> str:
    """`text` with an escape for each character that UTF-8 cannot hold, as in a path that is not UTF-8."""
    return text.encode(errors="backslashreplace").decode()


def clean_name(text: str, fallback: str) -> str:
    name = printable(unicodedata.normalize("NFC", text))[:MAX_NAME_LENGTH].strip()
    shows = any(not unicodedata.category(letter).startswith(("M", "Z")) for letter in name)
    return name if shows else fallback


def quoted(given: object) -> str:
    """Something that a player typed, fit to stand in a message."""
    text = printable(str(given))
    return f"'{text[:40]}...'" if len(text) > 40 else f"'{text}'"
