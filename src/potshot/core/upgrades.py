"""Bringing what an older rules version stored to the shape that today's has."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal, TypeAlias

import msgspec

from potshot.core import codec
from potshot.core.errors import InvalidState
from potshot.core.options import Values
from potshot.core.players import Player
from potshot.core.rules import Seat


@dataclass(frozen=True)
class UpgradeContext:
    """The match that a stored value belongs to."""

    options: Values
    """As the version being upgraded to has them. Only the function for `options` gets the older ones."""
    players: tuple[Player, ...]
    seed: int
    seat: Seat | None = None
    """Whose command or memory it is."""


Convert: TypeAlias = Callable[[Any, UpgradeContext], Any]
"""Takes a value as plain MessagePack data, which it may change, and returns it as the next version has it."""
Part: TypeAlias = Literal["options", "scenario", "state", "command", "order", "memory", "screen"]


@dataclass(frozen=True, kw_only=True)
class Upgrade:
    """The step from one rules version to the next. A part that has no function is stored as it was."""

    options: Convert | None = None
    scenario: Convert | None = None
    state: Convert | None = None
    command: Convert | None = None
    order: Convert | None = None
    memory: Convert | None = None
    """A built-in bot's fields."""
    screen: Convert | None = None
    """What `Stage.saved_state` returned."""
    changes_play: bool = False
    """Whether the same commands may now have another outcome. If not, a match that replays differently is an error."""


def _convert(convert: Convert, part: Part, value: Any, context: UpgradeContext) -> Any:
    """The value may be a stranger's, so it can have any shape."""
    try:
        return codec.decode(codec.encode(convert(value, context)))
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, msgspec.MsgspecError) as error:
        raise InvalidState(f"its {part} cannot be upgraded ({type(error).__name__}: {error})") from error


class Upgrader:
    """A game's upgrades for one match, whose header is from rules version `first`.

    Each method takes the version that stored the value, since a resumed match has chunks of several.
    """

    def __init__(self, upgrades: Mapping[int, Upgrade], first: int, context: UpgradeContext) -> None:
        self._steps: list[tuple[int, Upgrade, UpgradeContext]] = []
        for version, upgrade in sorted(upgrades.items()):
            if version >= first:
                if upgrade.options:
                    options = _convert(upgrade.options, "options", dict(context.options), context)
                    context = replace(context, options=codec.decode(codec.encode(options), Values))
                self._steps.append((version, upgrade, context))
        self.options = context.options

    def _converts(self, part: Part, since: int) -> list[tuple[Convert, UpgradeContext]]:
        later = [(getattr(upgrade, part), context) for version, upgrade, context in self._steps if version >= since]
        return [(convert, context) for convert, context in later if convert]

    def changes_play(self, since: int) -> bool:
        return any(upgrade.changes_play for version, upgrade, _ in self._steps if version >= since)

    def _plain(self, part: Part, value: Any, since: int, seat: Seat | None = None) -> Any:
        for convert, context in self._converts(part, since):
            value = _convert(convert, part, value, replace(context, seat=seat))
        return value

    def upgrade(self, part: Part, stored: bytes, since: int, seat: Seat | None = None) -> bytes:
        if not self._converts(part, since):
            return stored
        return codec.encode(self._plain(part, codec.decode(stored), since, seat))

    def entries(self, stored: bytes, since: int) -> bytes:
        """A list of `Entry`: each command and each order in it."""
        if not self._converts("command", since) and not self._converts("order", since):
            return stored
        return codec.encode(
            [
                {seat: self._plain("command", command, since, seat) for seat, command in entry.items()}
                if isinstance(entry, dict)
                else [self._plain("order", entry[0], since)]
                for entry in codec.decode(stored, list[dict[Seat, Any] | tuple[Any]])
            ]
        )


def first_difference(ours: Any, theirs: Any, path: str = "state") -> str | None:
    """Where two plain values differ, such as "state.tanks.0.hull". The order of a dict's keys does not count."""
    if ours == theirs:
        return None
    keys: Any = ()
    if isinstance(ours, dict) and isinstance(theirs, dict) and ours.keys() == theirs.keys():
        keys = ours
    elif isinstance(ours, list) and isinstance(theirs, list) and len(ours) == len(theirs):
        keys = range(len(ours))
    return next(filter(None, (first_difference(ours[key], theirs[key], f"{path}.{key}") for key in keys)), path)
