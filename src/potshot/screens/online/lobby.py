"""The host's lobby: where to join, who plays, and what."""

from collections.abc import Sequence
from copy import copy
from functools import partial
from pathlib import PurePath

from potshot.catalog import NAMES, game_named
from potshot.core.errors import PotshotError
from potshot.core.game import Game
from potshot.core.plan import Plan, PlannedSeat
from potshot.core.players import HUMAN, REMOTE
from potshot.core.rules import Seat
from potshot.net.addresses import DEFAULT_PORT, default_bind, new_code
from potshot.net.host import Host, invitation
from potshot.net.hosted_session import HostedSession
from potshot.net.room import Room
from potshot.screens import wording
from potshot.screens.online.hosted_match import HostedMatchScene
from potshot.screens.play.scene import Seating
from potshot.screens.program import Program
from potshot.screens.setup.rows import SeatRows, neighbour, preset_rows
from potshot.screens.setup.scene import LEFT, RIGHT, START
from potshot.shell import hints, theme
from potshot.shell.canvas import Canvas
from potshot.shell.column import Column
from potshot.shell.geometry import Rect
from potshot.shell.inputs import Action, Input, Press, action_of
from potshot.shell.menu import Dialog, Menu, MenuItem
from potshot.shell.seating import joined_by
from potshot.shell.widgets import NOWHERE, Button, Heading, Stepper, Widget
from potshot.storage import library
from potshot.storage.recorder import Recorder

_CARD = Rect(RIGHT.x, RIGHT.y + 32, RIGHT.width, 176)


class HostMenu(Menu):
    """Shows where to join, and keeps the host going beneath whatever else is on the screen."""

    app: Program
    keys: Sequence[hints.Hint] = (
        hints.MOVE,
        hints.CHANGE,
        hints.CHOOSE,
        hints.Hint("Copy the invitation", "ctrl+c"),
        hints.BACK,
        hints.HELP,
    )
    about = (
        "Friends open Potshot, choose Join, and type the address and the code. Each takes a Guest seat; anyone else "
        "with the code can watch.\n\n"
        "On one network that is all. Across the internet you need a forwarded port, a VPN or a TLS proxy.\n\n"
        "Traffic is not encrypted, and the code keeps out strangers but not eavesdroppers."
    )

    def __init__(self, app: Program, host: Host) -> None:
        super().__init__(app)
        self.host, self.room = host, host.room
        self._guest_seats: object = None
        host.room.on_notice = app.toast

    def update(self, seconds: float) -> None:
        self.host.update()
        seats = [guest.seat for guest in self.room.guests]
        if seats != self._guest_seats:
            self._guest_seats = seats
            self.app.redraw()

    @property
    def sound(self) -> bool | None:
        return bool(self.room.plan.values.get("sound", True))

    def update_beneath(self, seconds: float) -> None:
        self.host.update()

    def handle(self, given: Input) -> bool:
        if isinstance(given, Press) and given.means("c", ctrl=True):
            copied = self.app.clipboard.copy(invitation(self.host.listener, self.room.code))
            self.app.toast("Copied. A friend can paste it on the Join screen." if copied else "There is no clipboard.")
            return True
        if action_of(given) is Action.BACK and self.room.guests and not self.form.editing:
            items = [MenuItem("Keep hosting", "", lambda: None), MenuItem("Send them home", "", self.leave)]
            self.app.push(Dialog(self.app, "Your guests are here", "", items))
            return True
        return super().handle(given)

    def leave(self) -> None:
        self.app.pop(self)

    def draw_content(self, canvas: Canvas) -> None:
        first, *others = self.host.listener.addresses
        canvas.text("TO JOIN", (_CARD.x + 2, _CARD.y - 8), theme.SMALL_BOLD, theme.MUTED, "bottomleft")
        canvas.box(_CARD)
        canvas.text("Address", (_CARD.x + 20, _CARD.y + 36), colour=theme.MUTED)
        canvas.text(first, (_CARD.x + 112, _CARD.y + 36), theme.HEADING, room=_CARD.width - 124)
        also = f"or {', '.join(others)}" if others else ""
        canvas.text(also, (_CARD.x + 112, _CARD.y + 64), theme.SMALL, theme.MUTED, room=_CARD.width - 124)
        canvas.text("Code", (_CARD.x + 20, _CARD.y + 102), colour=theme.MUTED)
        canvas.text(self.room.code, (_CARD.x + 112, _CARD.y + 102), theme.TITLE, theme.ACCENT, room=_CARD.width - 124)
        watching = len(self.room.guests.spectators)
        text = f"{watching} watching" if watching else "Anyone with the code may watch"
        canvas.text(text, (_CARD.x + 20, _CARD.bottom - 24), theme.SMALL, theme.MUTED)

    def close(self) -> None:
        self.host.close()


