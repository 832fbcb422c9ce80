"""Joining: the address, the code and a name."""

import re

from potshot.core.errors import PotshotError, UsageError
from potshot.net.addresses import CODE_LETTERS, MAX_CODE_LENGTH
from potshot.net.guest import GuestClient, guest_record
from potshot.net.messages import Hello, versions
from potshot.screens.online.guest import ABOUT, GuestLobbyScene
from potshot.screens.program import Program
from potshot.shell import hints
from potshot.shell.column import Column
from potshot.shell.geometry import Rect
from potshot.shell.inputs import Input, Press
from potshot.shell.menu import Menu
from potshot.shell.widgets import Button, TextField

_FORM = Rect(330, 190, 620, 300)
_ROW = (0, 0, 1, 52)
_INVITATION = re.compile(r"join\s+(\S+)\s+--code\s+(\S+)")


class JoinScene(Menu):
    app: Program
    title = "Join"
    subtitle = "The host's screen shows the address and the code."
    about = ABOUT
    keys = (hints.MOVE, hints.CHOOSE, hints.Hint("Paste an invitation", "ctrl+v"), hints.BACK, hints.HELP)

    def __init__(self, app: Program, address: str = "", code: str = "", name: str = "") -> None:
        super().__init__(app)
        record = guest_record(app.profile)
        self.typed = {"Address": address or record.address, "Code": code or record.code, "Name": name or record.name}
        self._fields = [
            self._field("Address", "like 192.168.1.20:7678", 200, "1234567890.:abcdefghijklmnopqrstuvwxyz-/"),
            self._field("Code", "six letters and digits", MAX_CODE_LENGTH, CODE_LETTERS),
            self._field("Name", "as the others will see it", 20, ""),
        ]
        self._join = Button(_ROW, "Join", lambda: self.go(watch=False), "Take a seat.", primary=True)
        watch = Button(_ROW, "Watch", lambda: self.go(watch=True), "Look on without a seat.")
        empty = [field for field in self._fields[:2] if not field.value()]
        self.show([Column(_FORM, [*self._fields, [self._join, watch]], 12)], next(iter(empty), self._join))
        if empty and not app.on_pad:
            empty[0].begin()

    def _field(self, label: str, placeholder: str, limit: int, alphabet: str) -> TextField:
        def commit(text: str) -> None:
            if not self._paste(text):
                self.typed[label] = text.strip()

        field = TextField(
            _ROW,
            lambda: self.typed[label],
            commit,
            "Enter or a click starts typing.",
            label=label,
            placeholder=placeholder,
            limit=limit,
        )
        field.alphabet = alphabet or field.alphabet
        return field

    def _paste(self, text: str) -> bool:
        if found := _INVITATION.search(text):
            self.typed.update(Address=found[1][:200], Code=found[2][:MAX_CODE_LENGTH])
        return found is not None

    def handle(self, given: Input) -> bool:
        if isinstance(given, Press) and given.means("v", ctrl=True):
            if self._paste(self.app.clipboard.paste()):
                self.form.focus.editing = False
                self.form.focus_on(self._join)
                return True
            if not self.form.editing:
                self.app.toast("The clipboard holds no invitation.")
        field, was_editing = self.form.focus, self.form.editing
        used = super().handle(given)
        if was_editing and isinstance(given, Press) and given.key in ("return", "kp_enter"):
            onward = self.form.widgets[self.form.widgets.index(field) + 1]
            self.form.focus_on(onward)
            if isinstance(onward, TextField):
                onward.begin()
        return used

    def go(self, *, watch: bool) -> None:
        try:
            if not self.typed["Address"] or not self.typed["Code"]:
                raise UsageError("Type the address and the code that the host's screen shows.")
            hello = Hello(versions(), self.typed["Code"], self.typed["Name"], watch=watch)
            self.app.push(
                GuestLobbyScene(self.app, GuestClient(self.app.network, self.app.profile, self.typed["Address"], hello))
            )
        except PotshotError as error:
            self.app.explain("Not yet", error)
