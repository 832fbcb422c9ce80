"""Starting a puzzle or the daily box, and copying an ID or a result to share."""

from datetime import date

from msgspec.structs import replace

from potshot.core.plan import Plan, PlannedSeat
from potshot.core.players import HUMAN
from potshot.core.text import printable
from potshot.games.shadowbox.rules.scenario import Puzzle, daily_puzzle
from potshot.games.shadowbox.ui.records import RECORD_NAME, Records
from potshot.shell.display import Clipboard
from potshot.shell.menu import Dialog, MenuItem
from potshot.shell.stage import Launcher


def copy_to_clipboard(clipboard: Clipboard, text: str, what: str) -> str:
    """Put `text` on the clipboard. Returns what to tell the player."""
    return f"The {what} is on the clipboard." if clipboard.copy(text) else f"There is no clipboard: {printable(text)}"


def play_puzzle(launcher: Launcher, puzzle: Puzzle) -> None:
    """Alone, under the name of the first person in the set-up. The daily box has the same rules for everyone."""
    place = next((place for place in launcher.plan.seats if place.kind == HUMAN), PlannedSeat(HUMAN))
    rules = {"rounds": 1} if puzzle.day else {"twins": launcher.plan.values["twins"]}
    launcher.start(Plan(launcher.plan.game, [place], {**rules, **dict(puzzle.assignments())}, scenario=puzzle))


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
        MenuItem("Copy result", "", lambda: app.toast(copy_to_clipboard(launcher.app.clipboard, result, "result"))),
        MenuItem("Play it again, for practice", "", lambda: play_puzzle(launcher, replace(puzzle, day=""))),
    )
    app.push(Dialog(app, "Today's box is done", text, items))
