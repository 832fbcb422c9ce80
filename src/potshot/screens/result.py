"""The end of a match: who won, the table, and what next."""

import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING

from pygame import FRect

from potshot.core.errors import PotshotError
from potshot.core.rules import Over, Seat
from potshot.screens import wording
from potshot.screens.plan_rows import draw_badge
from potshot.screens.viewer import ViewerScene
from potshot.shell import hints, sounds, theme
from potshot.shell.canvas import Canvas
from potshot.shell.form import Form
from potshot.shell.inputs import Action, Input, action_of
from potshot.shell.scene import Deafness, Scene
from potshot.shell.widgets import Button
from potshot.storage.recording import Recording

if TYPE_CHECKING:
    from potshot.screens.match import MatchScene

_ROW = 36
_BADGE = 32
_WIDTH = 800


class ResultScene(Scene):
    overlay = True

    def __init__(self, match: "MatchScene", result: Over) -> None:
        super().__init__(match.app)
        self.match, self.result, self.standings = match, result, match.session.standings()
        self.forfeit = match.session.forfeit
        self.sides = match.stage.sides
        self._deafness = Deafness()
        self.panel = FRect(0, 0, _WIDTH, 250 + _ROW * len(self.sides))
        self.panel.center = (theme.WIDTH / 2, 338)
        choices = [(each.label, each.act) for each in match.afterwards]
        choices += [("Watch replay", self._watch), ("Home", match.app.go_home)]
        width = (_WIDTH - 80 + 12) / len(choices)
        self.form = Form(
            self.app,
            [
                Button(
                    (self.panel.x + 40 + place * width, self.panel.bottom - 76, width - 12, 44),
                    *each,
                    primary=not place,
                )
                for place, each in enumerate(choices)
            ],
        )
        self.app.audio.play(sounds.SUCCESS)
        if self.forfeit:
            print(self.forfeit.reason, file=sys.stderr)

    def _watch(self) -> None:
        app, data = self.match.app, self.match.replay()
        try:
            if data is None:
                raise PotshotError("The host has not sent the replay.")
            app.push(ViewerScene(app, Recording(data, "The replay")))
        except PotshotError as error:
            app.explain("No replay", error)

    def update(self, seconds: float) -> None:
        self._deafness.update(seconds)

    def handle(self, given: Input) -> bool:
        if self._deafness.swallows(given):
            return True
        if action_of(given) is Action.BACK:
            self.match.to_setup()
            return True
        return self.form.handle(given)

    def draw(self, canvas: Canvas) -> None:
        panel, session, standings = self.panel, self.match.session, self.standings
        canvas.box(panel, theme.BACKGROUND, theme.EDGE, radius=16)
        title = wording.outcome(session.players, self.result, self.forfeit)
        canvas.text(title, (panel.centerx, panel.y + 52), theme.TITLE, theme.ACCENT, "center", room=_WIDTH - 80)
        summary = f"{session.game.title}  ·  {wording.counted(standings.rounds, 'round')}"
        summary += f"  ·  {standings.draws} drawn" if standings.draws else ""
        if self.forfeit:
            summary = self.forfeit.in_short.reason
        canvas.text(summary, (panel.centerx, panel.y + 92), theme.BODY, theme.MUTED, "center", room=_WIDTH - 80)
        self._draw_table(canvas, panel.inflate(-80, 0).move(0, 134))
        self.form.draw(canvas)
        row = (hints.Hint("Move", "left right", "left right"), hints.CHOOSE, hints.BACK)
        self.app.show_hints(canvas, row, (panel.centerx, panel.bottom + 24), "center")

    def _draw_table(self, canvas: Canvas, area: FRect) -> None:
        session, standings = self.match.session, self.standings
        sign = 1 if session.game.lower_wins else -1

        def round_wins(side: Sequence[Seat]) -> int:
            return max(standings.round_wins[seat] for seat in side)

        order = sorted(
            self.sides,
            key=lambda side: (side[0] not in self.result.winners, -round_wins(side), sign * standings.scores[side[0]]),
        )
        wins_x, score_x = area.right - 180, area.right - 16
        for heading, x in (("Rounds won", wins_x), ("Score", score_x)):
            canvas.text(heading, (x, area.y), theme.SMALL, theme.MUTED, "midright")
        for place, side in enumerate(order):
            y, won = area.y + _ROW * (place + 1) - 4, side[0] in self.result.winners
            style = theme.BOLD if won else theme.BODY
            canvas.box((area.x, y - 16, area.width, 32), theme.RAISED if won else theme.PANEL, radius=6)
            for column, seat in enumerate(side):
                draw_badge(canvas, seat, (area.x + 20 + _BADGE * column, y))
            names, indent = wording.joined([session.players[seat].name for seat in side]), _BADGE * (len(side) - 1)
            name = canvas.text(names, (area.x + 44 + indent, y), style, room=420 - indent)
            if won:
                canvas.text("★", (name.right + 10, y), theme.BODY, theme.ACCENT)
            canvas.text(str(round_wins(side)), (wins_x, y), style, anchor="midright")
            canvas.text(f"{standings.scores[side[0]]:,}".replace("-", "−"), (score_x, y), style, anchor="midright")
