"""A room: its people, its lobby and its match. The desktop's Host runs one, and a server many.

It has no socket, thread or clock. Whoever runs it passes on each message, calls `update` when `next_update` has come,
and runs its jobs.
"""

import math
import secrets
from collections.abc import Sequence
from contextlib import suppress
from pathlib import PurePath
from typing import Self

import msgspec
from msgspec.structs import replace

from potshot.catalog import game_named
from potshot.core import codec
from potshot.core.bot_runner import BotRunner
from potshot.core.errors import PotshotError, UsageError
from potshot.core.jobs import Jobs
from potshot.core.match import Match
from potshot.core.pacing import MAX_CATCH_UP_SECONDS
from potshot.core.plan import Plan
from potshot.core.players import HUMAN, is_bot_file
from potshot.core.rules import Over, Seat
from potshot.core.text import clean_name
from potshot.net import messages, saved_room
from potshot.net.addresses import DEFAULT_PORT, ROOM_CODE_LENGTH, is_room_code, normalise_code
from potshot.net.hosted_session import HostedSession
from potshot.net.limits import RoomLimits
from potshot.net.lobby import NO_BOT_FILES, Lobby
from potshot.net.messages import (
    AnyRequest,
    Heartbeat,
    Hello,
    PersonState,
    Preview,
    Refused,
    RoomState,
    SeatState,
    TickCommand,
    TurnCommand,
)
from potshot.net.party import OTHER_VERSION, REMOVED, Party
from potshot.net.people import Guest, Person
from potshot.net.room_match import HAND_TO_BOT_SECONDS, RoomMatch
from potshot.net.saved_room import SavedHosting, SavedRoom
from potshot.net.transport import Connection
from potshot.storage import library
from potshot.storage.memory import MemoryStore
from potshot.storage.recorder import Recorder
from potshot.storage.recording import Recording
from potshot.storage.resuming import resume_match
from potshot.storage.store import Store, Warn, cause

SILENCE_SECONDS = 3.0
"""A player in a real-time match who says nothing for this long has dropped or frozen."""
WAKE_SECONDS, LONG_SILENCE_SECONDS = 8.0, 20.0
"""Anyone else is sent a heartbeat, which wakes a hidden tab whose timers have stopped, and is dropped later."""
RECONNECT_WAIT_SECONDS = 10.0
"""How long a match on a restarted server waits for the other players, once one is back."""
CLOSED = "The host has closed this room."
_TOO_LONG = "This match has reached the longest that this server allows. Start a new one."
_MAX_REMOVED = 200


