"""Challenges and lesson steps: a prepared match with a goal, declared as data."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any, Protocol

from potshot.core.options import Value


@dataclass(frozen=True)
class Verdict:
    passed: bool
    remark: str
    """One sentence: what was done, or what went wrong."""


class Goal(Protocol):
    def judge(self, view: Any, events: Sequence[Any]) -> Verdict | None:
        """Called after every step with what seat 0 sees. None while undecided; it may keep notes in itself."""


@dataclass(frozen=True)
class Challenge:
    """The player has seat 0. A match that ends with no verdict is a failure."""

    name: str
    """Keeps the player's record, so it never changes."""
    title: str
    brief: str
    """What to do, in a sentence or two. A control's name in braces becomes the player's key: "Hold {thrust}"."""
    goal: Goal
    players: tuple[str, ...]
    scenario: Any
    options: Mapping[str, Value] = field(default_factory=dict)
    seed: int = 0

    def new_goal(self) -> Goal:
        """A goal with no notes, for one attempt."""
        return deepcopy(self.goal)
