"""The app as the shared screens know it: with the player's own files, and a way to open other screens."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Protocol

from potshot.core.errors import PotshotError
from potshot.net.transport import Network
from potshot.screens.navigator import Navigator
from potshot.shell.app import Backend
from potshot.shell.display import FileDropped
from potshot.shell.main_loop import MainLoop
from potshot.shell.menu import Dialog, MenuItem
from potshot.storage.profile import StoredProfile

if TYPE_CHECKING:
    from potshot.arena.report import Report
    from potshot.core.plan import Plan


class Phones(Protocol):
    def update(self) -> None: ...

    def follow(self, plan: "Plan") -> None:
        """Phones that have joined take their seats in the game that is being set up."""

    def close(self) -> None: ...


class Program(MainLoop):
    profile: StoredProfile

    def __init__(
        self, backend: Backend, profile: StoredProfile, network: Network, navigator: Callable[["Program"], Navigator]
    ) -> None:
        super().__init__(backend, profile)
        self.store = profile.store
        self.network = network
        self.navigator = navigator(self)
        self.phones: Phones | None = None
        """Set once the player asks to add a phone. Until then nothing listens."""
        self.on_report: Callable[[Report], object] = lambda report: None
        """Called at the end of each network match."""

    @property
    def can_host(self) -> bool:
        return self.network.can_listen or self.network.server_url is not None

    def go_home(self) -> None:
        self.pop_to(self.scenes[0])

    def explain(self, title: str, error: PotshotError | str) -> None:
        self.push(Dialog(self, title, str(error), [MenuItem("OK", "", lambda: None)]))

    def add_phone_item(self, plan: "Plan | None" = None) -> MenuItem:
        help = "Any phone on this network can be a controller."
        return MenuItem("Add a phone", help, lambda: self.navigator.add_phone(plan))

    def dropped(self, file: FileDropped) -> None:
        try:
            self.navigator.imported_match(file)
        except PotshotError as error:
            self.explain("That file cannot be opened", error)

    def follow_link(self, link: str) -> None:
        self.navigator.link(link)

    def frame(self, seconds: float) -> bool:
        if self.phones:
            self.phones.update()
        return super().frame(seconds)

    def close(self) -> None:
        super().close()
        if self.phones:
            self.phones.close()
