"""The two shapes that menus take: a whole screen with a title, and a small dialog over another scene."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from potshot.shell import hints, theme
from potshot.shell.app import App, HelpPage, Scene
from potshot.shell.canvas import LINE_SPACING, Canvas
from potshot.shell.column import Column, Row
from potshot.shell.form import Form
from potshot.shell.geometry import Rect
from potshot.shell.hints import Hint
from potshot.shell.inputs import Input
from potshot.shell.layout import CONTROL, columns, rows
from potshot.shell.widgets import Button, Paragraph, Widget

CONTENT = Rect(theme.MARGIN, 112, theme.WIDTH - 2 * theme.MARGIN, 496)
"""What a Menu leaves between its title and its line of help, in the wide layout."""
HELP_LINE = Rect(theme.MARGIN, 622, CONTENT.width, 46)
_GAP = 8
_MOST_HELP_LINES = 5
_WIDEST_COLUMN = 760
_PRIMARY_WIDTH = 240


@dataclass(frozen=True)
class MenuItem:
    label: str
    help: str
    choose: Callable[[], object]


def draw_header(app: App, canvas: Canvas, area: Rect, title: str, subtitle: str = "") -> None:
    """The top of a compact screen: Back, its title, and Help."""
    back, words, help = columns(area, CONTROL, None, CONTROL, gap=_GAP)
    app.show_button(canvas, back, hints.BACK, "←")
    app.show_button(canvas, help, hints.HELP, "?")
    wide = canvas.text_width(title, theme.HEADING) + 16 + canvas.text_width(subtitle, theme.SMALL) <= words.width
    if wide or not subtitle:
        taken = canvas.label(title, words, theme.HEADING, anchor="midleft")
        canvas.text(subtitle, (taken.right + 16, words.centery + 2), theme.SMALL, theme.MUTED)
    else:
        canvas.text(title, (words.x, words.y + 14), theme.HEADING, room=words.width)
        canvas.text(subtitle, (words.x, words.y + 39), theme.SMALL, theme.MUTED, room=words.width)


class Menu(Scene):
    """A title, a form, the focused widget's line of help, and the keys. A subclass calls `show`.

    In a compact layout the same widgets become one scrolling column, with the primary button fixed beneath it.
    """

    toasts_at_top = True
    subtitle = ""
    about = ""
    """What F1 says of this screen."""
    keys: Sequence[Hint] = (hints.MOVE, hints.CHOOSE, hints.BACK, hints.HELP)
    form: Form

    def show(self, parts: Iterable[Widget | Column], focus: Widget | None = None) -> None:
        """Set the widgets, placed for the wide layout. Called again without `focus`, it keeps the player's place."""
        self._parts = list(parts)
        self._make_form(focus)

    def compact_rows(self, rows: list[Row]) -> list[Row]:
        """What a compact layout shows, given the widgets in order. Add here what `draw_content` draws when wide."""
        return rows

    def lay_out(self) -> None:
        self._make_form(None)
        self.form.focus_on(self.form.focus)

    def _make_form(self, focus: Widget | None) -> None:
        old = getattr(self, "form", None)
        if self.layout.compact:
            parts = self._compact_parts()
        else:
            parts = self._parts
            for part in parts:
                part.scroll_to(part.offset) if isinstance(part, Column) else part.return_to_wide_place()
        self.form = Form(self.app, parts, focus)
        if old and not focus:
            self.form.take_place_of(old)
        self.app.redraw()

    def _compact_parts(self) -> list[Widget | Column]:
        layout, canvas = self.layout, self.app.new_canvas(self.layout)
        primary = next((part for part in self._parts if isinstance(part, Button) and part.primary), None)
        listed: list[Row] = []
        for part in self._parts:
            if isinstance(part, Widget):
                part.keep_wide_place()
            listed += part.rows if isinstance(part, Column) else [part] if part is not primary else []
        listed = self.compact_rows(listed)
        inside = layout.inside.inflate(min(0, _WIDEST_COLUMN - layout.inside.width), 0)
        beside = primary is not None and not layout.tall
        help_width = inside.width - (_PRIMARY_WIDTH + _GAP) * beside
        widgets = [each for row in listed for each in ([row] if isinstance(row, Widget) else row)]
        helps = [each.help for each in (*widgets, *filter(None, [primary])) if each.help]
        lines = max((len(canvas.wrap(text, help_width, theme.SMALL)) for text in helps), default=0)
        help_height = min(lines, _MOST_HELP_LINES) * theme.SMALL.size * LINE_SPACING
        button = (CONTROL + 6) * bool(primary)
        foot_height = max(help_height, button) if beside else help_height + button + _GAP * bool(lines and primary)
        self._header, body, foot, _ = rows(inside, CONTROL, None, foot_height, hints.row_room(layout), gap=_GAP)
        if beside:
            self._help_area, button_area = columns(foot, None, _PRIMARY_WIDTH, gap=_GAP)
        else:
            self._help_area, _, button_area = rows(foot, help_height, None, button)
        if primary:
            primary.area = button_area.move_to(height=button, bottom=foot.bottom)
        return [Column.compact(canvas, body, listed), *filter(None, [primary])]

    @property
    def wants_text(self) -> bool:
        return self.form.editing

    def handle(self, given: Input) -> bool:
        return self.form.handle(given)

    def help(self) -> Sequence[HelpPage]:
        return [HelpPage(self.title, self.about)] if self.about else []

    def draw(self, canvas: Canvas) -> None:
        canvas.fill(theme.BACKGROUND)
        if canvas.layout.compact:
            draw_header(self.app, canvas, self._header, self.title, self.subtitle)
            self.form.draw(canvas)
            canvas.paragraph(self.form.help, self._help_area, theme.SMALL, theme.MUTED)
            if hints.row_room(canvas.layout):
                self.app.show_hints(canvas, [hint for hint in self.keys if hint not in (hints.BACK, hints.HELP)])
            return
        title = canvas.text(self.title, (theme.MARGIN, 60), theme.TITLE, room=CONTENT.width)
        room = CONTENT.right - title.right - 20
        canvas.text(self.subtitle, (title.right + 20, 66), theme.BODY, theme.MUTED, room=room)
        self.draw_content(canvas)
        self.form.draw(canvas)
        canvas.paragraph(self.form.help, HELP_LINE, theme.BODY, theme.MUTED)
        self.app.show_hints(canvas, self.keys)

    def draw_content(self, canvas: Canvas) -> None:
        """Whatever stands beside or beneath the widgets, in the wide layout."""


