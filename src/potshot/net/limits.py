"""What a room allows. A server sets these, so that no room takes more than its share."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from potshot.core.errors import UsageError
from potshot.core.plan import Plan
from potshot.core.players import HUMAN, REMOTE


@dataclass(frozen=True)
class RoomLimits:
    max_people: int = 50
    """Connected at once, seated or watching."""
    max_bots: Mapping[str, int] = field(default_factory=dict)
    """By game."""
    max_options: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    """By game and option."""
    max_match_bytes: int | None = None
    max_speed: float = 40
    """For fast-forwarding, and for a match that nobody watches."""

    def check(self, plan: Plan) -> None:
        """Raises UsageError if the match would cost too much."""
        game, values = plan.game, plan.values
        most = self.max_bots.get(game.name)
        if most is not None and sum(planned.kind not in (HUMAN, REMOTE) for planned in plan.seats) > most:
            raise UsageError(f"This server allows at most {most} computer players in {game.title}.")
        for name, highest in self.max_options.get(game.name, {}).items():
            if values[name] > highest:
                option = game.options[name]
                raise UsageError(f"On this server, {option.label} can be at most {option.shown(highest)}.")


class RateLimit:
    """Allows `count` uses at once, and as many again in each `seconds`."""

    def __init__(self, count: int, seconds: float) -> None:
        self._count, self._seconds = count, seconds
        self._allowance, self._used_at = float(count), 0.0

    def allows(self, now: float) -> bool:
        self._allowance = min(self._count, self._allowance + (now - self._used_at) * self._count / self._seconds)
        self._used_at = now
        if self._allowance < 1:
            return False
        self._allowance -= 1
        return True
