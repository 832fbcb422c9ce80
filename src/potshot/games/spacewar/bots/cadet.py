"""The cadet: keeps out of the sun and shoots back, but aims roughly, is slow to fire and never dodges."""

from potshot.core.bots import BuiltInBot
from potshot.games.spacewar.bots.aiming import endangers_own_side
from potshot.games.spacewar.bots.formula import before_play
from potshot.games.spacewar.bots.steering import Course, Steering, off_course
from potshot.games.spacewar.bots.sun import fall_ticks, swing
from potshot.games.spacewar.rules.buttons import FIRE
from potshot.games.spacewar.rules.motion import HEADINGS, bearing, wrap
from potshot.games.spacewar.rules.prediction import launch
from potshot.games.spacewar.rules.view import View

_SUN_MARGIN = 100.0
_SUN_CHECK_TICKS = 8
_FIRE_WITHIN_HEADINGS = 4.0
"""Headings off its aim at which it will fire."""
_FIRE_PERCENT = 6
_AIM_ERROR = 5
_NEW_ERROR_TICKS = 30


class Cadet(BuiltInBot):
    in_danger: bool = False
    aim_error: int = 0
    """In headings."""

    def act(self, view: View) -> int:
        if view.phase != "play":
            return before_play(view, self.rng, ("heat_shield", "firepower"))
        me = view.me
        if me.status != "flying":
            return 0
        steering = Steering(view)
        if view.tick % _SUN_CHECK_TICKS == 0:
            self.in_danger = fall_ticks(steering, _SUN_MARGIN) is not None
        if self.in_danger:
            return steering.buttons(swing(steering))
        if not view.enemies:
            return steering.buttons(Course(swing(steering).heading))
        if view.tick % _NEW_ERROR_TICKS == 0:
            self.aim_error = self.rng.between(-_AIM_ERROR, _AIM_ERROR)
        aim = _rough_aim(view) + self.aim_error % HEADINGS
        fires = (
            me.loaded and abs(off_course(me.heading, aim)) < _FIRE_WITHIN_HEADINGS and self.rng.chance(_FIRE_PERCENT)
        )
        fires = fires and not endangers_own_side(view, me, launch(me, view.parameters))
        return steering.buttons(Course(aim)) | (FIRE if fires else 0)


def _rough_aim(view: View) -> float:
    """A little ahead of the nearest enemy, with no thought for gravity."""
    me = view.me
    target = min(view.enemies, key=lambda ship: abs(ship.x - me.x) + abs(ship.y - me.y))
    dx, dy = target.x - me.x, target.y - me.y
    ticks = (abs(dx) + abs(dy)) / 10
    return bearing(wrap(dx + (target.vx - me.vx) * ticks), wrap(dy + (target.vy - me.vy) * ticks))
