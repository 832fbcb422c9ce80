"""Joining: where to go, the wait in the host's lobby, and the match as a guest."""

import re

from pygame import FRect

from potshot.arena.report import Report
from potshot.core.errors import UsageError
from potshot.core.players import REMOTE
from potshot.core.rules import Over
from potshot.net.addresses import CODE_LETTERS, MAX_CODE_LENGTH
from potshot.net.guest import Visit, guest_record
from potshot.net.messages import Hello, Room, versions
from potshot.net.mirror import MirrorSession
from potshot.screens.match import Afterwards, MatchScene
from potshot.screens.play import Seating
from potshot.screens.program import Program
from potshot.screens.setup import LEFT, RIGHT, START
from potshot.shell import clipboard, hints, theme
from potshot.shell.canvas import Canvas
from potshot.shell.form import Column
from potshot.shell.inputs import Input, Press
from potshot.shell.menu import Menu
from potshot.shell.scene import Door
from potshot.shell.widgets import Button, TextField

_FORM = FRect(330, 190, 620, 300)
_ROW = (0, 0, 1, 52)
_INVITATION = re.compile(r"join\s+(\S+)\s+--code\s+(\S+)")
_ABOUT = (
    "The host's screen shows an address and a code. Type them here, or paste the host's invitation with Ctrl-V.\n\n"
    "Join takes a seat; Watch only looks on. If your connection drops, Potshot gets it back by itself, and your seat "
    "is kept for you. After a restart, just join again.\n\nTraffic is not encrypted unless the address starts wss://."
)


class JoinScene(Menu):
    app: Program
    title = "Join"
    subtitle = "The host's screen shows the address and the code."
    about = _ABOUT
    keys = (hints.MOVE, hints.CHOOSE, hints.Hint("Paste an invitation", "ctrl+v"), hints.BACK, hints.HELP)

    def __init__(self, app: Program, address: str = "", code: str = "", name: str = "") -> None:
        super().__init__(app)
        record = guest_record(app.profile)
        self.typed = {"Address": address or record.address, "Code": code or record.code, "Name": name or record.name}
        self._fields = [
            self._field("Address", "192.168.1.20:7678", 200, "1234567890.:abcdefghijklmnopqrstuvwxyz-/"),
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
            if self._paste(clipboard.paste()):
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
            self.app.push(VisitScene(self.app, Visit(self.app.profile, self.typed["Address"], hello)))
        except UsageError as error:
            self.app.explain("Not yet", error)


class GuestMatchScene(MatchScene):
    session: MirrorSession

    def replay(self) -> bytes | None:
        return self.session.replay

    def leave_door(self) -> Door:
        return Door("Leave", "Your seat is kept for you until the match ends.", self.app.go_home)


class VisitScene(Menu):
    """The host's lobby as a guest sees it. It stays beneath each match, and keeps the visit going."""

    app: Program
    title = "Joining…"
    about = _ABOUT
    keys = (hints.CHOOSE, hints.BACK, hints.HELP)

    def __init__(self, app: Program, visit: Visit) -> None:
        super().__init__(app)
        self.visit = visit
        visit.on_refusal = app.toast
        self._room: Room | None = None
        self._report: Report | None = None
        self._match: GuestMatchScene | None = None
        self.show([Button(START, "Leave", lambda: app.pop(self), "The host starts the match.")])

    def update(self, seconds: float) -> None:
        visit, app = self.visit, self.app
        visit.pump()
        if visit.report and visit.report is not self._report:
            self._report = visit.report
            app.on_report(visit.report)
        if visit.room is not self._room and visit.game:
            self._room, self.title, self.subtitle = visit.room, visit.game.title, "Waiting for the host to start"
            app.redraw()
        session, match = visit.session, self._match
        if session and (match is None or match.session is not session):
            app.pop_to(self)
            back = Afterwards("Wait for the next", lambda: app.pop_to(self))
            self._match = GuestMatchScene(app, session, Seating(to_setup=lambda: app.pop_to(self)), [back])
            app.push(self._match)
        elif match and match in app.scenes and (visit.report or isinstance(match.session.due, Over)):
            return  # the result and the replay may be looked at in peace, even if the host has gone
        elif visit.farewell:
            app.pop(self)
            app.explain("Not joined" if self._room is None else "The visit is over", visit.farewell)
        elif match and match in app.scenes and self._room and self._room.match is None:
            app.pop_to(self)

    update_beneath = update

    def draw_content(self, canvas: Canvas) -> None:
        room, game = self._room, self.visit.game
        if not room or not game:
            canvas.text("Calling the host…", (theme.WIDTH / 2, 320), theme.HEADING, theme.MUTED, "center")
            return
        for heading, area in (("WHO PLAYS", LEFT), ("OPTIONS", RIGHT)):
            canvas.text(heading, (area.x + 2, area.y + 24), theme.SMALL_BOLD, theme.MUTED, "bottomleft")
        for seat, player in enumerate(room.players):
            row = FRect(LEFT.x, LEFT.y + 32 + seat * 46, LEFT.width, 40)
            canvas.box(row, theme.RAISED if seat == room.seat else theme.PANEL, radius=8)
            canvas.circle(theme.SEAT_COLOURS[seat], (row.x + 22, row.centery), 7)
            empty = player.kind == REMOTE
            canvas.text("Waiting for a guest…" if empty else player.name, (row.x + 42, row.centery), room=460)
            role = "Guest" if player.remote else "At the host's screen" if player.is_human else "Computer"
            canvas.text(
                "You" if seat == room.seat else role,
                (row.right - 16, row.centery),
                theme.SMALL,
                theme.MUTED,
                "midright",
            )
        defaults = game.options.defaults(len(room.players))
        changed = [option for option in game.options if room.options[option.name] != defaults[option.name]]
        lines = [f"{option.label}: {option.shown(room.options[option.name])}" for option in changed] or [
            "The standard game"
        ]
        lines += ["", "You are watching."] if room.seat is None else []
        card = FRect(RIGHT.x, RIGHT.y + 32, RIGHT.width, START.y - RIGHT.y - 44)
        canvas.box(card)
        canvas.paragraph("\n".join(lines), card.inflate(-40, -32))

    def close(self) -> None:
        self.visit.close()
