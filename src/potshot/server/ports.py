"""Taking a port to listen on."""

import errno
import socket

from potshot.core.errors import PotshotError

_WSAEACCES = 10013
_PORT_ERRORS = {errno.EADDRINUSE: "in use", errno.EACCES: "reserved", _WSAEACCES: "reserved"}
"""Windows reserves ranges of ports for Hyper-V and WSL, and other systems the low ports for root."""


def listening_socket(bind: str, port: int, any_port: bool = False) -> socket.socket:
    try:
        return socket.create_server((bind, port), family=socket.AF_INET6 if ":" in bind else socket.AF_INET)
    except (OSError, UnicodeError, TypeError) as error:
        if port and (cause := _PORT_ERRORS.get(getattr(error, "errno", 0))):
            if any_port:
                return listening_socket(bind, 0, any_port=False)
            raise PotshotError(f"Port {port} is {cause}. Choose another with --port.") from None
        reason = str(getattr(error, "strerror", None) or error).partition(" (")[0].lower()
        raise PotshotError(f"Cannot listen on {bind}, port {port}: {reason}.") from None
