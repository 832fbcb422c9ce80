"""Bots, which players know as computers. Each sees only its seat's view, and sends the commands that a person could."""

from dataclasses import dataclass
from typing import Any, Protocol, Self

from msgspec import Struct

from potshot.core.jobs import Work, in_one_slice
from potshot.core.rng import Rng
from potshot.core.rules import Seat


class Bot(Protocol):
    """Built from a seat and a seed of its own, from which the match's cannot be worked out."""

    def act(self, view: Any) -> Any: ...


class BuiltInBot(Struct):
    """One of our own bots. Its fields are all that it remembers, and are saved with the match.

    A subclass's fields have defaults. They come back from a file, so `act` copes with any value of their types.
    """

    seat: Seat
    rng: Rng

    @classmethod
    def create(cls, seat: Seat, seed: int) -> Self:
        return cls(seat, Rng.seeded(seed, "computer"))

    def act(self, view: Any) -> Any:
        raise NotImplementedError

    def think(self, view: Any) -> Work[Any]:
        """`act`, in slices. A bot that takes longer than a millisecond or two overrides this, and `act` finishes it."""
        return in_one_slice(lambda: self.act(view))


@dataclass(frozen=True)
class BotSpec:
    """A built-in bot as menus and --players list it."""

    name: str
    title: str
    blurb: str
    bot: type[BuiltInBot] | None
    """None for an unmanned seat, which sends nothing unless someone presses its keys."""
