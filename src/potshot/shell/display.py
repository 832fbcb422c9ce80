"""What a back end tells the shell of windows, keys, the mouse and pads, and what the shell may ask of it.

Places are in a window's pixels. `devices` turns these events into the inputs that screens get.
"""

from collections.abc import Iterable, Mapping
from typing import Literal, Protocol, TypeAlias

from msgspec import Struct, field

from potshot.shell.geometry import Point, Rect
from potshot.shell.graphics import Bitmap


class Window(Protocol):
    @property
    def closed(self) -> bool: ...

    @property
    def density(self) -> float:
        """Pixels to a point, which a browser calls a CSS pixel."""

    def bitmap(self) -> Bitmap:
        """What to draw the next frame on. Its size is the window's, now."""

    def present(self) -> None:
        """Show what has been drawn."""

    def set_fullscreen(self, wanted: bool) -> None:
        """Raises PotshotError if it cannot."""

    def close(self) -> None: ...


class Keyboard(Struct, frozen=True):
    printed: Mapping[str, str] = field(default_factory=dict)
    """The character on each key of the player's layout, by the key's name, where it is known."""
    mac: bool = False


class KeyDown(Struct, frozen=True):
    name: str
    """The key's position: one of `keys.NAMES`, or some other word that is always the same for it."""
    character: str = ""
    """What it types, or would without Ctrl."""
    shift: bool = False
    ctrl: bool = False
    command: bool = False
    """A Mac's Command, or the Windows key."""
    alt: bool = False
    num_lock: bool = False
    window: Window | None = None


class KeyUp(Struct, frozen=True):
    name: str


class TextInput(Struct, frozen=True):
    text: str
    finished: bool = True
    """False for what an input method has so far."""


class TextEdited(Struct, frozen=True):
    """Where the back end has real text fields: all that the one being typed in now holds."""

    text: str


class BackPressed(Struct, frozen=True):
    """A browser's or a phone's own Back."""


class PointerMoved(Struct, frozen=True):
    at: Point
    by_player: bool = True
    """False when a window has only opened under a resting pointer."""


class PointerButton(Struct, frozen=True):
    at: Point
    button: int
    down: bool


class Finger(Struct, frozen=True):
    id: int
    at: Point
    phase: Literal["down", "move", "up", "cancel"]


class TouchScreen(Struct, frozen=True):
    """This machine is mainly worked by touch."""


class WheelTurned(Struct, frozen=True):
    steps: int


class PadAdded(Struct, frozen=True):
    id: int
    model: str


class PadRemoved(Struct, frozen=True):
    id: int


class PadButton(Struct, frozen=True):
    id: int
    name: str
    down: bool


class PadAxis(Struct, frozen=True):
    id: int
    name: str
    """"x", "y", "lt" or "rt"."""
    value: float
    """From -1 to 1."""


class FocusChanged(Struct, frozen=True):
    focused: bool


class Hidden(Struct, frozen=True):
    """The page has gone out of sight, and may be closed with no more warning. Or it is back."""

    hidden: bool


class FullscreenChanged(Struct, frozen=True):
    """By the system's doing, such as a browser's Esc."""

    fullscreen: bool


class LinkOpened(Struct, frozen=True):
    link: str
    """What follows the # of the page's address."""


class FileDropped(Struct, frozen=True):
    """The player has dropped a file on the window, or chosen one to import."""

    name: str
    data: bytes | None = None
    """None if `name` is a path that the store can read."""


class Notice(Struct, frozen=True):
    """Something to tell the player."""

    text: str


class WindowChanged(Struct, frozen=True):
    """It was resized or uncovered, and must be drawn again."""


class Quit(Struct, frozen=True):
    pass


PadEvent: TypeAlias = PadAdded | PadRemoved | PadButton | PadAxis
KeyEvent: TypeAlias = KeyDown | KeyUp | TextInput | TextEdited | BackPressed
PointerEvent: TypeAlias = PointerMoved | PointerButton | Finger | TouchScreen | WheelTurned
WindowEvent: TypeAlias = (
    FocusChanged | Hidden | FullscreenChanged | LinkOpened | FileDropped | Notice | WindowChanged | Quit
)
Event: TypeAlias = KeyEvent | PointerEvent | PadEvent | WindowEvent | Keyboard
"""A Keyboard comes first, and again whenever the layout changes."""


class Clipboard(Protocol):
    def copy(self, text: str) -> bool:
        """False if there is no clipboard."""

    def paste(self) -> str:
        """Empty if there is no text, or no clipboard."""


class Display(Protocol):
    @property
    def window(self) -> Window: ...

    @property
    def clipboard(self) -> Clipboard: ...

    def events(self) -> Iterable[Event]:
        """All that has happened since the last call. Only the main window's mouse counts."""

    def open_window(self, title: str) -> Window:
        """Another one. Raises PotshotError if there cannot be."""

    def move_pointer(self, to: Point) -> None: ...

    def set_text_input(self, on: bool) -> None:
        """It starts off."""

    def place_text_input(self, caret: Rect) -> None:
        """Say where typing goes, so that an input method can open beside it."""
