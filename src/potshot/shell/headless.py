"""A back end with no window, input or sound, for drawing screens onto a bitmap."""

from collections.abc import Iterable, Sequence

from potshot.core.errors import PotshotError
from potshot.core.jobs import Jobs
from potshot.shell.app import Backend
from potshot.shell.audio import Sound, Voice
from potshot.shell.display import Event, Window
from potshot.shell.geometry import Point, Rect
from potshot.shell.graphics import Bitmap


class BitmapWindow:
    def __init__(self, bitmap: Bitmap) -> None:
        self._bitmap = bitmap
        self.closed, self.density = False, 1.0

    def bitmap(self) -> Bitmap:
        return self._bitmap

    def present(self) -> None:
        pass

    def set_fullscreen(self, wanted: bool) -> None:
        pass

    def close(self) -> None:
        self.closed = True


class NoClipboard:
    def copy(self, text: str) -> bool:
        return False

    def paste(self) -> str:
        return ""


class HeadlessDisplay:
    def __init__(self, bitmap: Bitmap) -> None:
        self.window, self.clipboard = BitmapWindow(bitmap), NoClipboard()

    def events(self) -> Iterable[Event]:
        return ()

    def open_window(self, title: str) -> Window:
        raise PotshotError("There is no display to open a window on.")

    def move_pointer(self, to: Point) -> None:
        pass

    def set_text_input(self, on: bool) -> None:
        pass

    def place_text_input(self, caret: Rect) -> None:
        pass


class NoSpeaker:
    def prepare(self, sounds: Sequence[Sound]) -> None:
        pass

    def play(self, sound: Sound, *, loop: bool) -> Voice | None:
        return None


def headless_backend(bitmap: Bitmap) -> Backend:
    return Backend(HeadlessDisplay(bitmap), NoSpeaker(), Jobs())
