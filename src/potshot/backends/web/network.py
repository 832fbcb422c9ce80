"""The browser's Network: WebSockets to the site that the page came from."""

from typing import Literal

from potshot.backends.web.browser import Browser, Socket
from potshot.core.errors import PotshotError
from potshot.net.transport import Network, Transport


class WebTransport:
    def __init__(self, socket: Socket) -> None:
        self._socket = socket

    @property
    def state(self) -> Literal["connecting", "open", "closed"]:
        return self._socket.state

    @property
    def failure(self) -> str | None:
        """A browser does not tell a page why."""
        return "it does not answer" if self._socket.failed else None

    def send(self, message: bytes) -> None:
        self._socket.send(message)

    def receive(self) -> list[bytes]:
        return [self._socket.take().to_bytes() for _ in range(self._socket.waiting)]

    def close(self) -> None:
        self._socket.close()


class WebNetwork(Network):
    def __init__(self, browser: Browser, address: str) -> None:
        """`address` is the site's."""
        self._browser, self._address = browser, address
        rooms = browser.site_rooms()
        self.can_connect = bool(rooms)
        self.server_url = address.rstrip("/") if rooms == "many" else None

    def connect(self, url: str) -> Transport:
        """A server lets in only its own page, which is also sure to be its own version."""
        if not self.can_connect or not url.lower().startswith(self._address.lower().replace("http", "ws", 1)):
            raise PotshotError("That room is on another site. Open its link in this browser's address bar.")
        return WebTransport(self._browser.connect(url))

    def show_link(self, link: str | None) -> None:
        self._browser.show_link(link or "")
