"""The universe as it is drawn between two ticks, with the trails and debris of the last few seconds."""

from collections import defaultdict, deque
from collections.abc import Mapping
from functools import lru_cache
from itertools import pairwise, repeat, takewhile
from math import dist

from msgspec.structs import replace

from potshot.core.rules import Seat
from potshot.games.spacewar.rules.events import Destroyed, Event
from potshot.games.spacewar.rules.motion import HALF, wrap
from potshot.games.spacewar.rules.view import ShipView, TorpedoView, View
from potshot.games.spacewar.ui.drawing import objects
from potshot.games.spacewar.ui.drawing.effects import Effect, Wreck, effects_of
from potshot.games.spacewar.ui.drawing.light import SPACE
from potshot.games.spacewar.ui.drawing.outlines import HALF_LENGTH, size_of
from potshot.games.spacewar.ui.drawing.viewport import Viewport
from potshot.shell import theme
from potshot.shell.geometry import Point
from potshot.shell.graphics import Line
from potshot.shell.recording import Repeatable
from potshot.shell.theme import Colour

TRAIL_TICKS = 140
MAX_EFFECTS = 32
_RUN_TICKS = 14
"""A trail is drawn in runs of this length, each in one shade."""
_LONGEST_STEP = HALF / 2
"""In units. A longer step in a trail is a jump, such as across an edge, and is not drawn."""


@lru_cache(maxsize=8)
def _trail_shades(colour: Colour) -> list[Colour]:
    return [
        theme.mix(SPACE, colour, 0.75 * (1 - age / TRAIL_TICKS) ** 1.3) for age in range(0, TRAIL_TICKS, _RUN_TICKS)
    ]


def lag_of(view: View, blend: float) -> float:
    """How many ticks before `view` the moment being drawn is."""
    return 1 - blend if view.phase == "play" and view.tick else 0.0


def between_ticks(ship: ShipView, lag: float) -> ShipView:
    """Going back along the last step, rather than toward the last place, leaves no streak at a wrap or a jump."""
    x, y = wrap(ship.x - ship.vx * lag), wrap(ship.y - ship.vy * lag)
    return replace(ship, x=x, y=y, heading=ship.heading // 1 - ship.spin * lag)


class Field:
    def __init__(self) -> None:
        self.clock = 0.0
        """Seconds, for whatever flickers. It stands still for reduced motion."""
        self._paths: dict[Seat, deque[Point]] = {}
        self._ticks_since_jump: dict[Seat, int] = {}
        self._effects: deque[tuple[int, Effect]] = deque(maxlen=MAX_EFFECTS)
        self.wrecks: dict[Seat, tuple[int, Effect]] = {}
        """Each seat's last, with its tick. They outlast any number of other effects."""
        self._moment = (0, 0)
        self.trails = Repeatable()

    def clear(self) -> None:
        self._paths.clear()
        self._effects.clear()
        self.wrecks.clear()

    def follow(self, view: View) -> None:
        """Call with each view that is shown, before its events."""
        moment = view.round, view.tick
        if moment == self._moment:
            return
        if view.round != self._moment[0] or view.tick < self._moment[1]:
            self.clear()
        self._moment = moment
        for ship in view.ships:
            if ship.status == "flying":
                self._extend_trail(ship.seat, (ship.x, ship.y))
            else:
                self._paths.pop(ship.seat, None)
        while self._effects and view.tick - self._effects[0][0] > self._effects[0][1].ticks:
            self._effects.popleft()

    def _extend_trail(self, seat: Seat, place: Point) -> None:
        trail = self._paths.setdefault(seat, deque(maxlen=TRAIL_TICKS))
        jumped = trail and dist(trail[-1], place) >= _LONGEST_STEP
        self._ticks_since_jump[seat] = 0 if jumped else self._ticks_since_jump.get(seat, TRAIL_TICKS) + 1
        trail.append(place)

    def on_event(self, event: Event, view: View) -> None:
        self.follow(view)
        if view.phase == "play":
            self._effects.extend((view.tick - 1, effect) for effect in effects_of(event, view))
            if isinstance(event, Destroyed) and event.cause != "sun":
                self.wrecks[event.seat] = view.tick - 1, Wreck(event, view)

    def draw(
        self,
        viewport: Viewport,
        view: View,
        blend: float,
        poses: Mapping[Seat, ShipView] | None = None,
        *,
        busy: bool = False,
    ) -> None:
        """`poses` are ships to draw in place of the view's. A `busy` frame may repeat the trails."""
        lag, poses = lag_of(view, blend), poses or {}
        flying = [poses.get(ship.seat) or between_ticks(ship, lag) for ship in view.ships if ship.status == "flying"]
        objects.draw_space(viewport, view.stars)
        self.trails.draw(
            viewport.canvas,
            lambda: viewport.lines([line for ship in flying for line in self._trail(viewport, ship)]),
            busy=busy,
        )
        for born, effect in (*self.wrecks.values(), *self._effects):
            if 0 <= (age := view.tick - lag - born) < effect.ticks:
                effect.draw(viewport, age)
        self._draw_torpedoes(viewport, view, lag)
        objects.draw_sun(viewport, view.parameters.sun_radius, self.clock)
        mines = [(wrap(mine.x - mine.vx * lag), wrap(mine.y - mine.vy * lag)) for mine in view.mines]
        objects.draw_mines(viewport, mines, self.clock)
        for ship in view.ships:
            if ship.status == "arriving":
                objects.draw_arrival_star(viewport, ship.x, ship.y, self.clock)
        for ship in flying:
            objects.draw_ship(viewport, ship, self.clock)

    def _draw_torpedoes(self, viewport: Viewport, view: View, lag: float) -> None:
        by_owner: defaultdict[Seat | None, list[TorpedoView]] = defaultdict(list)
        for torpedo in view.torpedoes:
            by_owner[torpedo.owner].append(torpedo)
        for owner, torpedoes in by_owner.items():
            objects.draw_torpedoes(viewport, torpedoes, owner, view.parameters.torpedo_life(owner or 0), lag)

    def _trail(self, viewport: Viewport, ship: ShipView) -> list[Line]:
        """In short runs, each dimmer than the last. It stops short of the hull, and is cut at an edge."""
        past = list(self._paths.get(ship.seat, ()))[-2::-1]
        clearance = HALF_LENGTH * size_of(ship) * viewport.ship_size
        clear = len(list(takewhile(clearance.__ge__, map(dist, past, repeat((ship.x, ship.y))))))
        has_jump = self._ticks_since_jump.get(ship.seat, TRAIL_TICKS) < TRAIL_TICKS
        lines: list[Line] = []
        shades = _trail_shades(viewport.palette.seat(ship.seat))
        for shade in range(clear // _RUN_TICKS, min(len(shades), len(past) // _RUN_TICKS + 1)):
            first, end = shade * _RUN_TICKS, (shade + 1) * _RUN_TICKS + 1
            if len(run := past[first if first > clear else clear : end]) < 2:
                continue
            if not has_jump or max(map(dist, run, run[1:])) < _LONGEST_STEP:
                lines.append((shades[shade], run[::-2] if len(run) % 2 else run))  # every other place is enough
            else:
                lines += [(shades[shade], step) for step in pairwise(run) if dist(*step) < _LONGEST_STEP]
        return lines
