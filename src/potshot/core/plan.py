"""A match that has not started: what a set-up screen or a lobby edits."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

from potshot.core import codec
from potshot.core.errors import UsageError
from potshot.core.game import Game, with_unique_names
from potshot.core.match import Setup
from potshot.core.options import Preset, Value, Values
from potshot.core.players import HUMAN, REMOTE, Player, split_name
from potshot.core.rng import fresh_seed
from potshot.core.rules import Seat
from potshot.core.text import clean_name


@dataclass
class PlannedSeat:
    """One seat's choices. The name is kept while a bot has the seat."""

    kind: str
    name: str = ""
    device: str = "auto"
    """"auto", "mouse", or one of "keys1", "pad1", "phone1" and so on."""
    bot_names: dict[str, str] = field(default_factory=dict)
    """By kind, from NAME=BOT."""

    @classmethod
    def of(cls, game: Game, entry: str, seat: Seat) -> Self:
        player = game.player(entry, seat)
        if split_name(entry)[0]:
            return cls(player.kind, bot_names={player.kind: player.name})
        return cls(player.kind, player.name if player.kind == HUMAN and ":" in entry else "")

    @property
    def entry(self) -> str:
        """As --players takes it."""
        if self.kind in self.bot_names:
            return f"{self.bot_names[self.kind]}={self.kind}"
        return f"{HUMAN}:{self.name}" if self.kind == HUMAN and self.name else self.kind


@dataclass
class Plan:
    game: Game
    seats: list[PlannedSeat]
    changes: dict[str, Value] = field(default_factory=dict)
    """The options that were chosen, oldest first. The rest follow the defaults for the number of seats."""
    seed: int | None = None
    scenario: Any = None
    """Like `seed`, it applies to the next match only."""
    flags: set[str] = field(default_factory=set)
    """What the command line asks of the game's screens, such as "skip_title"."""

    typed_players: list[str] | None = None
    """As the command line gave them. Neither they nor `typed_options` are remembered, unless they are changed."""
    typed_options: dict[str, tuple[Value, Value]] = field(default_factory=dict)
    """Each option that the command line changed: its value there, and the one that it would have had."""

    @classmethod
    def of(cls, game: Game, entries: Iterable[str] | None = None, options: Iterable[tuple[str, object]] = ()) -> Self:
        """Raises UsageError for a wrong player or option."""
        entries = game.default_players if entries is None else entries
        plan = cls(game, [PlannedSeat.of(game, entry, seat) for seat, entry in enumerate(entries)])
        game.check_seats(len(plan.seats))
        for name, value in options:
            option = game.options[name]
            plan.changes.pop(option.name, None)
            plan.changes[option.name] = option.parse(value)
        game.options.resolve(plan.changes, len(plan.seats))
        return plan

    @classmethod
    def like(cls, game: Game, setup: Setup, typed: Sequence[str] | None = None) -> Self:
        """For another match with the same players and options. A bot's file is taken only from `typed` entries."""
        entries = []
        for seat, player in enumerate(setup.players):
            bot = (typed[seat] if typed else game.default_bot) if player.is_from_file else player.kind
            entries.append(REMOTE if player.remote else f"{HUMAN}:{player.name}" if player.is_human else bot)
        plan = cls(game, [PlannedSeat.of(game, entry, seat) for seat, entry in enumerate(entries)])
        defaults = game.options.defaults(len(entries))
        plan.set_all((name, value) for name, value in setup.options.items() if value != defaults[name])
        return plan

    @property
    def values(self) -> Values:
        return self.game.options.resolve(self.changes, len(self.seats))

    @property
    def seat_counts(self) -> range:
        return self.game.seats_with(self.changes)

    @property
    def players(self) -> tuple[Player, ...]:
        return with_unique_names([self.game.player(planned.entry, seat) for seat, planned in enumerate(self.seats)])

    def set(self, name: str, value: Value) -> None:
        """Raises UsageError, and changes nothing, if the value does not go with the others."""
        changes = {**{key: kept for key, kept in self.changes.items() if key != name}, name: value}
        self.game.options.resolve(changes, len(self.seats))
        self.changes = changes

    def set_all(self, changes: Iterable[tuple[str, Value]]) -> list[UsageError]:
        """Start again from the defaults, keeping as many of `changes` as go together. Returns why any did not.

        Seats that they have no room for are dropped.
        """
        self.changes = dict(changes)
        if len(self.seats) > self.seat_counts[-1]:
            self.seats = self.seats[: self.seat_counts[-1]]
        try:
            self.game.options.resolve(self.changes, len(self.seats))
        except UsageError:
            wanted, self.changes = self.changes, {}
        else:
            return []
        refusals = []
        for name, value in sorted(wanted.items(), key=lambda change: -self.game.seats_with(dict([change]))[-1]):
            try:
                self.set(name, value)
            except UsageError as error:
                refusals.append(error)
        return refusals

    def unavailable(self, name: str) -> str | None:
        return self.game.options.unavailable(self.values, name, len(self.seats))

    def apply(self, preset: Preset) -> None:
        self.set_all(preset.values.items())

    @property
    def preset(self) -> Preset | None:
        """The preset that the options now amount to, if any."""
        values = self.values
        for preset in self.game.options.presets:
            trial = Plan(self.game, self.seats)
            trial.apply(preset)
            if trial.values == values:
                return preset
        return None

    def resize(self, count: int, filler: str | None = None) -> None:
        """New seats go to `filler`, or to a mix of bots. An option that no longer fits is dropped."""
        count = max(self.seat_counts[0], min(self.seat_counts[-1], count))
        usual = next((kind for kind in self.game.default_players if kind != HUMAN), HUMAN)
        self.seats = self.seats[:count]
        while len(self.seats) < count:
            seated = [planned.kind for planned in self.seats]
            self.seats.append(PlannedSeat(filler or min(self.game.opponents or (usual,), key=seated.count)))
        self.set_all(self.changes.items())

    def seat_people(self, count: int) -> None:
        """Just this many people, with the names and devices that they had. Someone alone gets the default opponents."""
        people = [planned for planned in self.seats if planned.kind == HUMAN] + [
            PlannedSeat(HUMAN) for _ in range(count)
        ]
        self.seats = people[:count]
        self.resize(max(count, len(self.game.default_players)))

    def rename(self, seat: Seat, name: str) -> None:
        self.seats[seat].name = clean_name(name, "")

    def take_setup(self) -> Setup:
        """The next match. It uses up the seed and the scenario."""
        seed = fresh_seed() if self.seed is None else self.seed
        scenario = None if self.scenario is None else codec.encode(self.scenario)
        self.seed = self.scenario = None
        return Setup(self.game.name, self.values, self.players, seed, scenario)
