"""Changing the controls, and testing which keys the keyboard can hold at once."""

from collections.abc import Sequence
from functools import partial

from potshot.catalog import NAMES, game_named
from potshot.core.game import Game
from potshot.screens.game_ui import ui_of
from potshot.screens.program import Program
from potshot.shell import hints, keys, theme
from potshot.shell.canvas import Canvas
from potshot.shell.column import Column, Row
from potshot.shell.controls import PAD_SET, RESERVED, device_label
from potshot.shell.geometry import Rect
from potshot.shell.hints import Hint
from potshot.shell.inputs import KEYBOARD, Click, Input, Press
from potshot.shell.menu import CONTENT, Menu
from potshot.shell.outline import Element
from potshot.shell.widgets import Button, Heading, Paragraph, Widget

_ROW = (0, 0, 150, 42)


def _label(set_name: str, key: str) -> str:
    return keys.button_label(key) if set_name == PAD_SET else keys.key_label(key)


class _Label(Widget):
    focusable = False

    def __init__(self, width: float, text: str, *, centred: bool = False) -> None:
        super().__init__((0, 0, width, _ROW[3]))
        self.text, self.centred = text, centred

    def draw(self, canvas: Canvas, focused: bool) -> None:
        if self.centred:
            canvas.text(self.text.upper(), self.area.center, theme.SMALL_BOLD, theme.MUTED, "center")
        else:
            canvas.label(self.text, self.area, anchor="midleft")


class RebindingScene(Menu):
    app: Program
    title = "Controls"
    keys = (hints.ROAM, hints.CHOOSE, hints.BACK, hints.HELP)
    about = (
        "Choose a control, then press its new key or button. If another control has that key, the two swap, and "
        "you are told which.\n\n"
        "Keys go by their place on the keyboard, so they stay put when the layout changes. Esc, F1 and F11, and "
        "a pad's Start and Select, keep their jobs. Every pad shares the one column."
    )

    def __init__(self, app: Program, game: Game) -> None:
        super().__init__(app)
        self.subtitle, self.scheme = game.title, ui_of(game).scheme
        self.waiting: tuple[str, str] | None = None
        """The set and the control whose new key is wanted."""
        self.bound = self.scheme.bindings(app.profile.bindings(game.name))
        self._cells = {(name, each): self._cell(name, each) for name in self.bound for each in self.scheme.controls}
        headings = [_Label(250, ""), *(_Label(_ROW[2], device_label(name), centred=True) for name in self.bound)]
        rows = [
            [_Label(250, label), *(self._cells[name, control] for name in self.bound)]
            for control, label in self.scheme.controls.items()
        ]
        top, bottom = CONTENT.y - 16, CONTENT.bottom - 44
        self.show(
            [
                Column((CONTENT.x, top, CONTENT.width, bottom - top - 8), [headings, *rows]),
                Button(
                    (CONTENT.right - 492, bottom, 240, 44),
                    "Key test",
                    lambda: app.push(KeyTestScene(app)),
                    "Find out which keys this keyboard drops.",
                ),
                Button(
                    (CONTENT.right - 240, bottom, 240, 44),
                    "Back to the defaults",
                    self._reset,
                    f"For {game.title} only.",
                ),
            ]
        )

    def compact_rows(self, rows: list[Row]) -> list[Row]:
        """One set after another, since the table is too wide."""
        listed: list[Row] = []
        for name in self.bound:
            listed.append(Heading((0, 0, 0, 32), device_label(name)))
            listed += (
                [_Label(250, label), self._cells[name, control]] for control, label in self.scheme.controls.items()
            )
        return [*listed, *rows[-2:]]

    def _conflicts(self, set_name: str, control: str, key: str) -> list[tuple[str, str]]:
        """The other controls that `key` works. All key sets are on one keyboard."""
        return [
            (name, other)
            for name, bound in self.bound.items()
            for other, used in bound.items()
            if key
            and used == key
            and (name == PAD_SET) == (set_name == PAD_SET)
            and (name, other) != (set_name, control)
        ]

    def _named(self, set_name: str, control: str) -> str:
        return f"{self.scheme.controls[control]} on {device_label(set_name)}"

    def _cell(self, set_name: str, control: str) -> Button:
        def clashes() -> list[tuple[str, str]]:
            return self._conflicts(set_name, control, self.bound[set_name].get(control, ""))

        def label() -> str:
            if self.waiting == (set_name, control):
                return "Press it…"
            key = self.bound[set_name].get(control)
            return (_label(set_name, key) if key else "–") + ("  clashes" if clashes() else "")

        def help() -> str:
            if self.waiting:
                return (
                    f"Press the new {'button' if set_name == PAD_SET else 'key'}. Esc, Start or a click keeps the old."
                )
            if clashes():
                return f"This is also {self._named(*clashes()[0])}. Change one of them."
            return f"{self._named(set_name, control)}. Choose it, then press the new key or button."

        cell = Button(_ROW, label, partial(setattr, self, "waiting", (set_name, control)), help)
        cell.name = lambda: f"{self._named(set_name, control)}: {label().replace('–', 'none')}"
        return cell

    def draw_content(self, canvas: Canvas) -> None:
        if self.waiting:
            canvas.announce(self.form.help, self.form.focus.area)

    def _save_bindings(self, changes: dict[str, dict[str, str]]) -> None:
        self.app.profile.bind(self.scheme.game, changes)
        self.bound = self.scheme.bindings(self.app.profile.bindings(self.scheme.game))

    def _reset(self) -> None:
        defaults, changed = self.scheme.defaults(), self.app.profile.bindings(self.scheme.game)
        self._save_bindings(
            {
                name: {
                    control: defaults[name].get(control, "")
                    for control in changed[name]
                    if control in self.scheme.controls
                }
                for name in defaults.keys() & changed.keys()
            }
        )
        self.app.toast("The controls are as they came.")

    def _bind(self, set_name: str, control: str, key: str) -> None:
        changes, old = {set_name: {control: key}}, self.bound[set_name].get(control, "")
        for name, other in self._conflicts(set_name, control, key):
            changes.setdefault(name, {})[other] = old
            now = f"is now {_label(name, old)}" if old else "now has none"
            self.app.toast(f"{_label(name, key)} was {self._named(name, other)}, which {now}.")
        self._save_bindings(changes)

    def handle(self, given: Input) -> bool:
        if not self.waiting:
            return super().handle(given)
        set_name, control = self.waiting
        if isinstance(given, Click) or (isinstance(given, Press) and given.name in RESERVED):
            self.waiting = None
        elif isinstance(given, Press) and not given.repeat and bool(given.button) == (set_name == PAD_SET):
            if self.scheme.accepts(set_name, control, given.name):
                self._bind(set_name, control, given.name)
                self.waiting = None
            else:
                why = self.scheme.fixed.get(given.name, "cannot be bound")
                self.app.toast(f"{_label(set_name, given.name)} {why}. Try another.")
        return True


