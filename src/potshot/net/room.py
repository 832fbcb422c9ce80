"""A room: who is let in, whose seat is whose, and the match that is on. It outlasts any one match.

It has no socket, thread or clock. Its owner calls `receive` and `update`, steps its `session`, and runs its jobs.
"""

import hashlib
import secrets
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import msgspec
from msgspec.structs import replace

from potshot.arena.report import Report
from potshot.core import codec
from potshot.core.bot_runner import BotRunner
from potshot.core.errors import UsageError
from potshot.core.game import with_unique_names
from potshot.core.jobs import Jobs
from potshot.core.match import Match
from potshot.core.plan import Plan
from potshot.core.players import HUMAN, REMOTE, Player
from potshot.core.rules import Seat
from potshot.core.text import clean_name, printable
from potshot.net.guest_list import Guest, GuestList
from potshot.net.hosted_session import HostedSession
from potshot.net.join_code import JoinCodeCheck
from potshot.net.messages import (
    ANY_BOT,
    Disconnect,
    FromGuest,
    Heartbeat,
    Hello,
    ReplayPiece,
    Result,
    RoomState,
    Welcome,
    versions,
)
from potshot.net.transport import Connection

MAX_SPECTATORS = 40
SILENCE_SECONDS = 3.0
"""A player who says nothing for this long has dropped or frozen. Their program comes back by itself when it can."""
SPECTATOR_SILENCE_SECONDS = 15.0
_PIECE_BYTES = 1 << 16


@dataclass(frozen=True)
class FinishedMatch:
    """The last finished match's replay and result, kept for a guest who was cut off when it ended."""

    match: int
    replay: bytes
    report: Report

    def messages(self) -> Iterator[bytes]:
        for start in range(0, len(self.replay), _PIECE_BYTES):
            yield codec.encode(ReplayPiece(self.replay[start : start + _PIECE_BYTES]))
        yield codec.encode(Result(self.report))


def _decode(data: bytes | None) -> FromGuest | None:
    try:
        return None if data is None else codec.decode(data, FromGuest)
    except (msgspec.DecodeError, UnicodeDecodeError):
        return None


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


