"""The host's company: who is let in, and whose seat is whose. It outlasts any one match."""

import hashlib
import secrets
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from potshot.arena.report import Report
from potshot.core import codec
from potshot.core.bot_runner import BotRunner
from potshot.core.errors import UsageError
from potshot.core.game import with_unique_names
from potshot.core.match import Match
from potshot.core.plan import Plan
from potshot.core.players import HUMAN, REMOTE, Player
from potshot.core.rules import Seat
from potshot.core.text import clean_name, printable
from potshot.net.addresses import MAX_CODE_LENGTH
from potshot.backends.websocket import CLOSE_SECONDS
from potshot.backends.websocket import Link
from potshot.net.messages import (
    ANY_BOT,
    Disconnect,
    FromGuest,
    FromHost,
    Hello,
    ReplayPiece,
    Result,
    RoomState,
    Welcome,
    versions,
)
from potshot.server.listener import Arrival
from potshot.server.listener import JoinCodeCheck
from potshot.server.listener import Server

if TYPE_CHECKING:
    from potshot.net.hosted_session import HostedSession

MAX_SPECTATORS = 40
SILENCE_SECONDS = 3.0
"""A player who says nothing for this long has dropped or frozen. Their program comes back by itself when it can."""
SPECTATOR_SILENCE_SECONDS = 15.0
_PIECE_BYTES = 1 << 16


class SavedHosting(Struct, frozen=True):
    """Saved with a match, so that the same guests can come back to it."""

    code: Annotated[str, Meta(min_length=1, max_length=MAX_CODE_LENGTH)]
    port: Annotated[int, Meta(ge=1, le=65535)]
    claims: dict[int, str]
    """For each seat, a digest of its guest's token. The file may be passed round, so never the token itself."""


@dataclass
class Guest:
    link: Link
    hello: Hello
    claim: str
    seat: Seat | None = None
    told: RoomState | None = None

    def send(self, message: FromHost) -> None:
        self.link.send(codec.encode(message))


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


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


