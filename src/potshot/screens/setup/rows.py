"""The widgets that edit a plan's players and options, for the set-up screen and the lobby."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import groupby
from typing import TypeVar

from potshot.core.game import Game
from potshot.core.options import Option, Values
from potshot.core.plan import Plan
from potshot.core.players import HUMAN, REMOTE, is_bot_file
from potshot.core.rules import Seat
from potshot.screens.game_ui import ui_of
from potshot.shell import theme
from potshot.shell.app import App
from potshot.shell.canvas import Canvas
from potshot.shell.column import Column
from potshot.shell.controls import AUTO, PAD_SET, Controls, device_label
from potshot.shell.geometry import Point, Rect
from potshot.shell.hints import BACK, CHANGE, HELP, MOVE, Hint
from potshot.shell.menu import CONTENT, Menu
from potshot.shell.theme import Colour
from potshot.shell.widgets import (
    NOWHERE,
    PADDING,
    ROW_HEIGHT,
    Button,
    Heading,
    Label,
    OptionRow,
    Stepper,
    TextField,
    Widget,
    text_of,
)

T = TypeVar("T")

_ROWS_IN_A_COLUMN = 9


def neighbour(choices: Sequence[T], current: T, direction: int) -> T:
    return choices[(choices.index(current) + direction) % len(choices)] if current in choices else choices[0]


def draw_badge(canvas: Canvas, seat: Seat, centre: Point) -> None:
    canvas.circle(theme.SEAT_COLOURS[seat], centre, 13)
    canvas.text(str(seat + 1), centre, theme.SMALL_BOLD, theme.BACKGROUND, "center")


class Badge(Widget):
    focusable = False

    def __init__(self, seat: Seat) -> None:
        super().__init__((0, 0, 36, ROW_HEIGHT))
        self.seat = seat

    def draw(self, canvas: Canvas, focused: bool) -> None:
        draw_badge(canvas, self.seat, self.area.center)


class Remark(Widget):
    focusable = False

    def __init__(self, width: float, text: Label) -> None:
        super().__init__((0, 0, width, ROW_HEIGHT))
        self.text, self.least_width = text, 380

    def height_for(self, canvas: Canvas, width: float) -> float:
        return max(ROW_HEIGHT, 4 + 21 * len(canvas.wrap(text_of(self.text), width - PADDING, theme.SMALL)))

    def draw(self, canvas: Canvas, focused: bool) -> None:
        text, area = text_of(self.text), self.area.inflate(-PADDING, 0).move(PADDING / 2, 0)
        top = area.y + (11 if len(canvas.wrap(text, area.width, theme.SMALL)) == 1 else 1)
        canvas.paragraph(text, (area.x, top, area.width, area.height), theme.SMALL, theme.MUTED)


class SeatRows:
    """`changed` is called when the rows themselves must be made again."""

    def __init__(self, app: App, plan: Plan, changed: Callable[[], None], *, people: Sequence[str] = (HUMAN,)) -> None:
        self.app, self.plan, self.changed = app, plan, changed
        self._scheme = ui_of(plan.game).scheme
        files = [place.kind for place in plan.seats if is_bot_file(place.kind)]
        computers = [opponent.name for opponent in plan.game.bot_specs]
        unmanned = [opponent.name for opponent in plan.game.bot_specs if not opponent.bot]
        manned = [name for name in computers if name not in unmanned]
        self._kinds = list(dict.fromkeys([*people, *manned, *files, *unmanned]))
        self._laid_out: list[str] = []
        self.guest_remark: Callable[[Seat], str] = lambda seat: ""

    def refresh(self) -> None:
        """Call each frame: a phone may take a seat at any moment."""
        if self._laid_out != [place.kind for place in self.plan.seats]:
            self.changed()

    def rows(self) -> list[Widget | Sequence[Widget]]:
        self._laid_out = [place.kind for place in self.plan.seats]

        def about() -> str:
            seats, most = self.plan.seat_counts, self.plan.game.seats[-1]
            more = f", or up to {most} with the Party preset" * (seats[-1] < most)
            return f"From {seats[0]} to {seats[-1]}{more}. Each seat below is a person or a computer."

        def resize(direction: int) -> None:
            last = self.plan.seats[-1].kind  # friends are followed by friends, and computers by computers
            self.plan.resize(len(self.plan.seats) + direction, REMOTE if REMOTE in self._kinds else last)
            self.changed()

        count = Stepper(
            NOWHERE,
            "Players",
            lambda: str(len(self.plan.seats)),
            resize,
            about,
        )
        return [count, *map(self._row, range(len(self.plan.seats)))]

    def _kind_title(self, seat: Seat) -> str:
        kind = self.plan.seats[seat].kind
        return {HUMAN: "Person", REMOTE: "Guest"}.get(kind) or self.plan.game.player(
            self.plan.seats[seat].entry, seat
        ).name

    def _kind_help(self, seat: Seat) -> str:
        kind = self.plan.seats[seat].kind
        opponent = self.plan.game.bot_spec(kind)
        known = {HUMAN: "Someone at this screen.", REMOTE: "A friend who joins over the network."}
        return opponent.blurb if opponent else known.get(kind, f"Your own bot, {kind}")

    def _row(self, seat: Seat) -> list[Widget]:
        plan, place = self.plan, self.plan.seats[seat]

        def step_kind(direction: int) -> None:
            place.kind, place.device = neighbour(self._kinds, place.kind, direction), AUTO
            self.changed()

        kind = Stepper(
            (0, 0, 200, ROW_HEIGHT), "", lambda: self._kind_title(seat), step_kind, lambda: self._kind_help(seat)
        )
        kind.name = f"Seat {seat + 1}"
        if place.kind != HUMAN:
            remark = (lambda: self.guest_remark(seat)) if place.kind == REMOTE else self._kind_help(seat)
            return [Badge(seat), kind, Remark(464, remark)]
        name = TextField(
            (0, 0, 230, ROW_HEIGHT),
            lambda: place.name,
            lambda text: plan.rename(seat, text),
            "Choose it to type a name.",
            placeholder=f"Player {seat + 1}",
        )

        def step_device(direction: int) -> None:
            place.device = neighbour(self._devices(seat), place.device, direction)

        device = Stepper(
            (0, 0, 230, ROW_HEIGHT), "", lambda: self._device_title(seat), step_device, lambda: self._device_help(seat)
        )
        name.name, device.name = f"Name for seat {seat + 1}", f"Controls for seat {seat + 1}"
        return [Badge(seat), kind, name, device]

    def _devices(self, seat: Seat) -> list[str]:
        key_sets = [name for name in self._scheme.defaults() if name != PAD_SET]
        offered = [*(key_sets if len(key_sets) > 1 else []), *self.app.devices.handhelds]
        taken = [place.device for other, place in enumerate(self.plan.seats) if other != seat]
        return [AUTO, *(device for device in offered if device not in taken)]

    def _controls(self) -> Controls:
        chosen = {seat: place.device for seat, place in enumerate(self.plan.seats) if place.kind == HUMAN}
        return Controls(self._scheme, self.app.profile.bindings(self.plan.game.name), chosen, self.app.devices)

    def _device_title(self, seat: Seat) -> str:
        controls = self._controls()
        source = controls.sources(seat)[:1] or ["keys1"]
        if not source[0].startswith("keys"):
            return device_label(source[0])
        if self.app.layout.touch:
            return "Touch screen"
        if len(self._scheme.key_sets) == 1:
            return "Keys or mouse"
        return " ".join(controls.key_labels(source[0])[:4])

    def _device_help(self, seat: Seat) -> str:
        if self.app.layout.touch:
            return "This screen, unless you connect a pad or a keyboard."
        controls = self._controls()
        named = (f"{label} {controls.label(seat, name)}" for name, label in self._scheme.controls.items())
        keys = "  ·  ".join(list(named)[:6]) + ". " if len(self._scheme.key_sets) > 1 else ""
        return f"{keys}To join with a pad, press its Start button."


def option_row(plan: Plan, option: Option, value_width: float = 220) -> OptionRow:
    return OptionRow(
        NOWHERE,
        option,
        lambda: plan.values[option.name],
        lambda value: plan.set(option.name, value),
        locked=lambda: plan.unavailable(option.name),
        value_width=value_width,
    )


def preset_rows(app: App, plan: Plan) -> list[Widget]:
    """The presets, and the way to the full list behind them."""
    presets = plan.game.options.presets

    def step(direction: int) -> None:
        plan.apply(neighbour(presets, plan.preset or presets[-1 if direction > 0 else 0], direction))

    def chosen(part: str, otherwise: str) -> Callable[[], str]:
        return lambda: getattr(plan.preset, part, otherwise)

    def changed() -> str:
        count = len(changed_options(plan.game, plan.values, len(plan.seats)))
        return f"{count} changed" if count else ""

    title, about = chosen("title", "Custom"), chosen("help", "Your own mix of options.")
    return [
        Stepper(NOWHERE, "Preset", title, step, about, value_width=270),
        Button(
            NOWHERE,
            "All options",
            lambda: app.push(OptionsScene(app, plan)),
            "Every option, with its help.",
            detail=changed,
            leads=True,
        ),
    ]


def changed_options(game: Game, values: Values, seats: int) -> list[Option]:
    defaults = game.options.defaults(seats)
    return [option for option in game.options if values[option.name] != defaults[option.name]]


def draw_seat(canvas: Canvas, area: Rect, seat: Seat, name: str, remark: str, colour: Colour = theme.MUTED) -> None:
    """One row of a list of seats that cannot be edited. `area` is the whole list's."""
    row = Rect(area.x, area.y + 32 + seat * 46, area.width, ROW_HEIGHT)
    canvas.box(row, radius=8)
    draw_badge(canvas, seat, (row.x + 22, row.centery))
    canvas.text(name, (row.x + 46, row.centery), room=440)
    canvas.text(remark, (row.right - PADDING, row.centery), theme.BODY, colour, "midright")


