"""The app with the player's own files behind it, and the screens' common base."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from potshot.core.errors import PotshotError
from potshot.shell.app import App
from potshot.shell.menu import Dialog
from potshot.shell.scene import Door
from potshot.storage.profile import StoredProfile

if TYPE_CHECKING:
    from potshot.arena.report import Report
    from potshot.screens.phone_desk import PhoneDesk


class Program(App):
    profile: StoredProfile

    def __init__(self, profile: StoredProfile) -> None:
        super().__init__(profile)
        sys.setswitchinterval(0.0005)  # a thinking computer's thread must hand back quickly
        self.phones: PhoneDesk | None = None
        """Set once the player asks to add a phone. Until then nothing listens."""
        self.on_report: Callable[[Report], object] = lambda report: None
        """Called at the end of each network match."""

    def go_home(self) -> None:
        self.pop_to(self.scenes[0])

    def explain(self, title: str, error: PotshotError | str) -> None:
        self.push(Dialog(self, title, str(error), [Door("OK", "", lambda: None)]))

    def dropped(self, path: str) -> None:
        from potshot.screens.matches import open_path

        try:
            open_path(self, Path(path))
        except PotshotError as error:
            self.explain("That file cannot be opened", error)

    def frame(self, seconds: float) -> bool:
        if self.phones:
            self.phones.update()
        return super().frame(seconds)

    def close(self) -> None:
        super().close()
        if self.phones:
            self.phones.close()
