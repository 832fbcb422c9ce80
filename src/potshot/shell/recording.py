"""Drawing that is the same from frame to frame, worked out once. In a browser, Python costs more than the painting."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeAlias, TypeVar

from potshot.shell.canvas import Canvas, Written
from potshot.shell.graphics import Replay
from potshot.shell.outline import Element

P = ParamSpec("P")
T = TypeVar("T")
Drawing: TypeAlias = Callable[Concatenate[Canvas, P], T]

MOST_RECORDINGS = 64
"""Of one function."""


def recorded(draw: Drawing[P, T]) -> Drawing[P, T]:
    """As `lru_cache`, for a function that draws. Its arguments must be hashable, and all that it depends on.

    Unlike a `PanelCache`, it keeps the calls and not the pixels, so what lies beneath may change.
    """
    kept: dict[Hashable, tuple[Replay, list[Written], list[Element], Any]] = {}

    @wraps(draw)
    def draw_or_replay(canvas: Canvas, /, *given: P.args, **named: P.kwargs) -> T:
        key = (given, tuple(named.items()), canvas.setting)
        result: T
        if found := kept.pop(key, None):
            kept[key] = replay, written, outline, result = found  # the least recently used stays first
            replay(canvas.bitmap)
            canvas.written += written
            canvas.outline += outline
            return result
        texts, elements = len(canvas.written), len(canvas.outline)
        stop = canvas.bitmap.record()
        result = draw(canvas, *given, **named)
        if recording := stop():
            if len(kept) >= MOST_RECORDINGS:
                del kept[next(iter(kept))]
            kept[key] = recording, canvas.written[texts:], canvas.outline[elements:], result
        return result

    return draw_or_replay
