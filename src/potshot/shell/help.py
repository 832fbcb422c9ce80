"""What F1 shows: a few pages, each with its picture."""

from collections.abc import Sequence

from potshot.shell import hints, theme
from potshot.shell.app import App, HelpPage, Scene
from potshot.shell.canvas import LINE_SPACING, Canvas
from potshot.shell.geometry import Rect
from potshot.shell.hints import Hint
from potshot.shell.inputs import Action, Click, Input, Wheel, action_of

_WIDE = Rect(70, 56, 1140, 580)
_NARROW = Rect(310, 96, 660, 500)
_TURNS = {Action.RIGHT: 1, Action.NEXT: 1, Action.CONFIRM: 1, Action.LEFT: -1, Action.PREVIOUS: -1}


class HelpScene(Scene):
    overlay = True

    def __init__(self, app: App, pages: Sequence[HelpPage]) -> None:
        super().__init__(app)
        self.pages = pages
        self.place = 0

    def handle(self, given: Input) -> bool:
        action = action_of(given)
        turn = 1 if isinstance(given, Click) else _TURNS.get(action, 0) if action else 0
        if isinstance(given, Wheel):
            step = 0 if given.continued else -1 if given.steps > 0 else 1
            self.place = max(0, min(len(self.pages) - 1, self.place + step))
        elif action is Action.HELP or self.place + turn == len(self.pages):
            self.app.pop(self)
        elif turn:
            self.place = max(0, self.place + turn)
        return bool(turn) or action is Action.HELP

    def draw(self, canvas: Canvas) -> None:
        page = self.pages[self.place]
        self.title = page.title
        panel = _WIDE if any(each.picture for each in self.pages) else _NARROW
        if panel is _NARROW:
            lines = max(len(canvas.wrap(each.text, panel.width - 88)) for each in self.pages)
            panel = panel.move_to(height=min(580, 160 + lines * theme.BODY.size * LINE_SPACING)).move_to(centery=346)
        canvas.box(panel, theme.BACKGROUND, theme.EDGE, radius=16)
        canvas.text(page.title, (panel.x + 44, panel.y + 58), theme.TITLE, room=panel.width - 88)
        words = Rect(panel.x + 44, panel.y + 110, panel.width - 88, panel.height - 150)
        if page.picture:
            area = Rect(words.right - 500, words.y, 500, 400)
            words = words.move_to(width=words.width - 536)
            canvas.box(area, theme.PANEL)
            with canvas.clipped(area):
                page.picture(canvas, area)
        canvas.paragraph(page.text, words, role="status")
        keys = [hints.BACK]
        if len(self.pages) > 1:
            keys = [Hint("Previous", "left", "left"), Hint("Next", "right", "right"), *keys]
            for place in range(len(self.pages)):
                x = panel.centerx + (place - (len(self.pages) - 1) / 2) * 20
                current = place == self.place
                canvas.circle(theme.ACCENT if current else theme.EDGE, (x, panel.bottom - 28), 5 if current else 3)
        self.app.show_hints(canvas, keys, (panel.centerx, panel.bottom + 26), "center")


def show_help(app: App) -> None:
    """The top scene's help, or failing that the help of the nearest scene beneath."""
    pages = next((pages for scene in reversed(app.scenes) if (pages := scene.help())), None)
    if pages:
        app.push(HelpScene(app, pages))
