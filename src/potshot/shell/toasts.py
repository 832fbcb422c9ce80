"""Short messages that show over any screen, and go by themselves."""

from potshot.shell import theme
from potshot.shell.canvas import LINE_SPACING, Canvas
from potshot.shell.geometry import Rect
from potshot.shell.layout import CONTROL

MOST_SHOWN = 3
_LEAST_SECONDS = 2.0
_LETTERS_READ_A_SECOND = 20


class Toasts:
    def __init__(self) -> None:
        self._seconds_left: dict[str, float] = {}

    @property
    def full(self) -> bool:
        return len(self._seconds_left) >= MOST_SHOWN

    def add(self, text: str) -> None:
        self._seconds_left.pop(text, None)
        if self.full:
            del self._seconds_left[next(iter(self._seconds_left))]
        self._seconds_left[text] = _LEAST_SECONDS + len(text) / _LETTERS_READ_A_SECOND

    def update(self, seconds: float) -> bool:
        """True if one has gone."""
        before = len(self._seconds_left)
        self._seconds_left = {text: left - seconds for text, left in self._seconds_left.items() if left > seconds}
        return len(self._seconds_left) != before

    def draw(self, canvas: Canvas, *, at_top: bool) -> None:
        layout = canvas.layout
        edge, room = (28.0, 620.0) if at_top else (660.0, 860.0)
        if layout.compact:  # below the top bar, and away from the thumbs
            at_top, edge, room = True, layout.inside.y + CONTROL + 8, min(620, layout.inside.width - 48)
        for text in reversed(self._seconds_left):
            lines = canvas.wrap(text, room)[: 7 if layout.compact else 4]
            width = min(room, max(map(canvas.text_width, lines))) + 48
            area = Rect(0, 0, width, len(lines) * theme.BODY.size * LINE_SPACING + 20)
            if at_top:
                area = area.move_to(topright=(layout.inside.right, edge))
            else:
                area = area.move_to(midbottom=(theme.WIDTH / 2, edge))
            canvas.box(area, theme.RAISED, theme.ACCENT)
            words = (area.centerx - room / 2, area.y + 12, room, area.height - 16)
            canvas.paragraph(text, words, anchor="midtop", role="status")
            edge = area.bottom + 8 if at_top else area.y - 8
