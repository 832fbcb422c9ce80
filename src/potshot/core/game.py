"""A game's description: all that the driver, the files, the network and the menus need to know of it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from potshot.core.arguments import ArgumentParser
from potshot.core.bots import BotSpec
from potshot.core.challenge import Challenge
from potshot.core.errors import UsageError
from potshot.core.options import OptionSet, Value, Values
from potshot.core.players import HUMAN, REMOTE, Player, is_bot_file, split_name
from potshot.core.rules import AnyRules, Seat
from potshot.core.text import MAX_NAME_LENGTH, clean_name, encodable, quoted
from potshot.core.upgrades import Upgrade


@dataclass(frozen=True)
class Types:
    """What msgspec decodes each of the game's values as. Any may be a union of tagged structs."""

    state: Any
    command: Any
    order: Any
    view: Any
    event: Any
    scenario: Any


def _unchanged(view: Any) -> Any:
    return view


@dataclass(frozen=True)
class Game:
    name: str
    title: str
    year: str
    blurb: str
    rules_version: int
    """Raised whenever a stored value changes shape, or the same commands would give another state."""
    tick_rate: int
    """Ticks a second."""
    seats: range
    options: OptionSet
    rules: Callable[[Values, Sequence[Player]], AnyRules]
    types: Types
    validate_view: Callable[[Any, Sequence[Any], Values, int, Seat | None], None]
    """(view, events, options, seat count, viewpoint), from a host. Raises InvalidState unless they can be shown."""
    bot_specs: tuple[BotSpec, ...]
    default_players: tuple[str, ...]
    """As --players takes them: a person against a fair bot."""
    default_bot: str
    """The bot that plays where none is named: in `sim`, or for a guest who has gone."""
    opponents: tuple[str, ...] = ()
    """The bots that added seats go to, in turn, if not all to the one in `default_players`."""
    headless_defaults: Mapping[str, Value] = field(default_factory=dict)
    """Defaults for a match with no window, so that it ends."""
    real_time: bool = False
    """Whether people act on ticks, so that looking away costs them."""
    lower_wins: bool = False
    attendance: Callable[[Seat, bool], Any] | None = None
    """The order that tells the rules that a seat's guest has gone (False) or is back (True)."""
    round_view: Callable[[Any], Any] = _unchanged
    """A view with other people's positions rounded, so that it compresses well for the network."""
    predict: Callable[[Any, Any, Sequence[Any]], Any] | None = None
    """(shown, latest, commands): `shown`, with the seat's own piece taken from `latest` and moved by `commands`."""
    preview: Callable[[Values, Any], Any] | None = None
    """(options, command): what others may see of a command that is still being prepared, or None."""
    server_maximums: Mapping[str, float] = field(default_factory=dict)
    """For each option that costs processor time, the most that a shared server allows."""
    upgrades: Mapping[int, Upgrade] = field(default_factory=dict)
    """Under each older rules version, the step to the next. A version with none must replay as it is."""
    arguments: ArgumentParser | None = None
    """For bare words after the game's name on the command line."""
    lesson: tuple[Challenge, ...] = ()
    challenges: tuple[Challenge, ...] = ()
    ranks_by_rounds: bool = False
    """Whether rounds won count before the score, in a result's places."""

    def bot_spec(self, kind: str) -> BotSpec | None:
        return next((spec for spec in self.bot_specs if spec.name == kind), None)

    def seats_with(self, chosen: Mapping[str, Value]) -> range:
        """Those of `seats` that these options allow."""
        return range(self.seats[0], (self.options.most_seats(chosen) or self.seats[-1]) + 1)

    def check_seats(self, count: int) -> None:
        if count not in self.seats:
            raise UsageError(f"{self.title} takes {self.seats[0]} to {self.seats[-1]} players, not {count}.")

    def player(self, entry: str, seat: Seat) -> Player:
        """The player that one entry of --players names."""
        entry = entry.strip()
        kind, _, name = entry.partition(":")
        numbered = f"Player {seat + 1}"
        if kind.lower() == HUMAN:
            return Player(HUMAN, clean_name(name, numbered))
        if entry.lower() == REMOTE:
            return Player(REMOTE, numbered, remote=True)
        name, kind = split_name(entry)
        if is_bot_file(kind):
            return Player(encodable(kind), clean_name(name, clean_name(kind.rpartition(":")[2], numbered)))
        if spec := self.bot_spec(kind.lower()):
            return Player(spec.name, clean_name(name, spec.title))
        bots = ", ".join(spec.name for spec in self.bot_specs)
        raise UsageError(
            f"{self.title} has no player {quoted(entry)}.\n"
            f"The players are: human, human:NAME, {bots}, [NAME=]FILE.py:Class, and remote when hosting."
        )

    def players(self, entries: Iterable[str]) -> tuple[Player, ...]:
        players = tuple(self.player(entry, seat) for seat, entry in enumerate(entries))
        self.check_seats(len(players))
        return with_unique_names(players)


def with_unique_names(players: Sequence[Player]) -> tuple[Player, ...]:
    """The same players, with the seat number after any name that two of them share."""
    names = [player.name for player in players]
    return tuple(
        Player(player.kind, f"{player.name[: MAX_NAME_LENGTH - 3].strip()} {seat + 1}", player.remote)
        if names.count(player.name) > 1
        else player
        for seat, player in enumerate(players)
    )
