"""The protocol that each game's rules follow. A match is options + seed + commands."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol, TypeAlias, TypeVar

from msgspec import Struct

Seat: TypeAlias = int
"""Counted from 0 here, and from 1 on screen."""


class Tick(Struct, frozen=True, tag=True):
    """Time moves. These seats may act; one that sends nothing does nothing."""

    seats: tuple[Seat, ...] = ()


class Turn(Struct, frozen=True, tag=True):
    """Time stops until one of these seats acts."""

    seats: tuple[Seat, ...]


class Over(Struct, frozen=True, tag=True):
    """The match has ended. Several winners are a team or a tie; none is a draw."""

    winners: tuple[Seat, ...] = ()


Due: TypeAlias = Tick | Turn | Over


class Standings(Struct, frozen=True):
    """How the match stands, counting finished rounds. Holds no secret."""

    rounds: int
    draws: int
    round_wins: tuple[int, ...]
    scores: tuple[int, ...]
    """Each seat of a team has the team's score."""


class BaseEvent(Struct, frozen=True, tag_field="type"):
    """Something that happened in a step. Each subclass has a snake_case `tag`.

    Every game has "round_start", and where seats can die, "destroyed" with `seat` and `cause`.
    """


def event_type(event: BaseEvent) -> str:
    return str(event.__struct_config__.tag)


State = TypeVar("State")
Command = TypeVar("Command", contravariant=True)
Order = TypeVar("Order", contravariant=True)
View = TypeVar("View", covariant=True)
Event = TypeVar("Event", bound=BaseEvent)


class Rules(Protocol[State, Command, Order, View, Event]):
    """One game's rules, built from its validated options and its players. It keeps no state of its own."""

    def start(self, seed: int, scenario: Any = None) -> State:
        """The first state. A scenario is a prepared start; an impossible one raises InvalidState."""

    def due(self, state: State) -> Due: ...

    def advance(self, state: State, commands: Mapping[Seat, Command]) -> Sequence[Event]:
        """Take one step, in place. An illegal command raises IllegalCommand and changes nothing.

        The driver has checked that each seat is due, and that a Turn has exactly one command.
        """

    def apply_order(self, state: State, order: Order) -> Sequence[Event]:
        """Carry out the host's order, between any two steps. Refuses as `advance` does."""

    def view(self, state: State, seat: Seat | None) -> View:
        """A deeply frozen copy of what `seat` may know. None is the public view."""

    def perceive(self, event: Event, seat: Seat | None) -> Event | None:
        """The event as `seat` may know it, if at all."""

    def standings(self, state: State) -> Standings: ...

    def validate(self, state: State) -> None:
        """Raise InvalidState unless every other method can run on this state, which came from a stranger."""


AnyRules: TypeAlias = Rules[Any, Any, Any, Any, Any]
