"""Input for the board and the column of buttons beside it. One cursor moves over both."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from potshot.core.rules import Seat
from potshot.games.shadowbox.rules.rays import Cell, Port, heading, port_cells, ports_by_cell
from potshot.games.shadowbox.ui.areas import areas_for
from potshot.games.shadowbox.ui.board.buttons import ButtonSpec, arrange
from potshot.games.shadowbox.ui.board.outline import BoardOutline
from potshot.games.shadowbox.ui.board.panel import Header, Panel, StatusLine, draw_header
from potshot.games.shadowbox.ui.board.viewport import Viewport
from potshot.games.shadowbox.ui.drawing.board import Picture, draw_board, draw_cached_board
from potshot.games.shadowbox.ui.drawing.box import draw_background
from potshot.games.shadowbox.ui.drawing.layout import BOARD, LEFT, RIGHT, BoardLayout
from potshot.shell import hints, keys, theme
from potshot.shell import sounds as menu_sounds
from potshot.shell.app import App
from potshot.shell.audio import Sound
from potshot.shell.canvas import Canvas
from potshot.shell.controls import Controls
from potshot.shell.form import Form
from potshot.shell.geometry import Point, Rect, Vec
from potshot.shell.gestures import SLOP_UNITS
from potshot.shell.inputs import LEFT_BUTTON, RIGHT_BUTTON, STEPS, Action, Click, Input, Lift, Move, Press
from potshot.shell.layout import WIDE, Layout
from potshot.shell.outline import Element
from potshot.shell.panel_cache import PanelCache
from potshot.shell.widgets import Button, Paragraph, Widget, text_of

_FOOTER = Rect(0, hints.FOOTER[1] - 18, theme.WIDTH, 36)
_LINE = Rect(LEFT.x, 634, RIGHT.right - LEFT.x, 24)
_MARK_HINT = "Mark a cell or line"
MARK_KEYS = "mark right_click", _MARK_HINT
CHOOSE_KEYS = "act", "Choose"
_GESTURES = {"right_click": "Right-click", "drag": "Drag"}
_TOUCH_GESTURES = {"act": "Tap", "right_click": "Hold", "drag": "Drag"}
_PANEL_SCROLLS = {"pageup": -2, "pagedown": 2, "ls": -2, "rs": 2}
_DIRECTIONS = {action.name.lower(): step for action, step in STEPS.items()}
_MENU_CONTROLS = {**{action: action.name.lower() for action in STEPS}, Action.CONFIRM: "act"}


@dataclass(frozen=True)
class CellAction:
    """The player has acted on a cell or a port, or with `marking` has asked to mark it."""

    cell: Cell
    port: Port | None
    marking: bool = False


class BoardInput:
    def __init__(self, app: App, controls: Controls, width: int, height: int) -> None:
        self._app, self._controls, self._shape = app, controls, (width, height)
        self.areas, self.touch = areas_for(WIDE, *self._shape), False
        self.viewport = Viewport(width, height, self.areas.board, 1)
        self.panel = Panel()
        self.outline = BoardOutline(self.layout)
        self._rows: Sequence[Sequence[ButtonSpec]] = ()
        self._can_mark = False
        self._board_cache = PanelCache()
        self.holds_ball: Callable[[Cell], bool] = lambda cell: False
        """Where a drag moves a ball, and so does not pan."""
        self._held_at: Point | None = None
        """Where the mouse is held down on a zoomed board. That is a click only if it comes up there."""
        self._panning = False
        self.pans_sounds = True
        self.seat: Seat = 0
        """Whose controls it reads."""
        self.cursor: Cell | None = None
        self.on_buttons = False
        self.top_of_buttons = RIGHT.bottom
        self._message = ""
        """Shown under the board until the next input."""
        self._last_cell = self._first_cell = 0, (width + 1) // 2
        self._by_control: dict[str, Widget] = {}
        self._form: Form
        self._footer_cache = PanelCache()
        self._mark_button = Rect()
        """Marking's key hint. After a click on it, the next cell or port that is chosen is marked."""
        self._marks_next = False

    @property
    def layout(self) -> BoardLayout:
        return self.viewport.layout

    def lay_out(self, layout: Layout, *, networked: bool = False) -> None:
        areas, self.touch = areas_for(layout, *self._shape), layout.touch
        self.areas = areas.with_room_for_tag() if networked else areas
        if self.areas.board != self.viewport.area:
            self.viewport = Viewport(*self._shape, self.areas.board, self._app.new_canvas(layout).scale)
        if self._rows:
            focus = self._form.focus.element().name
            self._place_buttons()
            self._form.focus = next(
                (each for each in self._form.widgets if each.element().name == focus), self._form.focus
            )

    def set_buttons(self, rows: Sequence[Sequence[ButtonSpec]], *, focus: bool = False, can_mark: bool = False) -> None:
        """Set the buttons. With `focus` the cursor goes to the primary one, and otherwise to the board."""
        self._rows, self._can_mark = rows, can_mark
        self._place_buttons()
        self.on_buttons, self.cursor, self._marks_next, self._message = focus, None, False, ""
        self.outline.forget()
        self.panel.scroll_to_top()
        self._last_cell = self._first_cell  # where the hider left the cursor or the view is a secret
        self.viewport.zoom_out()
        if self._app.on_pad and not focus:  # with no pointer, the cursor is all there is
            self.cursor = self._first_cell

    def _place_buttons(self) -> None:
        mark = ButtonSpec(
            lambda: "Marking…" if self._marks_next else "Mark",
            self._toggle_marking,
            "Then choose which.",
            name=_MARK_HINT,
        )
        zoom = ButtonSpec(
            lambda: "Zoom out" if self.viewport.zoomed else "Zoom in",
            self._toggle_zoom,
            "Larger cells, or the whole box.",
        )
        needs_mark_button = self._can_mark and (self.touch or not self.areas.three_columns)
        own = [mark] * needs_mark_button + [zoom] * self.viewport.can_zoom
        rows = [*self._rows[:-1], own, self._rows[-1]]
        column, self.panel.area = arrange(rows, self.areas, self.key, touch=self.touch)
        self.top_of_buttons, self._mark_button = column.area.y, Rect()
        if self.areas.tag and self.areas.three_columns:
            self.areas = self.areas._replace(tag=self.areas.tag.move_to(bottom=column.area.y - 8))
            self.top_of_buttons = self.areas.tag.y
        self._by_control = dict(zip((spec.control for row in rows for spec in row), column.widgets, strict=True))
        primary = (each for each in column.widgets if isinstance(each, Button) and each.primary)
        self._form = Form(self._app, [column], next(primary, None))
        self._footer_cache = PanelCache()

    def _toggle_marking(self) -> None:
        self._marks_next = not self._marks_next

    def _toggle_zoom(self) -> None:
        if self.viewport.zoomed:
            self.viewport.zoom_out()
        else:
            self.viewport.zoom_in(self.layout.centre(self._last_cell))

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
        self.viewport.show(self._last_cell)

    def line_from(self, port: Port) -> list[Cell]:
        """The row or column that a port looks along."""
        (row, column), (down, right) = port_cells(self.layout.width, self.layout.height)[port], heading(port)
        length = self.layout.height if down else self.layout.width
        return [(row + down * step, column + right * step) for step in range(1, length + 1)]

    def play(self, sound: Sound, cell: Cell | None = None) -> None:
        self._app.audio.play(sound, (cell[1] / (self.layout.width + 1) - 0.5) if cell and self.pans_sounds else 0.0)

    def show_message(self, message: str) -> None:
        self._message = message
        self.panel.scroll_to_top()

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
        if self.viewport.handle(given) or (not self.areas.three_columns and self.panel.handle(given)):
            return True
        if self._held_at and isinstance(given, Move | Lift):
            return self._follow_held_mouse(self._held_at, given)
        if isinstance(given, Move | Click):
            return self._handle_mouse(given)
        control = self.control_of(given)
        if isinstance(given, Press) and given.name in _PANEL_SCROLLS and not control:
            self.panel.scroll_by_rows(_PANEL_SCROLLS[given.name])
            return True
        if isinstance(given, Press) and given.action in (Action.NEXT, Action.PREVIOUS) and not control:
            self.on_buttons = not self.on_buttons
            self.point_at(None if self.on_buttons else self._last_cell)
            return True
        if control is None:
            return False
        self._message = ""
        if control in _DIRECTIONS:
            self._step(control)
            self.viewport.show(self._last_cell)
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

    def _follow_held_mouse(self, start: Point, given: Move | Lift) -> CellAction | bool:
        if isinstance(given, Lift):
            self._held_at = None
            return self._action(self.cursor, marking=False) if self.cursor and not self._panning else True
        if self._panning or math.dist(start, given.at) > SLOP_UNITS:
            self.viewport.pan(Vec(*given.at) - start)
            self._held_at, self._panning = given.at, True
        return True

    def _handle_mouse(self, given: Move | Click) -> CellAction | bool:
        if isinstance(given, Click) and self._mark_button.contains(given.at):
            self._toggle_marking()
            return True
        button = next((each for each in self._form.widgets if each.area.contains(given.at)), None)
        cell = self.viewport.cell_at(given.at)
        if (
            isinstance(given, Click)
            and self.touch
            and self.viewport.too_small_to_tap
            and self.areas.board.contains(given.at)
        ):
            self.viewport.zoom_in(given.at)
            self.point_at(None)
            return True
        if isinstance(given, Click) or cell != self.cursor:
            self._message = ""
        self.point_at(cell)
        if button:
            self._form.focus, self.on_buttons = button, True
        if isinstance(given, Click) and button and given.button == LEFT_BUTTON:
            self._press(button)
        elif isinstance(given, Click) and cell and given.button in (LEFT_BUTTON, RIGHT_BUTTON):
            if given.touch or given.button == RIGHT_BUTTON or not self.viewport.zoomed or self.holds_ball(cell):
                return self._action(cell, marking=given.button == RIGHT_BUTTON)
            self._held_at, self._panning = given.at, False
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
            if direction == "left" and before.area.x <= self._form.widgets[0].area.x + 1:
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

    def draw_board(self, canvas: Canvas, picture: Picture, status: str, *, covered: bool = False) -> None:
        viewport, picture.numbered = self.viewport, True
        elements = [] if covered else self.outline.elements(self.layout, picture, self.cursor, status)
        if self.touch and viewport.too_small_to_tap and not covered:
            elements = [*viewport.regions(), *(each for each in elements if each.role == "status")]
        elif viewport.zoomed:
            elements = [each for each in elements if each.role == "status" or viewport.area.encloses(each.area)]
        with canvas.describing_all(elements):
            if viewport.zoomed:
                with canvas.scrolling(viewport.area):
                    draw_board(canvas, self.layout, picture)
            else:
                draw_cached_board(canvas, self._board_cache, self.layout, picture)

    def _draw_buttons(self, canvas: Canvas) -> None:
        for button in self._form.widgets:
            focused = self.on_buttons and button is self._form.focus
            with canvas.describing(button.element()._replace(focused=focused)):
                button.draw(canvas, focused and (not self.touch or getattr(button, "primary", False)))

    def _line(self, status: str) -> tuple[str, bool]:
        """What to say under the board, and whether it is news."""
        message = self._message or ("Choose a cell or a port to mark." if self._marks_next else "")
        return message or (self._form.help if self.on_buttons and not self.touch else "") or status, bool(message)

    def draw(self, canvas: Canvas, status: str, key_hints: Sequence[tuple[str, str]], leave: hints.Hint) -> None:
        """In three columns: the buttons, the line under the board, and `key_hints`, each controls and what they do."""
        self._draw_buttons(canvas)
        line, news = self._line(status)
        colour = theme.ACCENT if news else theme.TEXT
        with canvas.describing(Element("status" if news else "text", line, _LINE)):
            canvas.text(line, (BOARD.centerx, _LINE.centery), theme.BODY, colour, "center", room=_LINE.width)
        shown = self._for_this_device(key_hints)
        self._footer_cache.draw(canvas, _FOOTER, shown, lambda: self._draw_key_hints(canvas, shown), draw_background)
        self._app.show_hints(canvas, (hints.HELP, leave), (RIGHT.right, hints.FOOTER[1]), "midright")

    def draw_panel(
        self,
        canvas: Canvas,
        header: Header,
        rows: tuple[Sequence[Widget], Sequence[Widget]],
        status: str,
        key_hints: Sequence[tuple[str, str]],
        leave: hints.Hint,
    ) -> None:
        """As `draw`, without three columns. `rows` are what matters now, and what is there to look up."""
        draw_header(self._app, canvas, self.areas, header, leave)
        line, news = self._line(status)
        said = StatusLine(line, theme.SMALL, theme.ACCENT if news else theme.TEXT, role="status" if news else "text")
        shown = list(self._for_this_device(key_hints))
        if not self.touch:
            named = (spec for row in self._rows for spec in row if spec.control)
            shown += [((self.key(spec.control),), text_of(spec.label)) for spec in named]
            if self._app.phone_symbols is None:
                shown.append((("LS", "RS") if self._app.on_pad else ("Page Up", "Page Down"), "Scroll"))
        told = "  ·  ".join(f"{'/'.join(labels)}: {words.lower()}" for labels, words in shown)
        first = [said, *rows[0]] if news or not rows[0] else [*rows[0], said]
        self.panel.draw(canvas, [*first, Paragraph(told, theme.SMALL, theme.MUTED), *rows[1]])
        canvas.announce(self._shape_in_words(), self.areas.board)
        self._draw_buttons(canvas)

    def _shape_in_words(self) -> str:
        return f"The box is {self.layout.width} across and {self.layout.height} down, with ports round its edge."

    def _for_this_device(self, key_hints: Sequence[tuple[str, str]]) -> tuple[tuple[tuple[str, ...], str], ...]:
        key_hints = [each for each in key_hints if each != CHOOSE_KEYS or not self.touch]
        shown = [(self._keys(controls), words) for controls, words in (("left up down right", "Move"), *key_hints)]
        if self.viewport.can_zoom and not self._app.on_pad:
            shown.append((("Pinch" if self.touch else "Wheel",), "Zoom"))
        return tuple((labels, words) for labels, words in shown if labels)

    def _keys(self, controls: str) -> tuple[str, ...]:
        if self.touch:
            return tuple(_TOUCH_GESTURES[control] for control in controls.split() if control in _TOUCH_GESTURES)
        usable = (control for control in controls.split() if control not in _GESTURES or not self._app.on_pad)
        return tuple(_GESTURES.get(control) or self.key(control) for control in usable)

    def _draw_key_hints(self, canvas: Canvas, key_hints: Sequence[tuple[Sequence[str], str]]) -> None:
        x, y = float(hints.FOOTER[0]), hints.FOOTER[1]
        self._mark_button = Rect()
        told = " ".join(f"{words}: {', '.join(labels)}." for labels, words in key_hints)
        told += "" if self.touch else " Tab goes to the buttons and back."
        with canvas.describing(Element("status", f"{self._shape_in_words()} {told}", _FOOTER)):
            for labels, words in key_hints:
                left = x
                for label in labels:
                    x = hints.keycap(canvas, label, (x, y)).right + 3
                x = canvas.text(words, (x + 5, y), theme.SMALL, theme.MUTED).right + 22
                if words == _MARK_HINT and not self.touch:
                    self._mark_button = _FOOTER.move_to(x=left, width=x - 22 - left)
        if self._mark_button:
            canvas.outline.append(Element("button", _MARK_HINT, self._mark_button, description="Then choose which."))
