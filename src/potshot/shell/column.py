"""Rows of widgets that scroll."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import Self, TypeAlias

from potshot.shell import theme
from potshot.shell.canvas import Canvas
from potshot.shell.geometry import Area, Rect
from potshot.shell.inputs import Click, Drag, Input, Wheel
from potshot.shell.layout import CONTROL
from potshot.shell.outline import Element
from potshot.shell.widgets import Widget

Row: TypeAlias = Widget | Sequence[Widget]

_BAR_ROOM = 14
_ROUNDING = 0.5


def _listed(rows: Iterable[Row]) -> list[list[Widget]]:
    return [[row] if isinstance(row, Widget) else list(row) for row in rows]


def _wrapped(row: Sequence[Widget], width: float, gap: float) -> Iterator[list[Widget]]:
    """As many lines as it takes for each widget to have its least width."""
    line: list[Widget] = []
    for widget in row:
        if line and sum(each.least_width + gap for each in line) + widget.least_width > width:
            yield line
            line = []
        line.append(widget)
    if line:
        yield line


class Column:
    """A row is a widget, or several that share its width, each by the width that it was made with.

    It scrolls by whole rows, until a finger drags it.
    """

    def __init__(self, area: Area, rows: Iterable[Row], gap: float = 4) -> None:
        self.area, self.gap, self.rows = Rect(*area), gap, _listed(rows)
        self.offset = 0.0
        """How far it has been scrolled, in units."""
        self._smooth = False
        self._shares = [[widget.size[0] or 1 for widget in row] for row in self.rows]
        self._set_heights([row[0].size[1] for row in self.rows])

    @classmethod
    def compact(cls, canvas: Canvas, area: Area, rows: Iterable[Row], gap: float = 6) -> Self:
        """For a compact layout: a row that is too wide wraps, and each is high enough for its text and for a finger."""
        width = area[2] - _BAR_ROOM
        column = cls(area, [line for row in _listed(rows) for line in _wrapped(row, width, gap)], gap)
        column._smooth = True
        column._shares = [[widget.least_width for widget in row] for row in column.rows]
        heights = []
        for row, shares in zip(column.rows, column._shares, strict=True):
            unit = (width - gap * (len(row) - 1)) / sum(shares)
            needed = (each.height_for(canvas, share * unit) for each, share in zip(row, shares, strict=True))
            heights.append(max(*needed, CONTROL * any(each.focusable for each in row)))
        column._set_heights(heights)
        return column

    def _set_heights(self, heights: list[float]) -> None:
        self._heights = heights
        self._tops = [0.0, *accumulate(height + self.gap for height in heights)]
        self.content_height = max(0.0, self._tops[-1] - self.gap)
        self.scroll_to(self.offset)

    @property
    def widgets(self) -> list[Widget]:
        return [widget for row in self.rows for widget in row]

    @property
    def scrolls(self) -> bool:
        return self.content_height > self.area.height + _ROUNDING

    @property
    def visible(self) -> list[Widget]:
        top, bottom = self.area.y - _ROUNDING, self.area.bottom + _ROUNDING
        if self._smooth:
            return [each for each in self.widgets if each.area.bottom > top + 1 and each.area.y < bottom - 1]
        return [each for each in self.widgets if each.area.y >= top and each.area.bottom <= bottom]

    @property
    def bottom(self) -> float:
        """Of the last row that shows."""
        return self.visible[-1].area.bottom

    def _row_top_from(self, offset: float) -> float:
        return next(top for top in self._tops if top >= offset - _ROUNDING or top == self._tops[-1])

    def scroll_to(self, offset: float) -> None:
        """Also puts every widget in its place."""
        offset = max(0.0, min(offset, self.content_height - self.area.height))
        self.offset = offset if self._smooth else self._row_top_from(offset)
        width = self.area.width - _BAR_ROOM * self.scrolls
        for row, shares, top, height in zip(self.rows, self._shares, self._tops, self._heights, strict=False):
            x, unit = self.area.x, (width - self.gap * (len(row) - 1)) / sum(shares)
            for widget, share in zip(row, shares, strict=True):
                own_height = height if self._smooth else widget.size[1]
                widget.area = Rect(x, self.area.y + top - self.offset, share * unit, own_height)
                x += share * unit + self.gap

    def reveal(self, widget: Widget) -> None:
        """Scroll until `widget` shows, and the rows next to it if there is room. Text at either end is reached so."""
        for place, row in enumerate(self.rows):
            if widget in row:
                focusable = [number for number, each in enumerate(self.rows) if any(one.focusable for one in each)]
                first = 0 if self._smooth and place == focusable[0] else max(0, place - 1)
                last = len(self.rows) if self._smooth and place == focusable[-1] else min(len(self.rows), place + 2)
                offset = max(min(self.offset, self._tops[first]), self._tops[last] - self.gap - self.area.height)
                own_bottom = self._tops[place] + self._heights[place]
                self.scroll_to(max(min(offset, self._tops[place]), own_bottom - self.area.height))

    def scroll_by_rows(self, count: int) -> None:
        first = self._tops.index(self._row_top_from(self.offset))
        by_row = self._tops[max(0, min(len(self.rows), first + count))]
        self.scroll_to(self.offset + count * CONTROL if self._smooth else by_row)

    def scrolled_by(self, given: Input) -> bool:
        """Follow the wheel, a finger, or a click on the scroll bar."""
        track = Rect(self.area.right - _BAR_ROOM, self.area.y, 2 * _BAR_ROOM, self.area.height)
        if isinstance(given, Wheel) and self.area.contains(given.at):
            self.scroll_by_rows(-given.steps)
        elif isinstance(given, Drag) and self.area.contains(given.start):
            self._smooth = True
            self.scroll_to(self.offset - given.step[1])
        elif isinstance(given, Click) and self.scrolls and not given.touch and track.contains(given.at):
            self.scroll_to((given.at[1] - track.y) / track.height * self.content_height - track.height / 2)
        else:
            return False
        return True

    def draw(self, canvas: Canvas, focus: Widget | None = None) -> None:
        if self.scrolls:
            track = Rect(self.area.right - 6, self.area.y, 6, self.area.height)
            unit = track.height / self.content_height
            canvas.box(track, theme.PANEL, radius=3)
            thumb = Rect(track.x, track.y + self.offset * unit, 6, max(16, track.height * unit))
            canvas.box(thumb.clamp(track), theme.MUTED, radius=3)
            canvas.outline += () if self._smooth else self._paging_buttons(track)
        if self.scrolls and self._smooth:
            with canvas.scrolling(self.area):
                self._draw_rows(canvas, focus)
        else:
            self._draw_rows(canvas, focus)

    def _paging_buttons(self, track: Rect) -> Iterator[Element]:
        """The places on the bar where a click scrolls by most of a page."""
        first, most = self._tops.index(self._row_top_from(self.offset)) + 1, self.content_height - track.height
        for way, step, possible in (("up", -0.7, self.offset > 0), ("down", 0.7, self.offset < most - _ROUNDING)):
            if possible:
                middle = max(0.0, min(most, self.offset + step * track.height)) + track.height / 2
                place = track.move_to(height=16).move_to(centery=track.y + middle / self.content_height * track.height)
                yield Element("button", f"Scroll {way} from row {first} of {len(self.rows)}", place)

    def _draw_rows(self, canvas: Canvas, focus: Widget | None) -> None:
        for widget in self.visible:
            widget.draw_described(canvas, widget is focus)
