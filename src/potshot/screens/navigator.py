"""How one screen opens another without importing it. `routes` fills this in."""

from collections.abc import Sequence
from pathlib import PurePath
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from potshot.core.game import Game
    from potshot.core.plan import Plan
    from potshot.shell.display import FileDropped
    from potshot.storage.recording import Recording


class Navigator(Protocol):
    """Each puts a screen over the present one."""

    def setup(self, plan: "Plan", *, start: bool = False) -> None:
        """A game's set-up, and with `start` its match too."""

    def link(self, link: str) -> None:
        """What follows the # of a link to the browser version."""

    def match(self, plan: "Plan") -> None: ...

    def saved_match(self, path: PurePath) -> None:
        """Resume it, or watch it if it is finished. Raises PotshotError if the file is no good."""

    def imported_match(self, file: "FileDropped") -> None:
        """The same, for a file from anywhere."""

    def lesson(self, game: "Game") -> None: ...

    def challenges(self, game: "Game") -> None: ...

    def challenge(self, game: "Game", place: int) -> None: ...

    def replays(self) -> None: ...

    def viewer(self, recording: "Recording") -> None: ...

    def records(self) -> None: ...

    def settings(self) -> None: ...

    def controls(self, game: "Game") -> None: ...

    def host(self, plan: "Plan | None" = None) -> None:
        """The lobby. With no plan, it asks first which game."""

    def host_again(self, path: PurePath, recording: "Recording", entries: Sequence[str] | None) -> None:
        """Offer to resume a saved network match."""

    def join(self, link: str = "") -> None:
        """With no link, it asks for one."""

    def add_phone(self, plan: "Plan | None" = None) -> None: ...
