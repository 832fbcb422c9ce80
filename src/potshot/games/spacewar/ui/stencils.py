"""Parts of the side panels that seldom change, drawn once and then copied."""

from collections.abc import Callable, Hashable

from pygame import Surface

from potshot.shell.canvas import Canvas
from potshot.shell.geometry import Rect

_MOST = 32


class Stencils:
    def __init__(self) -> None:
        self._pictures: dict[Hashable, Surface] = {}

    def draw(self, canvas: Canvas, area: Rect, content: Hashable, paint: Callable[[], object]) -> None:
        """`content` stands for all that `paint` depends on. What lies beneath `area` must not change either."""
        rect = canvas.pixels(area).clip(canvas.surface.get_clip())
        key = (content, *rect)
        if key in self._pictures:
            self._pictures[key] = picture = self._pictures.pop(key)  # the least recently used stays first
            canvas.surface.blit(picture, rect)
            return
        paint()
        if len(self._pictures) >= _MOST:
            del self._pictures[next(iter(self._pictures))]
        if rect:
            self._pictures[key] = canvas.surface.subsurface(rect).copy()
