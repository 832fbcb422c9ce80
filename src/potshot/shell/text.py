"""Fitting text into a width. Sizes are in pixels."""

from functools import lru_cache
from pathlib import Path

from potshot.shell.graphics import Graphics

FONTS = Path(__file__).with_name("fonts")
"""Each face is a file here, NAME.otf."""
LONGEST_LINE = 400
"""In letters. The rest of a line is not drawn."""


def drawable(text: str) -> str:
    """For a back end: the part of `text` that a font can be given."""
    text = text[:LONGEST_LINE]
    return text if text.isprintable() else "".join(letter for letter in text if letter.isprintable())


@lru_cache(maxsize=1024)
def fitted(graphics: Graphics, text: str, face: str, size: int, room: int) -> str:
    """`text`, or as much of it as fits with an ellipsis."""
    if not text or graphics.text_width(text, face, size) <= room:
        return text
    text = text[:LONGEST_LINE]
    while text and graphics.text_width(text + "…", face, size) > room:
        text = text[:-1].rstrip()
    return text + "…"


@lru_cache(maxsize=256)
def wrapped(graphics: Graphics, text: str, face: str, size: int, room: int) -> tuple[str, ...]:
    lines = []
    for paragraph in text.split("\n"):
        line = ""
        for word in paragraph.split(" "):
            longer = f"{line} {word}" if line else word
            if line and graphics.text_width(longer, face, size) > room:
                lines.append(line)
                longer = word
            line = longer
            while len(line) > 1 and graphics.text_width(line, face, size) > room:  # one long word, such as a path
                end = max(1, len(fitted(graphics, line, face, size, room)) - 1)
                lines.append(line[:end])
                line = line[end:]
        lines.append(line)
    return tuple(lines)
