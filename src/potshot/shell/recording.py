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
RECENT_SECONDS = 0.04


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


class RepeatLimit:
    """Whether a busy frame may show something as the frame before did: once, and again only while that is recent."""

    def __init__(self) -> None:
        self._frame = 0
        self._shown: tuple[int, Hashable] | None = None
        """The last frame that showed it, and that one's setting."""
        self._age, self._repeated = 0.0, False

    def next_frame(self, seconds: float) -> None:
        """Call it in every frame, whether or not that is drawn."""
        self._frame += 1
        self._age += seconds

    def repeats(self, canvas: Canvas, *, busy: bool) -> bool:
        """If not, the caller draws it anew."""
        setting, recent = canvas.setting, not self._repeated or self._age < RECENT_SECONDS
        self._repeated = busy and recent and self._shown == (self._frame - 1, setting)
        self._shown = self._frame, setting
        if not self._repeated:
            self._age = 0.0
        return self._repeated


class Repeatable(RepeatLimit):
    """Drawing that does change, but that a busy frame may show as it was in the frame before."""

    _recording: _Recording | None = None

    def draw(self, canvas: Canvas, paint: Callable[[], object], *, busy: bool) -> None:
        if self.repeats(canvas, busy=busy and self._recording is not None) and self._recording:
            _replay(canvas, self._recording)
        else:
            self._recording = _record(canvas, paint)[1]
