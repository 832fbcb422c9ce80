"""Real windows."""

import os

import pygame

from potshot.backends.sdl.graphics import GRAPHICS, SdlBitmap
from potshot.core.errors import PotshotError
from potshot.shell import emblem
from potshot.shell.geometry import Point, Size
from potshot.shell.graphics import Bitmap

SMALLEST = (360, 360)
SCREEN_MARGIN = (32, 128)
"""In points: what a centred window leaves of the screen, for its title bar and a task bar or dock."""
_UNSEEN_DRIVERS = ("offscreen", "dummy")


def start_video() -> None:
    """With no display SDL falls back on a driver that shows nothing, which only a test would want."""
    os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")  # or Windows would blow up a small picture
    os.environ.setdefault("SDL_IME_SHOW_UI", "1")  # or Windows hides an input method's list of candidates
    advice = "`potshot sim GAME` plays computers against each other without one."
    try:
        pygame.display.init()
    except pygame.error as error:
        raise PotshotError(f"There is no display to open a window on ({error}).\n{advice}") from None
    driver = pygame.display.get_driver()
    if driver == "x11":  # we draw in software, and X takes that as it is; SDL would start OpenGL only to copy it
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    if driver in _UNSEEN_DRIVERS and driver not in os.environ.get("SDL_VIDEODRIVER", "").lower():
        raise PotshotError(f"There is no display to open a window on.\n{advice}")


def fitted_to_screen(size: Size) -> Size:
    """`size`, or as much of that shape as the main screen holds."""
    screens = pygame.display.get_desktop_sizes()
    if not screens or pygame.display.get_driver() in _UNSEEN_DRIVERS:
        return size
    share = min(1.0, *((screens[0][axis] - SCREEN_MARGIN[axis]) / size[axis] for axis in (0, 1)))
    return max(1, round(size[0] * share)), max(1, round(size[1] * share))


class SdlWindow:
    """SDL measures a window and the mouse in points. A dense display has several pixels to each."""

    def __init__(self, title: str, size: Size) -> None:
        self.native = pygame.Window(title, fitted_to_screen(size), resizable=True, allow_high_dpi=True)
        self.native.minimum_size = fitted_to_screen(SMALLEST)
        icon = emblem.icon(64).bitmap(GRAPHICS)
        assert isinstance(icon, SdlBitmap)
        self.native.set_icon(icon.surface)
        self.closed = False

    @property
    def density(self) -> float:
        return self.native.get_surface().width / max(1, self.native.size[0])

    def to_pixels(self, points: Point) -> Point:
        return points[0] * self.density, points[1] * self.density

    def to_points(self, pixels: Point) -> Point:
        return pixels[0] / self.density, pixels[1] / self.density

    def bitmap(self) -> Bitmap:
        return SdlBitmap(self.native.get_surface())

    def present(self) -> None:
        self.native.flip()

    def set_fullscreen(self, wanted: bool) -> None:
        try:
            self.native.set_fullscreen(desktop=True) if wanted else self.native.set_windowed()
        except pygame.error as error:
            raise PotshotError(f"This display cannot change to or from full screen: {error}") from None

    def close(self) -> None:
        if not self.closed:
            self.closed = True
            self.native.destroy()
