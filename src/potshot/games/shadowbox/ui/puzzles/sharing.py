"""Puzzles that go out to other people, and come in from them."""

from potshot.core.plan import Plan, PlannedSeat
from potshot.core.players import HUMAN
from potshot.core.text import printable
from potshot.games.shadowbox.rules.puzzle_id import Puzzle
from potshot.shell.display import Clipboard
from potshot.shell.stage import Launcher


def copied(clipboard: Clipboard, text: str, what: str) -> str:
    """Put `text` on the clipboard. Returns what to tell the player."""
    return f"The {what} is on the clipboard." if clipboard.copy(text) else f"There is no clipboard: {printable(text)}"


def play_puzzle(launcher: Launcher, puzzle: Puzzle) -> None:
    """Alone, under the name of the first person in the set-up. The daily box has the same rules for everyone."""
    place = next((place for place in launcher.plan.seats if place.kind == HUMAN), PlannedSeat(HUMAN))
    rules = {"rounds": 1} if puzzle.day else {"twins": launcher.plan.values["twins"]}
    launcher.start(Plan(launcher.plan.game, [place], {**rules, **dict(puzzle.assignments())}, scenario=puzzle))
