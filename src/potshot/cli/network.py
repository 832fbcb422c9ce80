"""The desktop's network. Its libraries are imported on first use, because they would delay the first frame."""

from potshot.net.transport import Listener, Network, Transport


class DesktopNetwork(Network):
    can_connect = can_listen = True

    def connect(self, url: str) -> Transport:
        from potshot.backends.websocket_client import WebSocketTransport

        return WebSocketTransport(url)

    def listen(
        self, bind: str, port: int, *, any_port: bool = False, page: bytes | None = None, site: bool = False
    ) -> Listener:
        from potshot.server.listener import WebSocketListener

        return WebSocketListener(bind, port, page, any_port=any_port, site=site)
