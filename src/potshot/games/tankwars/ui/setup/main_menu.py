"""The main menu: the original's options in one column, with its asterisk, and a picture of the field that they give."""

from collections.abc import Callable, Sequence
from functools import partial

from potshot.core.match import Match, Setup
from potshot.core.options import Option
from potshot.core.rules import Tick
from potshot.games.tankwars.rules.options import MODES, PACE
from potshot.games.tankwars.rules.view import View
from potshot.games.tankwars.ui.drawing.field import FieldPicture
from potshot.games.tankwars.ui.drawing.projection import covering
from potshot.games.tankwars.ui.drawing.walls import draw_walls
from potshot.games.tankwars.ui.setup.players import PlayerSelection, players_summary
from potshot.shell import hints, theme
from potshot.shell.app import HelpPage
from potshot.shell.canvas import Canvas
from potshot.shell.column import Column, Row
from potshot.shell.geometry import Rect
from potshot.shell.menu import CONTENT, Menu
from potshot.shell.stage import Launcher
from potshot.shell.widgets import Button, Heading, OptionRow, Picture, Stepper, Widget

ROW = (0, 0, 0, 30)
OPTIONS = Rect(CONTENT.x + 24, 98, 520, 512)
PICTURE = Rect(CONTENT.right - 598, OPTIONS.y, 598, 236)
PICTURE_SEED = 11


class MainMenu(Menu):
    title = "Tank Wars"
    subtitle = "Main menu"
    keys = (hints.MOVE, hints.CHANGE, hints.CHOOSE, hints.BACK, hints.HELP)

    def __init__(self, launcher: Launcher, to_title: Callable[[], None] | None = None) -> None:
        super().__init__(launcher.app)
        self._launcher, self._plan = launcher, launcher.plan
        self._picture = FieldPicture()
        self._preview: tuple[object, View] | None = None
        plan = self._plan
        preset = Stepper(ROW, "Preset", self._preset_title, self._step_preset, self._preset_help, value_width=200)
        players = Stepper(
            ROW,
            "Number of Players",
            lambda: str(len(plan.seats)),
            lambda direction: plan.resize(len(plan.seats) + direction),
            "From 2 to 10 tanks, people and computers together. The more there are, the closer they stand.",
            value_width=200,
        )
        rows: list[Widget] = [preset]
        for option in plan.game.options:
            if option.group not in (PACE, MODES):
                rows += [self._row(option), *[players] * (option.name == "tanks_fall")]
        self._start = Button(ROW, "Start Set", self._choose_players, "On to choosing who plays.", primary=True)
        side: list[Widget] = []
        for group in (MODES, PACE):
            side += [Heading(ROW, group), *(self._row(option) for option in plan.game.options if option.group == group)]
        if to_title:
            side.insert(0, Button(ROW, "Title Screen", to_title, "The lesson, the challenges and other ways to play."))
        self._rows, self._side = rows, side
        self.lay_out()

    def lay_out(self) -> None:
        side = Column((PICTURE.x, PICTURE.bottom + 6, PICTURE.width, 274), self._side, gap=2)
        if self.layout.compact:
            self.show([Column(OPTIONS, self._rows), side, self._start])
        else:
            self.show([Column(OPTIONS, [*self._rows, self._start], gap=2), side])

    def compact_rows(self, rows: list[Row]) -> list[Row]:
        return [Picture(self._draw_field, 170), *rows] if self.layout.tall else rows

    def _draw_field(self, canvas: Canvas, area: Rect) -> None:
        self._picture.draw(canvas, covering(area, 1), self._view())

    @property
    def sound(self) -> bool:
        return bool(self._plan.values["sound"])

    def _choose_players(self) -> None:
        self.app.push(PlayerSelection(self._launcher))

    def _row(self, option: Option) -> OptionRow:
        plan = self._plan
        return OptionRow(ROW, option, lambda: plan.values[option.name], partial(plan.set, option.name), value_width=200)

    def _preset_title(self) -> str:
        return preset.title if (preset := self._plan.preset) else "Your own"

    def _preset_help(self) -> str:
        return preset.help if (preset := self._plan.preset) else "A preset sets all the options at once."

    def _step_preset(self, direction: int) -> None:
        presets, now = self._plan.game.options.presets, self._plan.preset
        self._plan.apply(presets[(presets.index(now) + direction) % len(presets)] if now else presets[0])

    def help(self) -> Sequence[HelpPage]:
        return self._launcher.help()

    def _view(self) -> View:
        plan, values = self._plan, self._plan.values
        options = {name: values[name] for name in ("background", "rebound", "walls")}
        key = (options, len(plan.seats))
        if self._preview is None or self._preview[0] != key:
            match = Match(plan.game, Setup.of(plan.game, ["human"] * len(plan.seats), options, PICTURE_SEED))
            while isinstance(match.due(), Tick):
                match.advance({})
            self._preview = key, match.view(None)
            self._picture.forget()
        return self._preview[1]

    def draw_content(self, canvas: Canvas) -> None:
        view = self._view()
        self._picture.draw(canvas, covering(PICTURE, 2), view)
        canvas.box(PICTURE.inflate(4, 4), None, theme.EDGE, radius=4, edge_width=2)
        draw_walls(canvas, PICTURE, view.walls)
        canvas.text(players_summary(self._plan), (PICTURE.right, 66), theme.BODY, theme.MUTED, "midright", room=800)
        focus = self.form.focus.area
        with canvas.describing_all(()):
            canvas.text("*", (focus.x - 14, focus.centery + 5), theme.HEADING, theme.ACCENT, "center")
