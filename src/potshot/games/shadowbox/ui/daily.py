"""The item to the daily box."""

from datetime import date

from msgspec.structs import replace

from potshot.games.shadowbox.rules.daily import daily_puzzle
from potshot.games.shadowbox.ui.records import RECORD_NAME, Records
from potshot.games.shadowbox.ui.puzzles.sharing import copied
from potshot.games.shadowbox.ui.puzzles.sharing import play_puzzle
from potshot.shell.menu import Dialog, MenuItem
from potshot.shell.stage import Launcher


def open_daily(launcher: Launcher) -> None:
    app, today = launcher.app, date.today()
    puzzle, records = daily_puzzle(today), app.profile.read_record(RECORD_NAME, Records)
    result = records.dailies.get(puzzle.day)
    if result is None:
        play_puzzle(launcher, puzzle)
        return
    score = "".join(result.splitlines()[1:2])
    text = f"{score}. Days in a row: {records.daily_streak(today)}.\nThere is a new box tomorrow."
    items = (
        MenuItem("Copy result", "", lambda: app.toast(copied(launcher.app.clipboard, result, "result"))),
        MenuItem("Play it again, for practice", "", lambda: play_puzzle(launcher, replace(puzzle, day=""))),
    )
    app.push(Dialog(app, "Today's box is done", text, items))
