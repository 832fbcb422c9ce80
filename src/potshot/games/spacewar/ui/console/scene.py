"""The parameter console, over the game. While it is open, no key flies a ship."""

from potshot.core.session import Session
from potshot.games.spacewar.rules.parameters import FIELDS, Parameters
from potshot.games.spacewar.rules.view import View
from potshot.games.spacewar.ui.console.prompt import (
    COMMANDS,
    NAMES,
    ConsolePrompt,
    limits,
    option_named,
    typed_value,
    value_in_plain_units,
)
from potshot.shell import theme
from potshot.shell.app import App, HelpPage, Scene
from potshot.shell.canvas import Canvas
from potshot.shell.geometry import Rect
from potshot.shell.hints import Hint
from potshot.shell.inputs import Action, Click, Input, Press, Typed, Wheel
from potshot.shell.outline import Element
from potshot.shell.widgets import chevron

_PANEL = Rect(70, 40, 1140, 612)
_TRANSCRIPT = Rect(102, 116, 540, 372)
_ABOUT = Rect(102, 504, 540, 136)
_TABLE = Rect(670, 116, 508, 510)
_ROWS = 15
_LINE_HEIGHT = 22
_LESS, _MORE = (Rect(_TRANSCRIPT.right - offset, _TRANSCRIPT.bottom - 42, 36, 36) for offset in (82, 44))

_SUGGESTIONS = (
    "Some things to try:\n\n"
    "GG/ 80       a hungrier sun\n"
    "BTX/ 5       racing engines\n"
    "BTX/ -1.6    ships that fly tail first\n"
    "TRELOD/ 20   a steady spray of torpedoes\n"
    "GSCORE/ 1    a score for the sun and the mines"
)

_HELP = HelpPage(
    "The parameter console",
    "Type a name and a slash, such as GG/, to see its value. Then type a new one and press Enter, or press Enter "
    "alone to leave it. Tab completes a name.\n\n"
    "Whole numbers are octal, as they were at Stanford, except for points and CONS2.\n\n"
    "LIST/ prints every value and CLEAR/ wipes the page, as does ending a value with Alt-Enter. "
    "Changes last for this match, and are in its replay.",
)


