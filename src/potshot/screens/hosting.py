"""Hosting: the lobby, and the match that guests take part in."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from pygame import FRect

from potshot.catalog import NAMES, game_named
from potshot.core.errors import PotshotError
from potshot.core.game import Game
from potshot.core.match import Match
from potshot.core.minds import Minds
from potshot.core.plan import Place, Plan
from potshot.core.players import HUMAN, REMOTE
from potshot.core.rules import Seat
from potshot.net.addresses import DEFAULT_PORT, default_bind, new_code
from potshot.net.host import Host
from potshot.net.hosted import HostedSession
from potshot.net.resuming import host_again
from potshot.net.server import PortInUse
from potshot.screens import wording
from potshot.screens.match import Afterwards, LocalMatchScene
from potshot.screens.matches import seating_for
from potshot.screens.phones import phone_door
from potshot.screens.plan_rows import SeatRows, neighbour, preset_rows
from potshot.screens.program import Program
from potshot.screens.setup import LEFT, RIGHT, START
from potshot.shell import clipboard, hints, theme
from potshot.shell.canvas import Canvas
from potshot.shell.form import Column
from potshot.shell.inputs import Input, Press
from potshot.shell.joining import joined_by
from potshot.shell.menu import Dialog, Menu
from potshot.shell.scene import Door
from potshot.shell.widgets import NOWHERE, Button, Heading, Stepper, Widget
from potshot.storage import library
from potshot.storage.recorder import Recorder
from potshot.storage.recording import Recording

_CARD = FRect(RIGHT.x, RIGHT.y + 32, RIGHT.width, 176)


class HostedMatchScene(LocalMatchScene):
    session: HostedSession

    def hosting(self) -> bytes:
        return self.session.host.hosting()

    def ended(self) -> None:
        super().ended()
        self.session.share(self.replay())
        self.app.on_report(self.session.report())

    def pause_doors(self) -> Sequence[Door]:
        session = self.session
        help = "They can take it back by joining again."
        absent = [(seat, session.players[seat].name) for seat in session.awaited]
        doors = [Door(f"Hand {name} to a computer", help, partial(session.hand_over, seat)) for seat, name in absent]
        where = f"Address {session.host.server.addresses[0]}, code {session.host.code}."
        return [*doors, Door("Invite someone to watch", where, lambda: self.app.toast(where)), *super().pause_doors()]

    def leave_door(self) -> Door:
        return Door("Save and leave", "The guests are sent home. Continue hosts it again.", self.app.go_home)


class _HostMenu(Menu):
    """Shows where to join, and keeps the host going beneath whatever else is on the screen."""

    app: Program
    keys = (hints.MOVE, hints.CHANGE, hints.CHOOSE, hints.Hint("Copy the invitation", "ctrl+c"), hints.BACK, hints.HELP)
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

    def update_beneath(self, seconds: float) -> None:
        self.host.pump()

    def handle(self, given: Input) -> bool:
        if isinstance(given, Press) and given.means("c", ctrl=True):
            copied = clipboard.copy(f"potshot join {self.host.server.addresses[0]} --code {self.host.code}")
            self.app.toast("Copied. A friend can paste it on the Join screen." if copied else "There is no clipboard.")
            return True
        return super().handle(given)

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


class LobbyScene(_HostMenu):
    title = "Host"

    def __init__(self, app: Program, host: Host, record: Path | None = None) -> None:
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
            self.app.phones.plan = plan
        self._lay_out()

    def _lay_out(self) -> None:
        plan = self.host.plan
        if not self.host.session:
            self.host.reseat()
        game = Stepper(NOWHERE, "Game", plan.game.title, self._change_game, plan.game.blurb, value_width=270)
        phone = phone_door(self.app, plan)
        rows: list[Widget] = [
            game,
            *preset_rows(self.app, plan),
            Button(NOWHERE, phone.label, phone.open, phone.help, leads=True),
        ]
        self.show(
            [
                Column(LEFT, [Heading((0, 0, 0, 28), "Who plays"), *self._seats.rows()]),
                Column((RIGHT.x, _CARD.bottom + 20, RIGHT.width, START.y - _CARD.bottom - 28), rows),
                self._start,
            ]
        )

    def _change_game(self, direction: int) -> None:
        game = game_named(neighbour(NAMES, self.host.plan.game.name, direction))
        self._adopt(plan_to_host(self.app, game, self.host.plan.places))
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

    def uncovered(self) -> None:
        self._lay_out()

    def start(self) -> None:
        self.app.pop_to(self)
        host = self.host
        if not self._ready():
            return
        try:
            minds = Minds(Match(host.plan.game, host.take_setup()))
        except PotshotError as error:
            host.to_lobby()
            self.app.explain("This match cannot start", error)
            return
        path, self._record = self._record or library.new_path(host.plan.game), None
        self.play(HostedSession(host, minds), Recorder(path, minds.match, self.app.profile.warn), None)

    def play(self, session: HostedSession, recorder: Recorder, memory: bytes | None) -> None:
        to_lobby = partial(self.app.pop_to, self)
        seating = replace(seating_for(self.host.plan, to_lobby), memory=memory)
        afterwards = [Afterwards("Play again", self.start), Afterwards("Lobby", to_lobby)]
        self.app.push(HostedMatchScene(self.app, session, seating, afterwards, recorder))
        session.start()


class ReunionScene(_HostMenu):
    """A saved network match, standing still while its guests come back."""

    title = "Host again"

    def __init__(self, lobby: LobbyScene, session: HostedSession, recorder: Recorder, memory: bytes | None) -> None:
        super().__init__(lobby.app, lobby.host)
        self.subtitle = session.game.title
        self._lobby, self._session, self._recorder = lobby, session, recorder
        self._resumed = False

        def resume() -> None:
            self._resumed = True
            self.app.pop(self)
            lobby.play(session, recorder, memory)

        self.show([Button(START, "Resume", resume, "Anyone who is not back can join later.", primary=True)])

    def draw_content(self, canvas: Canvas) -> None:
        super().draw_content(canvas)
        for seat, player in enumerate(self._session.players):
            row = FRect(LEFT.x, _CARD.y + seat * 46, LEFT.width, 40)
            canvas.box(row, radius=8)
            canvas.circle(theme.SEAT_COLOURS[seat], (row.x + 22, row.centery), 7)
            canvas.text(player.name, (row.x + 42, row.centery), room=400)
            state = ("Not back yet", theme.MUTED) if seat in self.host.empty_seats else ("✓ Here", theme.GOOD)
            canvas.text(state[0], (row.right - 16, row.centery), theme.BODY, state[1], "midright")

    def close(self) -> None:
        if not self._resumed:
            self._recorder.close(mid_step=True)
            self._session.close()


def plan_to_host(app: Program, game: Game, company: Sequence[Place] = ()) -> Plan:
    """The game's last options, with the people and guests of `company`, or else one of each."""
    plan = app.profile.plan(game)
    own = next((place for place in plan.places if place.kind == HUMAN), Place(HUMAN))
    people = [place for place in company if place.kind in (HUMAN, REMOTE)] or [own, Place(REMOTE)]
    plan.places = people
    plan.resize(len(people))
    return plan