def grouped(options: Iterable[Option], row: Callable[[Option], Widget]) -> list[Widget | Sequence[Widget]]:
    rows: list[Widget | Sequence[Widget]] = []
    for group, members in groupby(options, lambda option: option.group):
        rows += [Heading((0, 0, 0, 32), group)] if group else []
        rows += map(row, members)
    return rows


class OptionsScene(Menu):
    title = "Options"
    keys = (MOVE, CHANGE, Hint("Next column", "tab", "rb"), Hint("Type a number", "return"), BACK, HELP)
    about = (
        "The arrows change an option, and choosing a number lets you type one. An option in grey depends on "
        "another, and the line at the bottom says which.\n\n"
        "What you choose is remembered for next time. To undo it all, go back and choose the first preset."
    )

    def __init__(self, app: App, plan: Plan) -> None:
        super().__init__(app)
        self.subtitle = plan.game.title
        groups = [list(members) for _, members in groupby(plan.game.options, lambda option: option.group)]
        columns: list[list[Option]] = [[]]
        for group in groups:  # whole groups side by side, so that every question shows at once; the last may scroll
            if len(columns[-1]) + len(group) > _ROWS_IN_A_COLUMN and columns[-1] and len(columns) < 3:
                columns.append([])
            columns[-1] += group
        width = (CONTENT.width + 16) / len(columns)
        row = partial(option_row, plan, value_width=136 if len(columns) == 3 else 200)
        areas = [(CONTENT.x + place * width, CONTENT.y - 16, width - 16, CONTENT.height + 16) for place in range(3)]
        self.show([Column(area, grouped(column, row)) for area, column in zip(areas, columns, strict=False)])
