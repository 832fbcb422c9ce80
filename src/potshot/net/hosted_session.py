"""The match itself, which only the host runs. Guests send commands, and get only their seat's view and events."""

from collections import defaultdict, deque
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import msgspec
from msgspec import Raw

from potshot.arena.report import MatchResult, Report
from potshot.core import codec
from potshot.core.bot_runner import BotRunner
from potshot.core.errors import IllegalCommand
from potshot.core.jobs import Jobs
from potshot.core.local_session import LocalSession
from potshot.core.rules import Over, Seat, Tick, Turn
from potshot.core.session import Poll, nobody
from potshot.net.guest_list import Guest, GuestList
from potshot.net.messages import NOT_YOUR_TURN, CommandReply, FromGuest, TickCommand, TurnCommand, Update

MAX_QUEUED_COMMANDS = 3
STALE_TICKS = 8
"""A guest's last buttons stand in for late ones this long, and are then let go."""


@dataclass
class _CommandQueue:
    """One guest's commands for the ticks to come. The queue absorbs the network's jitter."""

    queue: deque[tuple[int, Any]] = field(default_factory=deque)
    number: int = 0
    command: Any = None
    repeats: int = 0

    def add(self, number: int, command: Any) -> None:
        self.queue.append((number, command))
        if len(self.queue) > MAX_QUEUED_COMMANDS:
            commands = [self.command, *(command for _, command in self.queue)]
            repeated = (index for index in range(len(self.queue) - 1) if commands[index] == commands[index + 1])
            del self.queue[next(repeated, 0)]  # catch up without losing a tap, if we can

    def take(self) -> Any:
        self.repeats += 1
        if self.queue:
            (self.number, self.command), self.repeats = self.queue.popleft(), 0
        return self.command if self.repeats <= STALE_TICKS else None


