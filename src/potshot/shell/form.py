"""Widgets together: which has the focus, how it moves, and a column that scrolls."""

from collections.abc import Iterable, Sequence

from potshot.shell import sounds, theme
from potshot.shell.app import App
from potshot.shell.canvas import Canvas
from potshot.shell.geometry import Area, Point, Rect
from potshot.shell.inputs import STEPS, Action, Click, Input, Move, Press, Typed, Wheel, action_of
from potshot.shell.widgets import Stepper, Widget, activates

_BAR_ROOM = 14


class Column:
    """Rows one under another, scrolled by whole rows. A row is a widget, or several that share its width.

    In a shared row each widget's own width is its share.
    """

    def __init__(self, area: Area, rows: Iterable[Widget | Sequence[Widget]], gap: float = 4) -> None:
        self.area, self.gap = Rect(*area), gap
        self.rows = [[row] if isinstance(row, Widget) else list(row) for row in rows]
        self._shares = [[widget.area.width or 1 for widget in row] for row in self.rows]
        self.first = 0
        self._shown = 0
        self.scroll_to(0)

    @property
    def widgets(self) -> list[Widget]:
        return [widget for row in self.rows for widget in row]

    @property
    def visible(self) -> list[Widget]:
        return [widget for row in self.rows[self.first : self.first + self._shown] for widget in row]

    @property
    def bottom(self) -> float:
        """Of the last row that shows."""
        return self.visible[-1].area.bottom

    def _fitting(self, rows: Iterable[Sequence[Widget]]) -> int:
        count, used = 0, -self.gap
        for row in rows:
            used += row[0].area.height + self.gap
            if used > self.area.height + 0.5:
                break
            count += 1
        return count

    def scroll_to(self, first: int) -> None:
        self.first = max(0, min(first, len(self.rows) - self._fitting(reversed(self.rows))))
        self._shown = self._fitting(self.rows[self.first :])
        width = self.area.width - (_BAR_ROOM if self._shown < len(self.rows) else 0)
        y = self.area.y - sum(row[0].area.height + self.gap for row in self.rows[: self.first])
        for row, shares in zip(self.rows, self._shares, strict=True):
            x, unit = self.area.x, (width - self.gap * (len(row) - 1)) / sum(shares)
            for widget, share in zip(row, shares, strict=True):
                widget.area = Rect(x, y, share * unit, widget.area.height)
                x += share * unit + self.gap
            y += row[0].area.height + self.gap

    def reveal(self, widget: Widget) -> None:
        """Scroll until `widget` and the rows next to it show."""
        for place, row in enumerate(self.rows):
            if widget in row:
                self.scroll_to(min(self.first, place - 1))
                for _ in self.rows:
                    if self.first + self._shown < min(place + 2, len(self.rows)):
                        self.scroll_to(self.first + 1)

    def scrolled_by(self, given: Input) -> bool:
        """Follow the wheel, or a click on the scroll bar."""
        if isinstance(given, Wheel) and self.area.contains(given.at):
            self.scroll_to(self.first - given.steps)
            return True
        track = Rect(self.area.right - _BAR_ROOM, self.area.y, 2 * _BAR_ROOM, self.area.height)
        if isinstance(given, Click) and self._shown < len(self.rows) and track.contains(given.at):
            self.scroll_to(round((given.at[1] - track.y) / track.height * len(self.rows) - self._shown / 2))
            return True
        return False

    def draw_bar(self, canvas: Canvas) -> None:
        if self._shown < len(self.rows):
            track = Rect(self.area.right - 6, self.area.y, 6, self.area.height)
            unit = track.height / len(self.rows)
            canvas.box(track, theme.PANEL, radius=3)
            thumb = Rect(track.x, track.y + self.first * unit, 6, max(16, self._shown * unit))
            canvas.box(thumb.clamp(track), theme.MUTED, radius=3)


