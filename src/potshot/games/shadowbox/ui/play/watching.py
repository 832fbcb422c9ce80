"""A match with nobody playing at this screen: a replay, a spectator's view, or bots alone."""

from potshot.core.rules import Seat
from potshot.games.shadowbox.rules.events import Event, Fired, Revealed
from potshot.games.shadowbox.rules.rays import Ray
from potshot.games.shadowbox.rules.scores import rating
from potshot.games.shadowbox.rules.view import View
from potshot.games.shadowbox.ui import sounds, wording
from potshot.games.shadowbox.ui.drawing import panels
from potshot.games.shadowbox.ui.drawing.board import REVEAL_SECONDS, AnimationClock, draw_board
from potshot.games.shadowbox.ui.drawing.box import draw_background
from potshot.games.shadowbox.ui.drawing.layout import BoardLayout
from potshot.shell import hints, theme
from potshot.shell.canvas import Canvas
from potshot.shell.geometry import Rect
from potshot.shell.stage import Context, Stage

RAY_PAUSE_SECONDS = 0.6
REVEAL_PAUSE_SECONDS = REVEAL_SECONDS + 1.5
_SIDE = 500


class WatchStage(Stage[View]):
    """Every box side by side."""

    def __init__(self, context: Context[View]) -> None:
        super().__init__(context)
        self.jumped()

    @property
    def _view(self) -> View:
        return self.session.view

    def jumped(self) -> None:
        self._clocks = [AnimationClock(box) for box in self._view.boxes]

    def _follow(self, seconds: float) -> None:
        for clock, box in zip(self._clocks, self._view.boxes, strict=True):
            clock.follow(box, seconds)

    @property
    def holding(self) -> bool:
        self._follow(0.0)
        round_over = all(box.outcome for box in self._view.boxes)
        pause = 0.0 if self.context.purpose == "replay" else RAY_PAUSE_SECONDS  # a replay keeps its own pace
        return any(
            clock.since_ray < pause or (round_over and clock.since_reveal < REVEAL_PAUSE_SECONDS)
            for clock in self._clocks
        )

    @property
    def animating(self) -> bool:
        return any(clock.moving for clock in self._clocks)

    def on_event(self, event: Event) -> None:
        if isinstance(event, Fired | Revealed):
            pan = event.seat - (len(self._clocks) - 1) / 2
            if isinstance(event, Fired):
                self.app.audio.play(sounds.sound_of(Ray(event.port, event.result)), pan)
            else:
                self.app.audio.play(sounds.SOME_MISSED if event.wrong else sounds.ALL_FOUND, pan)

    def update(self, seconds: float) -> None:
        self._follow(seconds)

    def draw(self, canvas: Canvas) -> None:
        view = self._view
        draw_background(canvas)
        heading = f"{panels.round_name(view)}  ·  {wording.counted(view.ball_count, 'ball')}"
        canvas.text(heading, (theme.WIDTH / 2, 36), theme.BODY, theme.MUTED, "center")
        for seat in range(len(view.boxes)):
            x = theme.WIDTH / 2 + (seat - (len(view.boxes) - 1) / 2) * (_SIDE + 80)
            self._draw_seat(canvas, seat, Rect(x - _SIDE / 2, 108, _SIDE, _SIDE))
        if self.context.purpose != "replay":
            self.app.show_hints(canvas, (hints.HELP, hints.PAUSE))

    def _draw_seat(self, canvas: Canvas, seat: Seat, area: Rect) -> None:
        view = self._view
        box, still = view.boxes[seat], self.app.preferences["reduced_motion"]
        draw_board(canvas, BoardLayout(view.width, view.height, area), self._clocks[seat].picture(box, still=still))
        name, y = self.session.players[seat].name, area.y - 26
        canvas.text(name, (area.x, y), theme.HEADING, theme.SEAT_COLOURS[seat], room=area.width - 140)
        canvas.text(f"Total {view.totals[seat]}", (area.right, y), theme.BOLD, anchor="midright")
        grade = rating(box.score, view.ball_count)
        news = [wording.counted(box.score, "point"), f"{grade} game" if box.outcome else "", panels.labels(box)]
        if box.outcome and box.outcome.wrong:
            news.append(wording.counted(box.outcome.wrong, "wrong guess", "wrong guesses"))
        elif box.outcome and box.outcome.twin:
            news.append("by a twin")
        text = ", ".join(filter(None, news)) if box.filled else "The balls are being hidden"
        colour = panels.RATING_COLOURS[grade] if box.outcome else theme.TEXT
        canvas.text(text, (area.centerx, area.bottom + 28), theme.BOLD, colour, "center", room=area.width + 60)
        if box.outcome or box.rays:
            canvas.announce(f"{name}: {text if box.outcome else wording.describe_ray(box.rays[-1])}", area)