class Room:
    def __init__(
        self,
        plan: Plan | Lobby,
        code: str,
        jobs: Jobs,
        store: Store | None = None,
        *,
        folder: PurePath | None = None,
        limits: RoomLimits | None = None,
        now: float = 0.0,
    ) -> None:
        """With a `folder` it saves itself there. Otherwise only its matches are saved, in the store's library."""
        self._jobs, self._store, self._folder = jobs, store or MemoryStore(), folder
        self._limits = limits or RoomLimits()
        self.lobby = Lobby.of(plan) if isinstance(plan, Plan) else plan
        self.party = Party(self.lobby, code, self._limits)
        self.guests = self.party.guests
        self.match: RoomMatch | None = None
        """The last one, even if it is paused or over."""
        self.match_number = secrets.randbelow(1 << 30)
        self.next_update = now
        self.closed = False
        self.warn: Warn = lambda text: None
        self.port = DEFAULT_PORT
        """Saved with each match, to listen there again."""
        self.record_to: PurePath | None = None
        self.has_owner = True
        """False for a host with no window, whose match the command line has settled."""
        self.steps_match = True
        """False if the host's screen steps the session."""
        self._now, self._clock = now, 0.0
        """The caller's time, and our own, which leaves out the caller's stalls."""
        self._waited_seconds = 0.0
        self._saved = b""

    @classmethod
    def create(
        cls, code: str, hello: Hello, jobs: Jobs, store: Store, folder: PurePath, limits: RoomLimits, now: float
    ) -> Self:
        """On a server. Raises PotshotError with the refusal. Pass the same Hello to `receive` next."""
        new = hello.create
        if hello.versions != messages.versions() or new is None:
            raise UsageError(OTHER_VERSION)
        if not is_room_code(normalise_code(code)) or normalise_code(hello.code) != normalise_code(code):
            raise UsageError(f"A room on a server needs a code of at least {ROOM_CODE_LENGTH} letters or digits.")
        plan = Plan.of(game_named(new.game), new.players, new.options.items())
        if any(is_bot_file(planned.kind) for planned in plan.seats):
            raise UsageError(NO_BOT_FILES)
        if any(planned.kind == HUMAN for planned in plan.seats):
            raise UsageError("On a server each person joins from their own device, in a 'remote' seat.")
        limits.check(plan)
        lobby = Lobby.of(plan)
        lobby.seed, lobby.scenario = new.seed, new.scenario
        lobby.adds_seats, lobby.auto_start = new.adds_seats, new.auto_start
        return cls(lobby, code, jobs, store, folder=folder, limits=limits, now=now)

    @staticmethod
    def is_saved(store: Store, folder: PurePath) -> bool:
        return store.exists(saved_room.room_path(folder))

    @classmethod
    def restore(cls, jobs: Jobs, store: Store, folder: PurePath, limits: RoomLimits, now: float) -> Self:
        """Raises PotshotError if the room's file is no good. If only its match's is, the room opens in the lobby."""
        saved = saved_room.read_room(store, folder)
        room = cls(saved.lobby, saved.code, jobs, store, folder=folder, limits=limits, now=now)
        room.match_number = saved.match_number
        room.party.chat.lines.extend(saved.chat)
        if saved.match:
            path = saved_room.match_path(folder, saved.match_number)
            try:
                match = room.open_saved_match(path, Recording.open(store, path), saved.match.claims)
            except PotshotError:
                room.party.tell("The last match could not be read again. Start a new one.")
            else:
                match.paused = saved.match.status == "paused"
                if saved.match.status == "finished" and match.session.is_over:
                    match.replay = match.recorder.contents()
        return room

    @property
    def code(self) -> str:
        return self.party.code_check.code

    @property
    def connected(self) -> int:
        return len(self.guests)

    @property
    def session(self) -> HostedSession | None:
        """Of the running match."""
        return self.match.session if self.match and self.match.running else None

    @property
    def _unfinished(self) -> RoomMatch | None:
        return self.match if self.match and not self.match.finished else None

    def _clock_at(self, now: float) -> float:
        return self._clock + max(0.0, min(now, max(self.next_update, self._now) + MAX_CATCH_UP_SECONDS) - self._now)

    def receive(self, connection: Connection, data: bytes | None, now: float) -> None:
        """One message, or None when the connection has ended. A bad message ends it."""
        guest, message = self.guests.on(connection), messages.read_from_guest(data)
        if guest:
            guest.heard_at, guest.woken = self._clock_at(now), False
            if isinstance(message, TickCommand | Preview | Heartbeat):
                self._receive_frequent(guest, message)
                return
        elif self.closed or not (connection.open and isinstance(message, Hello)):
            if connection.open:
                connection.abort()
            return
        self.update(now)
        if guest is None:
            assert isinstance(message, Hello)
            self._receive_hello(connection, message)
        elif self.guests.on(connection) is None:
            return
        elif message is None or isinstance(message, Hello):
            self._disconnect(guest)
        elif isinstance(message, TurnCommand):
            if self.session:
                self.session.receive(guest, message)
            self.update(now)
            return
        else:
            assert not isinstance(message, TickCommand | Preview | Heartbeat)
            self._receive_request(guest, message)
        self.changed()

    def _receive_frequent(self, guest: Guest, message: TickCommand | Preview | Heartbeat) -> None:
        """These change nothing that must be announced, saved or scheduled."""
        if isinstance(message, Heartbeat):
            guest.ping = message.ping
            pings = {each.person.id: each.ping for each in self.guests if each.ping is not None}
            guest.send(Heartbeat(message.sent, None, pings))
        elif (session := self.session) and (isinstance(message, TickCommand) or guest.previews.allows(guest.heard_at)):
            session.receive(guest, message)

    def update(self, now: float) -> None:
        if self.closed:
            return
        clock = self._clock_at(now)
        seconds, self._clock, self._now = clock - self._clock, clock, now
        self.party.code_check.update(seconds)
        changed = self._drop_silent_guests()
        if clock >= self.party.next_expiry():
            changed |= self.party.expire(clock, self.session.claims.values() if self.session else ())
        if self.match and self.match.running and self._match_moves:
            changed |= self._update_match(self.match, seconds)
        if changed:
            self.changed()
        else:
            self._schedule()

    @property
    def _match_moves(self) -> bool:
        """On a server, a match waits while its room is empty."""
        return bool(self.guests) or self._folder is None

    def _silence_limit(self, guest: Guest) -> float:
        session = self.session
        if guest.person.at_host:
            return math.inf
        if session and session.game.real_time and session.started and session.seat_of(guest) is not None:
            return SILENCE_SECONDS
        return LONG_SILENCE_SECONDS

    def _drop_silent_guests(self) -> bool:
        dropped = False
        for guest in self.guests:
            silent_seconds = self._clock - guest.heard_at
            if silent_seconds >= min(SILENCE_SECONDS, LONG_SILENCE_SECONDS):
                if silent_seconds >= self._silence_limit(guest):
                    self._disconnect(guest)
                    dropped = True
                elif silent_seconds >= WAKE_SECONDS and not guest.woken:
                    guest.woken = True
                    guest.send(Heartbeat())
        return dropped

    def _update_match(self, match: RoomMatch, seconds: float) -> bool:
        """Returns whether the room has changed."""
        session, changed = match.session, False
        if not session.started and not session.is_over:
            self._waited_seconds += seconds
            if self._folder and (not session.missing_seats or self._waited_seconds > RECONNECT_WAIT_SECONDS):
                self.resume()
                return True
            return False
        if self.steps_match:
            match.step(seconds)
        session.pass_real_time(seconds)
        for seat in session.absent_seats if session.absent_seconds else ():
            person = self.lobby.people.get(session.claims.get(seat, ""))
            undecided = not self.guests.of(self.lobby.owner) or (person and person.headless and self.steps_match)
            if undecided and session.absent_seconds[seat] > HAND_TO_BOT_SECONDS:
                self.hand_to_bot(seat)
                changed = True
        match.recorder.save_if_due()
        if session.is_over:
            self._finish(match)
        elif match.too_long:
            self._pause(match, _TOO_LONG)
        return changed or not match.running

    def _schedule(self) -> None:
        due = self.party.next_expiry()
        for guest in self.guests:
            due = min(due, guest.heard_at + min(self._silence_limit(guest), math.inf if guest.woken else WAKE_SECONDS))
            due = min(due, self._clock + WAKE_SECONDS)
        wait = due - self._clock
        if self.match and self.match.running and self._match_moves:
            wait = min(wait, self.match.seconds_to_wait())
        self.next_update = self._now + max(wait, 0.001)

    def changed(self) -> None:
        """Act on a change to the people or the lobby: fill seats, start if all are ready, tell everyone, and save."""
        if self.closed:
            self.next_update = math.inf
            return
        lobby = self.lobby
        self.party.seat_everyone(may_add=False)
        if self.has_owner:
            self.party.choose_owner()
        if (lobby.starting or lobby.auto_start) and not self.session and self.party.all_ready():
            try:
                self.new_match().start()
            except PotshotError as error:
                lobby.starting = lobby.auto_start = False
                self.party.tell(f"The match cannot start: {error}"[:300])
        self._announce()
        self.save()
        self._schedule()

    def _announce(self) -> None:
        """Tell each guest how the room stands, if that is news to it."""
        lobby, match, plan = self.lobby, self._unfinished, self.lobby.plan()
        ids = {claim: person.id for claim, person in lobby.people.items()}
        players = lobby.players()
        seats = tuple(
            SeatState(
                planned.kind if not player.is_from_file else player.kind, seat.name, seat.device, ids.get(seat.claim)
            )
            for seat, planned, player in zip(lobby.seats, plan.seats, players, strict=True)
        )
        playing = match.session.claims.values() if match else ()
        people = tuple(
            PersonState(each.id, each.name, here, each.ready or each.headless, each.watching, each.away, each.at_host)
            for claim, each in lobby.people.items()
            if (here := self.guests.of(claim) is not None) or self.party.is_kept(each) or claim in playing
        )
        match_state = match.state(lobby.people) if match else None
        running, paused = (match_state, None) if self.session else (None, match_state)
        scores = tuple(sorted(lobby.scores.values(), key=lambda score: -score.wins))
        shared = RoomState(
            lobby.game_name,
            plan.changes,
            seats,
            players,
            people,
            ids.get(lobby.owner),
            scores,
            lobby.turn_seconds,
            lobby.starting,
            running,
            paused,
        )
        for guest in self.guests:
            state = replace(shared, you=guest.person.id, requests_seen=guest.requests_seen)
            if state != guest.last_sent_state:
                guest.last_sent_state = state
                guest.send(state)

    def _match_guests_changed(self) -> None:
        """The room's state goes first, because a guest needs it to read the match's."""
        if session := self.session:
            for person in self.party.waiting():
                open_seats = [seat for seat in session.missing_seats if seat not in session.claims]
                if open_seats and person.claim not in session.claims.values():
                    session.claims[open_seats[0]] = person.claim
            self._announce()
            session.guests_changed()

    def _receive_hello(self, connection: Connection, hello: Hello) -> None:
        match, known = self._unfinished, len(self.lobby.people)
        has_open_seat = bool(match and set(match.session.missing_seats) - set(match.session.claims))
        try:
            guest = self.party.admit(connection, hello, self._clock, has_open_seat=has_open_seat)
        except UsageError as error:
            connection.send(messages.refusal(str(error)))
            connection.close()
            return
        if self.match and self.match.finished and hello.unfinished == self.match_number:
            self.match.send_result(guest, with_view=True)
        for line in self.party.chat.lines:
            guest.send(line)
        person = guest.person
        if hello.create and hello.create.seat in self.lobby.empty_seats and not person.watching:
            self.lobby.sit(person, hello.create.seat)
        self.party.seat_everyone(may_add=True)
        if not person.at_host and not person.watching and (len(self.lobby.people) > known or self.session):
            self.party.tell(f"{person.name} has joined.")
        self._match_guests_changed()

    def _disconnect(self, guest: Guest, reason: str | None = None) -> None:
        person, session = guest.person, self.session
        playing = session is not None and session.seat_of(guest) is not None
        self.party.disconnect(guest, self._clock, reason)
        if playing and not reason:
            self.party.tell(f"{person.name} is disconnected.")
        if person.headless and not playing:
            self.lobby.free_seat(person)
        if self.match and person.claim == self.lobby.owner:
            self.match.speed = 1.0
        self._match_guests_changed()

    def _receive_request(self, guest: Guest, request: AnyRequest) -> None:
        guest.requests_seen += 1
        try:
            if not guest.requests.allows(self._clock):
                raise UsageError("That was too many changes at once. Try again.")
            if not isinstance(request, messages.OwnerRequest):
                self._do_for_guest(guest, request)
            elif guest.person.claim == self.lobby.owner:
                self._do_for_owner(request)
            else:
                raise UsageError("Only the host can do that.")
        except PotshotError as error:
            guest.send(Refused(str(error)[:300]))

    def _do_for_guest(self, guest: Guest, request: AnyRequest) -> None:
        lobby, person = self.lobby, guest.person
        match request:
            case messages.Sit(seat):
                lobby.sit(person, seat)
                self._match_guests_changed()
            case messages.Stand():
                lobby.free_seat(person)
                person.watching = True
            case messages.Ready(ready):
                person.ready = ready
            case messages.Rename(name):
                person.name = clean_name(name, person.name)
            case messages.Say(text):
                seat = self.session.seat_of(guest) if self.session else lobby.seat_of(person)
                self.party.chat.say(person, seat, text, self._clock)
            case messages.Away(away) if self.session:
                seat, person.away = self.session.seat_of(guest), away
                self._match_guests_changed()
                if away and seat is not None:
                    self.hand_to_bot(seat)
            case messages.Leave():
                self._send_out(person, "You have left the room.", f"{person.name} has left.")

    def _do_for_owner(self, request: AnyRequest) -> None:
        lobby, match = self.lobby, self._unfinished
        match request:
            case messages.Start(now) if not self.session:
                if now:
                    self.new_match().start()
                elif not lobby.starting:
                    lobby.starting = True
            case messages.Remove(id):
                for person in [each for each in lobby.people.values() if each.id == id and each.claim != lobby.owner]:
                    lobby.removed = [*lobby.removed, person.claim][-_MAX_REMOVED:]
                    self._send_out(person, REMOVED, f"The host has removed {person.name}.")
            case messages.CloseRoom():
                self.close(CLOSED)
            case messages.Resume() if match and match.paused:
                self.resume()
            case messages.OpenSeat(seat) if match and seat in match.session.missing_seats:
                match.session.claims.pop(seat, None)
                self._match_guests_changed()
            case messages.Pause() if match and match.running:
                self._pause(match, "The host has paused the match.")
            case messages.HandToBot(seat):
                self.hand_to_bot(seat)
            case messages.GiveOrder(order) if match and match.running:
                match.order(bytes(order))
            case messages.SetSpeed(speed) if match:
                match.speed = speed
            case _ if isinstance(request, messages.LobbyEdit):
                lobby.edit(request, self._limits)
                self.party.seat_everyone(may_add=isinstance(request, messages.SetGame))

    def _send_out(self, person: Person, reason: str, news: str) -> None:
        if guest := self.guests.of(person.claim):
            self._disconnect(guest, reason)
        self.party.forget(person)
        self.party.tell(news)
        claims = match.session.claims if (match := self._unfinished) else {}
        for seat in [seat for seat, claim in claims.items() if claim == person.claim]:
            del claims[seat]
            self._match_guests_changed()
            if self.session and seat not in claims:
                self.hand_to_bot(seat)

    def hand_to_bot(self, seat: Seat) -> None:
        """Let a bot play the seat until its person is back. Someone who is here, but idle, is sent to the lobby."""
        session = self.session
        if session is None or session.game.real_time:
            return
        guest = self.guests.of(session.claims.get(seat, ""))
        if guest and guest.person.headless:
            self._disconnect(guest, "The host has handed your seat to a computer. Join again to take it back.")
        elif guest and not guest.person.away:
            guest.person.away = True
            self._match_guests_changed()
        if seat in session.absent_seats:
            session.hand_to_bot(seat)
            self.party.tell(f"A computer plays for {session.players[seat].name} until they are back.")

    def new_match(self) -> HostedSession:
        """From the lobby as it stands. It has not been started. Raises PotshotError if it cannot be made."""
        lobby, seats = self.lobby, self.lobby.seats_to_play()
        plan = lobby.plan(seats)
        self._limits.check(plan)
        plan.seed = lobby.seed
        setup = replace(plan.take_setup(), players=lobby.players(seats), scenario=lobby.scenario)
        lobby.seed = lobby.scenario = None
        try:
            bots = BotRunner(Match(plan.game, setup), {seat: each.kind for seat, each in enumerate(plan.seats)})
        except msgspec.DecodeError as error:
            raise UsageError(f"The prepared start cannot be read: {error}") from None
        self._close_match()
        self.match_number += 1
        path = self.record_to or library.new_path(self._store, plan.game)
        path, self.record_to = saved_room.match_path(self._folder, self.match_number) if self._folder else path, None
        claims = {place: seat.claim for place, seat in enumerate(seats) if seat.claim}
        match = self._open_match(bots, claims, path, None)
        self._prepare_to_play(match)
        return match.session

    def open_saved_match(
        self, path: PurePath, recording: Recording, claims: dict[Seat, str], entries: Sequence[str] | None = None
    ) -> RoomMatch:
        """It is paused. `entries` name its bots' files, if it has any."""
        bots, resume_data = resume_match(recording, entries)
        remote = [seat for seat, player in enumerate(recording.setup.players) if player.remote]
        match = self._open_match(bots, {seat: claims[seat] for seat in remote if seat in claims}, path, recording)
        match.paused, match.screen_data = True, lambda: resume_data
        return match

    def _open_match(
        self, bots: BotRunner, claims: dict[Seat, str], path: PurePath, saved: Recording | None
    ) -> RoomMatch:
        session = HostedSession(bots, self._jobs, self.guests, claims, saved=saved is not None)
        session.number = self.match_number
        recorder = Recorder(self._store, path, session.match, lambda text: self.warn(text), saved)

        def hosting() -> bytes | None:
            return None if self._folder else codec.encode(SavedHosting(self.code, self.port, session.claims))

        self.match = RoomMatch(session, recorder, self.guests, self._limits, hosting)
        self.match.follow(save=saved is None)
        return self.match

    def _prepare_to_play(self, match: RoomMatch) -> None:
        lobby = self.lobby
        match.session.on_screen = not self.steps_match
        match.session.turn_clock.reset(lobby.turn_seconds)
        lobby.starting = lobby.auto_start = match.paused = False
        for person in lobby.people.values():
            person.ready = person.away = False
        for guest in self.guests:  # their heartbeats may have been slow until now
            guest.heard_at = self._clock
        self._match_guests_changed()

    def resume(self) -> None:
        if match := self._unfinished:
            if match.too_long:
                raise UsageError(_TOO_LONG)
            self._prepare_to_play(match)
            match.session.start()

    def _pause(self, match: RoomMatch, news: str) -> None:
        match.pause()
        self._back_to_lobby(news)

    def _finish(self, match: RoomMatch) -> None:
        session, result = match.session, match.session.due
        assert isinstance(result, Over)
        session.send_updates()
        match.replay = match.recorder.contents()
        self.lobby.count_result(session.players, session.claims, result.winners)
        for guest in self.guests:
            if not guest.person.at_host:
                match.send_result(guest)
        session.stop()
        winners = ", ".join(session.players[seat].name for seat in result.winners)
        self._back_to_lobby(f"{session.game.title}: " + (f"won by {winners}." if winners else "no winner."))

    def _back_to_lobby(self, news: str) -> None:
        for person in self.lobby.people.values():
            person.away = False
        self.party.keep_places(self._clock)
        self.party.seat_everyone(may_add=True)
        self.party.chat.add(news)

    def _close_match(self) -> None:
        if self.match:
            self.match.close()
            if self._folder:
                with suppress(OSError):
                    self._store.delete(self.match.recorder.path)

    def save(self) -> None:
        """The room's own file, if it has one and has changed."""
        if self._folder is None or self.closed:
            return
        match = self.match.saved() if self.match else None
        saved = SavedRoom(saved_room.ROOM_FORMAT, self.code, self.lobby, (), self.match_number, match)
        if (data := codec.encode(saved)) != self._saved:  # chat alone is not worth a write
            try:
                with_chat = replace(saved, chat=tuple(self.party.chat.lines))
                self._store.replace(saved_room.room_path(self._folder), codec.encode(with_chat))
                self._saved = data
            except OSError as error:
                self.warn(f"The room cannot be saved: {cause(error)}.")

    def unload(self) -> None:
        """Save everything and let go of the files. Nobody is told, so their programs reconnect."""
        if self.match:
            self.match.close()
        self._saved = b""
        self.save()
        self.closed, self.next_update = True, math.inf

    def close(self, reason: str) -> None:
        """Tell every guest why it is over."""
        for guest in self.guests:
            self.party.disconnect(guest, self._clock, reason)
        self.closed, self.next_update = True, math.inf