class LobbyScene(HostMenu):
    title = "Host"

    def __init__(self, app: Program, host: Host, record: PurePath | None = None) -> None:
        super().__init__(app, host)
        self._record = record
        self._start = Button(START, self._start_label, self.start, self._start_help, primary=True, enabled=self._ready)
        self._set_plan(host.room.plan)
        self.form.focus_on(self._start)

    def _set_plan(self, plan: Plan) -> None:
        self.room.plan, self.subtitle = plan, plan.game.title
        self._seats = SeatRows(self.app, plan, self._lay_out, hosting=True)
        self._seats.guest_remark = self._guest_remark
        if self.app.phones:
            self.app.phones.follow(plan)
        self._lay_out()

    def _lay_out(self) -> None:
        plan = self.room.plan
        if not self.room.session:
            self.room.reseat()
        game = Stepper(NOWHERE, "Game", plan.game.title, self._change_game, plan.game.blurb, value_width=270)
        phone = self.app.add_phone_item(plan)
        rows: list[Widget] = [
            game,
            *preset_rows(self.app, plan),
            Button(NOWHERE, phone.label, phone.choose, phone.help, leads=True),
        ]
        self.show(
            [
                Column(
                    LEFT.move_to(height=LEFT.height + 8), [Heading((0, 0, 0, 28), "Who plays"), *self._seats.rows()]
                ),
                Column((RIGHT.x, _CARD.bottom + 20, RIGHT.width, START.y - _CARD.bottom - 28), rows),
                self._start,
            ]
        )

    def _change_game(self, direction: int) -> None:
        game = game_named(neighbour(NAMES, self.room.plan.game.name, direction))
        people = [
            PlannedSeat(planned.kind, planned.name, bot_names=planned.bot_names)
            for planned in self.room.plan.seats
            if planned.kind in (HUMAN, REMOTE)
        ]
        plan = self.app.profile.plan(game)
        plan.seats = people
        plan.resize(len(people))
        self._set_plan(plan)
        self.form.focus = next(each for each in self.form.widgets if getattr(each, "label", "") == "Game")

    def _guest_remark(self, seat: Seat) -> str:
        return f"✓ {self.room.players[seat].name} is here" if self.room.guests.at(seat) else "Waiting for a guest…"

    def _ready(self) -> bool:
        return not self.room.empty_seats

    def _start_label(self) -> str:
        return "Start" if self._ready() else f"Waiting for {wording.counted(len(self.room.empty_seats), 'guest')}"

    def _start_help(self) -> str:
        return "Everyone is here." if self._ready() else "To start sooner, give the empty seats to computers."

    def handle(self, given: Input) -> bool:
        if isinstance(given, Press) and not self.form.editing and joined_by(self.app, self.room.plan, given):
            self._lay_out()
            return True
        used = super().handle(given)
        if used and self is self.app.top:
            self.room.announce()
        return used

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._seats.refresh()

    def uncovered(self) -> None:
        self._lay_out()

    def start(self) -> None:
        self.app.pop_to(self)
        if not self._ready():
            return
        try:
            session = self.room.new_match()
        except PotshotError as error:
            self.app.explain("This match cannot start", error)
            return
        self.app.profile.remember(self.room.plan)
        recorder = Recorder(
            self.app.store, library.new_path(self.app.store, session.game), session.match, self.app.profile.warn
        )
        self.play(session, recorder, None)

    def play(self, session: HostedSession, recorder: Recorder, memory: bytes | None) -> None:
        to_lobby = partial(self.app.pop_to, self)
        next_steps = [MenuItem("Play again", "", self.start), MenuItem("Lobby", "", to_lobby)]
        scene = HostedMatchScene(
            self.app, self.host, session, Seating(self.room.plan, memory, to_lobby), next_steps, recorder
        )
        scene.copy_to, self._record = self._record, None
        self.app.push(scene)
        session.start()


def open_lobby(app: Program, local: Plan) -> None:
    """Host `local` with a guest in it: in a bot's place, or else in a new seat, or else in the last."""
    plan = Plan(local.game, [copy(planned) for planned in local.seats], dict(local.changes), local.seed, local.scenario)
    if all(planned.kind == HUMAN for planned in plan.seats):
        plan.resize(len(plan.seats) + 1, REMOTE)
    plan.seats[next((seat for seat, planned in enumerate(plan.seats) if planned.kind != HUMAN), -1)] = PlannedSeat(
        REMOTE
    )
    try:
        listener = app.network.listen(default_bind(), DEFAULT_PORT, any_port=True)
    except PotshotError as error:
        app.explain("This machine cannot host", error)
        return
    room = Room(plan, new_code(), app.jobs)
    room.adds_seats = True
    app.push(LobbyScene(app, Host(room, listener, app.network.now)))


def choose_game(app: Program) -> None:
    def item(game: Game) -> MenuItem:
        return MenuItem(game.title, game.blurb, lambda: open_lobby(app, app.profile.plan(game)))

    app.push(Dialog(app, "Host a game", "", [item(game_named(name)) for name in NAMES]))
