"""Which part of the window differs from the last frame. The page's canvas keeps the rest, so it is not painted."""

from collections.abc import Sequence
from functools import reduce
from operator import attrgetter

from potshot.shell.geometry import Area, Rect
from potshot.shell.graphics import Bitmap

_NOTHING = Rect()
_number_of = attrgetter("number")


class Changes:
    """A frame is a row of sections, each under one clip. Only the clip of a section that differs can look different."""

    def __init__(self) -> None:
        self._starts: list[tuple[Area, int, int, int]] = []
        self._sections: list[tuple[Area, bytes, Sequence[str]]] = []
        self.drawn_on: set[int] = set()
        """The numbers of the bitmaps that this frame has drawn on."""
        self._drawn_on_before: set[int] = set()

    def start_section(self, clip: Area, numbers: int, texts: int, sources: int) -> None:
        """The window's clip is set, when the frame has so many bytes of numbers, texts and sources."""
        self._starts.append((clip, numbers, texts, sources))

    def end_frame(self, whole: Area, numbers: bytes, texts: Sequence[str], sources: Sequence[Bitmap]) -> Area:
        """All that may look different. `numbers` are packed, and `sources` are the bitmaps that they draw from."""
        altered = self.drawn_on | self._drawn_on_before  # the last frame may have shown one, and then drawn on it
        before, sections, differing = self._sections, [], set()
        clip, number, text, source = whole, 0, 0, 0
        if len(before) != len(self._starts) + 1:
            before, differing = [], {whole}
        for place, end in enumerate([*self._starts, (whole, len(numbers), len(texts), len(sources))]):
            sections.append(section := (clip, numbers[number : end[1]], texts[text : end[2]]))
            if before and (
                section != before[place] or not altered.isdisjoint(map(_number_of, sources[source : end[3]]))
            ):
                differing |= {clip, before[place][0]}
            clip, number, text, source = end
        self._starts, self._sections, self._drawn_on_before, self.drawn_on = [], sections, self.drawn_on, set()
        return reduce(lambda one, other: Rect(*one).union(other), differing) if differing else _NOTHING
