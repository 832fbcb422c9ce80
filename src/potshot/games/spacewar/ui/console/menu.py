"""The parameters as a list to tap, for a touch screen."""

from functools import partial

from potshot.core.errors import IllegalCommand, UsageError
from potshot.core.options import Value, Whole
from potshot.core.session import Session
from potshot.games.spacewar.rules.commands import SetParameter, checked_value
from potshot.games.spacewar.rules.parameters import FIELDS
from potshot.games.spacewar.rules.view import View
from potshot.games.spacewar.ui.console.prompt import option_named
from potshot.shell.app import App
from potshot.shell.column import Column
from potshot.shell.menu import CONTENT, Menu
from potshot.shell.widgets import OptionRow

_ROW = (0, 0, 0, 56)


class ParameterMenu(Menu):
    title = "Parameters"
    about = (
        "Tap an arrow to change a value, or tap the value to type a new one.\n\n"
        "Whole numbers are octal, as they were at Stanford, except for points and the second console.\n\n"
        "Changes last for this match, and are in its replay."
    )

    def __init__(self, app: App, session: Session[View]) -> None:
        super().__init__(app)
        self._session = session
        self.show([Column(CONTENT, [self._row(name) for name in FIELDS])])

    def _row(self, name: str) -> OptionRow:
        option = option_named(name)
        row = OptionRow(_ROW, option, partial(self._value, name), partial(self._set, name), value_width=190)
        row.label = option.label + " (octal)" * (isinstance(option, Whole) and option.octal and option.high > 7)
        return row

    def _value(self, name: str) -> Value:
        value: Value = getattr(self._session.view.parameters, FIELDS[name])
        return value

    def _set(self, name: str, value: Value) -> None:
        try:
            self._session.order(SetParameter(name, checked_value(name, value, len(self._session.players))))
        except IllegalCommand as refusal:
            raise UsageError(str(refusal)) from None
