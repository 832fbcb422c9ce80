"""The title screen, with bots playing behind it."""

from collections.abc import Sequence

from potshot.games.tankwars.ui.drawing.badges import plate
from potshot.games.tankwars.ui.miniature import BotMatch
from potshot.games.tankwars.ui.setup.logo import draw_logo
from potshot.games.tankwars.ui.setup.main_menu import MainMenu
from potshot.games.tankwars.ui.setup.players import PlayerSelection, players_summary
from potshot.shell import hints, theme
from potshot.shell.app import HelpPage, Scene
from potshot.shell.canvas import Canvas
from potshot.shell.column import Column, Row
from potshot.shell.geometry import Point, Rect
from potshot.shell.inputs import Input, Press
from potshot.shell.menu import Menu, MenuItem
from potshot.shell.seating import joined_by
from potshot.shell.stage import Launcher
from potshot.shell.widgets import Button, Picture

ANIMATE_SECONDS = 10
FOOTER = Rect(0, 536, theme.WIDTH, 184)
_ABOUT = (
    "Quick Game starts at once, with the players and options that you last used.\n\n"
    "Players seats up to ten friends and computers, who take turns at the controls.{pads}\n\n"
    "Main Menu has the original's options. The next pages have the rules."
)


def first_screen(launcher: Launcher) -> Scene:
    if "skip_title" in launcher.plan.flags:
        return MainMenu(launcher, to_title=lambda: launcher.app.push(Title(launcher)))
    return Title(launcher)


def _draw_credit(canvas: Canvas, centre: Point) -> None:
    plate(canvas, Rect(0, 0, 340, 28).move_to(center=centre), radius=14)
    canvas.text("After Kenny Morse's game of 1990", centre, theme.SMALL, anchor="center")


class Title(Menu):
    title = "Tank Wars"
    responsive = True
    keys = (
        hints.Hint("Move", "left right", "left right"),
        hints.CHOOSE,
        hints.Hint("Join", button="start"),
        hints.BACK,
        hints.HELP,
    )

    def __init__(self, launcher: Launcher) -> None:
        super().__init__(launcher.app)
        self._launcher = launcher
        self._bot_match = BotMatch(cell=4)
        self.uncovered()

    def uncovered(self) -> None:
        launcher = self._launcher
        menu = MenuItem(
            "Main Menu", "Set the options, then choose who plays.", lambda: self.app.push(MainMenu(launcher))
        )
        players = MenuItem(
            "Players", "Up to ten tanks: friends, computers or both.", lambda: self.app.push(PlayerSelection(launcher))
        )
        quick = Button(
            (0, 0, 190, 48), "Quick Game", lambda: launcher.start(launcher.plan), self._summary, primary=True
        )
        items = [
            Button((0, 0, 150, 48), item.label, item.choose, item.help)
            for item in (players, menu, launcher.lesson, *launcher.items)
        ]
        if launcher.newcomer():
            items[2].label = "★ Lesson"
        bar = Rect(theme.MARGIN, FOOTER.y + 26, theme.WIDTH - 2 * theme.MARGIN, 48)
        if not self.layout.compact:
            self.show([Column(bar, [[quick, *items]], gap=8)])
            return
        was_on_quick = not hasattr(self, "form") or getattr(self.form.focus, "primary", False)
        self.show([quick, Column(bar, [items])], quick if was_on_quick else None)

    lay_out = uncovered

    def compact_rows(self, rows: list[Row]) -> list[Row]:
        area = self.layout.area
        return [Picture(self._draw_picture, area.height * (0.48 if self.layout.tall else 0.36)), *rows]

    def _draw_picture(self, canvas: Canvas, area: Rect) -> None:
        self._bot_match.draw(canvas, area, cell=2)
        pixel = min(3, area.width / 240, area.height / 80)
        draw_logo(canvas, (area.centerx, area.y + 8 + 18 * pixel), pixel)
        _draw_credit(canvas, (area.centerx, area.y + 26 + 34 * pixel))

    @property
    def sound(self) -> bool:
        return bool(self._launcher.plan.values["sound"])

    def _summary(self) -> str:
        plan = self._launcher.plan
        rounds = plan.values["rounds"]
        newcomer = "  New to the game? The lesson takes a minute or two." if self._launcher.newcomer() else ""
        return f"{players_summary(plan)}, over {rounds} round{'s' * (rounds > 1)}.{newcomer}"

    def help(self) -> Sequence[HelpPage]:
        pads = "" if self.layout.touch else " A pad takes a seat when its Start button is pressed."
        return [HelpPage("Tank Wars", _ABOUT.format(pads=pads)), *self._launcher.help()]

    def handle(self, given: Input) -> bool:
        joined = isinstance(given, Press) and joined_by(self.app, self._launcher.plan, given)
        return joined or super().handle(given)

    @property
    def animating(self) -> bool:
        app = self.app
        return app.idle_seconds < ANIMATE_SECONDS and app.focused and not app.preferences["reduced_motion"]

    def update(self, seconds: float) -> None:
        if self.animating:
            self._bot_match.update(seconds)

    def draw(self, canvas: Canvas) -> None:
        if canvas.layout.compact:
            super().draw(canvas)
            return
        whole = canvas.bounds
        self._bot_match.draw(canvas, Rect(whole.x, whole.y, whole.width, FOOTER.y - whole.y))
        canvas.fill(theme.BACKGROUND, (whole.x, FOOTER.y, whole.width, whole.bottom - FOOTER.y))
        draw_logo(canvas, (theme.WIDTH / 2, 112), 4)
        _draw_credit(canvas, (theme.WIDTH / 2, 192))
        self.form.draw(canvas)
        canvas.paragraph(self.form.help, (theme.MARGIN, 626, theme.WIDTH - 2 * theme.MARGIN, 46), colour=theme.MUTED)
        self.app.show_hints(canvas, self.keys)
