"""The two shapes that menus take: a whole screen with a title, and a small dialog over another scene."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from potshot.shell import hints, theme
from potshot.shell.app import App, HelpPage, Scene
from potshot.shell.canvas import LINE_SPACING, Canvas
from potshot.shell.form import Column, Form
from potshot.shell.geometry import Rect
from potshot.shell.hints import Hint
from potshot.shell.inputs import Input
from potshot.shell.widgets import Button, Widget

CONTENT = Rect(theme.MARGIN, 112, theme.WIDTH - 2 * theme.MARGIN, 496)
"""What a Menu leaves between its title and its line of help."""
HELP_LINE = Rect(theme.MARGIN, 622, CONTENT.width, 46)


@dataclass(frozen=True)
class MenuItem:
    label: str
    help: str
    choose: Callable[[], object]


class Menu(Scene):
    """A title, a form, the focused widget's line of help, and the keys. A subclass calls `show`."""

    toasts_at_top = True
    subtitle = ""
    about = ""
    """What F1 says of this screen."""
    keys: Sequence[Hint] = (hints.MOVE, hints.CHOOSE, hints.BACK, hints.HELP)
    form: Form

    def show(self, parts: Iterable[Widget | Column], focus: Widget | None = None) -> None:
        """Set the widgets. Called again without `focus`, it keeps the player's place."""
        old = getattr(self, "form", None)
        self.form = Form(self.app, parts, focus)
        if old and not focus:
            self.form.take_place_of(old)
        self.app.redraw()

    @property
    def wants_text(self) -> bool:
        return self.form.editing

    def handle(self, given: Input) -> bool:
        return self.form.handle(given)

    def help(self) -> Sequence[HelpPage]:
        return [HelpPage(self.title, self.about)] if self.about else []

    def draw(self, canvas: Canvas) -> None:
        canvas.fill(theme.BACKGROUND)
        title = canvas.text(self.title, (theme.MARGIN, 60), theme.TITLE, room=CONTENT.width)
        room = CONTENT.right - title.right - 20
        canvas.text(self.subtitle, (title.right + 20, 66), theme.BODY, theme.MUTED, room=room)
        self.draw_content(canvas)
        self.form.draw(canvas)
        canvas.paragraph(self.form.help, HELP_LINE, theme.BODY, theme.MUTED)
        self.app.show_hints(canvas, self.keys)

    def draw_content(self, canvas: Canvas) -> None:
        """Whatever stands beside or beneath the widgets."""


class Dialog(Scene):
    """A few words and a column of choices. Each choice closes the dialog, unless it `stays`."""

    overlay = True
    WIDTH = 520
    _LETTERS_A_LINE = 48

    def __init__(self, app: App, title: str, text: str, items: Sequence[MenuItem], *, stays: bool = False) -> None:
        super().__init__(app)
        self.title, self.text, self._stays = title, text, stays
        lines = sum(len(line) // self._LETTERS_A_LINE + 1 for line in text.splitlines())
        self._text_height = min(lines, 9) * theme.BODY.size * LINE_SPACING + (12 if text else 0)
        self._help_height = 48 if any(item.help for item in items) else 0
        buttons_height = min(len(items), 9) * 46 - 6
        height = 84 + self._text_height + buttons_height + self._help_height + 26
        self.panel = Rect(0, 0, self.WIDTH, height).move_to(center=(theme.WIDTH / 2, 340))
        column = (self.panel.x + 32, self.panel.y + 84 + self._text_height, self.WIDTH - 64, buttons_height)
        self.form = Form(app, [Column(column, map(self._button, items), gap=6)])

    def _button(self, item: MenuItem) -> Button:
        def choose() -> None:
            if not self._stays:
                self.app.pop(self)
            item.choose()

        return Button((0, 0, 0, 40), item.label, choose, item.help)

    def handle(self, given: Input) -> bool:
        return self.form.handle(given)

    def draw(self, canvas: Canvas) -> None:
        panel, inner = self.panel, self.panel.inflate(-64, 0)
        canvas.box(panel, theme.BACKGROUND, theme.EDGE, radius=16)
        canvas.text(self.title, (panel.centerx, panel.y + 44), theme.HEADING, anchor="center", room=inner.width)
        text_area = (inner.x, panel.y + 76, inner.width, self._text_height)
        canvas.paragraph(self.text, text_area, theme.BODY, theme.MUTED, "midtop", role="status")
        self.form.draw(canvas)
        help_area = (inner.x, panel.bottom - 12 - self._help_height, inner.width, 44)
        canvas.paragraph(self.form.help, help_area, theme.SMALL, theme.MUTED, "midtop")
        row = (hints.MOVE, hints.CHOOSE, hints.BACK)
        self.app.show_hints(canvas, row, (panel.centerx, panel.bottom + 26), "center")
