"""The universe as it is drawn between two ticks, with the trails and debris of the last few seconds."""

from collections import deque
from collections.abc import Mapping
from itertools import pairwise

from msgspec.structs import replace

from potshot.core.rules import Seat
from potshot.games.spacewar.rules.events import Event
from potshot.games.spacewar.rules.motion import HALF, wrap
from potshot.games.spacewar.rules.view import ShipView, View
from potshot.games.spacewar.ui import figures
from potshot.games.spacewar.ui.effects import Effect, effects_of
from potshot.games.spacewar.ui.phosphor import GLASS
from potshot.games.spacewar.ui.scope import Scope
from potshot.shell import theme
from potshot.shell.canvas import Point

TRAIL_TICKS = 70
MAX_EFFECTS = 48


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
        self._trails: dict[Seat, deque[tuple[int, Point]]] = {}
        self._effects: deque[tuple[int, Effect]] = deque(maxlen=MAX_EFFECTS)
        self._moment = (0, 0)

    def clear(self) -> None:
        self._trails.clear()
        self._effects.clear()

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
                self._trails.setdefault(ship.seat, deque(maxlen=TRAIL_TICKS)).append((view.tick, (ship.x, ship.y)))
            else:
                self._trails.pop(ship.seat, None)
        while self._effects and view.tick - self._effects[0][0] > self._effects[0][1].ticks:
            self._effects.popleft()

    def on_event(self, event: Event, view: View) -> None:
        self.follow(view)
        if view.phase == "play":
            self._effects.extend((view.tick - 1, effect) for effect in effects_of(event, view))

    def draw(self, scope: Scope, view: View, blend: float, poses: Mapping[Seat, ShipView] | None = None) -> None:
        """`poses` are ships to draw in place of the view's."""
        lag, poses = lag_of(view, blend), poses or {}
        flying = [poses.get(ship.seat) or between_ticks(ship, lag) for ship in view.ships if ship.status == "flying"]
        scope.canvas.fill(GLASS, scope.area)
        for ship in flying:
            self._draw_trail(scope, ship, view.tick - lag)
        for born, effect in self._effects:
            if 0 <= (age := view.tick - lag - born) < effect.ticks:
                effect.draw(scope, age)
        figures.draw_stars(scope, view.stars)
        self._draw_torpedoes(scope, view, lag)
        figures.draw_sun(scope, view.parameters.sun_radius, self.clock)
        for mine in view.mines:
            figures.draw_mine(scope, wrap(mine.x - mine.vx * lag), wrap(mine.y - mine.vy * lag), self.clock)
        for ship in view.ships:
            if ship.status == "arriving":
                figures.draw_arrival_star(scope, ship.x, ship.y, self.clock)
        for ship in flying:
            figures.draw_ship(scope, ship, self.clock)

    def _draw_torpedoes(self, scope: Scope, view: View, lag: float) -> None:
        lives = [view.parameters.torpedo_life(ship.seat) for ship in view.ships]
        figures.draw_torpedoes(
            scope,
            (
                (
                    shot,
                    wrap(shot.x - shot.vx * lag),
                    wrap(shot.y - shot.vy * lag),
                    abs(lives[shot.owner or 0] - shot.life) + 1 - lag,
                )
                for shot in view.torpedoes
            ),
        )

    def _draw_trail(self, scope: Scope, ship: ShipView, now: float) -> None:
        """In a few runs, each dimmer than the last. It stops short of the hull, and is cut at an edge."""
        colour, clearance = scope.palette.seat(ship.seat), (12 if ship.beginner else 24) * scope.ship_size
        past = [(now - tick, at) for tick, at in self._trails.get(ship.seat, ()) if 0 < now - tick < TRAIL_TICKS]
        while past and abs(complex(*past[-1][1]) - complex(ship.x, ship.y)) < clearance:
            past.pop()
        runs: list[tuple[int, list[Point]]] = []
        for (_, start), (age, end) in pairwise(past):
            if abs(start[0] - end[0]) < HALF / 2 and abs(start[1] - end[1]) < HALF / 2:
                shade = int(age) // 6
                if not runs or runs[-1][0] != shade or runs[-1][1][-1] != start:
                    runs.append((shade, [start]))
                runs[-1][1].append(end)
        for shade, points in runs:
            scope.line(theme.mix(GLASS, colour, 0.42 * (1 - shade * 6 / TRAIL_TICKS) ** 1.5), points)
