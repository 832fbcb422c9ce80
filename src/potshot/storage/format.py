"""The bytes of a match file: a signature, then blocks that are each checksummed by themselves."""

import struct
import zlib
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import DecodeError, Meta, Raw, Struct

from potshot.core import codec
from potshot.core.errors import PotshotError
from potshot.core.match import Forfeit, Setup
from potshot.core.rules import Over, Standings

SUFFIX = ".potshot"
SIGNATURE = b"\x89POTSHOT\r\n\x1a\n"
FORMAT = 1

MAX_FILE_BYTES = 128 << 20
MAX_PLAY_BYTES = 1 << 30
"""All the commands and states of a file, unpacked. Resume data does not count: only the last chunk's is read."""
MAX_CHUNK_BYTES = 4 << 20
"""Release 1 saved up to 3.3 MB of Shadow Box's undo history in a chunk."""
MAX_LABEL_BYTES = MAX_STATE_BYTES = 1 << 20
MAX_CHUNKS = 200_000
MAX_STEPS = 10_000_000
MAX_CHUNK_STEPS = 2_000
MAX_CHUNK_ENTRIES = 100_000
"""Steps and orders. Release 1 put all the orders from one visit to Spacewar's console in one chunk."""
LAST_DATE = 1 << 34

_FIRST_UNPACK_BYTES = 16 << 10
_ARRAY_OF_TWO, _ARRAY_OF_THREE = b"\x92", b"\x93"

_VERSION = struct.Struct(">H")
_SIZES = struct.Struct(">III")
"""A block's label, its packed body, and that body unpacked."""
_CRC = struct.Struct(">I")

Count = Annotated[int, Meta(ge=0)]


class BadMatchFile(PotshotError):
    """The message completes "FILE ...": "is damaged", "is not a Potshot match file"."""


class Header(Struct, frozen=True):
    rules_version: Count
    setup: Setup
    started: Annotated[int, Meta(ge=0, le=LAST_DATE)]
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


class ResumeData(Struct, frozen=True, omit_defaults=True):
    """What resuming needs and a replay does not."""

    memories: dict[int, bytes] = {}
    screen: bytes | None = None
    devices: dict[int, str] = {}
    hosting: bytes | None = None
    phone_owners: dict[int, str] = {}
    """For each seat that is played by phone, the digest of its owner's token."""


class Body(Struct, frozen=True, array_like=True):
    entries: Raw
    """The commands and orders since the last chunk."""
    snapshot: bytes
    """The state that they led to."""
    resume_data: ResumeData = ResumeData()

    @property
    def play_bytes(self) -> int:
        return len(self.entries) + len(self.snapshot)


class _StartDecoded(Exception):
    """Carries a `Body` out of the decoder, which would otherwise refuse the bytes that follow it."""


class _BodyStart(Struct, array_like=True):
    entries: Raw
    snapshot: bytes

    def __post_init__(self) -> None:
        raise _StartDecoded(Body(self.entries, self.snapshot))


@dataclass(frozen=True, slots=True)
class Block:
    label: memoryview
    packed: memoryview
    unpacked_size: int

    def _inflate(self, most: int) -> tuple[bytes, bool]:
        """Up to `most` bytes, and whether they are all."""
        inflater = zlib.decompressobj()
        try:
            return inflater.decompress(self.packed, most), inflater.eof
        except zlib.error as error:
            raise BadMatchFile(f"is damaged: a chunk does not unpack ({error})") from None

    def unpack(self) -> bytes:
        data, ended = self._inflate(self.unpacked_size + 1)
        if len(data) != self.unpacked_size or not ended:
            raise BadMatchFile("is damaged: a chunk does not unpack to its stated size")
        return data

    def body(self) -> Body:
        body: Body = codec.decode(self.unpack(), Body)
        return body

    def play(self) -> Body:
        """The commands and the state, unpacking little or no resume data: release 1's can add up to 10 GB."""
        size = _FIRST_UNPACK_BYTES
        while size < self.unpacked_size:
            start, _ = self._inflate(size)
            try:
                with suppress(DecodeError):  # the state does not end within `size`
                    codec.decode(_ARRAY_OF_TWO + start[1:] if start[:1] == _ARRAY_OF_THREE else b"", _BodyStart)
            except _StartDecoded as decoded:
                body: Body = decoded.args[0]
                return body
            size *= 2
        body = self.body()
        if self.unpacked_size > max(_FIRST_UNPACK_BYTES, 2 * body.play_bytes + 64):
            raise BadMatchFile("is damaged: a chunk is not laid out as Potshot writes it")
        return body


