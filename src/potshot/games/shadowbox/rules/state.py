"""The state of a match."""

from msgspec import Struct

from potshot.core.rng import Rng
from potshot.core.rules import Seat
from potshot.games.shadowbox.rules.rays import Cell, Ray
from potshot.games.shadowbox.rules.scores import Outcome, ray_points


class Box(Struct, frozen=True):
    """The box that one seat searches in one round."""

    filled: bool = False
    """Whether the balls have been hidden yet."""
    balls: tuple[Cell, ...] = ()
    """In a view, empty until they are revealed."""
    rays: tuple[Ray, ...] = ()
    outcome: Outcome | None = None
    showing: bool = False
    """The seeker placed the balls and left them in sight."""
    hinted: bool = False
    prepared: bool = False
    """The balls came from a puzzle, and were not hidden at random or by a player."""
    day: str = ""
    """The date, as YYYY-MM-DD, if this is a daily box."""

    @property
    def score(self) -> int:
        """The points so far."""
        return self.outcome.score if self.outcome else ray_points(self.rays)


class State(Struct):
    rng: Rng
    boxes: list[Box]
    """By the seat that searches it."""
    totals: list[int]
    round_wins: list[int]
    ready: list[bool]
    """Who has asked to continue."""
    rounds_played: int = 0
    draws: int = 0
    stopped: bool = False

    @property
    def between_rounds(self) -> bool:
        return all(box.outcome for box in self.boxes)

    @property
    def round(self) -> int:
        """The current round, from 1."""
        return self.rounds_played + (not self.between_rounds)

    def hides_for(self, seat: Seat) -> Seat:
        """The other player or, playing alone, oneself."""
        return len(self.boxes) - 1 - seat
