"""Drawing that is the same from frame to frame, worked out once. Python costs more than the painting."""

from collections.abc import Callable, Hashable
from functools import lru_cache, wraps
from typing import Any, Concatenate, ParamSpec, TypeAlias, TypeVar

from potshot.shell.canvas import Canvas, Written
from potshot.shell.graphics import Replay
from potshot.shell.outline import Element

P = ParamSpec("P")
T = TypeVar("T")
Drawing: TypeAlias = Callable[Concatenate[Canvas, P], T]
_Recording: TypeAlias = tuple[Replay, list[Written], list[Element], Any]

MOST_RECORDINGS = 64
"""Of one function."""


def _record(canvas: Canvas, paint: Callable[[], T]) -> tuple[T, _Recording | None]:
    texts, elements, stop = len(canvas.written), len(canvas.outline), canvas.bitmap.record()
    result = paint()
    replay = stop()
    return result, (replay, canvas.written[texts:], canvas.outline[elements:], result) if replay else None


def _replay(canvas: Canvas, recording: _Recording) -> Any:
    replay, written, outline, result = recording
    replay(canvas.bitmap)
    canvas.written += written
    canvas.outline += outline
    return result


def recorded(draw: Drawing[P, T]) -> Drawing[P, T]:
    """As `lru_cache`, for a function that draws. Its arguments must be hashable, and all that it depends on.

    Unlike a `PanelCache`, it keeps the calls and not the pixels, so what lies beneath may change.
    """

    @lru_cache(maxsize=MOST_RECORDINGS)
    def kept_for(given: Hashable, named: Hashable, setting: Hashable) -> list[_Recording]:
        """Empty until there is one."""
        return []

    @wraps(draw)
    def draw_or_replay(canvas: Canvas, /, *given: P.args, **named: P.kwargs) -> T:
        result: T
        if kept := kept_for(given, tuple(named.items()), canvas.setting):
            result = _replay(canvas, kept[0])
        else:
            result, recording = _record(canvas, lambda: draw(canvas, *given, **named))
            kept += [recording] if recording else []
        return result

    return draw_or_replay


class Repeatable:
    """Drawing that does change, but that a busy frame may show as it was in the frame before."""

    def __init__(self, most: int = 1) -> None:
        """It repeats for `most` frames running."""
        self._most = most
        self._recording: _Recording | None = None
        self._drawn: tuple[int, Hashable] | None = None
        """The last frame that drew it, and that one's setting."""
        self._frame = self._repeats = 0

    def next_frame(self) -> None:
        """Call it in every frame, whether or not that is drawn."""
        self._frame += 1

    def draw(self, canvas: Canvas, paint: Callable[[], object], *, busy: bool) -> None:
        setting = canvas.setting
        if busy and self._recording and self._repeats < self._most and self._drawn == (self._frame - 1, setting):
            _replay(canvas, self._recording)
            self._repeats += 1
        else:
            self._recording, self._repeats = _record(canvas, paint)[1], 0
        self._drawn = self._frame, setting
