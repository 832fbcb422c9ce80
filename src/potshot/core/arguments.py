"""The bare words that may follow a game's name on the command line, such as switches or a puzzle's ID."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Arguments:
    """What the words ask for."""

    assignments: Sequence[tuple[str, object]] = ()
    """Option names and values. The last of two wins."""
    flags: frozenset[str] = frozenset()
    """For `Plan.flags`."""
    scenario: Any = None
    notes: Sequence[str] = ()
    """Lines to print."""
    fixed_by: str | None = None
    """If --set may not change the assignments: what to call the words in the error, such as "This ID"."""


@dataclass(frozen=True)
class ArgumentParser:
    usage: str
    """As --help shows them, such as "[ID]"."""
    parse: Callable[[Sequence[str]], Arguments]
    """Raises UsageError for a wrong word."""