class HostedSession(LocalSession):
    networked = True

    def __init__(self, bots: BotRunner, jobs: Jobs, guests: GuestList, number: int) -> None:
        super().__init__(bots.match, bots, jobs)
        self.number = number
        self.started = False
        """A resumed match stands still until the guests have had time to come back."""
        self.absent_seconds: dict[Seat, float] = {}
        """For how long each missing guest has been gone."""
        self._guests = guests
        self._queues: defaultdict[Seat, _CommandQueue] = defaultdict(_CommandQueue)
        self._unsent: list[Any] | None = None
        self._seconds_since_sent = 0.0
        self._back_early: set[Seat] = set()
        self.watchers.append(self._queue_events)

    def start(self) -> None:
        self.started = True
        empty = self._guests.empty_seats(self.players)
        for seat in sorted(self._back_early.difference(empty)):
            self._set_present(seat, True)
        for seat in empty:
            self.guest_left(seat)
        self.send_updates()

    @property
    def is_over(self) -> bool:
        return isinstance(self.due, Over)

    @property
    def absent_seats(self) -> list[Seat]:
        """The seats of guests who have gone, and whom no bot stands in for."""
        gone = [] if self.game.real_time or self.is_over else self.absent_seconds
        return [seat for seat in gone if seat not in self.bots.by_seat]

    @property
    def blocking_seats(self) -> list[Seat]:
        """The guests whom the match is waiting for, or soon will be."""
        due = self.due.seats if isinstance(self.due, Turn) else ()
        here = [seat for seat in due if self.players[seat].remote and seat not in self.absent_seconds]
        return sorted([*self.absent_seats, *here])

    def _waiting_notice(self) -> str | None:
        if not self.started:
            return "The match goes on when the host is ready."
        waited_for = [seat for seat in self.absent_seats if isinstance(self.due, Turn) and seat in self.due.seats]
        return f"Waiting for {self.players[waited_for[0]].name}, whose connection has gone." if waited_for else None

    def notice(self) -> str | None:
        notice = self._waiting_notice()
        return notice and f"{notice} The pause menu can hand that seat to a computer."

    def _set_present(self, seat: Seat, present: bool) -> None:
        if self.game.attendance:
            with suppress(IllegalCommand):  # the match is over
                self.order(self.game.attendance(seat, present))

    def hand_to_bot(self, seat: Seat) -> None:
        """Let a bot play an absent guest's seat until they are back."""
        if seat in self.absent_seats:
            self.bots.seat(seat, self.game.default_bot)
            self._set_present(seat, False)
            self.send_updates()

    def guest_left(self, seat: Seat) -> None:
        self._queues.pop(seat, None)
        if self.started:
            self.absent_seconds[seat] = 0.0
            if self.game.real_time:
                self._set_present(seat, False)
            self.send_updates()

    def guest_joined(self, guest: Guest) -> None:
        if guest.seat is None:
            self._send_to([guest], ())
        elif not self.started:
            self._back_early.add(guest.seat)  # the rules hear of it at the start, when it can be recorded
            self._send_to([guest], ())
        else:
            self.absent_seconds.pop(guest.seat, None)
            self.bots.by_seat.pop(guest.seat, None)
            self._set_present(guest.seat, True)
            self.send_updates()

    def receive(self, guest: Guest, seat: Seat, message: FromGuest) -> None:
        """The seat comes from the connection and never from the message, so a guest can act only for its own."""
        if not isinstance(message, TurnCommand | TickCommand):
            return
        try:
            command = codec.decode(message.command, self.game.types.command)
            if isinstance(message, TickCommand):
                self._queues[seat].add(message.number, command)
                return
            if message.match != self.number or not self.started or not isinstance(self.due, Turn):
                raise IllegalCommand(NOT_YOUR_TURN)
            self._changed(self.match.advance({seat: command}))
            self.send_updates()
            guest.send(CommandReply())
        except (msgspec.DecodeError, IllegalCommand) as error:
            guest.send(CommandReply(str(error)[:300]))

    def _polled(self, tick: Tick, poll: Poll) -> dict[Seat, Any]:
        theirs = {seat: queue.take() for seat, queue in self._queues.items() if seat in tick.seats}
        return {**super()._polled(tick, poll), **{seat: each for seat, each in theirs.items() if each is not None}}

    def update(self, seconds: float, poll: Poll = nobody, *, hold: bool = False) -> Sequence[Any]:
        return super().update(seconds, poll, hold=hold) if self.started else ()

    def pass_real_time(self, seconds: float) -> None:
        """`update` gets game time, which may be faster."""
        for seat in self.absent_seconds:
            self.absent_seconds[seat] += seconds
        self._seconds_since_sent += seconds
        # Fast-forwarded steps go out together, so that guests get no more views than the game has ticks.
        if self._unsent is not None and self._seconds_since_sent > 0.8 / self.game.tick_rate:
            self.send_updates()

    def _queue_events(self, events: Sequence[Any]) -> None:
        self._unsent = [*(self._unsent or ()), *events]
        if self.game.real_time or not isinstance(self.due, Tick):
            self.send_updates()

    def send_updates(self) -> None:
        events, self._unsent, self._seconds_since_sent = self._unsent or (), None, 0.0
        self._send_to(list(self._guests), events)

    def _send_to(self, guests: Sequence[Guest], events: Sequence[Any]) -> None:
        encoded = {seat: self._update_for(seat, events) for seat in {guest.seat for guest in guests}}
        for guest in guests:
            guest.connection.send(encoded[guest.seat])

    def _update_for(self, seat: Seat | None, events: Sequence[Any]) -> bytes:
        match = self.match
        view = Raw(codec.encode(self.game.round_view(match.view(seat))))
        seen = Raw(codec.encode(match.perceived(events, seat)))
        last_command = self._queues[seat].number if seat is not None and seat in self._queues else 0
        forfeit = match.forfeit and match.forfeit.without_traceback
        due = self.due if self.started else Turn(())
        return codec.encode(Update(due, view, seen, match.standings(), last_command, self._waiting_notice(), forfeit))

    def report(self) -> Report:
        return Report.of(self.match.setup, [MatchResult.of(self.match)], seed=None)
