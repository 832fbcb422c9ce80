"""Being a guest: getting in, following the lobby, and receiving each match and its replay."""

import time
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
from potshot.net.addresses import plain_code, url_of
from potshot.net.reconnecting import Client
from potshot.net.reconnecting import Cut
from potshot.net.messages import CommandReply, Disconnect, FromHost, Hello, Heartbeat, ReplayPiece, Result, RoomState, Update, Welcome
from potshot.net.guest_session import GuestSession
from potshot.storage import format as layout
from potshot.storage import library
from potshot.storage.profile import StoredProfile
from potshot.storage.recording import Recording

PULSE_SECONDS = 0.5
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
    """Everything here runs on the game's thread, from `pump`."""

    def __init__(self, profile: StoredProfile, address: str, hello: Hello) -> None:
        url = url_of(address)
        self._profile, self._address, self._hello = profile, address, hello
        self._host_id = codec.checksum(f"{plain_code(hello.code)} {hello.kind} {hello.name}".encode(errors="replace"))
        tokens = tuple(token for host, token in guest_record(profile).tokens if host == self._host_id)
        waits = {"first_patience": 3.0, "patience": 20.0} if hello.headless else {}
        self._client = Client(url, replace(hello, old_tokens=tokens[-_TOKENS_KEPT:]), **waits)
        self.game: Game | None = None
        self.room: RoomState | None = None
        self.session: GuestSession | None = None
        self.report: Report | None = None
        self.farewell: str | None = None
        self.on_refusal: Callable[[str], object] = lambda reason: None
        self._replay = bytearray()
        self._pulsed = 0.0

    def pump(self) -> None:
        if time.monotonic() - self._pulsed > PULSE_SECONDS:
            self._pulsed = time.monotonic()
            self._client.send(Heartbeat())
        for message in self._client.arrivals():
            try:
                if self.farewell is None:
                    self._take(message)
            except (msgspec.DecodeError, PotshotError) as error:
                self.farewell = f"The host sent something impossible: {printable(str(error))[:200]}"
                self._client.close()

    def _take(self, message: FromHost | Cut) -> None:
        match message:
            case Welcome(token):
                self._keep(token)
            case Disconnect(reason):
                self.farewell = reason
            case RoomState():
                self._enter(message)
            case Update():
                self._follow(message)
            case CommandReply(refusal) if self.session:
                self.session.answered()
                if refusal:
                    self.on_refusal(printable(refusal))
            case Cut() if self.session:
                self.session.cut()
                self._replay.clear()
            case ReplayPiece(data):
                self._replay += data
                require(len(self._replay) <= layout.MAX_FILE_BYTES, "an endless replay")
            case Result(report):
                self._finish(report)

    def _keep(self, token: str) -> None:
        hello, kept = self._hello, (self._host_id, token)
        with self._profile.records.changing(_RECORD, GuestRecord) as record:
            if not hello.watch:
                record.tokens = [*(each for each in record.tokens if each != kept), kept][-_TOKENS_KEPT:]
            if not hello.headless:
                record.address, record.code, record.name = self._address, hello.code, hello.name

    def _enter(self, room: RoomState) -> None:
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

    def _follow(self, update: Update) -> None:
        game, room, session = self.game, self.room, self.session
        if game is None or room is None or room.match is None:
            return
        if session and (session.number, session.game) == (room.match, game):
            session.connected = True
            session.take(update)
        else:
            self.session, self.report = GuestSession(game, room, update, self._client.send), None
            self.session.pump, self._client.unfinished = self.pump, room.match

    def _finish(self, report: Report) -> None:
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
