"""The parameter console's dialogue: NAME/ shows a value, and what is typed next replaces it."""

from collections import deque
from typing import NamedTuple

from potshot.core.errors import IllegalCommand, UsageError
from potshot.core.options import LARGEST, Option, Whole
from potshot.core.session import Session
from potshot.core.text import quoted
from potshot.games.spacewar.rules.commands import SetParameter, checked_value
from potshot.games.spacewar.rules.parameters import FIELDS, PARAMETERS, TICK_RATE, Parameters
from potshot.games.spacewar.rules.view import View

COMMANDS = {"LIST": "Lists every parameter with its value.", "CLEAR": "Wipes what has been typed here."}
NAMES = (*FIELDS, *COMMANDS)
LONGEST_ENTRY = 24


class Line(NamedTuple):
    text: str
    is_error: bool = False


def option_named(name: str) -> Option:
    return PARAMETERS[FIELDS[name]]


def typed_value(name: str, parameters: Parameters) -> str:
    return option_named(name).typed(getattr(parameters, FIELDS[name]))


def limits(name: str) -> str:
    """What may be typed. The bound of a thousand million, which no sensible value nears, goes unsaid."""
    option = option_named(name)
    if not isinstance(option, Whole):
        return "any number"
    kind = "octal number" if option.octal else "whole number"
    if option.high < LARGEST:
        return option.allowed
    return f"any {kind}" + f" from {option.typed(option.low)} up" * (option.low > -LARGEST)


def value_in_plain_units(name: str, value: float) -> str:
    """An octal value in decimal, and a time in seconds. Empty if the value reads plainly as it is."""
    option = option_named(name)
    if FIELDS[name].endswith("_ticks"):
        return f"{value} ticks, {value / TICK_RATE:g} s"
    return f"{value} in decimal" if isinstance(option, Whole) and option.octal and abs(value) > 7 else ""


class ConsolePrompt:
    def __init__(self, session: Session[View]) -> None:
        self._session = session
        self.transcript: deque[Line] = deque(maxlen=60)
        self.entry = ""
        self.asked: str | None = None
        """The parameter whose new value is being typed."""
        self.chosen = NAMES[0]
        """The name that the arrows, or the letters so far, point to."""

    @property
    def matches(self) -> list[str]:
        return [self.asked] if self.asked else [name for name in NAMES if name.startswith(self.entry)]

    @property
    def prompt(self) -> str:
        return f"{self.asked}/ {typed_value(self.asked, self._session.view.parameters)}  " if self.asked else ""

    def type(self, text: str) -> None:
        for letter in text:
            if letter == "/" and not self.asked:
                if self.entry:
                    self.enter()
            elif letter.isprintable() and not letter.isspace():
                self._edit((self.entry + (letter if self.asked else letter.upper()))[:LONGEST_ENTRY])

    def backspace(self) -> None:
        if not self.entry:
            self.asked = None
        self._edit(self.entry[:-1])

    def _edit(self, entry: str) -> None:
        self.entry = entry
        if entry and self.matches:
            self.chosen = self.matches[0]

    def complete(self) -> None:
        if not self.asked and self.matches:
            self.entry = self.chosen

    def move(self, steps: int) -> None:
        """Point to another of the names that match."""
        if names := self.matches:
            self.chosen = names[(names.index(self.chosen) + steps) % len(names)]

    def step(self, direction: int) -> None:
        """Nudge the value, for those who have no keyboard."""
        if self.asked:
            option, value = option_named(self.asked), self.proposed
            current = getattr(self._session.view.parameters, FIELDS[self.asked]) if value is None else value
            self.entry = option.typed(option.stepped(current, direction))

    @property
    def proposed(self) -> float | None:
        """The value typed so far, if it is a valid one."""
        try:
            return checked_value(self.asked, self.entry, len(self._session.players)) if self.asked else None
        except UsageError:
            return None

    def cancel(self) -> None:
        self.entry, self.asked = "", None

    def enter(self) -> None:
        if self.asked:
            self._answer(self.asked)
        elif self.matches:
            self.open(self.chosen)
        else:
            self.transcript.append(Line(f"There is no parameter {quoted(self.entry)}. LIST/ shows them all.", True))
            self.cancel()

    def open(self, name: str) -> None:
        self.cancel()
        self.chosen = name
        if name == "CLEAR":
            self.transcript.clear()
        elif name == "LIST":
            cells = [f"{each:<6} {typed_value(each, self._session.view.parameters):<7}" for each in FIELDS]
            self.transcript.append(Line("LIST/"))
            self.transcript.extend(Line(" ".join(cells[first : first + 3])) for first in range(0, len(cells), 3))
        else:
            self.asked = name

    def _answer(self, name: str) -> None:
        self.transcript.append(Line(self.prompt + self.entry))
        try:
            if self.entry:
                self._session.order(SetParameter(name, checked_value(name, self.entry, len(self._session.players))))
        except (UsageError, IllegalCommand) as error:
            self.transcript.append(Line(str(error), True))
        self.cancel()
