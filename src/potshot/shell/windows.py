"""Real windows: the main one, and the second console."""

import os
from collections.abc import Callable

import pygame

from potshot.core.errors import PotshotError
from potshot.shell import theme
from potshot.shell.canvas import Canvas, Point

SMALLEST = (960, 540)
SCREEN_MARGIN = (32, 128)
"""In points: what a centred window leaves of the screen, for its title bar and a task bar or dock."""
_UNSEEN_DRIVERS = ("offscreen", "dummy")


def start_display() -> None:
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


def draw_emblem(canvas: Canvas, centre: Point, size: float) -> None:
    """A shot arcing over a sun."""
    x, y = centre
    canvas.circle(theme.ACCENT, (x - size * 0.02, y + size * 0.2), size * 0.17)
    for step in range(7):
        along = step / 7
        at = (x + size * (along * 0.86 - 0.42), y + size * (0.34 - 2.15 * along + 1.72 * along * along))
        canvas.circle(theme.mix(theme.MUTED, theme.TEXT, along), at, size * (0.025 + 0.05 * along * along))


def _icon() -> pygame.Surface:
    picture = pygame.Surface((256, 256), pygame.SRCALPHA)
    canvas = Canvas(picture)
    canvas.box(canvas.bounds, theme.PANEL, radius=260)
    draw_emblem(canvas, canvas.bounds.center, 1100)
    return pygame.transform.smoothscale(picture, (64, 64))


def fitted_to_screen(size: tuple[int, int]) -> tuple[int, int]:
    """`size`, or as much of that shape as the main screen holds."""
    screens = pygame.display.get_desktop_sizes()
    if not screens or pygame.display.get_driver() in _UNSEEN_DRIVERS:
        return size
    share = min(1.0, *((screens[0][axis] - SCREEN_MARGIN[axis]) / size[axis] for axis in (0, 1)))
    return max(1, round(size[0] * share)), max(1, round(size[1] * share))


def new_window(title: str, size: tuple[int, int], *, hidden: bool = False) -> pygame.Window:
    window = pygame.Window(title, fitted_to_screen(size), resizable=True, hidden=hidden, allow_high_dpi=True)
    window.minimum_size = fitted_to_screen(SMALLEST)
    window.set_icon(_icon())
    return window


def design_point(window: pygame.Window, position: Point) -> Point:
    """Where the mouse is, in design units. A dense display has several pixels to each of the mouse's steps."""
    surface = window.get_surface()
    density = surface.get_width() / max(1, window.size[0])
    return Canvas(surface).from_pixel((position[0] * density, position[1] * density))


def window_point(window: pygame.Window, point: Point) -> Point:
    """The reverse of `design_point`: SDL places the pointer and the input method in points, not pixels."""
    surface = window.get_surface()
    density = surface.get_width() / max(1, window.size[0])
    x, y = Canvas(surface).pixel(point)
    return x / density, y / density


class SecondWindow:
    """Drawn whenever the main one is. Its keys count as the main window's; its mouse does nothing."""

    def __init__(self, title: str, draw: Callable[[Canvas], None]) -> None:
        self.window = new_window(title, SMALLEST)
        self.draw = draw
        self.fullscreen = False
        self.closed = False

    def close(self) -> None:
        if not self.closed:
            self.closed = True
            self.window.destroy()
