"""Records: small JSON files, one for each name."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct

from potshot.core.text import quoted
from potshot.storage import files

Record = TypeVar("Record", bound=Struct)

RECORD_FORMAT = 1
MOST_DIGITS = 18
"""No play leads to a longer number, and the screens could not divide or show every one."""


class _Envelope(Struct):
    format: int
    record: msgspec.Raw


def _path(name: str) -> Path:
    return files.data_folder() / "records" / f"{name}.json"


def _check_numbers(value: object, name: str = "") -> None:
    if isinstance(value, dict):
        for key, item in value.items():
            _check_numbers(item, key)
    elif isinstance(value, list | tuple):
        for item in value:
            _check_numbers(item, name)
    elif isinstance(value, int | float) and abs(value) >= 10**MOST_DIGITS:
        raise ValueError(f"the number for {quoted(name)} has more than {MOST_DIGITS} digits")


def _decode(data: bytes, kind: type[Record]) -> Record:
    """Raises ValueError with the reason."""
    try:
        envelope = msgspec.json.decode(data.removeprefix(b"\xef\xbb\xbf"), type=_Envelope)
        if envelope.format > RECORD_FORMAT:
            raise ValueError("it is from a newer Potshot")
        record = msgspec.json.decode(envelope.record, type=kind)
    except (msgspec.DecodeError, RecursionError) as error:
        raise ValueError(str(error)) from error
    _check_numbers(msgspec.to_builtins(record))
    return record


class Records:
    def __init__(self, warn: Callable[[str], None]) -> None:
        self._warn = warn
        self._unsaved: dict[str, Struct] = {}
        self._out_of_reach: set[str] = set()
        """Files that were there but could not be read just now. What is built on a blank must not replace them."""

    def read(self, name: str, kind: type[Record]) -> Record:
        """Read afresh each time, so that two copies of the program add to each other's records."""
        if isinstance(unsaved := self._unsaved.get(name), kind):
            return unsaved
        self._out_of_reach.discard(name)
        try:
            return _decode(_path(name).read_bytes(), kind)
        except (FileNotFoundError, NotADirectoryError):
            pass
        except (OSError, ValueError) as error:
            if isinstance(error, OSError):
                self._out_of_reach.add(name)
            self._warn(f"The records in {_path(name)} cannot be read: {error}.")
        return kind()

    def write(self, name: str, record: Struct) -> None:
        if name in self._out_of_reach:
            return
        path = _path(name)
        envelope = _Envelope(RECORD_FORMAT, msgspec.Raw(msgspec.json.encode(record)))
        try:
            if path.exists():
                old = path.read_bytes()
                try:
                    _decode(old, type(record))
                except ValueError:
                    files.keep_copy(path, old)
            files.write_whole(path, msgspec.json.format(msgspec.json.encode(envelope)) + b"\n")
            self._unsaved.pop(name, None)
        except OSError as error:
            self._unsaved[name] = record
            self._warn(f"Records cannot be saved in {path.parent}: {files.cause(error)}.")

    @contextmanager
    def changing(self, name: str, kind: type[Record]) -> Iterator[Record]:
        """Read, let the caller change it in place, and write, with other copies of the program kept out."""
        with files.turn_to_edit(_path(name).parent):
            record = self.read(name, kind)
            yield record
            self.write(name, record)
