"""The title screen, with bots playing behind it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from potshot.core.options import Preset
from potshot.core.plan import Plan
from potshot.games.tankwars.rules.options import OPTIONS, SOUND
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
FOOTER = Rect(0, 496, theme.WIDTH, 224)
PARTY_TANKS = 4
"""Someone alone gets computers up to this many tanks."""
PARTY, CLASSIC = OPTIONS.preset_named("party"), OPTIONS.preset_named("classic")
_WAYS = {
    PARTY.title: "Everyone fires at once, and everyone shops.",
    CLASSIC.title: "The 1990 game: one shot at a time.",
}
_ABOUT = (
    "Party and Classic start at once, with the players that you last used. If you have changed the options, Quick "
    "Game plays with those.\n\n"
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
    keys = (
        hints.Hint("Move", "up down left right", "up down left right"),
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
        preset, big = launcher.plan.preset, (0, 0, 190, 52)
        ways = [
            Button(big, it.title, partial(self._start, it), partial(self._summary, it), primary=it is preset)
            for it in (PARTY, CLASSIC)
        ]
        if preset not in (PARTY, CLASSIC):
            ways.append(
                Button(big, "Quick Game", partial(self._start, None), partial(self._summary, None), primary=True)
            )
        usual = next(way for way in ways if way.primary)
        if saved := launcher.saved():
            ways.insert(0, Button(big, saved.label, saved.choose, saved.help))
        items = [
            Button((0, 0, 150, 44), item.label, item.choose, item.help)
            for item in (players, menu, launcher.lesson, *launcher.items)
        ]
        if launcher.newcomer():
            items[2].label = "★ Lesson"
        bar = Rect(theme.MARGIN, FOOTER.y + 18, theme.WIDTH - 2 * theme.MARGIN, 104)
        was_on = getattr(self.form.focus, "label", "") if hasattr(self, "form") else ""
        focus = next((item for item in items if item.label == was_on), usual)
        if self.layout.compact:  # the usual way is fixed at the foot
            self.show([usual, Column(bar, [[way for way in ways if way is not usual], items])], focus)
        else:
            self.show([Column(bar, [ways, items], gap=8)], focus)

    lay_out = uncovered

    def compact_rows(self, rows: list[Row]) -> list[Row]:
        area = self.layout.area
        return [Picture(self._draw_picture, area.height * (0.42 if self.layout.tall else 0.36)), *rows]

    def _draw_picture(self, canvas: Canvas, area: Rect) -> None:
        self._bot_match.draw(canvas, area, cell=2)
        pixel = min(3, area.width / 240, area.height / 80)
        draw_logo(canvas, (area.centerx, area.y + 8 + 18 * pixel), pixel)
        _draw_credit(canvas, (area.centerx, area.y + 26 + 34 * pixel))

    @property
    def sound(self) -> bool:
        return bool(self._launcher.plan.values["sound"])

    def _plan_for(self, preset: Preset | None) -> Plan:
        """A copy for another preset, so that the options that the player has chosen are not lost."""
        own = self._launcher.plan
        if preset is None or preset is own.preset:
            return own
        plan = replace(own, seats=list(own.seats))
        if preset is PARTY and sum(player.is_human for player in plan.players) == 1:
            plan.resize(max(PARTY_TANKS, len(plan.seats)))
        kept = {name: value for name, value in own.changes.items() if name == "teams" or OPTIONS[name].group == SOUND}
        plan.set_all({**preset.values, **kept}.items())
        return plan

    def _start(self, preset: Preset | None) -> None:
        own, plan = self._launcher.plan, self._plan_for(preset)
        self._launcher.start(plan)
        own.seed = own.scenario = None

    def _summary(self, preset: Preset | None) -> str:
        plan = self._plan_for(preset)
        rounds, way = plan.values["rounds"], _WAYS[preset.title] if preset else "Your own options."
        newcomer = " New to the game? Try the lesson." if self._launcher.newcomer() else ""
        return f"{way} {players_summary(plan)}, over {rounds} round{'s' * (rounds > 1)}.{newcomer}"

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
        canvas.paragraph(self.form.help, (theme.MARGIN, 628, theme.WIDTH - 2 * theme.MARGIN, 46), colour=theme.MUTED)
        self.app.show_hints(canvas, self.keys)
