"""Watching a replay: pause, step, speed, and a seek bar marked with rounds and kills."""

from collections.abc import Callable, Sequence

from potshot.core.errors import PotshotError
from potshot.screens.play.scene import Seating, StageScene
from potshot.screens.program import Program
from potshot.shell import hints, theme
from potshot.shell.app import HelpPage
from potshot.shell.canvas import Canvas
from potshot.shell.geometry import Rect
from potshot.shell.hints import Hint
from potshot.shell.inputs import LEFT_BUTTON, Click, Input, Lift, Move, Press, Wheel
from potshot.shell.outline import Element
from potshot.storage.playback import Playback
from potshot.storage.recording import Recording

SPEEDS = (0.25, 0.5, 1.0, 2.0, 4.0, 8.0)
SKIP_SECONDS = 5
LEAD_SECONDS = 2
"""A jump to a kill lands this long before it."""
BAR_SECONDS = 4
"""The bar covers the foot of the game, so it goes this long after the last input."""
_PICTURE = Rect(0, 0, theme.WIDTH, 624)
_BAR = Rect(theme.MARGIN, 648, 960, 6)
_SEEK_BUTTONS = [
    Element(
        "button",
        {0: "Go to the start", 100: "Go to the end"}.get(percent, f"Go to {percent}%"),
        Rect(0, 0, _BAR.width / 10, 30).move_to(center=(_BAR.x + _BAR.width * percent / 100, _BAR.centery)),
    )
    for percent in range(0, 101, 10)
]
_ABOUT = (
    "Space pauses. The comma and the full stop go back and on by one step; left and right skip five seconds, or "
    "one move. Up and down change the speed.\n\n"
    "On the bar, a tall line is the start of a round and a cross is a kill, in the victim's colour. Click or drag "
    "to go anywhere; PgUp and PgDn go from mark to mark.\n\n"
    "A replay shows what a spectator saw, so it keeps the players' secrets."
)


