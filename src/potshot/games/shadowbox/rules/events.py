"""What happens in a match, for screens and logs."""

from typing import TypeAlias

from potshot.core.rules import BaseEvent, Seat
from potshot.games.shadowbox.rules.rays import Cell, Port


class RoundStart(BaseEvent, frozen=True, tag="round_start"):
    round: int


class Hidden(BaseEvent, frozen=True, tag="hidden"):
    seat: Seat
    """Who hid the balls."""


class Fired(BaseEvent, frozen=True, tag="fired"):
    seat: Seat
    port: Port
    result: str


class Revealed(BaseEvent, frozen=True, tag="revealed"):
    seat: Seat
    balls: tuple[Cell, ...]
    guesses: tuple[Cell, ...]
    wrong: int
    score: int


class RoundEnd(BaseEvent, frozen=True, tag="round_end"):
    round: int
    scores: tuple[int, ...]
    winner: Seat | None


Event: TypeAlias = RoundStart | Hidden | Fired | Revealed | RoundEnd
