"""The end of a match: who won, the table, and what next."""

import sys
from collections.abc import Callable, Sequence
from typing import Any

from potshot.core.rules import Over, Seat
from potshot.core.session import Session
from potshot.screens import wording
from potshot.screens.setup.rows import draw_badge
from potshot.shell import hints, sounds, theme
from potshot.shell.app import App, Scene
from potshot.shell.canvas import Canvas
from potshot.shell.form import Form
from potshot.shell.geometry import Rect
from potshot.shell.inputs import Action, Input, InputCooldown, action_of
from potshot.shell.menu import MenuItem
from potshot.shell.outline import Element
from potshot.shell.widgets import Button

_ROW = 36
_BADGE = 32
_WIDTH = 800


class ResultScene(Scene):
    overlay = True

    def __init__(
        self,
        app: App,
        session: Session[Any],
        result: Over,
        sides: Sequence[Sequence[Seat]],
        items: Sequence[MenuItem],
        back: Callable[[], None],
    ) -> None:
        super().__init__(app)
        self.session, self.result, self.sides, self._back = session, result, sides, back
        self.standings, self.forfeit = session.standings(), session.forfeit
        self.title = wording.outcome(session.players, result, self.forfeit)
        self._cooldown = InputCooldown()
        self.panel = Rect(0, 0, _WIDTH, 250 + _ROW * len(sides)).move_to(center=(theme.WIDTH / 2, 338))
        step = (_WIDTH - 80 + 12) / len(items)
        first = Rect(self.panel.x + 40, self.panel.bottom - 76, step - 12, 44)
        buttons = [
            Button(first.move(place * step, 0), item.label, item.choose, primary=not place)
            for place, item in enumerate(items)
        ]
        self.form = Form(app, buttons)
        self.app.audio.play(sounds.SUCCESS)
        if self.forfeit:
            print(self.forfeit.reason, file=sys.stderr)

    def update(self, seconds: float) -> None:
        self._cooldown.update(seconds)

    def handle(self, given: Input) -> bool:
        if self._cooldown.blocks(given):
            return True
        if action_of(given) is Action.BACK:
            self._back()
            return True
        return self.form.handle(given)

    def draw(self, canvas: Canvas) -> None:
        panel, session, standings = self.panel, self.session, self.standings
        canvas.box(panel, theme.BACKGROUND, theme.EDGE, radius=16)
        canvas.text(self.title, (panel.centerx, panel.y + 52), theme.TITLE, theme.ACCENT, "center", room=_WIDTH - 80)
        summary = f"{session.game.title}  ·  {wording.counted(standings.rounds, 'round')}"
        summary += f"  ·  {standings.draws} drawn" if standings.draws else ""
        if self.forfeit:
            summary = self.forfeit.without_traceback.reason
        canvas.text(summary, (panel.centerx, panel.y + 92), theme.BODY, theme.MUTED, "center", room=_WIDTH - 80)
        self._draw_table(canvas, panel.inflate(-80, 0).move(0, 134))
        self.form.draw(canvas)
        row = (hints.Hint("Move", "left right", "left right"), hints.CHOOSE, hints.BACK)
        self.app.show_hints(canvas, row, (panel.centerx, panel.bottom + 24), "center")

    def _draw_table(self, canvas: Canvas, area: Rect) -> None:
        session, standings = self.session, self.standings
        sign = 1 if session.game.lower_wins else -1

        def round_wins(side: Sequence[Seat]) -> int:
            return max(standings.round_wins[seat] for seat in side)

        order = sorted(
            self.sides,
            key=lambda side: (side[0] not in self.result.winners, -round_wins(side), sign * standings.scores[side[0]]),
        )
        wins_x, score_x = area.right - 180, area.right - 16
        with canvas.describing_all(()):
            for heading, x in (("Rounds won", wins_x), ("Score", score_x)):
                canvas.text(heading, (x, area.y), theme.SMALL, theme.MUTED, "midright")
        for place, side in enumerate(order):
            y, won = area.y + _ROW * (place + 1) - 4, side[0] in self.result.winners
            style = theme.BOLD if won else theme.BODY
            row = Rect(area.x, y - 16, area.width, 32)
            names, indent = wording.joined([session.players[seat].name for seat in side]), _BADGE * (len(side) - 1)
            score = f"{standings.scores[side[0]]:,}".replace("-", "−")
            words = f"{names}: {wording.counted(round_wins(side), 'round')} won, score {score}."
            with canvas.describing(Element("status", words, row)):
                canvas.box(row, theme.RAISED if won else theme.PANEL, radius=6)
                for column, seat in enumerate(side):
                    draw_badge(canvas, seat, (area.x + 20 + _BADGE * column, y))
                name = canvas.text(names, (area.x + 44 + indent, y), style, room=420 - indent)
                if won:
                    canvas.text("★", (name.right + 10, y), theme.BODY, theme.ACCENT)
                canvas.text(str(round_wins(side)), (wins_x, y), style, anchor="midright")
                canvas.text(score, (score_x, y), style, anchor="midright")
