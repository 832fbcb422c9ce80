"""A match that runs on this machine, at the pace of the clock."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from potshot.core.bot_runner import BotFailed, BotRunner
from potshot.core.errors import IllegalCommand
from potshot.core.jobs import Job, Jobs
from potshot.core.match import Forfeit, Match
from potshot.core.rules import Over, Seat, Standings, Tick, Turn
from potshot.core.session import Poll, Session, nobody

THINKING_SECONDS = 0.6
"""A bot takes at least this long over a turn, so that people can follow."""
MAX_TICKS_AN_UPDATE = 40
_JOB_SECONDS_AN_UPDATE = 0.002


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

    def update(self, seconds: float, poll: Poll = nobody, *, hold: bool = False) -> Sequence[Any]:
        if isinstance(self.due, Tick):
            self._owed_ticks = min(self._owed_ticks + seconds * self.game.tick_rate, MAX_TICKS_AN_UPDATE)
            while self._owed_ticks >= 1 and isinstance(self.due, Tick):
                self._owed_ticks -= 1
                self._changed(self.bots.step(self._polled(self.due, poll)))
        elif isinstance(self.due, Turn):
            self._poll_bot(self.due, 0.0 if hold else seconds, hold)
        if not isinstance(self.due, Tick):
            self._owed_ticks = 0.0
        self.blend = self._owed_ticks if isinstance(self.due, Tick) else 1.0
        events, self._events = self._events, []
        return events

    def _polled(self, tick: Tick, poll: Poll) -> dict[Seat, Any]:
        commands = {seat: poll(seat) for seat in tick.seats if seat in self.seats}
        return {seat: command for seat, command in commands.items() if command is not None}

    def _poll_bot(self, turn: Turn, seconds: float, hold: bool) -> None:
        if self._thinking is None:
            seat = self.bots.next_to_move(turn)
            if seat is None:
                return
            memories, bot, view = self.bots.memories(), self.bots.by_seat[seat], self.match.view(seat)
            self._thinking = _Thinking(seat, bot.start_thinking(view, self._jobs), memories)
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
            self._stop_thinking()
        for watcher in self.watchers:
            watcher(events)

    def _stop_thinking(self) -> None:
        if self._thinking:
            self._thinking.command.cancel()
        self._thinking = None

    def close(self) -> None:
        self._stop_thinking()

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
