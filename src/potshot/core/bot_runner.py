"""The bots at one match: building them, asking them, and keeping what they remember."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import msgspec

from potshot.core import codec
from potshot.core.bot_files import BuildBot, load_bot, own_traceback
from potshot.core.bots import Bot, BuiltInBot
from potshot.core.errors import IllegalCommand, InvalidState, PotshotError
from potshot.core.game import Game
from potshot.core.jobs import Job, Jobs, SeparateBot, Work, in_one_slice
from potshot.core.match import Forfeit, Match
from potshot.core.rng import derive_seed
from potshot.core.rules import Over, Seat, Turn
from potshot.core.text import encodable

SLOW_SECONDS = 5.0
"""A bot that has thought for this long is named."""


class BotFailed(Exception):
    """The message is the bot's own traceback, or what was wrong with its command."""


def _described(command: Any) -> str:
    try:
        return encodable(f"{command!r:.200}")
    except Exception:
        return f"of type {type(command).__name__}"


class SeatedBot:
    """One seat's bot, with whatever it does wrong turned into BotFailed."""

    def __init__(
        self, game: Game, kind: str, seat: Seat, seed: int, load: Callable[[str], BuildBot] = load_bot
    ) -> None:
        self._game, self._kind, self._seat, self._seed = game.name, kind, seat, seed
        self._command_type = game.types.command
        spec = game.bot_spec(kind)
        self.is_from_file = not (spec and spec.bot)
        self._build: BuildBot = spec.bot.create if spec and spec.bot else load(kind)
        self._bot: Bot | None = self._build(seat, seed) if spec else None  # a player's constructor may raise
        self._separate: SeparateBot | None = None

    def _guarded(self, function: Callable[..., Any], *arguments: Any) -> Any:
        try:
            return function(*arguments)
        except (KeyboardInterrupt, BotFailed):
            raise
        except BaseException as error:
            raise BotFailed(own_traceback(error)) from error

    def build(self) -> Bot:
        if self._bot is None:
            self._bot = self._guarded(self._build, self._seat, self._seed)
        return self._bot

    def act(self, view: Any) -> Any:
        command = self._guarded(self.build().act, view)
        return self._guarded(self._checked, command) if self.is_from_file else command

    def start_thinking(self, view: Any, jobs: Jobs) -> Job[Any]:
        """`act`, without stalling the caller. A bot is asked either this way or that, never both."""
        if isinstance(self._bot, BuiltInBot):
            return jobs.start(self._reporting_failure(self._bot.think(view)))
        try:
            self._separate = self._separate or jobs.separate_bot(self._game, self._kind, self._seat, self._seed)
        except PotshotError as error:
            failed: Job[Any] = Job()
            failed.complete(BotFailed(str(error)))
            return failed
        if self._separate:
            return self._separate.start_thinking(view)
        return jobs.start(in_one_slice(lambda: self.act(view)))

    def wait(self, jobs: Jobs, seconds: float) -> None:
        """Give a thought that has just been started up to `seconds` to finish."""
        if self._separate:
            self._separate.wait(seconds)
        else:
            jobs.run(seconds)

    def close(self) -> None:
        if self._separate:
            self._separate.close()
            self._separate = None

    def _reporting_failure(self, work: Work[Any]) -> Work[Any]:
        try:
            return (yield from work)
        except Exception as error:
            raise BotFailed(own_traceback(error)) from error

    def _checked(self, command: Any) -> Any:
        """Constructors check nothing, so a player's command goes through the decoder as a guest's does."""
        try:
            return codec.decode(codec.encode(command), self._command_type)
        except Exception as error:
            raise BotFailed(f"Illegal command {_described(command)}: {encodable(str(error))}") from None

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
    def __init__(
        self, match: Match, files: Mapping[Seat, str] | None = None, load: Callable[[str], BuildBot] = load_bot
    ) -> None:
        """`files` says where the bots are for seats whose FILE.py:Class is only a label."""
        self.match, self._load = match, load
        self.by_seat: dict[Seat, SeatedBot] = {}
        for seat, player in enumerate(match.setup.players):
            spec = match.game.bot_spec(player.kind)
            if not player.remote and (player.is_from_file or (spec and spec.bot)):
                self.seat(seat, (files or {}).get(seat, player.kind))

    def seat(self, seat: Seat, kind: str) -> None:
        seed = derive_seed(self.match.setup.seed, f"seat {seat}")
        self.by_seat[seat] = SeatedBot(self.match.game, kind, seat, seed, self._load)

    def close(self) -> None:
        for bot in self.by_seat.values():
            bot.close()

    def memories(self) -> dict[Seat, bytes]:
        return {seat: memory for seat, bot in self.by_seat.items() if (memory := bot.memory())}

    def restore_memories(self, memories: Mapping[Seat, bytes]) -> None:
        for seat, memory in memories.items():
            if seat in self.by_seat:
                self.by_seat[seat].restore_memory(memory)

    def next_to_move(self, turn: Turn) -> Seat | None:
        """Bots take a shared turn in seat order, so that their match does not depend on who thinks faster."""
        return min((seat for seat in turn.seats if seat in self.by_seat), default=None)

    def step(
        self, people: Mapping[Seat, Any] | None = None, thoughts: Mapping[Seat, Job[Any]] | None = None
    ) -> Sequence[Any]:
        """Ask the bots that are due, here and now, and advance with their commands and those of `people`.

        `thoughts` are finished, and stand for the bots that have been asked already.
        """
        match = self.match
        due = match.due()
        assert not isinstance(due, Over)
        commands = dict(people or {})
        asked = [self.next_to_move(due)] if isinstance(due, Turn) else due.seats
        for seat in asked:
            if seat is not None and seat in self.by_seat:
                try:
                    thought = thoughts.get(seat) if thoughts else None
                    commands[seat] = thought.result() if thought else self.by_seat[seat].act(match.view(seat))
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


def play_out(
    match: Match,
    after_step: Callable[[BotRunner, Sequence[Any]], object] | None = None,
    load: Callable[[str], BuildBot] = load_bot,
) -> Match:
    """Play a match of bots to its end. `after_step` gets each step's events."""
    bots = BotRunner(match, load=load)
    while not isinstance(match.due(), Over):
        events = bots.step()
        if after_step:
            after_step(bots, events)
    return match
