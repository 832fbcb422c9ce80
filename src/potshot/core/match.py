"""The one match driver. It never asks which game it runs, or where a command came from."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Self, TypeAlias

import msgspec
from msgspec import Struct

from potshot.core import codec
from potshot.core.challenge import Challenge
from potshot.core.errors import IllegalCommand, InvalidState
from potshot.core.game import Game
from potshot.core.options import Value
from potshot.core.players import Player
from potshot.core.rules import Due, Over, Seat, Standings, Turn

Entry: TypeAlias = dict[Seat, Any] | tuple[Any]
"""One thing that changed a match: a step's commands by seat, or an order alone in a tuple."""


class Setup(Struct, frozen=True):
    """All that a match is, but for its commands. The seed and the scenario are secrets."""

    game: str
    options: dict[str, Value]
    players: tuple[Player, ...]
    seed: int
    scenario: bytes | None = None

    @classmethod
    def of(
        cls,
        game: Game,
        players: Iterable[str],
        options: Mapping[str, object] | Iterable[tuple[str, object]] = (),
        seed: int = 0,
        scenario: Any = None,
    ) -> Self:
        """From entries as --players takes them, and changes to the default options."""
        seated = game.players(players)
        prepared = None if scenario is None else codec.encode(scenario)
        return cls(game.name, game.options.resolve(options, len(seated)), seated, seed, prepared)

    @classmethod
    def of_challenge(cls, game: Game, challenge: Challenge) -> Self:
        return cls.of(game, challenge.players, challenge.options, challenge.seed, challenge.scenario)


class Forfeit(Struct, frozen=True):
    """A bot raised or broke the rules, which ends the match."""

    seat: Seat
    reason: str

    @property
    def without_traceback(self) -> "Forfeit":
        """Without the traceback, whose paths and source lines are for the bot's owner alone."""
        return Forfeit(self.seat, self.reason.strip().rpartition("\n")[2][:200])


class Match:
    def __init__(self, game: Game, setup: Setup) -> None:
        self.game = game
        self.setup = setup
        self.rules = game.rules(setup.options, setup.players)
        scenario = None if setup.scenario is None else codec.decode(setup.scenario, game.types.scenario)
        self.state = self.rules.start(setup.seed, scenario)
        self.steps = 0
        self.forfeit: Forfeit | None = None
        self.in_step = False
        """Still true afterwards if a step broke off half done, which leaves a state that must not be saved."""
        self.journal: list[Entry] | None = None
        """Set to a list to have every entry appended to it."""

    def due(self) -> Due:
        if self.forfeit:
            return Over(tuple(seat for seat in range(len(self.setup.players)) if seat != self.forfeit.seat))
        return self.rules.due(self.state)

    def advance(self, commands: Mapping[Seat, Any]) -> Sequence[Any]:
        """Take one step, and return its events unfiltered. An illegal command changes nothing."""
        due = self.due()
        if isinstance(due, Over):
            raise IllegalCommand("The match is over.")
        for seat in commands:
            if seat not in due.seats:
                raise IllegalCommand(f"It is not player {seat + 1}'s turn.", seat)
        if isinstance(due, Turn) and len(commands) != 1:
            raise IllegalCommand("A turn takes exactly one command.")
        return self._run_entry(dict(commands))

    def apply_order(self, order: Any) -> Sequence[Any]:
        if isinstance(self.due(), Over):
            raise IllegalCommand("The match is over.")
        return self._run_entry((order,))

    def _run_entry(self, entry: Entry) -> Sequence[Any]:
        self.in_step = True
        try:
            if isinstance(entry, tuple):
                events = self.rules.apply_order(self.state, entry[0])
            else:
                events = self.rules.advance(self.state, entry)
                self.steps += 1
        except IllegalCommand:
            self.in_step = False
            raise
        if self.journal is not None:
            self.journal.append(entry)
        self.in_step = False
        return events

    def apply(self, entry: Entry) -> Sequence[Any]:
        return self.apply_order(entry[0]) if isinstance(entry, tuple) else self.advance(entry)

    def view(self, seat: Seat | None) -> Any:
        return self.rules.view(self.state, seat)

    def perceived(self, events: Iterable[Any], seat: Seat | None) -> list[Any]:
        """Those of `events` that `seat` may know of, as it may know them."""
        return [seen for event in events if (seen := self.rules.perceive(event, seat)) is not None]

    def standings(self) -> Standings:
        return self.rules.standings(self.state)

    def snapshot(self) -> bytes:
        return codec.encode(self.state)

    def checksum(self) -> str:
        return codec.checksum(self.snapshot())

    def restore(self, snapshot: bytes, steps: int) -> None:
        """Load a snapshot, which may come from a stranger. If it is refused, nothing changes."""
        try:
            state = codec.decode(snapshot, self.game.types.state)
        except msgspec.DecodeError as error:
            raise InvalidState(str(error)) from error
        self.rules.validate(state)
        self.state, self.steps = state, steps
