"""Puzzles that go out to other people and come in from them: the daily box, and IDs on the clipboard."""

from datetime import date
from string import hexdigits

from msgspec.structs import replace

from potshot.core.errors import UsageError
from potshot.core.plan import Place, Plan
from potshot.core.players import HUMAN, printable
from potshot.games.shadowbox.rules.daily import daily_puzzle
from potshot.games.shadowbox.rules.puzzle_id import EXAMPLE_ID, Puzzle, read_id
from potshot.games.shadowbox.ui.records import RECORD_NAME, Records, kind_of_box
from potshot.shell import clipboard, theme
from potshot.shell.canvas import Canvas
from potshot.shell.inputs import Input, Press
from potshot.shell.menu import CONTENT, Dialog, Menu
from potshot.shell.scene import Door
from potshot.shell.stage import Launcher
from potshot.shell.widgets import Button, TextField

_LONGEST_ID = 400


def copied(text: str, what: str) -> str:
    """Put `text` on the clipboard. Returns what to tell the player."""
    return f"The {what} is on the clipboard." if clipboard.copy(text) else f"There is no clipboard: {printable(text)}"


def play_puzzle(launcher: Launcher, puzzle: Puzzle) -> None:
    """Alone, under the name of the first person in the set-up. The daily box has the same rules for everyone."""
    place = next((place for place in launcher.plan.places if place.kind == HUMAN), Place(HUMAN))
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
    doors = (
        Door("Copy result", "", lambda: app.toast(copied(result, "result"))),
        Door("Play it again, for practice", "", lambda: play_puzzle(launcher, replace(puzzle, day=""))),
    )
    app.push(Dialog(app, "Today's box is done", text, doors))


class IdScene(Menu):
    title = "Play an ID"
    subtitle = "A box that someone sent you"
    about = (
        f"An ID holds a whole puzzle, scrambled so that a glance does not spoil it:\n\n{EXAMPLE_ID}\n\n"
        "Copy one after any reveal, or from the sandbox. IDs from Black Box in Simon Tatham's Portable Puzzle "
        "Collection work here, and ours work there."
    )

    def __init__(self, launcher: Launcher) -> None:
        super().__init__(launcher.app)
        self._launcher = launcher
        self._text = self._verdict = ""
        self._puzzle: Puzzle | None = None
        field = TextField(
            (CONTENT.x, 180, CONTENT.width, 48),
            lambda: self._text,
            self._read,
            "Press Enter to type an ID.",
            placeholder=f"Like {EXAMPLE_ID}",
            limit=_LONGEST_ID,
            alphabet=hexdigits[:16] + "whmM:",
        )
        self._play_button = Button(
            (CONTENT.x + 252, 320, 240, 48),
            "Play",
            self._play,
            "Search this box.",
            primary=True,
            enabled=lambda: self._puzzle is not None,
        )
        paste = Button((CONTENT.x, 320, 240, 48), "Paste", self._paste, "Take the ID on the clipboard. So does Ctrl V.")
        self.show([field, paste, self._play_button], paste)

    def _paste(self) -> None:
        self._read(clipboard.paste())
        self._verdict = self._verdict or "The clipboard holds no text."

    def _read(self, text: str) -> None:
        self._text, self._puzzle, self._verdict = "".join(text.split())[:_LONGEST_ID], None, ""
        if not self._text:
            return
        try:
            self._puzzle = puzzle = read_id(self._text)
        except UsageError as error:
            self._verdict = str(error)
        else:
            self._verdict = f"✓ {kind_of_box(len(puzzle.balls), puzzle.width, puzzle.height)}"
            self.form.focus_on(self._play_button)

    def _play(self) -> None:
        assert self._puzzle
        self.app.pop(self)
        play_puzzle(self._launcher, self._puzzle)

    def handle(self, given: Input) -> bool:
        if isinstance(given, Press) and given.means("v", ctrl=True) and not self.form.editing:
            self._paste()
            return True
        return super().handle(given)

    def draw_content(self, canvas: Canvas) -> None:
        colour = theme.GOOD if self._puzzle else theme.BAD
        canvas.paragraph(self._verdict, (CONTENT.x, 246, CONTENT.width, 60), theme.BODY, colour)
