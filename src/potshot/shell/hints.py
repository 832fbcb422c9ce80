"""The keys that a screen shows. Each is also a button, so that the mouse alone can do the same."""

from collections.abc import Sequence
from dataclasses import dataclass

from potshot.shell import keys, theme
from potshot.shell.canvas import Canvas
from potshot.shell.geometry import Point, Rect
from potshot.shell.outline import Element
from potshot.shell.theme import Colour

CAP_HEIGHT = 24
FOOTER = (theme.MARGIN, 688)
_GAP = 22


@dataclass(frozen=True)
class Hint:
    text: str
    key: str = ""
    """A shortcut ("escape", "h", "ctrl+z"), or several with spaces between. Clicking a single one presses it."""
    button: str = ""
    """The same on a pad."""


BACK = Hint("Back", "escape", "b")
CHOOSE = Hint("Choose", "return", "a")
MOVE = Hint("Move", "up down", "up down")
ROAM = Hint("Move", "left right up down", "left right up down")
CHANGE = Hint("Change", "left right", "left right")
HELP = Hint("Help", "f1", "back")
PAUSE = Hint("Pause", "escape", "start")


def cap_width(canvas: Canvas, label: str) -> float:
    return max(CAP_HEIGHT, canvas.text_width(label, theme.SMALL_BOLD) + 14)


def keycap(canvas: Canvas, label: str, at: Point, anchor: str = "midleft", *, lit: Colour | None = None) -> Rect:
    """A key with `label` on it, filled with `lit` while it is down."""
    cap = Rect(0, 0, cap_width(canvas, label), CAP_HEIGHT).move_to(**{anchor: at})
    canvas.box(cap, lit or theme.RAISED, lit or theme.EDGE, radius=6)
    canvas.text(label, cap.center, theme.SMALL_BOLD, theme.BACKGROUND if lit else theme.TEXT, "center")
    return cap


def _measured(canvas: Canvas, hints: Sequence[Hint], on_pad: bool) -> list[tuple[Hint, list[str], float]]:
    """Each hint that this device has, with its keys' labels and its width."""
    shown = []
    for hint in hints:
        labels = map(keys.button_label, hint.button.split()) if on_pad else map(keys.shortcut_label, hint.key.split())
        if caps := list(labels):
            width = sum(cap_width(canvas, cap) + 3 for cap in caps) + 5 + canvas.text_width(hint.text, theme.SMALL)
            shown.append((hint, caps, width))
    return shown


def row_width(canvas: Canvas, hints: Sequence[Hint], *, on_pad: bool) -> float:
    return sum(width + _GAP for *_, width in _measured(canvas, hints, on_pad)) - _GAP


def draw_hints(
    canvas: Canvas, hints: Sequence[Hint], at: Point, anchor: str, *, on_pad: bool, plate: bool = False
) -> list[tuple[Rect, str]]:
    """Draw a row of hints. Returns the place and the shortcut of each that can be clicked."""
    shown = _measured(canvas, hints, on_pad)
    row = Rect(0, 0, row_width(canvas, hints, on_pad=on_pad), CAP_HEIGHT).move_to(**{anchor: at})
    if plate and shown:
        canvas.box(row.inflate(32, 14), theme.BACKGROUND)
    left, buttons = row.x, []
    for hint, caps, width in shown:
        x = left
        area, words = Rect(left, row.y, width, CAP_HEIGHT).inflate(12, 10), " ".join(caps)
        element = Element("text", f"{hint.text}: {words}", area)
        if len(hint.key.split()) == 1:
            buttons.append((area, hint.key))
            element = Element("button", f"{hint.text} ({words})", area)
        with canvas.describing(element):
            for cap in caps:
                x = keycap(canvas, cap, (x, row.centery)).right + 3
            canvas.text(hint.text, (x + 5, row.centery), theme.SMALL, theme.MUTED)
        left += width + _GAP
    return buttons
