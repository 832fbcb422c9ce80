"""A match on screen: saved as it goes, and followed by its result."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from potshot.core.local import LocalSession, in_background
from potshot.core.rules import Over, Turn
from potshot.core.session import Session
from potshot.screens import progress
from potshot.screens.play import PlayScene, Seating
from potshot.screens.program import Program
from potshot.screens.result import ResultScene
from potshot.shell.scene import Door
from potshot.storage import library
from potshot.storage.format import Extras
from potshot.storage.recorder import Recorder

SAVE_SECONDS = 3.0
"""How often an aim or a guess is saved while the rules wait."""
RESULT_DELAY_SECONDS = 1.0


@dataclass(frozen=True)
class Afterwards:
    """What the result screen offers first."""

    label: str
    act: Callable[[], object]


class MatchScene(PlayScene):
    def __init__(self, app: Program, session: Session, seating: Seating, afterwards: Sequence[Afterwards]) -> None:
        super().__init__(app, session, seating, "play")
        self.afterwards = afterwards
        self._over_for: float | None = None
        self._result_shown = False

    def replay(self) -> bytes | None:
        """The finished match's file, if there is one."""
        return None

    def leave_door(self) -> Door:
        return Door("Save and leave", "Continue, on the home screen, picks it up from here.", self.app.go_home)

    def pause_doors(self) -> Sequence[Door]:
        from potshot.screens.phone_code import phone_door

        return [*([phone_door(self.app)] if self.session.seats else []), self.leave_door()]

    def moved(self, seconds: float) -> None:
        result = self.session.due
        if not isinstance(result, Over) or self._result_shown:
            return
        if self._over_for is None:
            self._over_for = 0.0
            self.app.pop_to(self)  # a network match can end behind the pause menu
            self.ended()
            progress.note_result(self.app.profile, self.session, result)
        self._over_for += seconds
        shown_by_stage = self.stage.own_result and not self.session.networked and not self.session.forfeit
        if self._over_for >= RESULT_DELAY_SECONDS and not self.stage.holding and not shown_by_stage:
            self._result_shown = True
            self.app.pop_to(self)
            self.app.push(ResultScene(self, result))

    def ended(self) -> None:
        """Called once, when the match is over."""


class LocalMatchScene(MatchScene):
    session: LocalSession

    def __init__(
        self,
        app: Program,
        session: LocalSession,
        seating: Seating,
        afterwards: Sequence[Afterwards],
        recorder: Recorder,
    ) -> None:
        super().__init__(app, session, seating, afterwards)
        self.recorder = recorder
        self._unsaved_for = 0.0
        recorder.follow(session, self.extras)

    def hosting(self) -> bytes | None:
        return None

    def extras(self) -> Extras:
        return Extras(self.session.memories(), self.stage.remember(), self.controls.chosen.copy(), self.hosting())

    def moved(self, seconds: float) -> None:
        self.recorder.save_if_due()
        self._unsaved_for += seconds
        if self._unsaved_for >= SAVE_SECONDS and isinstance(self.session.due, Turn):
            self._unsaved_for = 0.0
            self.recorder.save()
        super().moved(seconds)

    def pause(self, why: str = "") -> None:
        self.recorder.save()
        super().pause(why)

    def ended(self) -> None:
        self.recorder.close()
        in_background(lambda: library.prune(self.recorder.path))

    def replay(self) -> bytes:
        return self.recorder.contents()

    def close(self) -> None:
        try:
            self.recorder.close()
        finally:
            super().close()
