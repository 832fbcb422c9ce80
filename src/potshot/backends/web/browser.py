"""What Python may ask of the page. page/browser.js is the other side."""

from types import SimpleNamespace
from typing import Literal, Protocol, cast


class JsBytes(Protocol):
    """A Uint8Array, as Pyodide hands it over."""

    def to_bytes(self) -> bytes: ...


class Socket(Protocol):
    """page/transport.js's."""

    state: Literal["connecting", "open", "closed"]
    failed: bool
    waiting: int

    def take(self) -> JsBytes:
        """The oldest of the messages that are `waiting`."""

    def send(self, message: bytes) -> None: ...

    def close(self) -> None: ...


class Browser(Protocol):
    def share_buffer(self, data: bytearray) -> None:
        """From now on `play` reads this where it lies. Handing it over for each frame would be slow."""

    def play(self, count: int, texts: str | None) -> None:
        """Carry out a `DrawingBuffer`'s calls. With no `texts`, they are the last frame's.

        The shared buffer holds `count` numbers, then the pixels. The last six numbers are the window's size, and the
        area of it that has changed.
        """

    def text_width(self, text: str, face: str, size: int) -> float: ...

    def text_ink(self, text: str, face: str, size: int) -> str:
        """JSON: how far the letters reach left, up, right and down from the start of the baseline."""

    def mirror(self, screen: str) -> None:
        """JSON: see `mirror.mirror_of`."""

    def set_fullscreen(self, wanted: bool) -> bool:
        """False if this browser cannot."""

    def copy(self, text: str) -> bool: ...

    def can_share(self) -> bool:
        """Whether this is a phone or a tablet that lets the page open its share sheet."""

    def share(self, text: str) -> None: ...

    def paste(self) -> str: ...

    def choose_file(self) -> None: ...

    def download(self, name: str, data: bytes) -> None: ...

    def save(self, number: int, heads: str, data: bytes) -> None:
        """Start writing changes to the player's files. A "saved" event with this number follows."""

    def set_lock(self, path: str, locked: bool) -> None:
        """Tell other tabs whether this one is playing a match."""

    def site_rooms(self) -> str:
        """Whether this page came from a server of "many" rooms, a host of "one", or neither: ""."""

    def connect(self, url: str) -> Socket: ...

    def show_link(self, link: str) -> None:
        """Put a room's link in the address bar, or with "" the site's own address."""

    def play_sound(self, name: str, loop: bool) -> int:
        """The voice's number, or 0 if it cannot be played yet."""

    def set_volume(self, voice: int, left: float, right: float) -> None: ...

    def stop_sound(self, voice: int) -> None: ...

    def is_playing(self, voice: int) -> bool: ...


def with_cached_functions(browser: Browser) -> Browser:
    """Each is looked up once: looking one up in JavaScript is slow."""
    names = [name for name in vars(Browser) if not name.startswith("_")]
    return cast("Browser", SimpleNamespace(**{name: getattr(browser, name) for name in names}))