def _cell(place: int) -> Rect:
    width, height = _TABLE.width / 2, _TABLE.height / _ROWS
    return Rect(_TABLE.x + place // _ROWS * width, _TABLE.y + place % _ROWS * height, width - 14, height - 2)


class ConsoleScene(Scene):
    title = "Parameters"

    def __init__(self, app: App, session: Session[View]) -> None:
        super().__init__(app)
        self._session = session
        self.console = ConsolePrompt(session)
        self._standard = session.game.options.defaults(len(session.players))

    @property
    def wants_text(self) -> bool:
        return True

    def help(self) -> list[HelpPage]:
        return [_HELP]

    def handle(self, given: Input) -> bool:
        match given:
            case Typed(text):
                self.console.type(text)
            case Press():
                return self._press(given)
            case Wheel(_, steps):
                self.console.step(1 if steps > 0 else -1)
            case Click(at):
                self._click(at)
        return True

    def _click(self, at: tuple[float, float]) -> None:
        for area, direction in ((_LESS, -1), (_MORE, 1)):
            if area.contains(at):
                self.console.step(direction)
        for place, name in enumerate(NAMES):
            if _cell(place).contains(at):
                self.console.open(name)

    def _press(self, press: Press) -> bool:
        console, action = self.console, press.action
        if action is Action.BACK and (console.asked or console.entry):
            console.cancel()
        elif action is Action.CONFIRM and press.key != "space":
            console.enter()
            if press.alt:
                console.transcript.clear()
        elif press.key == "backspace":
            console.backspace()
        elif press.key == "tab":
            console.complete()
        elif action in (Action.UP, Action.DOWN):
            console.move(1 if action is Action.DOWN else -1)
        elif action in (Action.LEFT, Action.RIGHT):
            direction = 1 if action is Action.RIGHT else -1
            console.step(direction) if console.asked else console.move(direction * _ROWS)
        elif action is Action.PAUSE:
            self.app.pop(self)
        else:
            return False
        return True

    def draw(self, canvas: Canvas) -> None:
        parameters = self._session.view.parameters
        canvas.fill(theme.BACKGROUND)
        canvas.box(_PANEL, theme.BACKGROUND, theme.EDGE, radius=16)
        title = canvas.text(self.title, (_TRANSCRIPT.x, 78), theme.HEADING)
        waits = "The game goes on meanwhile." if self._session.networked else "The game waits."
        canvas.text(f"Type a name and a slash, then a new value. {waits}", (title.right + 20, 80), colour=theme.MUTED)
        self._draw_transcript(canvas)
        with canvas.describing_all(Element("button", self._named(name), _cell(at)) for at, name in enumerate(NAMES)):
            self._draw_table(canvas, parameters)
        self._draw_about(canvas, parameters)
        if self.console.asked:
            keys = [
                Hint("Set", "return", "a"),
                Hint("Nudge", "left right", "left right"),
                Hint("Cancel", "escape", "b"),
            ]
        else:
            keys = [Hint("Open", "return", "a"), Hint("Complete", "tab"), Hint("Move", "up down", "up down")]
            keys.append(Hint("Back to the game", "escape", "b"))
        self.app.show_hints(canvas, [*keys, Hint("Help", "f1", "back")], (_PANEL.centerx, _PANEL.bottom + 28), "center")

    def _draw_transcript(self, canvas: Canvas) -> None:
        console, left, room = self.console, _TRANSCRIPT.x + 16, _TRANSCRIPT.width - 32
        canvas.box(_TRANSCRIPT, theme.PANEL)
        rows = [
            (row, theme.BAD if line.is_error else theme.MUTED)
            for line in console.transcript
            for row in (canvas.wrap(line.text, room, theme.MONO) if line.is_error else [line.text])
        ]
        if not rows:
            canvas.paragraph(_SUGGESTIONS, (left, _TRANSCRIPT.y + 16, room, 240), theme.MONO, theme.MUTED)
        y = _TRANSCRIPT.bottom - 24
        for back, (row, colour) in enumerate(reversed(rows[-14:]), start=1):
            canvas.text(row, (left, y - 8 - back * _LINE_HEIGHT), theme.MONO, colour, room=room)
        x = canvas.text(console.prompt or "› ", (left, y), theme.MONO, theme.ACCENT, room=room / 2).right
        x = canvas.text(console.entry, (x, y), theme.MONO, room=_LESS.x - x).right
        if console.asked:
            canvas.outline += [Element("button", "Decrease", _LESS), Element("button", "Increase", _MORE)]
            for area, direction in ((_LESS, -1), (_MORE, 1)):
                canvas.box(area, theme.RAISED, radius=8)
                chevron(canvas, area.center, direction, theme.ACCENT)
        elif console.entry and console.matches:
            canvas.text(console.chosen[len(console.entry) :] + "/", (x + 2, y), theme.MONO, theme.MUTED)
        canvas.caret((x, y), 20)
        if console.transcript:
            canvas.announce(console.transcript[-1].text, _TRANSCRIPT)
        if console.asked or console.matches:
            canvas.announce(console.prompt + console.entry if console.asked else self._named(console.chosen), _ABOUT)

    def _named(self, name: str) -> str:
        if name in COMMANDS:
            return name
        return f"{name}, {option_named(name).label}: {typed_value(name, self._session.view.parameters)}"

    def _draw_table(self, canvas: Canvas, parameters: Parameters) -> None:
        matches = self.console.matches
        for place, name in enumerate(NAMES):
            cell = _cell(place)
            if name == self.console.chosen and matches:
                canvas.box(cell, theme.RAISED, theme.ACCENT, radius=6)
            colour = theme.TEXT if name in matches else theme.MUTED
            canvas.text(f"{name}/", (cell.x + 12, cell.centery), theme.MONO, colour)
            if name in FIELDS:
                standard = getattr(parameters, FIELDS[name]) == self._standard[name]
                at, value = (cell.right - 12, cell.centery), typed_value(name, parameters)
                canvas.text(value, at, theme.MONO, colour if standard else theme.ACCENT, "midright", room=140)

    def _draw_about(self, canvas: Canvas, parameters: Parameters) -> None:
        console, name = self.console, self.console.chosen
        if not console.matches:
            canvas.text("No parameter begins like that.", (_ABOUT.x, _ABOUT.y + 12), colour=theme.MUTED)
        elif name in COMMANDS:
            canvas.text(COMMANDS[name], (_ABOUT.x, _ABOUT.y + 12), colour=theme.MUTED)
        else:
            option, proposed = option_named(name), console.proposed
            value = getattr(parameters, FIELDS[name]) if proposed is None else proposed
            label = canvas.text(option.label, (_ABOUT.x, _ABOUT.y + 12), theme.BOLD)
            reading = " = ".join(filter(None, (option.typed(value), value_in_plain_units(name, value))))
            room = _ABOUT.right - label.right - 16
            canvas.text(reading, (_ABOUT.right, _ABOUT.y + 12), theme.BODY, theme.ACCENT, "midright", room=room)
            y = canvas.paragraph(option.help, (_ABOUT.x, _ABOUT.y + 30, _ABOUT.width, 50))
            terms = f"Takes {limits(name)}. Standard: {option.typed(self._standard[name])}."
            canvas.paragraph(terms, (_ABOUT.x, y + 4, _ABOUT.width, 44), theme.SMALL, theme.MUTED)