class Form:
    """Arrows move to the nearest widget that way. Up and down go in order when nothing lies that way.

    Tab and the shoulder buttons go in order too, but from a stepper they go sideways, or out of its column.
    """

    def __init__(self, app: App, parts: Iterable[Widget | Column], focus: Widget | None = None) -> None:
        self._app = app
        self._parts = list(parts)
        self._columns = [part for part in self._parts if isinstance(part, Column)]
        groups = (part.widgets if isinstance(part, Column) else [part] for part in self._parts)
        self.widgets = [widget for group in groups for widget in group if widget.focusable]
        self.focus = focus or self.widgets[0]
        self.focus_on(self.focus)

    @property
    def help(self) -> str:
        return self.focus.help

    @property
    def editing(self) -> bool:
        return self.focus.editing

    def focus_on(self, widget: Widget) -> None:
        self.focus = widget
        for column in self._columns:
            column.reveal(widget)

    def take_place_of(self, old: "Form") -> None:
        """Carry the focus and the scrolling over from the form that this one rebuilds."""
        for column, former in zip(self._columns, old._columns, strict=False):
            column.scroll_to(former.first)
        if old.focus in self.widgets:
            self.focus = old.focus
            return
        self.focus = self.widgets[min(old.widgets.index(old.focus), len(self.widgets) - 1)]

    def _visible(self) -> list[Widget]:
        return [widget for part in self._parts for widget in (part.visible if isinstance(part, Column) else [part])]

    def _under(self, point: Point) -> Widget | None:
        return next((each for each in self._visible() if each.focusable and each.area.contains(point)), None)

    def handle(self, given: Input) -> bool:
        if self.editing and isinstance(given, Press) and given.means("v", ctrl=True):
            given = Typed(self._app.clipboard.paste())
        if self.editing and self.focus.handle(given):
            return True
        if any(column.scrolled_by(given) for column in self._columns):
            return True
        if isinstance(given, Move | Click):
            widget = self._under(given.at)
            self.focus = widget or self.focus
            return widget is not None and isinstance(given, Click) and self._work(given)
        return isinstance(given, Press) and (self._work(given) or self._move(action_of(given)))

    def _work(self, given: Input) -> bool:
        audible = self._app.audio.audible  # the button that leaves a silent game is silent too
        used = self.focus.handle(given)
        if used and audible:
            self._app.audio.play(sounds.CONFIRM if activates(given) else sounds.MOVE)
        return used

    def _move(self, action: Action | None) -> bool:
        target = self._toward(*STEPS[action]) if action in STEPS else None
        if action in (Action.NEXT, Action.PREVIOUS) and isinstance(self.focus, Stepper):
            direction = 1 if action is Action.NEXT else -1  # left and right are the stepper's own
            target = self._toward(direction, 0) or self._past_column(direction)
        onward = {Action.NEXT: 1, Action.DOWN: 1, Action.PREVIOUS: -1, Action.UP: -1}
        if target is None and action in onward:
            target = self.widgets[(self.widgets.index(self.focus) + onward[action]) % len(self.widgets)]
        if target:
            self.focus_on(target)
            self._app.audio.play(sounds.MOVE)
        return target is not None

    def _past_column(self, direction: int) -> Widget | None:
        place = self.widgets.index(self.focus)
        own = next((column.widgets for column in self._columns if self.focus in column.widgets), [self.focus])
        onward = (self.widgets[(place + step * direction) % len(self.widgets)] for step in range(len(self.widgets)))
        return next((widget for widget in onward if widget not in own), None)

    def _toward(self, across: int, down: int) -> Widget | None:
        """Up and down keep to widgets that overlap this one sideways, and to its own column while that lasts."""
        here = self.focus.area
        own_column = next((column.widgets for column in self._columns if self.focus in column.widgets), [])

        def distance(widget: Widget) -> float | None:
            there = widget.area
            if down:
                gap = there.top - here.bottom if down > 0 else here.top - there.bottom
                in_line = there.left < here.right and here.left < there.right
                return gap * 10 + abs(there.x - here.x) / 10 if in_line and gap > -1 else None
            gap = there.left - here.right if across > 0 else here.left - there.right
            return gap + 3 * abs(there.centery - here.centery) if gap > -1 else None

        for candidates in (own_column if down else [], self._visible()):
            reached = [(far, each) for each in candidates if each.focusable and (far := distance(each)) is not None]
            if reached:
                return min(reached, key=lambda pair: pair[0])[1]
        return None

    def draw(self, canvas: Canvas) -> None:
        for column in self._columns:
            column.draw_bar(canvas)
        for widget in self._visible():
            focused = widget is self.focus
            with canvas.describing(widget.element()._replace(focused=focused)):
                widget.draw(canvas, focused)