class Host:
    """Everything here runs on the game's thread, from `pump`."""

    def __init__(self, plan: Plan, bind: str, port: int, code: str, *, any_port: bool = False) -> None:
        self.plan = plan
        self.server = Server(bind, port, lambda data: codec.decode(data, FromGuest), any_port=any_port)
        self.guests: dict[Link, Guest] = {}
        self.claims: dict[Seat, str] = {}
        """Whose each seat is for the length of a match, present or not."""
        self.session: HostedSession | None = None
        self.match_number = secrets.randbelow(1 << 30)
        self.adds_seats = False
        """Whether a guest who finds the lobby full gets a new seat, up to the game's limit."""
        self.ending: FinishedMatch | None = None
        self.on_news: Callable[[str], object] = lambda text: None
        self._code_check = JoinCodeCheck(code)
        self._known: set[str] = set()

    @property
    def code(self) -> str:
        return self._code_check.code

    @property
    def invitation(self) -> str:
        return f"potshot join {self.server.addresses[0]} --code {self.code}"

    def guest_at(self, seat: Seat) -> Guest | None:
        return next((guest for guest in self.guests.values() if guest.seat == seat), None)

    @property
    def empty_seats(self) -> list[Seat]:
        remote = [seat for seat, player in enumerate(self.players) if player.remote]
        return [seat for seat in remote if not self.guest_at(seat)]

    @property
    def spectators(self) -> list[Guest]:
        return [guest for guest in self.guests.values() if guest.seat is None]

    @property
    def players(self) -> tuple[Player, ...]:
        if self.session:
            return self.session.players
        planned = [self.plan.game.player(place.entry, seat) for seat, place in enumerate(self.plan.seats)]
        return with_unique_names([self._seated(seat) or player.public for seat, player in enumerate(planned)])

    def _player(self, guest: Guest, seat: Seat) -> Player:
        """As the guest describes itself. It is only a label: the host runs no code for a guest's seat."""
        game, kind = self.plan.game, printable(guest.hello.kind)
        return game.player(game.default_bot if kind == ANY_BOT else kind, seat)

    def _seated(self, seat: Seat) -> Player | None:
        guest = self.guest_at(seat)
        if guest is None:
            return None
        try:
            player = self._player(guest, seat)
        except UsageError:  # a computer from another game, after the host has changed games
            player = self.plan.game.player(HUMAN, seat)
        return Player(HUMAN if player.is_human else player.kind, clean_name(guest.hello.name, player.name), remote=True)

    def seat_match(self) -> BotRunner:
        """The next match (as `bots.match`), with the guests who are here. Their seats are theirs until it ends."""
        match = Match(self.plan.game, replace(self.plan.take_setup(), players=self.players))
        bots = BotRunner(match, {seat: place.kind for seat, place in enumerate(self.plan.seats)})
        self.claims = {guest.seat: guest.claim for guest in self.guests.values() if guest.seat is not None}
        return bots

    def release(self, seat: Seat) -> None:
        """Let anyone with the code take an empty seat, as its guest must if they have changed machines."""
        if not self.guest_at(seat):
            self.claims.pop(seat, None)

    def dismiss(self, guest: Guest, reason: str) -> None:
        guest.send(Disconnect(reason))
        guest.link.close()
        self.drop(guest, quietly=True)

    def hosting(self) -> bytes:
        return codec.encode(SavedHosting(self.code, self.server.port, self.claims))

    def pump(self) -> None:
        for arrival in self.server.arrivals():
            guest = self.guests.get(arrival.link)
            if guest is None:
                self._greet(arrival)
            elif arrival.message is None or isinstance(arrival.message, Hello):
                self.drop(guest)
            elif self.session and guest.seat is not None:
                self.session.receive(guest, guest.seat, arrival.message)
        for guest in list(self.guests.values()):
            if guest.link.silence > (SPECTATOR_SILENCE_SECONDS if guest.seat is None else SILENCE_SECONDS):
                self.drop(guest)

    def _greet(self, arrival: Arrival) -> None:
        link, hello = arrival.link, arrival.message
        if not isinstance(hello, Hello) or not link.open:
            if link.open:
                link.cut()
            return
        token = self._old_token(hello) or (hello.token if _digest(hello.token) in self._known else "")
        if refusal := self._refusal(arrival.address, hello, token):
            link.send(codec.encode(Disconnect(refusal)))
            link.close()
            return
        token = token or secrets.token_hex(16)
        guest = Guest(link, hello, _digest(token))
        for earlier in [each for each in self.guests.values() if each.claim == guest.claim]:
            self.drop(earlier, quietly=True)
        if self.adds_seats and not (hello.watch or self.session or self.empty_seats):
            self.plan.resize(len(self.plan.seats) + 1, REMOTE)
        guest.seat = None if hello.watch else self._seat_for(guest.claim)
        if refusal := self._no_room(guest):
            guest.send(Disconnect(refusal))
            link.close()
            return
        self._admit(guest, token)

    def _old_token(self, hello: Hello) -> str:
        """One of the guest's tokens that a seat is being kept for."""
        waiting = {claim for seat, claim in self.claims.items() if not self.guest_at(seat)}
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

    def _no_room(self, guest: Guest) -> str | None:
        if guest.seat is None and not guest.hello.watch and guest.claim not in self._known:
            return "The game is full. You can still watch it (Watch, or --watch)."
        if guest.seat is None and len(self.spectators) >= MAX_SPECTATORS:
            return f"The game is full: {MAX_SPECTATORS} people are watching already."
        try:
            self._player(guest, 0)
        except UsageError as error:
            return None if guest.claim in self._known else str(error)[:300]
        return None

    def _admit(self, guest: Guest, token: str) -> None:
        self.guests[guest.link] = guest
        if len(self._known) < 10_000:
            self._known.add(guest.claim)
        if self.session and guest.seat is not None:
            self.claims[guest.seat] = guest.claim
        guest.send(Welcome(token))
        ending, still_showing = self.ending, self.session is not None and self.session.is_over
        if ending and ending.match == guest.hello.unfinished and not still_showing:
            guest.link.stream(ending.messages())
        self.announce()
        if guest.seat is not None:
            self.on_news(f"{self.players[guest.seat].name} has joined.")
        if self.session:
            self.session.arrived(guest)
        if ending and ending.match == self.match_number and still_showing:
            guest.link.stream(ending.messages())

    def drop(self, guest: Guest, *, quietly: bool = False) -> None:
        if guest.seat is not None and not quietly and not (self.session and self.session.is_over):
            self.on_news(f"{self.players[guest.seat].name} has gone.")
        if guest.link.open:
            guest.link.cut()
        del self.guests[guest.link]
        if self.session and guest.seat is not None:
            self.session.left(guest.seat)
        self.announce()

    def reseat(self) -> None:
        """After the plan has changed in the lobby: guests keep their seats if they can, and otherwise move or watch."""
        remote = [seat for seat, place in enumerate(self.plan.seats) if place.kind == REMOTE]
        for guest in self.guests.values():
            guest.seat = guest.seat if guest.seat in remote else None
        for guest in self.spectators:
            if not guest.hello.watch:
                guest.seat = self._seat_for(guest.claim)
        self.announce()

    def announce(self) -> None:
        """Tell each guest how the room stands, if that is news to it."""
        session = self.session
        game, options = (session.game, session.options) if session else (self.plan.game, self.plan.values)
        players = self.players
        number, watching = (self.match_number, 0) if session else (None, len(self.spectators))
        for guest in self.guests.values():
            room = RoomState(game.name, options, players, guest.seat, number, watching)
            if room != guest.told:
                guest.told = room
                guest.send(room)

    def to_lobby(self) -> None:
        self.session, self.claims = None, {}
        self.reseat()

    def close(self, reason: str = "The host has left.", patience: float = CLOSE_SECONDS) -> None:
        for guest in self.guests.values():
            guest.send(Disconnect(reason))
        self.guests.clear()
        self.server.close(patience)
