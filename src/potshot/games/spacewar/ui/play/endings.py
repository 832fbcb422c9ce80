"""What the field shows when a round is over: its winner, or the match's deciding kill again, slowly."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from potshot.core.rules import Seat
from potshot.games.spacewar.rules.events import Destroyed, Event
from potshot.games.spacewar.rules.motion import SIZE
from potshot.games.spacewar.rules.parameters import TICK_RATE
from potshot.games.spacewar.rules.view import View
from potshot.games.spacewar.ui.drawing.field import Field
from potshot.games.spacewar.ui.drawing.viewport import Viewport
from potshot.games.spacewar.ui.play import captions
from potshot.shell.geometry import Rect

WINNER_SECONDS = 1.8
BRIEF_WINNER_SECONDS = 1.0
"""In a room, a replay or a race to a score, where this comes out of the countdown's time."""
SLOW_MOTION = 0.4
_TICKS_BEFORE, _TICKS_AFTER = 22, 12
_ZOOM = 1.6
_UNSKIPPABLE_SECONDS = 0.7
"""Players are still pressing their controls when an ending begins."""


@dataclass
class Clip:
    """The views round one death, and the events among them with their ticks."""

    death: Destroyed
    tick: int
    views: list[View]
    events: list[tuple[int, Event]] = field(default_factory=list)


class Clips:
    """Keeps each seat's last death."""

    def __init__(self) -> None:
        self.recent: deque[View] = deque(maxlen=_TICKS_BEFORE)
        self._clips: dict[Seat, Clip] = {}
        self._unfinished: list[Clip] = []

    def follow(self, view: View) -> None:
        if self.recent and (view.round != self.recent[-1].round or view.tick < self.recent[-1].tick):
            self.recent.clear()
            self._unfinished.clear()
        if view.phase in ("play", "over") and not (self.recent and view.tick == self.recent[-1].tick):
            self.recent.append(replace(view, phase="play"))
            self._unfinished = [clip for clip in self._unfinished if view.tick <= clip.tick + _TICKS_AFTER]
            for clip in self._unfinished:
                clip.views.append(self.recent[-1])

    def on_event(self, event: Event, view: View) -> None:
        if view.phase not in ("play", "over"):
            return
        self.follow(view)
        if isinstance(event, Destroyed):
            self._clips.pop(event.seat, None)
            lead_in = [each for each in self.recent if each.tick >= view.tick - _TICKS_BEFORE]
            self._clips[event.seat] = Clip(event, view.tick, lead_in)
            self._unfinished.append(self._clips[event.seat])
        for clip in self._unfinished:
            clip.events.append((view.tick, event))

    def deciding(self, winners: Sequence[Seat]) -> Clip | None:
        """The last death of someone who lost."""
        return next((clip for seat, clip in reversed(self._clips.items()) if winners and seat not in winners), None)


class Ending:
    """The field as the round left it, with the winner's name."""

    def __init__(self, shown: Field, view: View, text: str, winner: Seat | None, *, stops_play: bool) -> None:
        self.stops_play = stops_play
        self._field, self.view, self.text, self._winner = shown, view, text, winner
        self._seconds, self._age = WINNER_SECONDS if stops_play else BRIEF_WINNER_SECONDS, 0.0

    @property
    def finished(self) -> bool:
        return self._age >= self._seconds

    def skip(self) -> None:
        if self._age >= _UNSKIPPABLE_SECONDS:
            self._age = self._seconds

    def update(self, seconds: float) -> None:
        self._age += seconds

    def draw(self, viewport: Viewport, censor: Callable[[View], View]) -> None:
        self._field.draw(viewport, censor(self.view), 1.0)
        for ship in self.view.ships:
            if ship.seat == self._winner and ship.status == "flying":
                viewport.ring(viewport.palette.seat(ship.seat), ship.x, ship.y, 44)
        captions.draw_message(viewport, self.text, self._winner)


class SlowMotion(Ending):
    def __init__(self, clip: Clip, text: str) -> None:
        self._clip, self._views, self._events = clip, deque(clip.views), deque(clip.events)
        super().__init__(Field(), clip.views[0], text, None, stops_play=True)
        self._seconds = (clip.tick + _TICKS_AFTER - clip.views[0].tick) / TICK_RATE / SLOW_MOTION

    @property
    def _tick(self) -> float:
        return self._clip.views[0].tick + self._age * TICK_RATE * SLOW_MOTION

    def update(self, seconds: float) -> None:
        super().update(seconds)
        while self._views and self.view.tick < self._tick:
            self.view = self._views.popleft()
            self._field.follow(self.view)
            while self._events and self._events[0][0] <= self.view.tick:
                self._field.on_event(self._events.popleft()[1], self.view)

    def draw(self, viewport: Viewport, censor: Callable[[View], View]) -> None:
        """Close up. If the match ended on the kill, everything coasts on from its last view."""
        area, death = viewport.area, self._clip.death
        side = area.width * _ZOOM
        x, y = area.centerx - death.x * side / SIZE - side / 2, area.centery + death.y * side / SIZE - side / 2
        whole = Rect(min(area.x, max(x, area.right - side)), min(area.y, max(y, area.bottom - side)), side, side)
        close = Viewport(viewport.canvas, whole, viewport.palette)
        self._field.draw(close, censor(self.view), 1 + self._tick - self.view.tick)
        captions.draw_banner(viewport, f"Slow motion\n{self.text}")
        viewport.canvas.announce(self.text, area)
