"""What the things on the board mean, down the right column."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from potshot.games.shadowbox.rules.rays import ABSORBED, REFLECTED
from potshot.games.shadowbox.ui.drawing import sprites
from potshot.games.shadowbox.ui.drawing.layout import RIGHT
from potshot.shell import theme
from potshot.shell.canvas import Canvas
from potshot.shell.image import Image


class Entry(NamedTuple):
    name: str
    meaning: str
    sprite: Callable[[int], Image]
    """Given a size in pixels."""
    size: float = 36


PORT = Entry("Fire into a port", "Each one filled costs 1.", lambda side: sprites.port(None, side))
PAIR = Entry("A matching pair", "In at one, out at the other.", lambda side: sprites.port(0, side))
ABSORBED_RAY = Entry("Absorbed", "It ran into a ball.", lambda side: sprites.port(ABSORBED, side))
REFLECTED_RAY = Entry("Reflected", "It came back out here.", lambda side: sprites.port(REFLECTED, side))
GUESS = Entry("Your guess", "Each wrong one costs 5.", lambda side: sprites.ball(sprites.GUESS_RED, side), 30)
ASSIST = Entry("Your guesses fit this ray", "A cross: they do not yet.", lambda side: sprites.badge(True, side), 24)

RAYS = PAIR, ABSORBED_RAY, REFLECTED_RAY
SEARCH = PORT, *RAYS, GUESS


def draw(canvas: Canvas, entries: Iterable[Entry]) -> None:
    for place, entry in enumerate(entries):
        y = RIGHT.y + 28 + 60 * place
        sprites.stamp(canvas, entry.sprite(canvas.length(entry.size)), (RIGHT.x + 18, y))
        canvas.text(entry.name, (RIGHT.x + 50, y - 10), theme.BOLD)
        canvas.text(entry.meaning, (RIGHT.x + 50, y + 12), theme.SMALL, theme.MUTED)
