"""The optional limit on the time for a move."""

from collections.abc import Sequence

from potshot.core.rules import Seat


class TurnClock:
    """Each seat that is due has its own clock, because several may be due at once."""

    def __init__(self) -> None:
        self.seconds = 0
        """For one move. 0 is no limit."""
        self.seconds_left: dict[Seat, float] = {}

    def follow(self, due: Sequence[Seat], acted: Seat | None) -> None:
        kept = {seat: left for seat, left in self.seconds_left.items() if seat != acted}
        self.seconds_left = {seat: kept.get(seat, float(self.seconds)) for seat in due} if self.seconds else {}

    def reset(self, seconds: int) -> None:
        self.seconds, self.seconds_left = seconds, {}

    def update(self, seconds: float) -> list[Seat]:
        """Returns the seats whose time has just run out."""
        if not self.seconds_left:
            return []
        expired = [seat for seat, left in self.seconds_left.items() if left <= seconds]
        self.seconds_left = {seat: left - seconds for seat, left in self.seconds_left.items() if left > seconds}
        return expired