class Room:
    def __init__(self, plan: Plan, code: str, jobs: Jobs) -> None:
        """Its bots think in `jobs`."""
        self.plan = plan
        self.guests = GuestList()
        self.claims: dict[Seat, str] = {}
        """Whose each seat is for the length of a match, present or not."""
        self.session: HostedSession | None = None
        self.match_number = secrets.randbelow(1 << 30)
        self.adds_seats = False
        """Whether a guest who finds the lobby full gets a new seat, up to the game's limit."""
        self._finished: FinishedMatch | None = None
        self.on_notice: Callable[[str], object] = lambda text: None
        self._code_check = JoinCodeCheck(code)
        self._known: set[str] = set()
        """The claims of all who have been let in."""
        self._jobs = jobs

    @property
    def code(self) -> str:
        return self._code_check.code

    @property
    def empty_seats(self) -> list[Seat]:
        return self.guests.empty_seats(self.players)

    @property
    def players(self) -> tuple[Player, ...]:
        if self.session:
            return self.session.players
        players = [self.plan.game.player(planned.entry, seat) for seat, planned in enumerate(self.plan.seats)]
        return with_unique_names([self._seated(seat) or player.public for seat, player in enumerate(players)])

    def _player(self, guest: Guest, seat: Seat) -> Player:
        """As the guest describes itself. It is only a label: the host runs no code for a guest's seat."""
        game, kind = self.plan.game, printable(guest.hello.kind)
        return game.player(game.default_bot if kind == ANY_BOT else kind, seat)

    def _seated(self, seat: Seat) -> Player | None:
        guest = self.guests.at(seat)
        if guest is None:
            return None
        try:
            player = self._player(guest, seat)
        except UsageError:  # a bot from another game, after the host has changed games
            player = self.plan.game.player(HUMAN, seat)
        return Player(HUMAN if player.is_human else player.kind, clean_name(guest.hello.name, player.name), remote=True)

    def new_match(self) -> HostedSession:
        """With the guests who are here, whose seats are theirs until it ends. It has not been started."""
        match = Match(self.plan.game, replace(self.plan.take_setup(), players=self.players))
        bots = BotRunner(match, {seat: planned.kind for seat, planned in enumerate(self.plan.seats)})
        return self.open_match(bots, {guest.seat: guest.claim for guest in self.guests if guest.seat is not None})

    def open_match(self, bots: BotRunner, claims: dict[Seat, str]) -> HostedSession:
        """Show the guests `bots.match`, which may be a saved one. It has not been started."""
        self.match_number += 1
        self.claims = claims
        self.session = HostedSession(bots, self._jobs, self.guests, self.match_number)
        self.announce()
        self.session.send_updates()
        return self.session

    def hand_to_bot(self, seat: Seat) -> None:
        """Let a bot play the seat until its guest is back. A guest who is here, but idle, is sent out first."""
        if self.session is None:
            return
        if seat in self.session.blocking_seats and (guest := self.guests.at(seat)):
            self.dismiss(guest, "The host has handed your seat to a computer. Join again to take it back.")
        self.session.hand_to_bot(seat)

    def share_replay(self, replay: bytes) -> None:
        """Once the match is over its secrets are no longer secret, and everyone gets the file."""
        assert self.session and self.session.is_over
        self._finished = FinishedMatch(self.match_number, replay, self.session.report())
        for guest in self.guests:
            guest.connection.stream(self._finished.messages())

    def release(self, seat: Seat) -> None:
        """Let anyone with the code take an empty seat, as its guest must if they have changed machines."""
        if not self.guests.at(seat):
            self.claims.pop(seat, None)

    def dismiss(self, guest: Guest, reason: str) -> None:
        guest.send(Disconnect(reason))
        guest.connection.close()
        self.drop(guest, quietly=True)

    def receive(self, connection: Connection, data: bytes | None) -> None:
        """One message, or None when the connection has ended. A bad message ends it."""
        guest, message = self.guests.on(connection), _decode(data)
        if guest is None:
            if connection.open and isinstance(message, Hello):
                self._receive_hello(connection, message)
            elif connection.open:
                connection.abort()
        elif message is None or isinstance(message, Hello):
            self.drop(guest)
        else:
            guest.silent_seconds = 0.0
            if isinstance(message, Heartbeat):
                guest.send(Heartbeat())
            elif self.session and guest.seat is not None:
                self.session.receive(guest, guest.seat, message)

    def update(self, seconds: float) -> None:
        """Let real time pass. The match moves only when its session is updated."""
        self._code_check.update(seconds)
        for guest in self.guests:
            if guest.silent_seconds > (SPECTATOR_SILENCE_SECONDS if guest.seat is None else SILENCE_SECONDS):
                self.drop(guest)
            guest.silent_seconds += seconds
        if self.session:
            self.session.pass_real_time(seconds)

    def _receive_hello(self, connection: Connection, hello: Hello) -> None:
        token = self._old_token(hello) or (hello.token if _digest(hello.token) in self._known else "")
        if refusal := self._refusal(connection.address, hello, token):
            connection.send(codec.encode(Disconnect(refusal)))
            connection.close()
            return
        token = token or secrets.token_hex(16)
        guest = Guest(connection, hello, _digest(token))
        for earlier in [each for each in self.guests if each.claim == guest.claim]:
            self.drop(earlier, quietly=True)
        if self.adds_seats and not (hello.watch or self.session or self.empty_seats):
            self.plan.resize(len(self.plan.seats) + 1, REMOTE)
        guest.seat = None if hello.watch else self._seat_for(guest.claim)
        if refusal := self._seating_refusal(guest):
            guest.send(Disconnect(refusal))
            connection.close()
            return
        self._admit(guest, token)

    def _old_token(self, hello: Hello) -> str:
        """One of the guest's tokens that a seat is being kept for."""
        waiting = {claim for seat, claim in self.claims.items() if not self.guests.at(seat)}
        kept = [] if hello.watch else [token for token in hello.old_tokens if _digest(token) in waiting]
        return hello.token if _digest(hello.token) in self.claims.values() else next(iter(kept), "")

    def _refusal(self, address: str, hello: Hello, token: str) -> str | None:
        if hello.versions != versions():
            return "The host runs another version of Potshot. Both of you need the same one."
        # A token is proof enough, so a stranger's wrong tries from the same address lock no player out.
        return None if token else self._code_check.refusal(address, hello.code)

    def _seat_for(self, claim: str) -> Seat | None:
        own = [seat for seat, kept in self.claims.items() if kept == claim]
        free = [seat for seat in self.empty_seats if seat not in self.claims]
        return next(iter(own + free), None)

    def _seating_refusal(self, guest: Guest) -> str | None:
        if guest.seat is None and not guest.hello.watch and guest.claim not in self._known:
            return "The game is full. You can still watch it (Watch, or --watch)."
        if guest.seat is None and len(self.guests.spectators) >= MAX_SPECTATORS:
            return f"The game is full: {MAX_SPECTATORS} people are watching already."
        try:
            self._player(guest, 0)
        except UsageError as error:
            return None if guest.claim in self._known else str(error)[:300]
        return None

    def _admit(self, guest: Guest, token: str) -> None:
        self.guests.add(guest)
        if len(self._known) < 10_000:
            self._known.add(guest.claim)
        if self.session and guest.seat is not None:
            self.claims[guest.seat] = guest.claim
        guest.send(Welcome(token))
        finished, still_showing = self._finished, self.session is not None and self.session.is_over
        if finished and finished.match == guest.hello.unfinished and not still_showing:
            guest.connection.stream(finished.messages())
        self.announce()
        if guest.seat is not None:
            self.on_notice(f"{self.players[guest.seat].name} has joined.")
        if self.session:
            self.session.guest_joined(guest)
        if finished and finished.match == self.match_number and still_showing:
            guest.connection.stream(finished.messages())

    def drop(self, guest: Guest, *, quietly: bool = False) -> None:
        if guest.seat is not None and not quietly and not (self.session and self.session.is_over):
            self.on_notice(f"{self.players[guest.seat].name} has gone.")
        if guest.connection.open:
            guest.connection.abort()
        self.guests.remove(guest)
        if self.session and guest.seat is not None:
            self.session.guest_left(guest.seat)
        self.announce()

    def reseat(self) -> None:
        """After the plan has changed in the lobby: guests keep their seats if they can, and otherwise move or watch."""
        remote = [seat for seat, planned in enumerate(self.plan.seats) if planned.kind == REMOTE]
        for guest in self.guests:
            guest.seat = guest.seat if guest.seat in remote else None
        for guest in self.guests.spectators:
            if not guest.hello.watch:
                guest.seat = self._seat_for(guest.claim)
        self.announce()

    def announce(self) -> None:
        """Tell each guest how the room stands, if that is news to it."""
        session = self.session
        game, options = (session.game, session.options) if session else (self.plan.game, self.plan.values)
        players = self.players
        number, watching = (self.match_number, 0) if session else (None, len(self.guests.spectators))
        for guest in self.guests:
            state = RoomState(game.name, options, players, guest.seat, number, watching)
            if state != guest.last_sent_state:
                guest.last_sent_state = state
                guest.send(state)

    def to_lobby(self) -> None:
        if self.session:
            self.session.close()
        self.session, self.claims = None, {}
        self.reseat()

    def close(self, reason: str) -> None:
        """Tell every guest why it is over. Whoever owns the connections closes them."""
        for guest in self.guests:
            guest.send(Disconnect(reason))
            self.guests.remove(guest)
