"""Parts of a screen that seldom change, each drawn once on an image of its own."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from potshot.shell import theme
from potshot.shell.canvas import Canvas, Written
from potshot.shell.geometry import Area, Rect
from potshot.shell.graphics import Blend
from potshot.shell.image import Image
from potshot.shell.outline import Element

Ground: TypeAlias = Callable[[Canvas], object]


class _Panel(NamedTuple):
    image: Image
    part: Rect
    """Of the image."""
    place: Rect
    """In pixels."""
    written: list[Written]
    outline: list[Element]


def _plain(canvas: Canvas) -> None:
    canvas.fill(theme.BACKGROUND)


class PanelCache:
    def __init__(self, places: int = 1, each: int = 1) -> None:
        """It keeps `each` pictures for each of so many `places` on the screen."""
        self._each = each
        self._kept_at: Callable[[Area, Hashable], dict[Hashable, _Panel]] = lru_cache(places)(lambda area, setting: {})

    def draw(
        self, canvas: Canvas, area: Area, content: Hashable, paint: Callable[[], object], ground: Ground = _plain
    ) -> None:
        """`content` stands for all that `paint` depends on. A panel is opaque, so `ground` draws its background."""
        kept = self._kept_at(area, canvas.setting)
        if panel := kept.pop(content, None):
            canvas.written += panel.written
            canvas.outline += panel.outline
        else:
            oldest = kept.pop(next(iter(kept))) if len(kept) >= self._each else None
            panel = _painted(canvas, area, paint, ground, oldest and oldest.image)
        kept[content] = panel  # the least recently used stays first
        bitmap = canvas.bitmap
        bitmap.draw(panel.image.bitmap(bitmap.graphics), panel.part, panel.place, 255, Blend.OVER)


def _painted(canvas: Canvas, area: Area, paint: Callable[[], object], ground: Ground, spare: Image | None) -> _Panel:
    place = canvas.pixels(area).clip(canvas.clip)
    part = place.move_to(x=place.x % 2, y=place.y % 2)  # halves round to even, so an odd shift would move things
    image = spare or Image.blank((max(1, round(part.right)), max(1, round(part.bottom))))
    texts, elements = len(canvas.written), len(canvas.outline)
    with canvas.drawing_on(image, (place.x - part.x, place.y - part.y)):
        ground(canvas)
        paint()
    return _Panel(image, part, place, canvas.written[texts:], canvas.outline[elements:])
