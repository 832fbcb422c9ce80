"""Values to bytes and back, as typed MessagePack."""

import hashlib
from functools import cache
from typing import Any

import msgspec

from potshot.core.scalars import plain


def _plain_number(value: Any) -> Any:
    """Bots that use NumPy send its scalars without noticing."""
    if (scalar := plain(value)) is not value:
        return scalar
    raise NotImplementedError(f"{type(value).__name__} is not a value that can be sent")


_ENCODER = msgspec.msgpack.Encoder(enc_hook=_plain_number)


def encode(value: Any) -> bytes:
    return _ENCODER.encode(value)


@cache
def _decoder(kind: Any) -> msgspec.msgpack.Decoder[Any]:
    return msgspec.msgpack.Decoder(kind)


def decode(data: bytes | msgspec.Raw, kind: Any = Any) -> Any:
    """Raises msgspec.DecodeError, whatever is wrong with `data`."""
    try:
        return _decoder(kind).decode(data)
    except (UnicodeDecodeError, RecursionError, OverflowError, MemoryError) as error:
        raise msgspec.DecodeError(f"Unreadable data ({type(error).__name__})") from error


def checksum(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]