def open_lobby(app: Program, game: Game) -> None:
    plan = plan_to_host(app, game)
    try:
        try:
            host = Host(plan, default_bind(), DEFAULT_PORT, new_code())
        except PortInUse:
            host = Host(plan, default_bind(), 0, new_code())
    except PotshotError as error:
        app.explain("This machine cannot host", error)
        return
    app.push(LobbyScene(app, host))


def choose_game(app: Program) -> None:
    doors = [Door(game.title, game.blurb, partial(open_lobby, app, game)) for game in map(game_named, NAMES)]
    app.push(Dialog(app, "Host a game", "", doors))


def reunite(app: Program, path: Path, recording: Recording, session: HostedSession, memory: bytes | None) -> None:
    lobby = LobbyScene(app, session.host)
    app.push(lobby)
    app.push(ReunionScene(lobby, session, Recorder(path, session.match, app.profile.warn, recording), memory))


def offer_to_host_again(app: Program, path: Path, recording: Recording, entries: Sequence[str] | None) -> None:
    """Asked first, because no file may make us listen."""

    def host() -> None:
        try:
            try:
                session, extras = host_again(recording, entries, default_bind())
            except PortInUse:
                session, extras = host_again(recording, entries, default_bind(), 0)
            reunite(app, path, recording, session, extras.screen)
        except PotshotError as error:
            app.go_home()
            app.explain("That match cannot be hosted", error)

    text = "Its guests can join with the same code, and each gets their own seat back."
    app.push(
        Dialog(
            app, "This is a network match", text, [Door("Host it again", "", host), Door("Not now", "", lambda: None)]
        )
    )
