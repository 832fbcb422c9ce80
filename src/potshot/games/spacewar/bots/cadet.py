"""The cadet: keeps out of the sun and shoots back, but aims roughly, is slow on the trigger and never dodges."""

from potshot.core.bots import BuiltInBot
from potshot.games.spacewar.bots.aiming import endangers_own_side
from potshot.games.spacewar.bots.formula import before_play
from potshot.games.spacewar.bots.steering import Course, Helm, off_course
from potshot.games.spacewar.bots.sun import fall_ticks, swing
from potshot.games.spacewar.rules.buttons import FIRE
from potshot.games.spacewar.rules.motion import HEADINGS, bearing, wrap
from potshot.games.spacewar.rules.prediction import launch
from potshot.games.spacewar.rules.view import View

_SUN_BERTH = 100.0
_GLANCE_TICKS = 8
_NEAR_ENOUGH = 4.0
"""Headings off its aim at which it will fire."""
_EAGERNESS_PERCENT = 6
_AIM_ERROR = 5
_SECOND_THOUGHTS_TICKS = 30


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
        helm = Helm(view)
        if view.tick % _GLANCE_TICKS == 0:
            self.in_danger = fall_ticks(helm, _SUN_BERTH) is not None
        if self.in_danger:
            return helm.buttons(swing(helm))
        if not view.enemies:
            return helm.buttons(Course(swing(helm).heading))
        if view.tick % _SECOND_THOUGHTS_TICKS == 0:
            self.aim_error = self.rng.between(-_AIM_ERROR, _AIM_ERROR)
        aim = _rough_aim(view) + self.aim_error % HEADINGS
        fires = me.loaded and abs(off_course(me.heading, aim)) < _NEAR_ENOUGH and self.rng.chance(_EAGERNESS_PERCENT)
        fires = fires and not endangers_own_side(view, me, launch(me, view.parameters))
        return helm.buttons(Course(aim)) | (FIRE if fires else 0)


def _rough_aim(view: View) -> float:
    """A little ahead of the nearest enemy, with no thought for gravity."""
    me = view.me
    target = min(view.enemies, key=lambda ship: abs(ship.x - me.x) + abs(ship.y - me.y))
    dx, dy = target.x - me.x, target.y - me.y
    ticks = (abs(dx) + abs(dy)) / 10
    return bearing(wrap(dx + (target.vx - me.vx) * ticks), wrap(dy + (target.vy - me.vy) * ticks))
