"""The player's settings together with their records."""

from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from potshot.storage.settings import Settings

if TYPE_CHECKING:
    from msgspec import Struct

    from potshot.storage.records import Records

Record = TypeVar("Record", bound="Struct")


class StoredProfile(Settings):
    @cached_property
    def records(self) -> "Records":
        from potshot.storage.records import Records

        return Records(self.store, self.warn)

    def read_record(self, name: str, kind: type[Record]) -> Record:
        return self.records.read(name, kind)

    def write_record(self, name: str, record: "Struct") -> None:
        self.records.write(name, record)
