"""SDL's windows, events and clipboard, as the shell's Display."""

from collections.abc import Iterator

import pygame

from potshot.backends.sdl import keyboard
from potshot.backends.sdl.pads import SdlPads
from potshot.backends.sdl.windows import SdlWindow, start_video
from potshot.shell import display, theme
from potshot.shell.display import Event, Window
from potshot.shell.geometry import Point, Rect

_SECOND_WINDOW = (1120, 630)
_LAST_BUTTON = 3
"""pygame also reports the wheel as buttons 4 and 5."""


class SdlClipboard:
    def copy(self, text: str) -> bool:
        try:
            pygame.scrap.put_text(text)
        except pygame.error:
            return False
        return True

    def paste(self) -> str:
        try:
            return pygame.scrap.get_text()
        except (pygame.error, UnicodeError):
            return ""


class SdlDisplay:
    def __init__(self) -> None:
        start_video()
        self.window = SdlWindow("Potshot", (theme.WIDTH, theme.HEIGHT))
        self.clipboard = SdlClipboard()
        self._others: list[SdlWindow] = []
        self._pads = SdlPads()
        self._layout_known = False
        pygame.key.stop_text_input()  # or a held key opens macOS's accent pop-up

    def open_window(self, title: str) -> Window:
        self._others = [*(window for window in self._others if not window.closed), SdlWindow(title, _SECOND_WINDOW)]
        return self._others[-1]

    def move_pointer(self, to: Point) -> None:
        pygame.mouse.set_pos(self.window.to_points(to))

    def set_text_input(self, on: bool) -> None:
        pygame.key.start_text_input() if on else pygame.key.stop_text_input()

    def place_text_input(self, caret: Rect) -> None:
        pygame.key.set_text_input_rect((*self.window.to_points(caret.topleft), *self.window.to_points(caret.size)))

    def events(self) -> Iterator[Event]:
        if not self._layout_known:
            self._layout_known = True
            yield keyboard.layout()
        for event in pygame.event.get():
            source = getattr(event, "window", None)
            other = next((window for window in self._others if window.native is source), None)
            translated = self._window_event(event, other) or self._key_event(event, other)
            if not translated and not other:
                translated = self._mouse_event(event)
            yield from [translated] if translated else self._pads.translate(event)

    def _window_event(self, event: pygame.Event, other: SdlWindow | None) -> Event | None:
        match event.type:
            case pygame.WINDOWCLOSE if other:
                other.close()
                return display.WindowChanged()
            case pygame.QUIT:
                return display.Quit()
            case pygame.WINDOWCLOSE if getattr(event, "window", None) is self.window.native:
                return display.Quit()
            case pygame.DROPFILE:
                return display.FileDropped(event.file)
            case pygame.WINDOWFOCUSGAINED | pygame.WINDOWFOCUSLOST:
                return display.FocusChanged(event.type == pygame.WINDOWFOCUSGAINED)
        return display.WindowChanged() if pygame.event.event_name(event.type).startswith(("Window", "Video")) else None

    def _key_event(self, event: pygame.Event, other: SdlWindow | None) -> Event | None:
        match event.type:
            case pygame.KEYDOWN:
                return keyboard.key_down(event, other)
            case pygame.KEYUP:
                return display.KeyUp(keyboard.name_of(event.scancode))
            case pygame.TEXTINPUT | pygame.TEXTEDITING:
                return display.TextInput(event.text, finished=event.type == pygame.TEXTINPUT)
            case pygame.KEYMAPCHANGED:
                return keyboard.layout()
        return None

    def _mouse_event(self, event: pygame.Event) -> Event | None:
        match event.type:
            case pygame.MOUSEMOTION:
                return display.PointerMoved(self.window.to_pixels(event.pos), getattr(event, "rel", None) != (0, 0))
            case pygame.MOUSEBUTTONDOWN | pygame.MOUSEBUTTONUP if event.button <= _LAST_BUTTON:
                down = event.type == pygame.MOUSEBUTTONDOWN
                return display.PointerButton(self.window.to_pixels(event.pos), event.button, down)
            case pygame.MOUSEWHEEL if event.y:
                return display.WheelTurned(event.y)
        return None
