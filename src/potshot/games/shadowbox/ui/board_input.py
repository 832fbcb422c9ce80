"""Input for the board and the column of buttons beside it. One cursor moves over both."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from potshot.core.rules import Seat
from potshot.games.shadowbox.rules.rays import Cell, Port, heading, port_cells, ports_by_cell
from potshot.games.shadowbox.ui.board_outline import BoardOutline
from potshot.games.shadowbox.ui.drawing.layout import BOARD, LEFT, RIGHT, BoardLayout
from potshot.shell import hints, keys, theme
from potshot.shell import sounds as menu_sounds
from potshot.shell.app import App
from potshot.shell.audio import Sound
from potshot.shell.canvas import Canvas
from potshot.shell.column import Column
from potshot.shell.controls import Controls
from potshot.shell.form import Form
from potshot.shell.geometry import Rect
from potshot.shell.inputs import LEFT_BUTTON, RIGHT_BUTTON, STEPS, Action, Click, Input, Move, Press
from potshot.shell.outline import Element
from potshot.shell.panel_cache import PanelCache
from potshot.shell.widgets import NOWHERE, Button, Label, Widget

_ROW_HEIGHT = 46
_FOOTER = Rect(0, hints.FOOTER[1] - 18, theme.WIDTH, 36)
_LINE = Rect(LEFT.x, 634, RIGHT.right - LEFT.x, 24)
_MARK_HINT = "Mark a cell or line"
MARK_KEYS = "mark right_click", _MARK_HINT
_GESTURES = {"right_click": "Right-click", "drag": "Drag"}
_DIRECTIONS = {action.name.lower(): step for action, step in STEPS.items()}
_MENU_CONTROLS = {**{action: action.name.lower() for action in STEPS}, Action.CONFIRM: "act"}


@dataclass(frozen=True)
class ButtonSpec:
    """A button, and the control that presses it from anywhere."""

    label: Label
    act: Callable[[], object]
    help: Label = ""
    control: str = ""
    primary: bool = False
    enabled: Callable[[], bool] = lambda: True


@dataclass(frozen=True)
class CellAction:
    """The player has acted on a cell or a port, or with `marking` has asked to mark it."""

    cell: Cell
    port: Port | None
    marking: bool = False


class BoardInput:
    def __init__(self, app: App, controls: Controls, width: int, height: int) -> None:
        self._app, self._controls = app, controls
        self.layout = BoardLayout(width, height, BOARD)
        self.outline = BoardOutline(self.layout)
        self.seat: Seat = 0
        """Whose controls it reads."""
        self.cursor: Cell | None = None
        self.on_buttons = False
        self.top_of_buttons = RIGHT.bottom
        self._message = ""
        """Shown under the board until the next input."""
        self._last_cell = self._first_cell = 0, (width + 1) // 2
        self._by_control: dict[str, Button] = {}
        self._form: Form
        self._footer_cache = PanelCache(1)
        self._mark_button = Rect()
        """Marking's key hint. After a click on it, the next cell or port that is chosen is marked."""
        self._marks_next = False

    def set_buttons(self, rows: Sequence[Sequence[ButtonSpec]], *, focus: bool = False) -> None:
        """Set the buttons. With `focus` the cursor goes to the primary one, and otherwise to the board."""
        self._by_control = {}
        buttons = [[self._button(spec) for spec in row] for row in rows if row]
        self.top_of_buttons = RIGHT.bottom - len(buttons) * _ROW_HEIGHT + 6
        column = Column((RIGHT.x, self.top_of_buttons, RIGHT.width, len(buttons) * _ROW_HEIGHT), buttons, gap=6)
        self._form = Form(self._app, [column], next((each for row in buttons for each in row if each.primary), None))
        self.on_buttons, self.cursor, self._marks_next = focus, None, False
        self.outline.forget()
        self._last_cell = self._first_cell  # where the hider left the cursor is a secret

    def _button(self, spec: ButtonSpec) -> Button:
        detail = (lambda: self.key(spec.control)) if spec.control else None
        button = Button(NOWHERE, spec.label, spec.act, spec.help, primary=spec.primary, detail=detail)
        button.enabled = spec.enabled
        self._by_control[spec.control] = button
        return button

    def key(self, control: str) -> str:
        return self._controls.label(self.seat, control)

    def spell(self, text: str) -> str:
        return self._controls.spell(text, self.seat)

    @property
    def port(self) -> Port | None:
        """The port under the cursor."""
        return ports_by_cell(self.layout.width, self.layout.height).get(self.cursor or (0, 0))

    def point_at(self, cell: Cell | None) -> None:
        self.cursor, self._last_cell = cell, cell or self._last_cell
        self.on_buttons &= cell is None

    def move_pointer_off_board(self) -> None:
        """Move the mouse off the board, where it would rest on the last ball that was hidden."""
        if self.layout.outer.contains(self._app.devices.pointer):
            self._app.move_pointer(self._form.focus.area.center)

    def point_at_port(self, port: Port) -> None:
        self.point_at(port_cells(self.layout.width, self.layout.height)[port])

    def line_from(self, port: Port) -> list[Cell]:
        """The row or column that a port looks along."""
        (row, column), (down, right) = port_cells(self.layout.width, self.layout.height)[port], heading(port)
        length = self.layout.height if down else self.layout.width
        return [(row + down * step, column + right * step) for step in range(1, length + 1)]

    def play(self, sound: Sound, cell: Cell | None = None) -> None:
        self._app.audio.play(sound, (cell[1] / (self.layout.width + 1) - 0.5) if cell else 0.0)

    def show_message(self, message: str) -> None:
        self._message = message

    def refuse(self, reason: str) -> None:
        self.show_message(reason)
        self.play(menu_sounds.REFUSE)

    def control_of(self, given: Input) -> str | None:
        if not isinstance(given, Press):
            return None
        if given.means("z", ctrl=True) or given.means("y", ctrl=True):
            return "redo" if given.shift or "y" in given.meanings else "undo"
        control = self._controls.control_of(given, self.seat) or (given.action and _MENU_CONTROLS.get(given.action))
        return control if not given.repeat or control in (*_DIRECTIONS, "undo", "redo") else None

    def handle(self, given: Input) -> CellAction | bool:
        """Move the cursor and press buttons. What is done to the board is handed back."""
        if isinstance(given, Move | Click):
            return self._handle_mouse(given)
        control = self.control_of(given)
        if isinstance(given, Press) and given.action in (Action.NEXT, Action.PREVIOUS) and not control:
            self.on_buttons = not self.on_buttons
            self.point_at(None if self.on_buttons else self._last_cell)
            return True
        if control is None:
            return False
        self._message = ""
        if control in _DIRECTIONS:
            self._step(control)
        elif control == "act" and self.on_buttons:
            self._press(self._form.focus)
        elif control in ("act", "mark"):
            if self.cursor:
                return self._action(self.cursor, marking=control == "mark")
            self.point_at(self._last_cell)
        elif control in self._by_control:
            self._press(self._by_control[control])
        return True

    def _action(self, cell: Cell, *, marking: bool) -> CellAction:
        marking, self._marks_next = marking or self._marks_next, False
        return CellAction(cell, self.port, marking)

    def _handle_mouse(self, given: Move | Click) -> CellAction | bool:
        if isinstance(given, Click) and self._mark_button.contains(given.at):
            self._marks_next = not self._marks_next
            return True
        button = next((each for each in self._form.widgets if each.area.contains(given.at)), None)
        cell = self.layout.cell_at(given.at)
        if isinstance(given, Click) or cell != self.cursor:
            self._message = ""
        self.point_at(cell)
        if button:
            self._form.focus, self.on_buttons = button, True
        if isinstance(given, Click) and button and given.button == LEFT_BUTTON:
            self._press(button)
        elif isinstance(given, Click) and cell and given.button in (LEFT_BUTTON, RIGHT_BUTTON):
            return self._action(cell, marking=given.button == RIGHT_BUTTON)
        return bool(button or cell)

    def _press(self, button: Widget) -> None:
        assert isinstance(button, Button)
        if button.enabled():
            button.act()
        elif button.primary:
            self.refuse(button.help)

    def _step(self, direction: str) -> None:
        if self.on_buttons:
            before = self._form.focus
            if direction == "left" and before.area.x <= RIGHT.x + 1:
                self.point_at((max(1, min(self.layout.height, self._last_cell[0])), self.layout.width + 1))
            else:
                self._form.handle(keys.shortcut(direction))
        elif self.cursor is None:
            self.point_at(self._last_cell)
        elif direction == "right" and self.cursor[1] > self.layout.width:
            self.on_buttons, self.cursor = True, None
        else:
            self.point_at(self._beside(self.cursor, *_DIRECTIONS[direction]))

    def _beside(self, cell: Cell, right: int, down: int) -> Cell:
        """The next cell that way. At a corner the cursor goes round to the next side."""
        width, height = self.layout.width, self.layout.height
        row, column = max(0, min(height + 1, cell[0] + down)), max(0, min(width + 1, cell[1] + right))
        if self.layout.holds((row, column)):
            return row, column
        return (max(1, min(height, row)), column) if right else (row, max(1, min(width, column)))

    def draw(self, canvas: Canvas, status: str, key_hints: Sequence[tuple[str, str]], leave: hints.Hint) -> None:
        """The buttons, the line under the board, and `key_hints`: controls or _GESTURES, with what they do."""
        for button in self._form.widgets:
            focused = self.on_buttons and button is self._form.focus
            with canvas.describing(button.element()._replace(focused=focused)):
                button.draw(canvas, focused)
        message = self._message or ("Choose a cell or a port to mark." if self._marks_next else "")
        line = message or (self._form.help if self.on_buttons else "") or status
        colour = theme.ACCENT if message else theme.TEXT
        with canvas.describing(Element("status" if message else "text", line, _LINE)):
            canvas.text(line, (BOARD.centerx, _LINE.centery), theme.BODY, colour, "center", room=_LINE.width)
        shown = tuple((self._keys(controls), words) for controls, words in (("left up down right", "Move"), *key_hints))
        self._footer_cache.draw(canvas, _FOOTER, shown, lambda: self._draw_key_hints(canvas, shown))
        self._app.show_hints(canvas, (hints.HELP, leave), (RIGHT.right, hints.FOOTER[1]), "midright")

    def _keys(self, controls: str) -> tuple[str, ...]:
        usable = (control for control in controls.split() if control not in _GESTURES or not self._app.on_pad)
        return tuple(_GESTURES.get(control) or self.key(control) for control in usable)

    def _draw_key_hints(self, canvas: Canvas, key_hints: Sequence[tuple[Sequence[str], str]]) -> None:
        x, y = float(hints.FOOTER[0]), hints.FOOTER[1]
        self._mark_button = Rect()
        told = " ".join(f"{words}: {', '.join(labels)}." for labels, words in key_hints)
        box = f"The box is {self.layout.width} across and {self.layout.height} down, with ports round its edge."
        with canvas.describing(Element("status", f"{box} {told} Tab goes to the buttons and back.", _FOOTER)):
            for labels, words in key_hints:
                left = x
                for label in labels:
                    x = hints.keycap(canvas, label, (x, y)).right + 3
                x = canvas.text(words, (x + 5, y), theme.SMALL, theme.MUTED).right + 22
                if words == _MARK_HINT:
                    self._mark_button = _FOOTER.move_to(x=left, width=x - 22 - left)
        if self._mark_button:
            canvas.outline.append(Element("button", _MARK_HINT, self._mark_button, description="Then choose which."))
