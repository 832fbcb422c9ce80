"""A lobby's seats. The list outlasts any one game, so that people keep their places through a game with fewer."""

from msgspec import Struct

from potshot.core.game import Game
from potshot.core.players import HUMAN, REMOTE
from potshot.net.messages import ANY_BOT

_FEWEST_KEPT = 2


class LobbySeat(Struct, eq=False):
    kind: str
    """As PlannedSeat has it, or ANY_BOT."""
    name: str = ""
    device: str = "auto"
    claim: str = ""
    """Whose a REMOTE seat is."""
    bot_names: dict[str, str] = {}

    @property
    def is_empty(self) -> bool:
        return self.kind == REMOTE and not self.claim

    @property
    def is_bot(self) -> bool:
        return self.kind not in (HUMAN, REMOTE)

    def kind_in(self, game: Game) -> str:
        usual_bot = next((kind for kind in game.default_players if kind != HUMAN), game.default_bot)
        return usual_bot if self.kind == ANY_BOT else self.kind


def fitted(seats: list[LobbySeat], most: int) -> list[LobbySeat]:
    """The seats that a game has room for. People from further down borrow the places of empty seats and bots."""
    shown, rest = seats[:most], seats[most:]
    people = [seat for seat in rest if not (seat.is_empty or seat.is_bot)]
    spare = [place for place, seat in enumerate(shown) if seat.is_empty]
    spare += [place for place, seat in enumerate(shown) if seat.is_bot]
    for place, seat in zip(spare, people, strict=False):
        shown[place] = seat
    return shown


def without_empty_end(seats: list[LobbySeat], fewest: int = _FEWEST_KEPT) -> list[LobbySeat]:
    count = len(seats)
    while count > max(fewest, _FEWEST_KEPT) and seats[count - 1].is_empty:
        count -= 1
    return seats[:count]
