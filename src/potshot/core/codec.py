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


class AnySubclass:
    """For a set of Structs that has no fixed list, as a union would need.

    Subclass it with a plain class, and give a field that type. The field decodes as whichever Struct below that class
    has the stored tag.
    """

    __slots__ = ()


def _with_tag(base: type, tag: object) -> type | None:
    kinds: list[type] = base.__subclasses__()
    for kind in kinds:
        if issubclass(kind, msgspec.Struct) and kind.__struct_config__.tag == tag:
            return kind
        if found := _with_tag(kind, tag):
            return found
    return None


def _decode_subclass(base: type, value: Any) -> Any:
    if not issubclass(base, AnySubclass):
        raise NotImplementedError(f"{base.__name__} is not a type that can be read")
    tag = value.get("type") if isinstance(value, dict) else None
    if not isinstance(tag, str) or not (kind := _with_tag(base, tag)):
        raise ValueError(f"Unknown type {tag!r:.40}")
    return msgspec.convert(value, kind, builtin_types=(bytes,))


_ENCODER = msgspec.msgpack.Encoder(enc_hook=_plain_number)


def encode(value: Any) -> bytes:
    return _ENCODER.encode(value)


@cache
def _decoder(kind: Any) -> msgspec.msgpack.Decoder[Any]:
    return msgspec.msgpack.Decoder(kind, dec_hook=_decode_subclass)


def decode(data: bytes | msgspec.Raw, kind: Any = Any) -> Any:
    """Raises msgspec.DecodeError, whatever is wrong with `data`."""
    try:
        return _decoder(kind).decode(data)
    except (UnicodeDecodeError, RecursionError, OverflowError, MemoryError) as error:
        raise msgspec.DecodeError(f"Unreadable data ({type(error).__name__})") from error


def checksum(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]
