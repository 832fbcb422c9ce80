"""Lessons and challenges: the list of them, and the scene that runs one after another."""

from collections.abc import Callable, Sequence
from typing import Any

from potshot.core.challenge import Challenge, Verdict
from potshot.core.game import Game
from potshot.core.local_session import LocalSession
from potshot.core.match import Match, Setup
from potshot.core.rules import Over
from potshot.screens import progress
from potshot.screens.game_ui import ui_of
from potshot.screens.play.scene import PlayScene, Seating, draw_notice
from potshot.screens.program import Program
from potshot.shell import sounds, theme
from potshot.shell.canvas import Canvas
from potshot.shell.column import Column
from potshot.shell.controls import AUTO, Controls
from potshot.shell.inputs import Input, InputCooldown, Press
from potshot.shell.menu import CONTENT, Dialog, Menu, MenuItem
from potshot.shell.outline import Element
from potshot.shell.widgets import Button

VERDICT_DELAY_SECONDS = 1.2


class _VerdictDialog(Dialog):
    def __init__(
        self, app: Program, title: str, text: str, items: Sequence[MenuItem], again: Callable[[], None]
    ) -> None:
        super().__init__(app, title, text, items)
        self._again, self._cooldown = again, InputCooldown(0.4)

    def update(self, seconds: float) -> None:
        self._cooldown.update(seconds)

    def handle(self, given: Input) -> bool:
        if self._cooldown.blocks(given):
            return True
        if isinstance(given, Press) and given.means("r", ctrl=True):
            self._again()
            return True
        return super().handle(given)


class ChallengeScene(PlayScene):
    session: LocalSession

    def __init__(self, app: Program, game: Game, series: Sequence[Challenge], place: int) -> None:
        self.series, self.place, self.challenge = series, place, series[place]
        self.is_lesson = series is game.lesson
        super().__init__(
            app,
            LocalSession(Match(game, Setup.of_challenge(game, self.challenge)), jobs=app.jobs),
            Seating(),
            "challenge",
        )
        self.title = f"{game.title} {'lesson' if self.is_lesson else 'challenge'}: {self.challenge.title}"
        if app.devices.last_used in app.devices.phones:
            self.seat_device(app.devices.last_used, self.session.players[0].name)
        self.verdict: Verdict | None = None
        self._goal = self.challenge.new_goal()
        self._decided_for = 0.0
        self._asked = False
        self.session.watchers.append(self._judge)

    def _judge(self, events: Sequence[Any]) -> None:
        match = self.session.match
        if self.verdict:
            return
        self.verdict = self._goal.judge(match.view(0), match.perceived(events, 0))
        if not self.verdict and isinstance(self.session.due, Over):
            self.verdict = Verdict(False, "The round ended first.")
        if self.verdict and self.verdict.passed:
            self.app.audio.play(sounds.SUCCESS)
            if not self.is_lesson:
                with progress.changing(self.app.profile, match.game) as record:
                    name = self.challenge.name
                    record.challenges[name] = min(match.steps, record.challenges.get(name, match.steps))

    def go_to(self, place: int) -> None:
        self.app.pop(self)
        if place < len(self.series):
            self.app.push(ChallengeScene(self.app, self.session.game, self.series, place))

    def handle(self, given: Input) -> bool:
        if isinstance(given, Press) and given.means("r", ctrl=True) and not given.repeat:
            self.go_to(self.place)
            return True
        return super().handle(given)

    def pause_items(self) -> Sequence[MenuItem]:
        again = MenuItem("Try again", "Ctrl-R does the same at any moment.", lambda: self.go_to(self.place))
        skip = MenuItem("Skip this step", "", lambda: self.go_to(self.place + 1))
        leave = MenuItem(
            "Leave the lesson" if self.is_lesson else "Back to the challenges", "", lambda: self.app.pop(self)
        )
        return [again, skip, leave] if self.is_lesson else [again, leave]

    def moved(self, seconds: float) -> None:
        if not self.verdict:
            return
        self._decided_for += seconds
        if self._decided_for < VERDICT_DELAY_SECONDS or self._asked:
            return
        self._asked = True
        last = self.place + 1 == len(self.series)
        items = list(self.pause_items())
        if self.verdict.passed:
            onward = MenuItem(
                "Next step" if self.is_lesson else "Next challenge", "", lambda: self.go_to(self.place + 1)
            )
            finish = MenuItem("On to a real match", "", lambda: self.app.pop(self))
            items = [onward, items[0], items[-1]] if not last else [finish if self.is_lesson else items[-1], items[0]]
        title = "Not this time" if not self.verdict.passed else "Lesson learned" if last and self.is_lesson else "Done"
        self.app.push(_VerdictDialog(self.app, title, self.verdict.remark, items, lambda: self.go_to(self.place)))

    def uncovered(self) -> None:
        super().uncovered()
        if self._asked:  # look at the field a moment, then be asked again
            self._asked, self._decided_for = False, -3.0

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        title = f"Lesson, {self.place + 1} of {len(self.series)}" if self.is_lesson else "Challenge"
        title = f"{title}  ·  {self.challenge.title}"
        text, colour = self.controls.spell(self.challenge.brief, 0), theme.ACCENT
        if self.verdict:
            text, colour = self.verdict.remark, theme.GOOD if self.verdict.passed else theme.BAD
        draw_notice(canvas, self.stage.notice_area, title, text, colour)


