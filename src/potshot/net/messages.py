"""What a host and its guests say to each other, as MessagePack. A game's own values travel inside as Raw."""

from typing import Annotated, TypeAlias

from msgspec import Meta, Raw, Struct

from potshot.arena.report import Report
from potshot.catalog import NAMES, game_named
from potshot.core.match import Forfeit
from potshot.core.options import Value
from potshot.core.players import HUMAN, Player
from potshot.core.rules import Due, Standings

PROTOCOL = 2
ANY_BOT = "computer"
"""The kind of a guest with no window that named no bot: it plays the game's stand-in."""
NOT_YOUR_TURN = "It is not your turn."

Text = Annotated[str, Meta(max_length=300)]
Count = Annotated[int, Meta(ge=0, le=1 << 53)]


def versions() -> dict[str, int]:
    """Host and guest must agree on all of these."""
    return {"protocol": PROTOCOL, **{name: game_named(name).rules_version for name in NAMES}}


class Message(Struct, frozen=True, tag_field="type", tag=str.lower):
    pass


class Hello(Message, frozen=True):
    """A guest's first message. Later protocols only add to it, so that any two can tell that they differ."""

    versions: dict[Text, int]
    code: Text = ""
    name: Text = ""
    kind: Text = HUMAN
    watch: bool = False
    headless: bool = False
    token: Text = ""
    """This guest's own, when it is reconnecting. It displaces a connection that has not been missed yet."""
    old_tokens: Annotated[tuple[Text, ...], Meta(max_length=10)] = ()
    """Kept on the guest's disk from earlier runs. They open only seats that are empty."""
    unfinished: Count | None = None
    """The match whose result this guest has yet to get."""


class TurnCommand(Message, frozen=True):
    """A command for a Turn."""

    match: Count
    command: Raw


class TickCommand(Message, frozen=True):
    """A command for a Tick. They are numbered, so that the guest knows which are still to be predicted."""

    number: Count
    command: Raw


class Heartbeat(Message, frozen=True):
    """Sent from the guest's main loop, so that a frozen guest falls silent. The host answers each with its own."""


class Welcome(Message, frozen=True):
    token: Text


class Disconnect(Message, frozen=True, tag="farewell"):
    """A refusal, or the end. The guest does not come back by itself. Every protocol keeps this tag and field."""

    reason: Text


class RoomState(Message, frozen=True):
    """Who is seated for what: the lobby, or the start of match number `match`."""

    game: Text
    options: dict[str, Value]
    players: tuple[Player, ...]
    seat: Count | None
    match: Count | None
    watching: Count = 0


class Update(Message, frozen=True):
    due: Due
    view: Raw
    events: Raw
    standings: Standings
    last_command: Count = 0
    """The number of this guest's last TickCommand that the view includes."""
    notice: Text | None = None
    forfeit: Forfeit | None = None


class CommandReply(Message, frozen=True):
    """Follows the Update that a TurnCommand led to, or says why it led to none."""

    refusal: Text | None = None


class ReplayPiece(Message, frozen=True):
    data: bytes


class Result(Message, frozen=True):
    """Follows the last ReplayPiece."""

    report: Report


FromGuest: TypeAlias = Hello | TurnCommand | TickCommand | Heartbeat
FromHost: TypeAlias = Welcome | Heartbeat | Disconnect | RoomState | Update | CommandReply | ReplayPiece | Result
