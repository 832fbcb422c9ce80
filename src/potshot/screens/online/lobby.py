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
from potshot.net.room import Host
from potshot.net.hosted_session import HostedSession
from potshot.screens import wording
from potshot.screens.online.hosted_match import HostedMatchScene
from potshot.screens.play.scene import Seating
from potshot.screens.program import Program
from potshot.screens.setup.rows import SeatRows, neighbour, preset_rows
from potshot.screens.setup.scene import LEFT, RIGHT, START
from potshot.shell import hints, theme
from potshot.shell.canvas import Canvas
from potshot.shell.form import Column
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
        self.host = host
        self._company: object = None
        host.on_news = app.toast

    def update(self, seconds: float) -> None:
        self.host.pump()
        company = [guest.seat for guest in self.host.guests.values()]
        if company != self._company:
            self._company = company
            self.app.redraw()

    @property
    def sound(self) -> bool | None:
        return bool(self.host.plan.values.get("sound", True))

    def update_beneath(self, seconds: float) -> None:
        self.host.pump()

    def handle(self, given: Input) -> bool:
        if isinstance(given, Press) and given.means("c", ctrl=True):
            copied = self.app.clipboard.copy(self.host.invitation)
            self.app.toast("Copied. A friend can paste it on the Join screen." if copied else "There is no clipboard.")
            return True
        if action_of(given) is Action.BACK and self.host.guests and not self.form.editing:
            items = [MenuItem("Keep hosting", "", lambda: None), MenuItem("Send them home", "", self.leave)]
            self.app.push(Dialog(self.app, "Your guests are here", "", items))
            return True
        return super().handle(given)

    def leave(self) -> None:
        self.app.pop(self)

    def draw_content(self, canvas: Canvas) -> None:
        first, *others = self.host.server.addresses
        canvas.text("TO JOIN", (_CARD.x + 2, _CARD.y - 8), theme.SMALL_BOLD, theme.MUTED, "bottomleft")
        canvas.box(_CARD)
        canvas.text("Address", (_CARD.x + 20, _CARD.y + 36), colour=theme.MUTED)
        canvas.text(first, (_CARD.x + 112, _CARD.y + 36), theme.HEADING, room=_CARD.width - 124)
        also = f"or {', '.join(others)}" if others else ""
        canvas.text(also, (_CARD.x + 112, _CARD.y + 64), theme.SMALL, theme.MUTED, room=_CARD.width - 124)
        canvas.text("Code", (_CARD.x + 20, _CARD.y + 102), colour=theme.MUTED)
        canvas.text(self.host.code, (_CARD.x + 112, _CARD.y + 102), theme.TITLE, theme.ACCENT, room=_CARD.width - 124)
        watching = len(self.host.spectators)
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
        self._adopt(host.plan)
        self.form.focus_on(self._start)

    def _adopt(self, plan: Plan) -> None:
        self.host.plan, self.subtitle = plan, plan.game.title
        self._seats = SeatRows(self.app, plan, self._lay_out, hosting=True)
        self._seats.guest_remark = self._guest_remark
        if self.app.phones:
            self.app.phones.follow(plan)
        self._lay_out()

    def _lay_out(self) -> None:
        plan = self.host.plan
        if not self.host.session:
            self.host.reseat()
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
        game = game_named(neighbour(NAMES, self.host.plan.game.name, direction))
        company = [
            PlannedSeat(place.kind, place.name) for place in self.host.plan.seats if place.kind in (HUMAN, REMOTE)
        ]
        plan = self.app.profile.plan(game)
        plan.seats = company
        plan.resize(len(company))
        self._adopt(plan)
        self.form.focus = next(each for each in self.form.widgets if getattr(each, "label", "") == "Game")

    def _guest_remark(self, seat: Seat) -> str:
        return f"✓ {self.host.players[seat].name} is here" if self.host.guest_at(seat) else "Waiting for a guest…"

    def _ready(self) -> bool:
        return not self.host.empty_seats

    def _start_label(self) -> str:
        return "Start" if self._ready() else f"Waiting for {wording.counted(len(self.host.empty_seats), 'guest')}"

    def _start_help(self) -> str:
        return "Everyone is here." if self._ready() else "To start sooner, give the empty seats to computers."

    def handle(self, given: Input) -> bool:
        if isinstance(given, Press) and not self.form.editing and joined_by(self.app, self.host.plan, given):
            self._lay_out()
            return True
        used = super().handle(given)
        if used and self is self.app.top:
            self.host.announce()
        return used

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._seats.refresh()

    def uncovered(self) -> None:
        self._lay_out()

    def start(self) -> None:
        self.app.pop_to(self)
        host = self.host
        if not self._ready():
            return
        try:
            bots = host.seat_match()
        except PotshotError as error:
            self.app.explain("This match cannot start", error)
            return
        self.app.profile.remember(host.plan)
        recorder = Recorder(
            self.app.store, library.new_path(self.app.store, host.plan.game), bots.match, self.app.profile.warn
        )
        self.play(HostedSession(host, bots), recorder, None)

    def play(self, session: HostedSession, recorder: Recorder, memory: bytes | None) -> None:
        to_lobby = partial(self.app.pop_to, self)
        next_steps = [MenuItem("Play again", "", self.start), MenuItem("Lobby", "", to_lobby)]
        scene = HostedMatchScene(self.app, session, Seating(self.host.plan, memory, to_lobby), next_steps, recorder)
        scene.copy_to, self._record = self._record, None
        self.app.push(scene)
        session.start()


def open_lobby(app: Program, local: Plan) -> None:
    """Host `local` with a guest in it: in a computer's place, or else in a new seat, or else in the last."""
    plan = Plan(local.game, [copy(place) for place in local.seats], dict(local.changes), local.seed, local.scenario)
    if all(place.kind == HUMAN for place in plan.seats):
        plan.resize(len(plan.seats) + 1, REMOTE)
    plan.seats[next((seat for seat, place in enumerate(plan.seats) if place.kind != HUMAN), -1)] = PlannedSeat(REMOTE)
    try:
        host = Host(plan, default_bind(), DEFAULT_PORT, new_code(), any_port=True)
    except PotshotError as error:
        app.explain("This machine cannot host", error)
        return
    host.adds_seats = True
    app.push(LobbyScene(app, host))


def choose_game(app: Program) -> None:
    def item(game: Game) -> MenuItem:
        return MenuItem(game.title, game.blurb, lambda: open_lobby(app, app.profile.plan(game)))

    app.push(Dialog(app, "Host a game", "", [item(game_named(name)) for name in NAMES]))
