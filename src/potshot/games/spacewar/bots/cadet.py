"""The cadet: keeps out of the sun, and shoots at where you are."""

from potshot.core.bots import Computer
from potshot.games.spacewar.rules.buttons import FIRE, LEFT, RIGHT, THRUST
from potshot.games.spacewar.rules.foresight import drift
from potshot.games.spacewar.rules.motion import HEADINGS, bearing, wrap
from potshot.games.spacewar.rules.view import ShipView, View

_SAFE_DISTANCE = 110.0
_LOOK_AHEAD_TICKS = 200
_GLANCE_TICKS = 8


class Cadet(Computer):
    in_danger: bool = False

    def act(self, view: View) -> int:
        me = view.me
        if view.phase != "play" or me.status != "flying":
            return 0
        if view.tick % _GLANCE_TICKS == 0:
            self.in_danger = _falls_too_near(view)
        if self.in_danger or not view.enemies:
            sense = 1 if me.x * me.vy - me.y * me.vx >= 0 else -1
            error = _error(me, bearing(-me.y * sense, me.x * sense))
            return _turn(me, error, view) | (THRUST if self.in_danger and abs(error) < 20 else 0)
        target = min(view.enemies, key=lambda ship: abs(ship.x - me.x) + abs(ship.y - me.y))
        dx, dy = target.x - me.x, target.y - me.y
        ticks = (abs(dx) + abs(dy)) / 10
        error = _error(me, bearing(wrap(dx + (target.vx - me.vx) * ticks), wrap(dy + (target.vy - me.vy) * ticks)))
        return _turn(me, error, view) | (FIRE if abs(error) < 4 and self.rng.chance(10) else 0)


def _falls_too_near(view: View) -> bool:
    x, y, vx, vy = view.me.x, view.me.y, view.me.vx, view.me.vy
    for _ in range(_LOOK_AHEAD_TICKS):
        x, y, vx, vy = drift(x, y, vx, vy, view.parameters)
        if x * x + y * y < _SAFE_DISTANCE * _SAFE_DISTANCE:
            return True
    return False


def _error(me: ShipView, wanted: float) -> float:
    return (wanted - me.heading + HEADINGS / 2) % HEADINGS - HEADINGS / 2


def _turn(me: ShipView, error: float, view: View) -> int:
    if view.parameters.angular_momentum:
        error -= 8 * me.spin
    return RIGHT if error > 1.5 else LEFT if error < -1.5 else 0
