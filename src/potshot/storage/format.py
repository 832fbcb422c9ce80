"""The bytes of a match file: a signature, then frames that are each checksummed by themselves."""

import struct
import zlib
from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta, Raw, Struct

from potshot.core import codec
from potshot.core.errors import PotshotError
from potshot.core.match import Forfeit, Setup
from potshot.core.rules import Over, Standings

SUFFIX = ".potshot"
SIGNATURE = b"\x89POTSHOT\r\n\x1a\n"
FORMAT = 1

MAX_FILE_BYTES = 128 << 20
MAX_UNPACKED_BYTES = 1 << 30
MAX_CHUNK_BYTES = 1 << 20
MAX_CHUNKS = 200_000
MAX_STEPS = 10_000_000
MAX_CHUNK_ENTRIES = 2_000

_VERSION = struct.Struct(">H")
_SIZES = struct.Struct(">III")
"""A frame's label, its packed body, and that body unpacked."""
_CRC = struct.Struct(">I")

Count = Annotated[int, Meta(ge=0)]


class BadMatchFile(PotshotError):
    """The message completes "FILE ...": "is damaged", "is not a Potshot match file"."""


class Header(Struct, frozen=True):
    rules_version: Count
    setup: Setup
    started: Annotated[int, Meta(ge=0, le=1 << 34)]
    """Seconds since 1970."""


class Mark(Struct, frozen=True, array_like=True, gc=False):
    """A place on the seek bar."""

    step: Count
    kind: Literal["round_start", "destroyed"]
    seat: Count | None = None


class Label(Struct, frozen=True, array_like=True, gc=False):
    """What is known of a chunk without unpacking it. Nothing in it is secret."""

    rules_version: Count
    steps: Count
    """In the whole match, at the end of this chunk."""
    standings: Standings
    marks: tuple[Mark, ...] = ()
    result: Over | None = None
    forfeit: Forfeit | None = None


class Extras(Struct, frozen=True, omit_defaults=True):
    """What resuming needs and a replay does not."""

    memories: dict[int, bytes] = {}
    screen: bytes | None = None
    devices: dict[int, str] = {}
    hosting: bytes | None = None


class Body(Struct, frozen=True, array_like=True):
    entries: Raw
    """The commands and orders since the last chunk."""
    snapshot: bytes
    """The state that they led to."""
    extras: Extras = Extras()


@dataclass(frozen=True, slots=True)
class Frame:
    label: memoryview
    packed: memoryview
    unpacked_size: int

    def unpack(self) -> bytes:
        inflater = zlib.decompressobj()
        try:
            data = inflater.decompress(self.packed, self.unpacked_size + 1)
        except zlib.error as error:
            raise BadMatchFile(f"is damaged: a chunk does not unpack ({error})") from None
        if len(data) != self.unpacked_size or not inflater.eof:
            raise BadMatchFile("is damaged: a chunk does not unpack to its stated size")
        return data


@dataclass(frozen=True)
class Scan:
    frames: list[Frame]
    whole_bytes: int
    """Where the last whole frame ends."""
    tail: Literal["cut", "garbled"] | None
    """What was wrong with a last frame that is left out."""


def pack_frame(label: bytes, body: bytes = b"") -> bytes:
    packed = zlib.compress(body) if body else b""
    sizes = _SIZES.pack(len(label), len(packed), len(body))
    return sizes + _CRC.pack(zlib.crc32(sizes)) + label + packed + _CRC.pack(zlib.crc32(label + packed))


def pack_opening(header: Header) -> bytes:
    return SIGNATURE + _VERSION.pack(FORMAT) + pack_frame(codec.encode(header))


def refuse_if_over(amount: int, limit: int, what: str) -> None:
    if amount > limit:
        raise BadMatchFile(f"is past the limit of {limit:,} {what}")


def _check_opening(data: bytes) -> int:
    """Returns where the frames start."""
    start = len(SIGNATURE) + _VERSION.size
    if not data:
        raise BadMatchFile("is empty")
    if not SIGNATURE.startswith(data[: len(SIGNATURE)]):
        raise BadMatchFile("is not a Potshot match file")
    if len(data) < start:
        raise BadMatchFile("is cut short, before the match begins")
    (version,) = _VERSION.unpack_from(data, len(SIGNATURE))
    if version > FORMAT:
        raise BadMatchFile(f"is from a newer Potshot (file format {version}; this one reads up to {FORMAT})")
    if version < 1:
        raise BadMatchFile("is damaged: it has no format version")
    return start


def scan(data: bytes) -> Scan:
    """Check every checksum and limit, unpacking nothing. Only the last frame may be torn."""
    place, view, frames, unpacked = _check_opening(data), memoryview(data), list[Frame](), 0
    while place < len(data):
        start = place + _SIZES.size + _CRC.size
        if start > len(data):
            return Scan(frames, place, "cut")
        label_size, packed_size, unpacked_size = _SIZES.unpack_from(data, place)
        if _CRC.unpack_from(data, start - _CRC.size)[0] != zlib.crc32(view[place : start - _CRC.size]):
            if not data[start - 1 :].strip(b"\0"):  # a power cut can leave room for bytes that never came
                return Scan(frames, place, "cut")
            raise BadMatchFile(f"is damaged at byte {place:,}")
        unpacked += unpacked_size
        refuse_if_over(max(label_size, packed_size, unpacked_size), MAX_CHUNK_BYTES, "bytes in one chunk")
        refuse_if_over(unpacked, MAX_UNPACKED_BYTES, "bytes when unpacked")
        refuse_if_over(len(frames), MAX_CHUNKS, "chunks")
        end = start + label_size + packed_size
        if end + _CRC.size > len(data):
            return Scan(frames, place, "cut")
        if _CRC.unpack_from(data, end)[0] != zlib.crc32(view[start:end]):
            if not data[end + _CRC.size :].strip(b"\0"):
                return Scan(frames, place, "garbled")
            raise BadMatchFile(f"is damaged at byte {place:,}")
        frames.append(Frame(view[start : start + label_size], view[start + label_size : end], unpacked_size))
        place = end + _CRC.size
    return Scan(frames, place, None)
