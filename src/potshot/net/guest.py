"""Being a guest: getting in, following the lobby, and receiving each match and its replay."""

from collections.abc import Callable
from contextlib import suppress

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from potshot.arena.report import Report
from potshot.catalog import game_named
from potshot.core import codec
from potshot.core.errors import PotshotError, require
from potshot.core.game import Game
from potshot.core.players import Player
from potshot.core.text import clean_name, printable
from potshot.net.addresses import normalise_code, url_of
from potshot.net.guest_session import GuestSession
from potshot.net.messages import (
    CommandReply,
    Disconnect,
    FromHost,
    Hello,
    ReplayPiece,
    Result,
    RoomState,
    Update,
    Welcome,
)
from potshot.net.reconnecting import ConnectionLost, ReconnectingClient
from potshot.net.transport import Network, Stopwatch
from potshot.storage import format as layout
from potshot.storage import library
from potshot.storage.profile import StoredProfile
from potshot.storage.recording import Recording

_RECORD = "guest"
_TOKENS_KEPT = 10


class GuestRecord(Struct):
    """What was typed last time, and the tokens that open this player's seats after a restart."""

    address: str = ""
    code: str = ""
    name: str = ""
    tokens: list[tuple[str, str]] = []
    """Each with a digest of the code and the player that it is for, so that no other host sees it."""


def guest_record(profile: StoredProfile) -> GuestRecord:
    return profile.read_record(_RECORD, GuestRecord)


class GuestClient:
    """One stay with one host, through any number of matches. Its owner calls `update` each frame."""

    def __init__(self, network: Network, profile: StoredProfile, address: str, hello: Hello) -> None:
        url = url_of(address)
        self._profile, self._address, self._hello = profile, address, hello
        self._host_id = codec.checksum(
            f"{normalise_code(hello.code)} {hello.kind} {hello.name}".encode(errors="replace")
        )
        tokens = tuple(token for host, token in guest_record(profile).tokens if host == self._host_id)
        self._client = ReconnectingClient(network.connect, url, replace(hello, old_tokens=tokens[-_TOKENS_KEPT:]))
        self._stopwatch = Stopwatch(network.now)
        self.game: Game | None = None
        self.room: RoomState | None = None
        self.session: GuestSession | None = None
        self.report: Report | None = None
        self.end_reason: str | None = None
        """Set once it is over, in words for the player."""
        self.on_refusal: Callable[[str], object] = lambda reason: None
        self._replay = bytearray()

    def update(self) -> None:
        for message in self._client.update(self._stopwatch.lap()):
            try:
                if self.end_reason is None:
                    self._receive(message)
            except (msgspec.DecodeError, PotshotError) as error:
                self.end_reason = f"The host sent something impossible: {printable(str(error))[:200]}"
                self._client.close()

    def _receive(self, message: FromHost | ConnectionLost) -> None:
        match message:
            case Welcome(token):
                self._save_token(token)
            case Disconnect(reason):
                self.end_reason = reason
            case RoomState():
                self._receive_room(message)
            case Update():
                self._receive_update(message)
            case CommandReply(refusal) if self.session:
                self.session.reply_received()
                if refusal:
                    self.on_refusal(printable(refusal))
            case ConnectionLost() if self.session:
                self.session.connection_lost()
                self._replay.clear()
            case ReplayPiece(data):
                self._replay += data
                require(len(self._replay) <= layout.MAX_FILE_BYTES, "an endless replay")
            case Result(report):
                self._receive_result(report)

    def _save_token(self, token: str) -> None:
        hello, kept = self._hello, (self._host_id, token)
        with self._profile.records.changing(_RECORD, GuestRecord) as record:
            if not hello.watch:
                record.tokens = [*(each for each in record.tokens if each != kept), kept][-_TOKENS_KEPT:]
            if not hello.headless:
                record.address, record.code, record.name = self._address, hello.code, hello.name

    def _receive_room(self, room: RoomState) -> None:
        game = game_named(room.game)
        game.check_seats(len(room.players))
        require(room.seat is None or room.seat < len(room.players), "a seat that does not exist")
        players = tuple(
            Player(printable(each.kind), clean_name(each.name, "Player"), each.remote) for each in room.players
        )
        self.game, self.room = (
            game,
            replace(room, players=players, options=game.options.admit(room.options, len(players))),
        )

    def _receive_update(self, update: Update) -> None:
        game, room, session = self.game, self.room, self.session
        if game is None or room is None or room.match is None:
            return
        if session and (session.number, session.game) == (room.match, game):
            session.connected = True
            session.receive(update)
        else:
            self.session, self.report = GuestSession(game, room, update, self._client.send), None
            self._client.unfinished = room.match

    def _receive_result(self, report: Report) -> None:
        data, self.report = bytes(self._replay), report
        self._replay.clear()
        self._client.unfinished = None
        try:
            recording = Recording(data, "The host's replay")
            recording.validate()
        except PotshotError as error:
            self._profile.warn(str(error))
            return
        if self.session:
            self.session.replay = data
        with suppress(OSError):  # it can still be watched from the result screen
            library.import_match(self._profile.store, recording)

    def close(self) -> None:
        self._client.close()
