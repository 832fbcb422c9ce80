"""What the shell and the games' screens need of the player's files, without knowing where they are kept."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Protocol, TypeVar

from potshot.core.options import Value, Values

if TYPE_CHECKING:
    from msgspec import Struct

Record = TypeVar("Record", bound="Struct")


class Profile(Protocol):
    """Nothing here raises: a file that cannot be read or written leaves a line in `warnings`."""

    preferences: Values
    warnings: list[str]

    def prefer(self, name: str, value: Value) -> None:
        """Change one of `catalog.all_preferences`, and keep it."""

    def bindings(self, game: str) -> Mapping[str, Mapping[str, str]]: ...

    def read_record(self, name: str, kind: type[Record]) -> Record:
        """The stored record, or `kind()` if there is none."""

    def write_record(self, name: str, record: "Struct") -> None: ...


class BlankProfile:
    """A profile that is kept nowhere, for drawing a match with no player present."""

    def __init__(self, preferences: Values) -> None:
        self.preferences = preferences
        self.warnings: list[str] = []

    def prefer(self, name: str, value: Value) -> None:
        self.preferences[name] = value

    def bindings(self, game: str) -> Mapping[str, Mapping[str, str]]:
        return {}

    def read_record(self, name: str, kind: type[Record]) -> Record:
        return kind()

    def write_record(self, name: str, record: "Struct") -> None:
        pass
