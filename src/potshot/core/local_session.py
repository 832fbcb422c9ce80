"""A match that runs on this machine, at the pace of the clock."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from potshot.core.bot_runner import SLOW_SECONDS, BotFailed, BotRunner
from potshot.core.errors import IllegalCommand
from potshot.core.jobs import Job, Jobs
from potshot.core.match import Forfeit, Match
from potshot.core.rules import Over, Seat, Standings, Tick, Turn
from potshot.core.session import Poll, Session, nobody

THINKING_SECONDS = 0.6
"""A bot takes at least this long over a turn, so that people can follow."""
MAX_TICKS_AN_UPDATE = 40
_JOB_SECONDS_AN_UPDATE = 0.002
_WAIT_SECONDS_AN_UPDATE = 0.008
"""For the ticks of bots from files. One that takes longer slows the match, and not the window."""
_MAX_LATE_TICKS = 2


@dataclass
class _Thinking:
    seat: Seat
    command: Job[Any]
    memories_before: dict[Seat, bytes]
    seconds: float = 0.0


class LocalSession(Session[Any]):
    in_charge = True
    on_screen = True
    """If not, `view` and the events of `update` are not kept up, which saves time."""

    def __init__(self, match: Match, bots: BotRunner | None = None, jobs: Jobs | None = None) -> None:
        """Bots think in `jobs`, which the caller runs. With none, they think a little in each `update`."""
        self._jobs, self._runs_jobs = jobs or Jobs(), jobs is None
        self.match = match
        self.bots = bots or BotRunner(match)
        self.game, self.options, self.players = match.game, match.setup.options, match.setup.players
        here = [seat for seat, player in enumerate(self.players) if not player.remote]
        self.seats = tuple(seat for seat in here if seat not in self.bots.by_seat)
        people = [seat for seat in self.seats if self.players[seat].is_human]
        self.viewpoint = people[0] if len(people) == 1 else None
        self.due = match.due()
        self.previous = self.view = match.view(self.viewpoint)
        self.thinking_seconds = THINKING_SECONDS
        self.watchers: list[Callable[[Sequence[Any]], None]] = []
        """Each is called after every step and order, with the events unfiltered."""
        self._events: list[Any] = []
        self._owed_ticks = 0.0
        self._thinking: _Thinking | None = None
        self._tick_thoughts: dict[Seat, Job[Any]] = {}
        self._asked: tuple[Seat, Job[Any], float] | None = None
        """The bot that was last asked, and when."""

    def update(self, seconds: float, poll: Poll = nobody, *, hold: bool = False) -> Sequence[Any]:
        if isinstance(self.due, Tick):
            self._owed_ticks = min(self._owed_ticks + seconds * self.game.tick_rate, MAX_TICKS_AN_UPDATE)
            deadline = time.perf_counter() + _WAIT_SECONDS_AN_UPDATE
            while self._owed_ticks >= 1 and isinstance(self.due, Tick):
                if not self._bots_have_answered(self.due, deadline):
                    self._owed_ticks = min(self._owed_ticks, _MAX_LATE_TICKS)
                    break
                self._owed_ticks -= 1
                thoughts, self._tick_thoughts = self._tick_thoughts, {}
                self._changed(self.bots.step(self._polled(self.due, poll), thoughts))
        elif isinstance(self.due, Turn):
            self._poll_bot(self.due, 0.0 if hold else seconds, hold)
        if not isinstance(self.due, Tick):
            self._owed_ticks = 0.0
        self.blend = min(self._owed_ticks, 1.0) if isinstance(self.due, Tick) else 1.0
        events, self._events = self._events, []
        return events

    def _ask(self, seat: Seat) -> Job[Any]:
        job = self.bots.by_seat[seat].start_thinking(self.match.view(seat), self._jobs)
        self._asked = seat, job, time.monotonic()
        return job

    def _bots_have_answered(self, tick: Tick, deadline: float) -> bool:
        """The tick waits for every bot from a file, so that the match is the one that they play with no window."""
        for seat in tick.seats:
            bot = self.bots.by_seat.get(seat)
            if bot and bot.is_from_file:
                if seat not in self._tick_thoughts:
                    self._tick_thoughts[seat] = self._ask(seat)
                    bot.wait(self._jobs, deadline - time.perf_counter())
                elif self._runs_jobs:
                    self._jobs.run()
                if not self._tick_thoughts[seat].done:
                    return False
        return True

    def notice(self) -> str | None:
        if self._asked is None:
            return None
        seat, job, since = self._asked
        slow = (
            not (job.done or job.cancelled)
            and time.monotonic() - since >= SLOW_SECONDS
            and self.players[seat].is_from_file
        )
        return f"Waiting for {self.players[seat].name}, which is still thinking." if slow else None

    def _polled(self, tick: Tick, poll: Poll) -> dict[Seat, Any]:
        commands = {seat: poll(seat) for seat in tick.seats if seat in self.seats}
        return {seat: command for seat, command in commands.items() if command is not None}

    def _poll_bot(self, turn: Turn, seconds: float, hold: bool) -> None:
        if self._thinking is None:
            seat = self.bots.next_to_move(turn)
            if seat is None:
                return
            memories = self.bots.memories()
            self._thinking = _Thinking(seat, self._ask(seat), memories)
        if self._runs_jobs:
            self._jobs.run(_JOB_SECONDS_AN_UPDATE)
        thinking = self._thinking
        thinking.seconds += seconds
        shared = len(turn.seats) > 1  # nobody watches a bot shop
        if hold or not thinking.command.done or (thinking.seconds < self.thinking_seconds and not shared):
            return
        self._thinking = None
        if thinking.seat not in turn.seats or thinking.seat not in self.bots.by_seat:
            return
        try:
            self._changed(self.bots.advance({thinking.seat: thinking.command.result()}))
        except BotFailed as failure:
            self.match.forfeit = Forfeit(thinking.seat, str(failure))
            self._changed(())

    def _changed(self, events: Sequence[Any]) -> None:
        self.due = self.match.due()
        if self.on_screen:
            self.previous, self.view = self.view, self.match.view(self.viewpoint)
            self._events += self.match.perceived(events, self.viewpoint)
        if isinstance(self.due, Over):
            self._stop_bots()
        for watcher in self.watchers:
            watcher(events)

    def _stop_thinking(self) -> None:
        if self._thinking:
            self._thinking.command.cancel()
        self._thinking = None

    def close(self) -> None:
        self._stop_bots()

    def _stop_bots(self) -> None:
        self._stop_thinking()
        for thought in self._tick_thoughts.values():
            thought.cancel()
        self._tick_thoughts, self._asked = {}, None
        self.bots.close()

    @property
    def forfeit(self) -> Forfeit | None:
        return self.match.forfeit

    def memories(self) -> dict[Seat, bytes]:
        """What to save: a bot that is still thinking will think again from the start."""
        return self._thinking.memories_before if self._thinking else self.bots.memories()

    def standings(self) -> Standings:
        return self.match.standings()

    def view_of(self, seat: Seat) -> Any:
        return self.match.view(seat) if seat in self.seats else self.view

    def submit(self, seat: Seat, command: Any) -> None:
        if seat not in self.seats:
            raise IllegalCommand("That seat is not played from this screen.", seat)
        self._changed(self.match.advance({seat: command}))

    def order(self, order: Any) -> None:
        self._changed(self.match.apply_order(order))
