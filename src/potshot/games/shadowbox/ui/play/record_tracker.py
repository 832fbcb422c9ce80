"""Keeping a player's records up to date with the match on screen."""

from datetime import date

from potshot.core.session import Session
from potshot.games.shadowbox.rules.commands import Probe, TakeHint
from potshot.games.shadowbox.rules.scenario import daily_result
from potshot.games.shadowbox.rules.state import Box
from potshot.games.shadowbox.rules.view import View
from potshot.games.shadowbox.ui import wording
from potshot.games.shadowbox.ui.notes import Notes
from potshot.games.shadowbox.ui.records import RECORD_NAME, Attempt, Records
from potshot.shell.app import App


class RecordTracker:
    def __init__(self, app: App, session: Session[View]) -> None:
        self._profile, self._session = app.profile, session
        self.remark = ""
        """What the last reveal did for the records."""
        self._restored = False

    @property
    def _view(self) -> View:
        return self._session.view

    @property
    def _open_daily(self) -> Box | None:
        box = self._view.boxes[0]
        return box if box.day and not box.outcome and len(self._view.boxes) == 1 else None

    def _read(self) -> Records:
        return self._profile.read_record(RECORD_NAME, Records)

    def restore_attempt(self, notes: Notes) -> None:
        """Once: bring a daily box to where an earlier try at it was left."""
        box = None if self._restored else self._open_daily
        self._restored = True
        if not box or not (attempt := self._read().attempts.get(box.day)):
            return
        for port in attempt.ports:
            if port in self._view.open_ports:
                self._session.submit(0, Probe(port))
        if attempt.hinted and not box.hinted:
            self._session.submit(0, TakeHint())
        if not notes.past:
            notes.write({cell: mark for cell, mark in attempt.marks if cell in self._view.cells})

    def save_attempt(self, notes: Notes) -> None:
        if not (box := self._open_daily) or not self._restored:
            return
        records = self._read()
        late = records.is_late(box.day, date.today())
        attempt = Attempt([ray.port for ray in box.rays], box.hinted, list(notes.marks.items()), late)
        if box.day not in records.dailies and attempt != records.attempts.get(box.day, Attempt(late=late)):
            records.attempts[box.day] = attempt
            self._profile.write_record(RECORD_NAME, records)

    def save_reveal(self, box: Box) -> None:
        records = self._read()
        streak, repeated = records.streak, box.day in records.dailies
        late = bool(box.day) and records.is_late(box.day, date.today())
        remarks = ["A personal best."] * records.add(box, self._view.width, self._view.height, late=late)
        self._profile.write_record(RECORD_NAME, records)
        if repeated:
            remarks.append("Only your first try counts.")
        elif late:
            remarks.append("A past day's box does not count for your streak.")
        elif box.day in records.not_in_streak:
            remarks.append(f"No streak today: that takes under {5 * len(box.balls)} points.")
        elif box.day:
            remarks.append(f"Daily streak: {wording.counted(records.daily_streak(date.today()), 'day')}.")
        elif records.streak > max(1, streak):
            remarks.append(f"{records.streak} boxes beaten in a row.")
        self.remark = "\n".join(remarks)

    def save_par(self, box: Box, par: int) -> None:
        records = self._read()
        if records.dailies.get(box.day) == daily_result(box, None):
            records.dailies[box.day] = daily_result(box, par)
            self._profile.write_record(RECORD_NAME, records)

    def result(self, box: Box) -> str:
        """What to share of a daily box: always the first try."""
        return self._read().dailies.get(box.day) or daily_result(box, None)
