"""A room as it is stored: whole on a server, and on the desktop as the little that a match file holds."""

from pathlib import PurePath
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from potshot.core import codec
from potshot.core.errors import PotshotError
from potshot.net.addresses import MAX_CODE_LENGTH
from potshot.net.lobby import Lobby
from potshot.net.messages import ChatLine
from potshot.storage.format import SUFFIX
from potshot.storage.recording import Recording
from potshot.storage.store import Store, cause

ROOM_FORMAT = 1
_MAX_ROOM_BYTES = 1 << 20


class SavedHosting(Struct, frozen=True):
    """Saved with a match, so that the same guests can come back to it."""

    code: Annotated[str, Meta(min_length=1, max_length=MAX_CODE_LENGTH)]
    port: Annotated[int, Meta(ge=1, le=65535)]
    claims: dict[int, str]


def saved_hosting(recording: Recording) -> SavedHosting:
    try:
        hosting: SavedHosting = codec.decode(recording.resume_data().hosting or b"", SavedHosting)
    except msgspec.DecodeError:
        raise PotshotError(f"{recording.name} was not saved by a host, so it has no guests to wait for.") from None
    return hosting


class SavedMatch(Struct, frozen=True):
    status: Literal["running", "paused", "finished"]
    claims: dict[int, str]


class _Format(Struct, frozen=True):
    format: int


class SavedRoom(_Format, frozen=True):
    code: str
    lobby: Lobby
    chat: tuple[ChatLine, ...]
    match_number: int
    match: SavedMatch | None


def room_path(folder: PurePath) -> PurePath:
    return folder / "room"


def match_path(folder: PurePath, number: int) -> PurePath:
    return folder / f"{number}{SUFFIX}"


def read_room(store: Store, folder: PurePath) -> SavedRoom:
    try:
        data = store.read(room_path(folder), _MAX_ROOM_BYTES)
        if codec.decode(data, _Format).format > ROOM_FORMAT:
            raise PotshotError("This room was saved by a newer Potshot.")
        saved: SavedRoom = codec.decode(data, SavedRoom)
    except OSError as error:
        raise PotshotError(f"This room's file cannot be read: {cause(error)}.") from None
    except msgspec.DecodeError as error:
        raise PotshotError(f"This room's file is damaged: {error}.") from None
    saved.lobby.game.check_seats(len(saved.lobby.seats))
    return saved
