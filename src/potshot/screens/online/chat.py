"""A room's chat: its lines, and the screen for adding one."""

from collections.abc import Sequence
from functools import partial

from potshot.net.chat import MAX_CHAT_LENGTH, PHRASES
from potshot.net.guest import GuestClient
from potshot.net.messages import ChatLine, Say
from potshot.shell import hints, theme
from potshot.shell.app import App, Scene
from potshot.shell.canvas import Canvas
from potshot.shell.column import Column, Row
from potshot.shell.form import Form
from potshot.shell.geometry import Rect
from potshot.shell.inputs import Action, Click, Input, action_of
from potshot.shell.layout import CONTROL, columns, rows
from potshot.shell.outline import Element
from potshot.shell.theme import Colour
from potshot.shell.widgets import Button, TextField

CHAT = hints.Hint("Chat", "t", touch="")
LINE_HEIGHT = 20
_PANEL_SIZE = (720, 560)
_GAP = 6


def words_of(line: ChatLine) -> str:
    return f"{line.name}: {line.text}" if line.name else line.text


def colour_of(line: ChatLine) -> Colour:
    if line.seat is not None and line.seat < len(theme.SEAT_COLOURS):
        return theme.SEAT_COLOURS[line.seat]
    return theme.TEXT if line.name else theme.MUTED


def draw_lines(canvas: Canvas, area: Rect, lines: Sequence[ChatLine]) -> None:
    """The newest at the bottom, and as many before it as fit."""
    bottom = area.bottom
    for line in reversed(lines):
        wrapped = canvas.wrap(words_of(line), area.width, theme.SMALL)
        if bottom == area.bottom:
            wrapped = wrapped[: int(area.height // LINE_HEIGHT)]
        top = bottom - len(wrapped) * LINE_HEIGHT
        if top < area.y - 1:
            return
        role = Element(
            "status" if bottom == area.bottom else "text", words_of(line), area.move_to(y=top, height=bottom - top)
        )
        with canvas.describing(role):
            for place, text in enumerate(wrapped):
                canvas.text(text, (area.x, top + (place + 0.5) * LINE_HEIGHT), theme.SMALL, colour_of(line))
        bottom = top - 2


class ChatScene(Scene):
    """The field is at the top, where a phone's keyboard does not cover it. Sending a line closes it."""

    title = "Chat"
    overlay = True

    def __init__(self, app: App, client: GuestClient, *, typing: bool) -> None:
        super().__init__(app)
        self._client = client
        row = (0, 0, 1, CONTROL)
        self._field = TextField(row, lambda: "", self._commit, placeholder="Type a message", limit=MAX_CHAT_LENGTH)
        self._phrases = [Button((0, 0, 120, CONTROL), phrase, partial(self._say, phrase)) for phrase in PHRASES]
        self._confirming = self._start_typing = False
        self.lay_out()
        self._start_typing = typing  # a frame later, so that the key that opened this is not typed

    def lay_out(self) -> None:
        inside = self.layout.inside
        size = min(inside.width, _PANEL_SIZE[0]), min(inside.height, _PANEL_SIZE[1])
        self._panel = Rect(0, 0, *size).move_to(center=inside.center)
        if self.layout.tall:
            self._panel = self._panel.move_to(y=inside.y)
        across = 4 if self._panel.width > 560 else 3
        phrases: list[Row] = [self._phrases[first : first + across] for first in range(0, len(PHRASES), across)]
        height = len(phrases) * (CONTROL + _GAP) - _GAP
        top, buttons, self._log = rows(self._panel.inflate(-24, -24), CONTROL, height, None, gap=_GAP)
        self._close, self._field.area = columns(top, CONTROL, None, gap=_GAP)
        old = getattr(self, "form", None)
        self.form: Form = Form(self.app, [self._field, Column(buttons, phrases, _GAP)], old.focus if old else None)

    @property
    def wants_text(self) -> bool:
        return self.form.editing

    def update(self, seconds: float) -> None:
        if self._start_typing:
            self._start_typing = False
            self._field.begin()
            self.app.redraw()

    def _commit(self, text: str) -> None:
        if self._confirming and text.strip():
            self._say(text)

    def _say(self, text: str) -> None:
        self._client.request(Say(text))
        self.app.pop(self)

    def handle(self, given: Input) -> bool:
        if action_of(given) is Action.BACK or (isinstance(given, Click) and not self._panel.contains(given.at)):
            self.app.pop(self)
            return True
        self._confirming = action_of(given) is Action.CONFIRM  # a tap elsewhere must not send half a line
        return self.form.handle(given)

    def draw(self, canvas: Canvas) -> None:
        canvas.box(self._panel, theme.BACKGROUND, theme.EDGE, radius=16)
        self.app.show_button(canvas, self._close, hints.BACK, "←")
        self.form.draw(canvas)
        draw_lines(canvas, self._log.inflate(-16, -8), self._client.chat)
