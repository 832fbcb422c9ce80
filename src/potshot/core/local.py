"""A match that runs on this machine, at the pace of the clock."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from typing import Any, TypeVar

from potshot.core.errors import IllegalCommand
from potshot.core.match import Forfeit, Match
from potshot.core.minds import BotFailed, Minds
from potshot.core.rules import Over, Seat, Standings, Tick, Turn
from potshot.core.session import Poll, Session, nobody

T = TypeVar("T")

THINKING_SECONDS = 0.6
"""A computer takes at least this long over a turn, so that people can follow."""
MAX_TICKS_AN_UPDATE = 40


def in_background(work: Callable[[], T]) -> Future[T]:
    """Run `work` on a thread that neither stalls the window nor keeps the program from ending."""
    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future


@dataclass
class _Thought:
    seat: Seat
    command: Future[Any]
    memories_before: dict[Seat, bytes]
    seconds: float = 0.0


class LocalSession(Session):
    in_charge = True

    def __init__(self, match: Match, minds: Minds | None = None) -> None:
        self.match = match
        self.minds = minds or Minds(match)
        self.game, self.options, self.players = match.game, match.setup.options, match.setup.players
        here = [seat for seat, player in enumerate(self.players) if not player.remote]
        self.seats = tuple(seat for seat in here if seat not in self.minds.by_seat)
        people = [seat for seat in self.seats if self.players[seat].is_human]
        self.viewpoint = people[0] if len(people) == 1 else None
        self.due = match.due()
        self.previous = self.view = match.view(self.viewpoint)
        self.thinking_seconds = THINKING_SECONDS
        self.watchers: list[Callable[[Sequence[Any]], None]] = []
        """Each is called after every step and order, with the events unfiltered."""
        self._events: list[Any] = []
        self._owed_ticks = 0.0
        self._thought: _Thought | None = None

    def update(self, seconds: float, poll: Poll = nobody, *, hold: bool = False) -> Sequence[Any]:
        if isinstance(self.due, Tick):
            self._owed_ticks = min(self._owed_ticks + seconds * self.game.tick_rate, MAX_TICKS_AN_UPDATE)
            while self._owed_ticks >= 1 and isinstance(self.due, Tick):
                self._owed_ticks -= 1
                self._changed(self.minds.step(self._polled(self.due, poll)))
        elif isinstance(self.due, Turn):
            self._ponder(self.due, 0.0 if hold else seconds, hold)
        if not isinstance(self.due, Tick):
            self._owed_ticks = 0.0
        self.blend = self._owed_ticks if isinstance(self.due, Tick) else 1.0
        events, self._events = self._events, []
        return events

    def _polled(self, tick: Tick, poll: Poll) -> dict[Seat, Any]:
        commands = {seat: poll(seat) for seat in tick.seats if seat in self.seats}
        return {seat: command for seat, command in commands.items() if command is not None}

    def _ponder(self, turn: Turn, seconds: float, hold: bool) -> None:
        if self._thought is None:
            seat = self.minds.next_to_move(turn)
            if seat is None:
                return
            memories, mind, view = self.minds.memories(), self.minds.by_seat[seat], self.match.view(seat)
            self._thought = _Thought(seat, in_background(lambda: mind.act(view)), memories)
        thought = self._thought
        thought.seconds += seconds
        shared = len(turn.seats) > 1  # nobody watches a computer shop
        if hold or not thought.command.done() or (thought.seconds < self.thinking_seconds and not shared):
            return
        self._thought = None
        if thought.seat not in turn.seats or thought.seat not in self.minds.by_seat:
            return
        try:
            self._changed(self.minds.advance({thought.seat: thought.command.result()}))
        except BotFailed as failure:
            self.match.forfeit = Forfeit(thought.seat, str(failure))
            self._changed(())

    def _changed(self, events: Sequence[Any]) -> None:
        self.due = self.match.due()
        self.previous, self.view = self.view, self.match.view(self.viewpoint)
        self._events += self.match.perceived(events, self.viewpoint)
        if isinstance(self.due, Over):
            self._thought = None
        for watcher in self.watchers:
            watcher(events)

    @property
    def forfeit(self) -> Forfeit | None:
        return self.match.forfeit

    def memories(self) -> dict[Seat, bytes]:
        """What to save: one who is in mid-thought will think again from the start."""
        return self._thought.memories_before if self._thought else self.minds.memories()

    def standings(self) -> Standings:
        return self.match.standings()

    def view_of(self, seat: Seat) -> Any:
        return self.match.view(seat) if seat in self.seats else self.view

    def submit(self, seat: Seat, command: Any) -> None:
        if seat not in self.seats:
            raise IllegalCommand("That seat is not played from this screen.", seat)
        self._changed(self.match.advance({seat: command}))

    def order(self, order: Any) -> None:
        self._changed(self.match.obey(order))