class KeyTestScene(Menu):
    app: Program
    title = "Key test"
    keys: Sequence[Hint] = (Hint("Back", "escape", "b"), hints.HELP)
    about = (
        "Most keyboards cannot report every combination of three or more keys, and quietly drop one.\n\n"
        "Let every player hold their keys as in a fight. A key that is held but stays dark has been dropped: "
        "rebind it, use the single key for the chord, or give that player a pad."
    )

    def __init__(self, app: Program) -> None:
        super().__init__(app)
        game = max(map(game_named, NAMES), key=lambda game: len(ui_of(game).scheme.key_sets))
        self._advice = f"Hold everyone's {game.title} keys together. One that stays dark is being dropped."
        self.scheme = ui_of(game).scheme
        self.bound = self.scheme.bindings(app.profile.bindings(game.name))
        del self.bound[PAD_SET]
        self.most = 0
        self.show([Button((CONTENT.right - 240, CONTENT.bottom - 44, 240, 44), "Done", lambda: app.pop(self))])

    def compact_rows(self, rows: list[Row]) -> list[Row]:
        def down() -> str:
            return ", ".join(sorted(map(keys.key_label, self.app.devices.held(KEYBOARD)))) or "none"

        advice = Paragraph(self._advice.replace("stays dark", "is not listed"), colour=theme.MUTED)
        return [
            advice,
            Paragraph(lambda: f"Down now: {down()}", role="status"),
            Paragraph(lambda: f"Most at once: {self.most}"),
            *rows,
        ]

    def handle(self, given: Input) -> bool:
        self.most = max(self.most, len(self.app.devices.held(KEYBOARD)))
        if isinstance(given, Press) and given.key:
            return given.key not in RESERVED
        return super().handle(given)

    def draw_content(self, canvas: Canvas) -> None:
        canvas.text(self._advice, (CONTENT.right, 66), theme.BODY, theme.MUTED, "midright")
        held = self.app.devices.held(KEYBOARD)
        width = (CONTENT.width + 16) / len(self.bound)
        for place, (name, bound) in enumerate(self.bound.items()):
            card = Rect(CONTENT.x + place * width, CONTENT.y, width - 16, 390)
            canvas.box(card)
            canvas.text(device_label(name), (card.x + 16, card.y + 28), theme.BOLD, theme.SEAT_COLOURS[place])
            for row, (control, key) in enumerate(bound.items()):
                y = card.y + 72 + row * min(56, 336 / len(bound))
                lit = theme.SEAT_COLOURS[place] if key in held else None
                cap = hints.keycap(canvas, keys.key_label(key), (card.right - 14, y), "midright", lit=lit)
                label = self.scheme.controls[control]
                canvas.text(
                    label, (card.x + 16, y), theme.SMALL, theme.TEXT if lit else theme.MUTED, room=cap.x - card.x - 20
                )
        down = ", ".join(sorted(map(keys.key_label, held))) or "none"
        with canvas.describing(Element("status", "", CONTENT.move_to(y=CONTENT.bottom - 78, height=24))):
            canvas.text(f"Down now: {down}", (CONTENT.x, CONTENT.bottom - 66), room=CONTENT.width)
        canvas.text(f"Most at once: {self.most}", (CONTENT.x, CONTENT.bottom - 22), theme.BOLD, theme.ACCENT)
