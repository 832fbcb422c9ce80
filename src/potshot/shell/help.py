"""What F1 shows: a few pages, each with its picture."""

from collections.abc import Sequence

from potshot.shell import hints, theme
from potshot.shell.app import App, HelpPage, Scene
from potshot.shell.canvas import LINE_SPACING, Canvas
from potshot.shell.column import Column
from potshot.shell.geometry import Point, Rect
from potshot.shell.hints import Hint
from potshot.shell.inputs import Action, Click, Input, Wheel, action_of
from potshot.shell.layout import CONTROL, columns, rows
from potshot.shell.widgets import Paragraph, Picture, Widget

PICTURE_SIZE = (500, 400)
_WIDE = Rect(70, 56, 1140, 580)
_NARROW = Rect(310, 96, 660, 500)
_TURNS = {Action.RIGHT: 1, Action.NEXT: 1, Action.CONFIRM: 1, Action.LEFT: -1, Action.PREVIOUS: -1}
_SCROLLS = {Action.UP: -1, Action.DOWN: 1}
_PREVIOUS, _NEXT = Hint("Previous", "left", "left"), Hint("Next", "right", "right")


class HelpScene(Scene):
    overlay = True

    def __init__(self, app: App, pages: Sequence[HelpPage]) -> None:
        super().__init__(app)
        self.pages = pages
        self._turn_to(0)

    def _turn_to(self, place: int) -> None:
        self.place = max(0, min(len(self.pages) - 1, place))
        self.title = self.pages[self.place].title
        self.lay_out()

    def lay_out(self) -> None:
        self._columns: list[Column] = []
        if not self.layout.compact:
            return
        page, canvas, tall = self.pages[self.place], self.app.new_canvas(self.layout), self.layout.tall
        several = len(self.pages) > 1
        self._header, body, self._footer = rows(self.layout.inside, CONTROL, None, CONTROL * (several and tall), gap=8)
        if not tall:
            self._header, self._footer = columns(self._header, None, 300 * several, gap=8)
        words: list[Widget] = [Paragraph(page.text, role="status")]
        if page.picture and tall:
            height = min(PICTURE_SIZE[1], body.width * PICTURE_SIZE[1] / PICTURE_SIZE[0])
            words.insert(0, Picture(page.picture, height))
        elif page.picture:
            body, beside = columns(body, None, min(PICTURE_SIZE[0], body.width / 2), gap=16)
            self._columns.append(
                Column.compact(canvas, beside, [Picture(page.picture, min(PICTURE_SIZE[1], body.height))])
            )
        self._columns.insert(0, Column.compact(canvas, body, words, gap=14))

    def handle(self, given: Input) -> bool:
        action = action_of(given)
        if self._columns and self._columns[0].scrolls:
            if action in _SCROLLS:
                self._columns[0].scroll_by_rows(_SCROLLS[action])
            if action in _SCROLLS or self._columns[0].scrolled_by(given):
                return True
        turn = 1 if isinstance(given, Click) and not self._columns else _TURNS.get(action, 0) if action else 0
        if isinstance(given, Wheel) and not given.continued:
            self._turn_to(self.place + (-1 if given.steps > 0 else 1))
        elif action is Action.HELP or self.place + turn == len(self.pages):
            self.app.pop(self)
        elif turn:
            self._turn_to(self.place + turn)
        return bool(turn) or action is Action.HELP

    def draw(self, canvas: Canvas) -> None:
        self._draw_compact(canvas) if canvas.layout.compact else self._draw_wide(canvas)

    def _draw_compact(self, canvas: Canvas) -> None:
        canvas.fill(theme.BACKGROUND)
        back, title = columns(self._header, CONTROL, None, gap=8)
        self.app.show_button(canvas, back, hints.BACK, "←")
        canvas.label(self.title, title, theme.HEADING, anchor="midleft")
        for column in self._columns:
            column.draw(canvas)
        if len(self.pages) > 1:
            previous, count, following = columns(self._footer, None, 70, None)
            self.app.show_button(canvas, previous, _PREVIOUS)
            canvas.label(f"{self.place + 1} of {len(self.pages)}", count, theme.SMALL, theme.MUTED)
            self.app.show_button(canvas, following, _NEXT, "Done" if self.place + 1 == len(self.pages) else "")

    def _draw_wide(self, canvas: Canvas) -> None:
        page = self.pages[self.place]
        panel = _WIDE if any(each.picture for each in self.pages) else _NARROW
        if panel is _NARROW:
            lines = max(len(canvas.wrap(each.text, panel.width - 88)) for each in self.pages)
            panel = panel.move_to(height=min(580, 160 + lines * theme.BODY.size * LINE_SPACING)).move_to(centery=346)
        canvas.box(panel, theme.BACKGROUND, theme.EDGE, radius=16)
        canvas.text(page.title, (panel.x + 44, panel.y + 58), theme.TITLE, room=panel.width - 88)
        words = Rect(panel.x + 44, panel.y + 110, panel.width - 88, panel.height - 150)
        if page.picture:
            area = Rect(words.right - PICTURE_SIZE[0], words.y, *PICTURE_SIZE)
            words = words.move_to(width=words.width - area.width - 36)
            canvas.box(area, theme.PANEL)
            with canvas.clipped(area):
                page.picture(canvas, area)
        canvas.paragraph(page.text, words, role="status")
        keys = [hints.BACK]
        if len(self.pages) > 1:
            keys = [_PREVIOUS, _NEXT, *keys]
            self._draw_dots(canvas, (panel.centerx, panel.bottom - 28))
        self.app.show_hints(canvas, keys, (panel.centerx, panel.bottom + 26 + 6 * canvas.layout.touch), "center")

    def _draw_dots(self, canvas: Canvas, centre: Point) -> None:
        for place in range(len(self.pages)):
            x = centre[0] + (place - (len(self.pages) - 1) / 2) * 20
            current = place == self.place
            canvas.circle(theme.ACCENT if current else theme.EDGE, (x, centre[1]), 5 if current else 3)


def show_help(app: App) -> None:
    """The top scene's help, or failing that the help of the nearest scene beneath."""
    pages = next((pages for scene in reversed(app.scenes) if (pages := scene.help())), None)
    if pages:
        app.push(HelpScene(app, pages))
