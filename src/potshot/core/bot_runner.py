"""The bots at one match: building them, asking them, and keeping what they remember."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import msgspec

from potshot.core import codec
from potshot.core.bot_files import load_bot, own_traceback
from potshot.core.bots import Bot, BuiltInBot
from potshot.core.errors import IllegalCommand, InvalidState
from potshot.core.game import Game
from potshot.core.jobs import Job, Jobs, Work
from potshot.core.match import Forfeit, Match
from potshot.core.rng import derive_seed
from potshot.core.rules import Over, Seat, Turn


class BotFailed(Exception):
    """The message is the bot's own traceback, or what was wrong with its command."""


class SeatedBot:
    """One seat's bot, with whatever it does wrong turned into BotFailed."""

    def __init__(self, game: Game, kind: str, seat: Seat, seed: int) -> None:
        self._command_type = game.types.command
        spec = game.bot_spec(kind)
        build = spec.bot.create if spec and spec.bot else load_bot(kind)
        self._build: Callable[[], Bot] = lambda: build(seat, seed)
        self._seat = seat
        self._bot: Bot | None = self._build() if spec else None  # a player's constructor may raise

    def act(self, view: Any) -> Any:
        try:
            if self._bot is None:
                self._bot = self._build()
            command = self._bot.act(view)
        except (Exception, SystemExit) as error:
            raise BotFailed(own_traceback(error)) from error
        return command if isinstance(self._bot, BuiltInBot) else self._checked(command)

    def start_thinking(self, view: Any, jobs: Jobs) -> Job[Any]:
        """`act`, without stalling the caller."""
        if isinstance(self._bot, BuiltInBot):
            return jobs.start(self._reporting_failure(self._bot.think(view)))
        return jobs.start_blocking(lambda: self.act(view))

    def _reporting_failure(self, work: Work[Any]) -> Work[Any]:
        try:
            return (yield from work)
        except Exception as error:
            raise BotFailed(own_traceback(error)) from error

    def _checked(self, command: Any) -> Any:
        """Constructors check nothing, so a player's command goes through the decoder as a guest's does."""
        try:
            return codec.decode(codec.encode(command), self._command_type)
        except (msgspec.MsgspecError, NotImplementedError, TypeError, OverflowError) as error:
            raise BotFailed(f"Illegal command {command!r:.200}: {error}") from None

    def memory(self) -> bytes | None:
        return codec.encode(self._bot) if isinstance(self._bot, BuiltInBot) else None

    def restore_memory(self, memory: bytes) -> None:
        if not isinstance(self._bot, BuiltInBot):
            return
        try:
            bot = codec.decode(memory, type(self._bot))
        except msgspec.DecodeError as error:
            raise InvalidState(f"a computer's memory is unreadable: {error}") from error
        if bot.seat != self._seat:
            raise InvalidState("a computer's memory is another seat's")
        self._bot = bot


class BotRunner:
    def __init__(self, match: Match, files: Mapping[Seat, str] | None = None) -> None:
        """`files` says where the bots are for seats whose FILE.py:Class is only a label."""
        self.match = match
        self.by_seat: dict[Seat, SeatedBot] = {}
        for seat, player in enumerate(match.setup.players):
            spec = match.game.bot_spec(player.kind)
            if not player.remote and (player.is_from_file or (spec and spec.bot)):
                self.seat(seat, (files or {}).get(seat, player.kind))

    def seat(self, seat: Seat, kind: str) -> None:
        seed = derive_seed(self.match.setup.seed, f"seat {seat}")
        self.by_seat[seat] = SeatedBot(self.match.game, kind, seat, seed)

    def memories(self) -> dict[Seat, bytes]:
        return {seat: memory for seat, bot in self.by_seat.items() if (memory := bot.memory())}

    def restore_memories(self, memories: Mapping[Seat, bytes]) -> None:
        for seat, memory in memories.items():
            if seat in self.by_seat:
                self.by_seat[seat].restore_memory(memory)

    def next_to_move(self, turn: Turn) -> Seat | None:
        """Bots take a shared turn in seat order, so that their match does not depend on who thinks faster."""
        return min((seat for seat in turn.seats if seat in self.by_seat), default=None)

    def step(self, people: Mapping[Seat, Any] | None = None) -> Sequence[Any]:
        """Ask the bots that are due, here and now, and advance with their commands and those of `people`."""
        match = self.match
        due = match.due()
        assert not isinstance(due, Over)
        commands = dict(people or {})
        asked = [self.next_to_move(due)] if isinstance(due, Turn) else due.seats
        for seat in asked:
            if seat is not None and seat in self.by_seat:
                try:
                    commands[seat] = self.by_seat[seat].act(match.view(seat))
                except BotFailed as failure:
                    match.forfeit = Forfeit(seat, str(failure))
                    return ()
        return self.advance(commands)

    def advance(self, commands: Mapping[Seat, Any]) -> Sequence[Any]:
        """As `Match.advance`, but a bot's illegal command forfeits the match."""
        try:
            return self.match.advance(commands)
        except IllegalCommand as error:
            seat = next(iter(commands)) if len(commands) == 1 else error.seat
            if seat is None or seat not in self.by_seat:
                raise
            self.match.forfeit = Forfeit(seat, f"Illegal command {commands[seat]!r:.200}: {error}")
            return ()


def play_out(match: Match, after_step: Callable[[BotRunner, Sequence[Any]], object] | None = None) -> Match:
    """Play a match of bots to its end. `after_step` gets each step's events."""
    bots = BotRunner(match)
    while not isinstance(match.due(), Over):
        events = bots.step()
        if after_step:
            after_step(bots, events)
    return match