@dataclass(frozen=True)
class Scan:
    blocks: list[Block]
    whole_bytes: int
    """Where the last whole block ends."""
    tail: Literal["cut", "garbled"] | None
    """What was wrong with a last block that is left out."""


def pack_block(label: bytes, body: bytes = b"") -> bytes:
    packed = zlib.compress(body) if body else b""
    sizes = _SIZES.pack(len(label), len(packed), len(body))
    return sizes + _CRC.pack(zlib.crc32(sizes)) + label + packed + _CRC.pack(zlib.crc32(label + packed))


def pack_opening(header: Header) -> bytes:
    return SIGNATURE + _VERSION.pack(FORMAT) + pack_block(codec.encode(header))


def refuse_if_over(amount: int, limit: int, what: str) -> None:
    if amount > limit:
        raise BadMatchFile(f"is past the limit of {limit:,} {what}")


def check_block_sizes(label: int, packed: int, unpacked: int) -> None:
    refuse_if_over(label, MAX_LABEL_BYTES, "bytes in one label")
    refuse_if_over(max(packed, unpacked), MAX_CHUNK_BYTES, "bytes in one chunk")


def pack_chunk(label: Label, body: Body) -> bytes:
    """Raises BadMatchFile if a reader would refuse its size."""
    refuse_if_over(len(body.snapshot), MAX_STATE_BYTES, "bytes in one state")
    block = pack_block(codec.encode(label), codec.encode(body))
    check_block_sizes(*_SIZES.unpack_from(block))
    return block


def array_length(data: bytes) -> int:
    """What a MessagePack array says its length is, so that a long one can be refused before it fills memory."""
    kind = data[0]
    return int.from_bytes(data[1:3] if kind == 0xDC else data[1:5]) if kind in (0xDC, 0xDD) else kind & 0x0F


def _check_opening(data: bytes) -> int:
    """Returns where the blocks start."""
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
    """Check every checksum and stated size, unpacking nothing. Only the last block may be torn."""
    offset, view, blocks = _check_opening(data), memoryview(data), list[Block]()
    while offset < len(data):
        start = offset + _SIZES.size + _CRC.size
        if start > len(data):
            return Scan(blocks, offset, "cut")
        label_size, packed_size, unpacked_size = _SIZES.unpack_from(data, offset)
        if _CRC.unpack_from(data, start - _CRC.size)[0] != zlib.crc32(view[offset : start - _CRC.size]):
            if not data[start - 1 :].strip(b"\0"):  # a power cut can leave room for bytes that never came
                return Scan(blocks, offset, "cut")
            raise BadMatchFile(f"is damaged at byte {offset:,}")
        check_block_sizes(label_size, packed_size, unpacked_size)
        refuse_if_over(len(blocks), MAX_CHUNKS, "chunks")
        end = start + label_size + packed_size
        if end + _CRC.size > len(data):
            return Scan(blocks, offset, "cut")
        if _CRC.unpack_from(data, end)[0] != zlib.crc32(view[start:end]):
            if not data[end + _CRC.size :].strip(b"\0"):
                return Scan(blocks, offset, "garbled")
            raise BadMatchFile(f"is damaged at byte {offset:,}")
        blocks.append(Block(view[start : start + label_size], view[start + label_size : end], unpacked_size))
        offset = end + _CRC.size
    return Scan(blocks, offset, None)


def shared_start(ours: bytes | bytearray, theirs: bytes) -> int | None:
    """How many bytes of `ours` are in `theirs`, if that is an earlier save of the same match, whole or torn."""
    if ours.startswith(theirs):
        return len(theirs)
    try:
        whole = scan(theirs).whole_bytes
    except BadMatchFile:
        return None
    return whole if ours.startswith(theirs[:whole]) else None
