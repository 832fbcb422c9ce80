"""Reading settings.toml however it was saved, and editing it without losing a word of the player's."""

import codecs
import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias

Address: TypeAlias = tuple[str, ...]
"""The tables that a key is in, then the key, all in lower case."""

_OCTAL = re.compile(r"(?m)^([^#=\n]*=\s*)(0o[0-7]+)")
_TABLE = re.compile(r"\[\s*([\w.\s\"'-]+)\]\s*(#.*)?")
_BARE = re.compile(r"([\w-]+)\s*=\s*[“‘]?([^\"'#\[{“”‘’]+?)[”’]?\s*(#.*)?")


@dataclass
class Reading:
    values: dict[Address, Any] = field(default_factory=dict)
    complaints: list[str] = field(default_factory=list)
    is_toml: bool = True


def decoded(data: bytes) -> str:
    """Editors save with a byte-order mark, as UTF-16, or in a Windows code page."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", "replace")
    elif b"\0" in data[:2] and data.strip(b"\0"):
        text = data.decode("utf-16-be" if data[0] == 0 else "utf-16-le", "replace")
    else:
        try:
            text = data.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = data.decode("cp1252", "replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _plain(key: str) -> str:
    return key.strip(" \t\"'").lower().replace("-", "_")


def _flattened(table: Mapping[str, Any], within: Address = ()) -> Iterator[tuple[Address, Any]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(value, (*within, _plain(key)))
        else:
            yield (*within, _plain(key)), value


def _parsed(text: str, within: Address = ()) -> dict[Address, Any] | None:
    try:
        # Octal options are typed in octal, so TOML must not turn 0o140 into 96 first.
        return dict(_flattened(tomllib.loads(_OCTAL.sub(r'\1"\2"', text)), within))
    except (ValueError, RecursionError):
        return None


def read(text: str) -> Reading:
    """All of a valid file; of any other, every line that makes sense by itself."""
    if (values := _parsed(text)) is not None:
        return Reading(values)
    reading = Reading(is_toml=False)
    table: Address | None = ()
    for number, line in enumerate(map(str.strip, text.split("\n")), start=1):
        if heading := _TABLE.fullmatch(line):
            table = tuple(map(_plain, heading[1].split(".")))
        elif line.startswith("["):
            table = None  # whose keys follow is anyone's guess
            reading.complaints.append(f"line {number} is not a table's heading, so its keys are skipped")
        elif table is None:
            continue
        elif (values := _parsed(line, table)) is not None:
            if not values.keys().isdisjoint(reading.values):
                reading.complaints.append(f"line {number} gives a key again, and the last value counts")
            reading.values.update(values)
        elif bare := _BARE.fullmatch(line):
            reading.values[(*table, _plain(bare[1]))] = bare[2]
        else:
            reading.complaints.append(f"line {number} cannot be read")
    return reading


def edited(text: str, changes: Mapping[Address, tuple[Any, str]]) -> str:
    """Valid TOML with each address set to a value. A new key gets its comment; an old one keeps the player's."""
    import tomlkit

    document = tomlkit.parse(text)
    for address, (value, comment) in changes.items():
        table: Any = document
        for depth, name in enumerate(address[:-1]):
            key = _spelling(table, name)
            if not isinstance(table.get(key), dict):
                table[key] = tomlkit.table(is_super_table=depth < len(address) - 2)
            table = table[key]
        key = _spelling(table, address[-1])
        is_new = key not in table
        table[key] = value
        if is_new and comment and hasattr(table, "item"):
            table.item(key).comment(comment)
    return tomlkit.dumps(document)


def _spelling(table: Mapping[str, Any], name: str) -> str:
    """The key as the player spelled it. Of two spellings the last counts, as in `read`."""
    return next((key for key in reversed(list(table)) if _plain(key) == _plain(name)), name)