def start_lesson(app: Program, game: Game) -> None:
    own = ui_of(game).lesson
    progress.note_tried(app.profile, game)
    app.push(own(app) if own else ChallengeScene(app, game, game.lesson, 0))


class ChallengesScene(Menu):
    app: Program
    title = "Challenges"
    about = (
        "Each challenge is a prepared start with one thing to bring off. Try as often as you like: Ctrl-R starts again."
    )

    def __init__(self, app: Program, game: Game) -> None:
        super().__init__(app)
        self.game = game
        self._controls = Controls(ui_of(game).scheme, app.profile.bindings(game.name), {0: AUTO}, app.devices)
        self.uncovered()

    def uncovered(self) -> None:
        challenges = self.game.challenges
        passed = progress.progress_in(self.app.profile, self.game).challenges
        done = sum(challenge.name in passed for challenge in challenges)
        self.subtitle = f"{self.game.title}  ·  {done} of {len(challenges)} done"
        self.show(
            [Column(CONTENT, [_Card(self, place, each.name in passed) for place, each in enumerate(challenges)], 8)]
        )

    def brief(self, place: int) -> str:
        return self._controls.spell(self.game.challenges[place].brief, 0)


class _Card(Button):
    def __init__(self, menu: ChallengesScene, place: int, passed: bool) -> None:
        app, game = menu.app, menu.game
        title = game.challenges[place].title
        super().__init__((0, 0, 0, 76), title, lambda: app.push(ChallengeScene(app, game, game.challenges, place)))
        self._title, self._number, self._passed, self._menu = title, place + 1, passed, menu

    def element(self) -> Element:
        about = "Done. " * self._passed + self._menu.brief(self._number - 1)
        return super().element()._replace(description=about)

    def draw(self, canvas: Canvas, focused: bool) -> None:
        area, brief = self.area, self._menu.brief(self._number - 1)
        self.draw_plate(canvas, focused)
        badge = (area.x + 42, area.centery)
        canvas.circle(theme.GOOD if self._passed else theme.EDGE, badge, 20, 0 if self._passed else 2)
        mark, ink = ("✓", theme.BACKGROUND) if self._passed else (str(self._number), theme.TEXT)
        canvas.text(mark, badge, theme.HEADING, ink, "center")
        canvas.text(self._title, (area.x + 84, area.centery), theme.HEADING, room=330)
        words = area.width - 460
        height = min(3, len(canvas.wrap(brief, words, theme.SMALL))) * 20
        canvas.paragraph(brief, (area.x + 436, area.centery - height / 2, words, 64), theme.SMALL, theme.MUTED)