class Dialog(Scene):
    """A few words and a column of choices. Each choice closes the dialog, unless it `stays`."""

    overlay = True
    WIDTH = 520
    _LETTERS_A_LINE = 48
    _MOST_IN_ONE_COLUMN = 4
    """In a compact layout that is not tall."""

    def __init__(self, app: App, title: str, text: str, items: Sequence[MenuItem], *, stays: bool = False) -> None:
        super().__init__(app)
        self.title, self.text, self._stays = title, text, stays
        self._buttons = [self._button(item) for item in items]
        self._has_help = any(item.help for item in items)
        self.lay_out()

    def lay_out(self) -> None:
        old = getattr(self, "form", None)
        column = self._compact_column() if self.layout.compact else self._wide_column()
        self.form = Form(self.app, [column], old.focus if old else None)
        if self.layout.compact and not old:
            column.scroll_to(0)

    def _wide_column(self) -> Column:
        lines = sum(len(line) // self._LETTERS_A_LINE + 1 for line in self.text.splitlines())
        text_height = min(lines, 9) * theme.BODY.size * LINE_SPACING + (12 if self.text else 0)
        help_height, buttons_height = 48 * self._has_help, min(len(self._buttons), 9) * 46 - 6
        height = 84 + text_height + buttons_height + help_height + 26
        panel = self.panel = Rect(0, 0, self.WIDTH, height).move_to(center=(theme.WIDTH / 2, 340))
        inner = panel.inflate(-64, 0)
        self.title_area = inner.move_to(y=panel.y + 24, height=40)
        self._text_area = inner.move_to(y=panel.y + 76, height=text_height)
        self._help_area = inner.move_to(y=panel.bottom - 12 - help_height, height=44)
        return Column(inner.move_to(y=panel.y + 84 + text_height, height=buttons_height), self._buttons, gap=6)

    def _compact_column(self) -> Column:
        layout, canvas, buttons = self.layout, self.app.new_canvas(self.layout), self._buttons
        paired = not layout.tall and len(buttons) > self._MOST_IN_ONE_COLUMN
        listed: list[Row] = [Paragraph(self.text, colour=theme.MUTED, centred=True, role="status")] if self.text else []
        listed += [buttons[place : place + 2] for place in range(0, len(buttons), 2)] if paired else buttons
        width = min(layout.inside.width, self.WIDTH + 180 * paired)
        help_height = 42 * (self._has_help and not layout.touch)  # a finger cannot point without choosing
        frame = CONTROL + help_height + 28
        needed = Column.compact(canvas, (0, 0, width - 32, 0), listed).content_height + 1
        self.panel = Rect(0, 0, width, min(layout.inside.height, needed + frame)).move_to(center=layout.area.center)
        inner = self.panel.inflate(-32, -20)
        self.title_area, body, _, self._help_area = rows(inner, CONTROL, None, 8, help_height)
        return Column.compact(canvas, body, listed)

    def _button(self, item: MenuItem) -> Button:
        def choose() -> None:
            if not self._stays:
                self.app.pop(self)
            item.choose()

        return Button((0, 0, 0, 40), item.label, choose, item.help)

    def handle(self, given: Input) -> bool:
        return self.form.handle(given)

    def draw(self, canvas: Canvas) -> None:
        panel = self.panel
        canvas.box(panel, theme.BACKGROUND, theme.EDGE, radius=16)
        canvas.label(self.title, self.title_area, theme.HEADING)
        if not canvas.layout.compact:
            canvas.paragraph(self.text, self._text_area, theme.BODY, theme.MUTED, "midtop", role="status")
        self.form.draw(canvas)
        if self._help_area:
            canvas.paragraph(self.form.help, self._help_area, theme.SMALL, theme.MUTED, "midtop")
        if panel.bottom + 26 + CONTROL / 2 <= canvas.layout.area.bottom:
            row = (hints.MOVE, hints.CHOOSE, hints.BACK)
            self.app.show_hints(canvas, row, (panel.centerx, panel.bottom + 26 + 6 * canvas.layout.touch), "center")
