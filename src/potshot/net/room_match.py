"""A room's match with its file: running, paused in the lobby, or over."""

import math
from collections.abc import Callable, Iterator
from typing import Any

import msgspec

from potshot.core import codec
from potshot.core.errors import IllegalCommand
from potshot.core.local_session import THINKING_SECONDS
from potshot.net.hosted_session import HostedSession
from potshot.net.limits import RoomLimits
from potshot.net.messages import MatchState, ReplayPiece, Result
from potshot.net.people import Guest, GuestList, Person
from potshot.net.saved_room import SavedMatch
from potshot.storage.format import ResumeData
from potshot.storage.recorder import Recorder

HAND_TO_BOT_SECONDS = 15.0
"""With no owner to decide, a bot takes an absent guest's turns after this long."""
_ABSENCE_POLL_SECONDS = 1.0
_PIECE_BYTES = 1 << 16


class RoomMatch:
    def __init__(
        self,
        session: HostedSession,
        recorder: Recorder,
        guests: GuestList,
        limits: RoomLimits,
        hosting: Callable[[], bytes | None],
    ) -> None:
        self.session, self.recorder = session, recorder
        self.paused = False
        self.replay: bytes | None = None
        """Set once the result has been counted."""
        self.speed = 1.0
        """What the owner has asked for."""
        self.screen_data: Callable[[], ResumeData] = ResumeData
        """The host's screen adds its own state and devices to each save."""
        self._guests, self._limits, self._hosting = guests, limits, hosting

    def follow(self, *, save: bool) -> None:
        """Record from now on. A saved match is left as it is until it moves."""
        self.session.watchers.append(self.recorder.note)
        self.recorder.resume_data = self._resume_data
        if save:
            self.recorder.save()

    def _resume_data(self) -> ResumeData:
        screen = self.screen_data()
        return ResumeData(self.session.memories(), screen.screen, screen.devices, self._hosting(), screen.phone_owners)

    @property
    def finished(self) -> bool:
        return self.replay is not None

    @property
    def running(self) -> bool:
        return not self.paused and self.replay is None

    @property
    def too_long(self) -> bool:
        most = self._limits.max_match_bytes
        return most is not None and self.recorder.file_bytes > most

    def _pace(self) -> float:
        """A match runs fast when no person is there to see it, unless a guest's bot must keep up with it."""
        session, fastest = self.session, self._limits.max_speed
        if not self._guests:
            given_up = all(seconds > HAND_TO_BOT_SECONDS for seconds in session.absent_seconds.values())
            return fastest if given_up and (session.absent_seconds or not session.game.real_time) else 1.0
        if session.game.real_time:
            return 1.0
        return fastest if all(guest.person.headless for guest in self._guests) else min(self.speed, fastest)

    def step(self, seconds: float) -> None:
        """For a match that no screen steps."""
        pace = self._pace()
        self.session.thinking_seconds = THINKING_SECONDS if pace < self._limits.max_speed else 0.0
        self.session.update(seconds * pace)

    def seconds_to_wait(self) -> float:
        wait = self.session.seconds_to_wait(self._pace()) if self.session.started else math.inf
        return min(wait, _ABSENCE_POLL_SECONDS) if self.session.absent_seats or not self.session.started else wait

    def order(self, encoded: bytes) -> None:
        game = self.session.game
        try:
            order: Any = codec.decode(encoded, game.types.order)
        except msgspec.DecodeError as error:
            raise IllegalCommand(f"That order cannot be read: {error}") from None
        if game.attendance and type(order) is type(game.attendance(0, True)):
            raise IllegalCommand("Only the room says who is present.")
        self.session.order(order)

    def pause(self) -> None:
        self.paused, self.speed = True, 1.0
        self.session.stop()
        self.recorder.save()

    def state(self, people: dict[str, Person]) -> MatchState:
        session = self.session
        owners = {seat: people[claim].id for seat, claim in session.claims.items() if claim in people}
        missing, handed = tuple(session.missing_seats), tuple(session.handed_seats)
        return MatchState(session.number, session.game.name, session.options, session.players, owners, missing, handed)

    def saved(self) -> SavedMatch:
        return SavedMatch("finished" if self.finished else "paused" if self.paused else "running", self.session.claims)

    def send_result(self, guest: Guest, *, with_view: bool = False) -> None:
        """Once the match is over its secrets are no longer secret, and everyone gets the file."""
        if with_view:
            guest.connection.send(self.session.update_for(self.session.seat_of(guest)))
        guest.connection.stream(self._result_messages())

    def _result_messages(self) -> Iterator[bytes]:
        replay = self.replay or b""
        for start in range(0, len(replay), _PIECE_BYTES):
            yield codec.encode(ReplayPiece(replay[start : start + _PIECE_BYTES]))
        yield codec.encode(Result(self.session.report()))

    def close(self) -> None:
        self.recorder.close()
        self.session.close()
