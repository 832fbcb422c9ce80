"""Parts of a screen that seldom change, drawn once and then copied."""

from collections.abc import Callable, Hashable

from potshot.shell.canvas import Canvas, Written
from potshot.shell.geometry import Area
from potshot.shell.image import Image
from potshot.shell.outline import Element


class PanelCache:
    def __init__(self, most: int = 32) -> None:
        self._most = most
        self._panels: dict[Hashable, tuple[Image, list[Written], list[Element]]] = {}

    def draw(self, canvas: Canvas, area: Area, content: Hashable, paint: Callable[[], object]) -> None:
        """`content` stands for all that `paint` depends on. What lies beneath `area` must not change either."""
        rect = canvas.pixels(area).clip(canvas.clip)
        key = (content, rect, canvas.size)
        if key in self._panels:
            self._panels[key] = image, written, outline = self._panels.pop(key)  # the least recently used stays first
            canvas.in_pixels().image(image, rect)
            canvas.written += written
            canvas.outline += outline
            return
        texts, elements = len(canvas.written), len(canvas.outline)
        paint()
        if len(self._panels) >= self._most:
            del self._panels[next(iter(self._panels))]
        if rect:
            self._panels[key] = canvas.in_pixels().copy(rect), canvas.written[texts:], canvas.outline[elements:]