class ViewerScene(StageScene):
    session: Playback

    def __init__(self, app: Program, recording: Recording) -> None:
        super().__init__(app, Playback(recording), Seating(), "replay")
        self.recording, self.title = recording, f"{recording.game.title} replay"
        self.playing = True
        self.speed = SPEEDS.index(1.0)
        self._marks = recording.marks
        self._columns = {(round(self._x(mark.step) / 3), mark.kind): mark for mark in self._marks}
        self._older_rules = recording.may_differ()
        self._dragging = False
        self._bar_shown = True

    @property
    def animating(self) -> bool:
        return self.playing and (not self.session.at_end or (self.stage.animating and self.app.idle_seconds < 60))

    def help(self) -> Sequence[HelpPage]:
        return [HelpPage("Replay", _ABOUT)]

    def _x(self, step: int) -> float:
        return _BAR.x + _BAR.width * step / max(1, self.recording.steps)

    def _reporting_errors(self, work: Callable[[], object]) -> None:
        """Chunks are decoded as they are reached, so a bad one may turn up at any moment."""
        try:
            work()
        except PotshotError as error:
            self.app.pop(self)
            self.app.explain("This replay cannot go on", error)

    def seek(self, step: int) -> None:
        self.session.seek(step)
        self.stage.jumped()
        self.stage.update(0)

    def _toggle(self) -> None:
        if self.session.at_end:
            self.seek(0)
        self.playing = not self.playing or self.session.steps == 0

    def _step(self, direction: int) -> None:
        self.playing = False
        self.seek(self.session.steps + direction)

    def _skip(self, direction: int) -> None:
        stride = min(SKIP_SECONDS * self.session.game.tick_rate, self.recording.steps // 50)
        self.seek(self.session.steps + direction * max(1, stride))

    def _to_mark(self, direction: int) -> None:
        rate, now = self.session.game.tick_rate, self.session.steps
        stops = [mark.step - LEAD_SECONDS * rate * (mark.kind == "destroyed") for mark in self._marks]
        if direction > 0:
            self.seek(min((stop for stop in stops if stop > now), default=self.recording.steps))
        else:
            self.seek(max((stop for stop in stops if stop < now - rate * self.playing), default=0))

    def _change_speed(self, direction: int) -> None:
        self.speed = max(0, min(len(SPEEDS) - 1, self.speed + direction))

    def _response(self, press: Press) -> Callable[[], None] | None:
        pairs = (
            (self._skip, ("left",), ("right",)),
            (self._change_speed, ("down",), ("up",)),
            (self._step, ("comma", ",") if press.key else ("x",), ("period", ".") if press.key else ("y",)),
            (self._to_mark, ("pageup", "lb"), ("pagedown", "rb")),
        )
        for act, back, forward in pairs:
            if press.name in back + forward:
                return lambda: act(1 if press.name in forward else -1)
        if press.key in ("home", "end"):
            return lambda: self.seek(0 if press.key == "home" else self.recording.steps)
        return self._toggle if (press.key in ("space", "return") or press.button == "a") and not press.repeat else None

    def handle(self, given: Input) -> bool:
        if isinstance(given, Click) and given.button == LEFT_BUTTON:
            self._dragging = _BAR.inflate(20, 36).contains(given.at)
            if _PICTURE.contains(given.at):
                self._reporting_errors(self._toggle)
        elif isinstance(given, Lift):
            self._dragging = False
        elif isinstance(given, Wheel) and not given.continued:
            self._change_speed(1 if given.steps > 0 else -1)
        if self._dragging and isinstance(given, Click | Move):
            step = round((given.at[0] - _BAR.x) / _BAR.width * self.recording.steps)
            self._reporting_errors(lambda: self.seek(step))
        if isinstance(given, Press) and (response := self._response(given)):
            self._reporting_errors(response)
            return True
        return False

    def update(self, seconds: float) -> None:
        resting = self.app.idle_seconds > BAR_SECONDS and not (self._dragging or self.session.at_end)
        if self._bar_shown == resting:
            self._bar_shown = not resting
            self.app.redraw()
        if self.playing and not self._dragging:
            self._reporting_errors(lambda: self._play(seconds))

    def _play(self, seconds: float) -> None:
        for event in self.session.update(seconds * SPEEDS[self.speed], hold=self.stage.holding):
            self.stage.on_event(event)
        self.stage.update(seconds)

    def draw(self, canvas: Canvas) -> None:
        self.stage.draw(canvas)
        if self._bar_shown:
            self._draw_bar(canvas)
        else:
            canvas.outline.append(Element("button", "Show the replay's controls", _BAR.move(0, 30)))

    def _draw_bar(self, canvas: Canvas) -> None:
        bounds = canvas.bounds
        canvas.fill(theme.BACKGROUND, (bounds.x, _PICTURE.bottom, bounds.width, bounds.bottom - _PICTURE.bottom), 235)
        canvas.box(_BAR, theme.EDGE, radius=3)
        x = self._x(self.session.steps)
        canvas.box((_BAR.x, _BAR.y, x - _BAR.x, _BAR.height), theme.ACCENT, radius=3)
        with canvas.describing_all(_SEEK_BUTTONS):
            for mark in self._columns.values():
                if mark.seat is None:
                    canvas.fill(theme.TEXT, (self._x(mark.step) - 1, _BAR.y - 8, 2, 22))
                else:
                    colour = theme.SEAT_COLOURS[mark.seat]
                    canvas.text("×", (self._x(mark.step), _BAR.y - 11), theme.BOLD, colour, "center")
        canvas.circle(theme.ACCENT, (x, _BAR.centery), 9)
        state = "End" if self.session.at_end else f"{SPEEDS[self.speed]:g}× speed" if self.playing else "Paused"
        state += "  ·  older rules" if self._older_rules else ""
        rate = self.session.game.tick_rate
        now, whole = (
            f"{steps // rate // 60}:{steps // rate % 60:02}" for steps in (self.session.steps, self.recording.steps)
        )
        place = (
            f"{now} of {whole}"
            if self.recording.steps > 5 * rate
            else f"Move {self.session.steps} of {self.recording.steps}"
        )
        canvas.text(place, (theme.WIDTH - theme.MARGIN, hints.FOOTER[1]), theme.SMALL, theme.MUTED, "midright")
        canvas.text(state, (theme.WIDTH - theme.MARGIN, _BAR.centery), theme.BOLD, anchor="midright")
        canvas.announce(state if self.playing else f"{state}, {place}", _BAR)
        toggle = "Again" if self.session.at_end else "Pause" if self.playing else "Play"
        row = (
            Hint(toggle, "space", "a"),
            Hint("Back one", ",", "x"),
            Hint("On one", ".", "y"),
            Hint("Marks", "pageup pagedown", "lb rb"),
            Hint("Slower", "down", "down"),
            Hint("Faster", "up", "up"),
            hints.BACK,
            hints.HELP,
        )
        self.app.show_hints(canvas, row)
