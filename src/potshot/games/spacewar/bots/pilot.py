"""The pilot: a good player with a person's limits. Its hands lag behind its eyes, and its aim wanders."""

from msgspec import Struct

from potshot.core.bots import BuiltInBot
from potshot.games.spacewar.bots.aiming import Lead, chase, distance_between, endangers_own_side, lead
from potshot.games.spacewar.bots.formula import before_play
from potshot.games.spacewar.bots.steering import Course, Helm, off_course
from potshot.games.spacewar.bots.sun import fall_ticks, swing
from potshot.games.spacewar.bots.threats import (
    CLEAR,
    PARRY_TICKS,
    can_parry,
    outlook,
    perils,
    safest,
    sidesteps,
    track_of,
)
from potshot.games.spacewar.bots.tracks import Track, coasting, expected, motion_of
from potshot.games.spacewar.rules.buttons import BOTH_TURNS, FIRE, Formula
from potshot.games.spacewar.rules.motion import HEADINGS
from potshot.games.spacewar.rules.prediction import launch
from potshot.games.spacewar.rules.view import View

REACTION_TICKS = 5
"""It looks this often, and acts on each look only at the next: a quarter to half a second after the event."""

_LAG_TICKS = REACTION_TICKS + 2
_AIM_ERROR = 2.5
"""The most, in headings."""
_NEW_ERROR_PERCENT = 15
_NEAR_ENOUGH = 1.3
_RANGE_TICKS = 64
_WATCH_TICKS = 80
_THINGS_WATCHED = 3
_SUN_BERTH, _WIDE_SUN_BERTH = 45.0, 65.0
_PANIC_TICKS = 14
_SUN_CAN_WAIT_TICKS = 150
_FORMULAS: tuple[Formula, ...] = ("firepower", "maneuverability", "invulnerable_fins", "hyperspace")


class Intent(Struct, frozen=True, array_like=True):
    course: Course = Course()
    shoot: bool = False
    jump: bool = False
    dodging: bool = False


class Pilot(BuiltInBot):
    doing: Intent | None = None
    decided: Intent | None = None
    """What it will do once its hands catch up."""
    swinging: bool = False
    aim_error: int = 0
    """In hundredths of the most."""

    def act(self, view: View) -> int:
        if view.phase != "play" or view.me.status != "flying":
            self.doing = self.decided = None
            return 0 if view.phase == "play" else before_play(view, self.rng, _FORMULAS)
        helm = Helm(view)
        if (view.tick + self.seat) % REACTION_TICKS == 0:
            self.doing, self.decided = self.decided, self._decide(view, helm)
        if self.doing is None:
            return 0
        if self.doing.jump and helm.secrets.can_jump:
            return BOTH_TURNS
        me, course = view.me, self.doing.course
        fires = self.doing.shoot and me.loaded and abs(off_course(me.heading, course.heading)) < _NEAR_ENOUGH
        fires = fires and not endangers_own_side(view, me, launch(me, view.parameters))
        return helm.buttons(course) | (FIRE if fires else 0)

    def _decide(self, view: View, helm: Helm) -> Intent:
        wish = self._attack(view, helm)
        fall = fall_ticks(helm, _WIDE_SUN_BERTH if self.swinging else _SUN_BERTH)
        shoots_first = wish.shoot and view.me.loaded and not self.swinging
        self.swinging = fall is not None and not (shoots_first and fall > _SUN_CAN_WAIT_TICKS)
        if self.swinging:
            wish = Intent(swing(helm))
        dangers = perils(view, helm, _WATCH_TICKS, _THINGS_WATCHED)
        held = outlook(helm, wish.course, dangers, _WATCH_TICKS)
        was_dodging = self.decided is not None and self.decided.dodging
        if not dangers or (held.risk < CLEAR if was_dodging else held.first_hit is None):
            return wish
        ways_out = sidesteps(helm, held.first_hit or dangers[0], _WATCH_TICKS)
        if self.decided and was_dodging:
            held = outlook(helm, self.decided.course, dangers, _WATCH_TICKS)
        best = safest(helm, held, ways_out, dangers, _WATCH_TICKS)
        if peril := best.first_hit:
            if helm.secrets.can_jump and peril.nearest.tick < _PANIC_TICKS:
                return Intent(best.course, jump=True, dodging=True)
            shot = _late_lead(view, track_of(peril.source, PARRY_TICKS, view.parameters))
            if shot and can_parry(helm, peril):
                return Intent(Course(self._wavering(shot.heading)), shoot=True)
        return wish if best.course is wish.course else Intent(best.course, dodging=True)

    def _attack(self, view: View, helm: Helm) -> Intent:
        me, parameters = view.me, view.parameters
        if not (view.enemies and helm.secrets.torpedoes):
            return Intent(Course(swing(helm).heading))
        if self.rng.chance(_NEW_ERROR_PERCENT):
            self.aim_error = self.rng.between(-50, 50) + self.rng.between(-50, 50)
        target = min(view.enemies, key=lambda ship: distance_between(me, ship))
        shot = _late_lead(view, expected(target, parameters.torpedo_life(self.seat) + _LAG_TICKS, parameters))
        if shot is None:
            return Intent(chase(helm, target))
        heading = self._wavering(shot.heading)
        if shot.flight > _RANGE_TICKS:
            return Intent(Course(heading, chase(helm, target).burn))
        return Intent(Course(heading), shoot=True)

    def _wavering(self, heading: float) -> float:
        return (heading + _AIM_ERROR * self.aim_error / 100) % HEADINGS


def _late_lead(view: View, target: Track) -> Lead | None:
    """The shot to take by the time that its hands have caught up."""
    shooter = coasting(motion_of(view.me), _LAG_TICKS, view.parameters)[-1]
    return lead(shooter, target[_LAG_TICKS:], view.parameters.muzzle_speed)
