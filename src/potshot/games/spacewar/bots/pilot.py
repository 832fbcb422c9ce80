"""The pilot: a good player with a person's limits. It reacts late, and its aim has a changing error."""

from msgspec import Struct

from potshot.core.bots import BuiltInBot
from potshot.games.spacewar.bots.aiming import Lead, chase, distance_between, endangers_own_side, lead
from potshot.games.spacewar.bots.formula import before_play
from potshot.games.spacewar.bots.steering import Course, Steering, off_course
from potshot.games.spacewar.bots.sun import fall_ticks, swing
from potshot.games.spacewar.bots.threats import (
    PARRY_TICKS,
    SAFE_RISK,
    assess,
    can_parry,
    find_threats,
    safest,
    sidesteps,
    track_of,
)
from potshot.games.spacewar.bots.tracks import Track, coasting, likely_track, motion_of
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
_FIRE_WITHIN_HEADINGS = 1.3
_RANGE_TICKS = 64
_LOOK_AHEAD_TICKS = 80
_MOST_THREATS = 3
_SUN_MARGIN, _WIDE_SUN_MARGIN = 45.0, 65.0
_JUMP_TICKS = 14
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
    """What it will do once its reaction time has passed."""
    swinging: bool = False
    aim_error: int = 0
    """In hundredths of the most."""

    def act(self, view: View) -> int:
        if view.phase != "play" or view.me.status != "flying":
            self.doing = self.decided = None
            return 0 if view.phase == "play" else before_play(view, self.rng, _FORMULAS)
        steering = Steering(view)
        if (view.tick + self.seat) % REACTION_TICKS == 0:
            self.doing, self.decided = self.decided, self._decide(view, steering)
        if self.doing is None:
            return 0
        if self.doing.jump and steering.secrets.can_jump:
            return BOTH_TURNS
        me, course = view.me, self.doing.course
        fires = self.doing.shoot and me.loaded and abs(off_course(me.heading, course.heading)) < _FIRE_WITHIN_HEADINGS
        fires = fires and not endangers_own_side(view, me, launch(me, view.parameters))
        return steering.buttons(course) | (FIRE if fires else 0)

    def _decide(self, view: View, steering: Steering) -> Intent:
        preferred = self._attack(view, steering)
        fall = fall_ticks(steering, _WIDE_SUN_MARGIN if self.swinging else _SUN_MARGIN)
        shoots_first = preferred.shoot and view.me.loaded and not self.swinging
        self.swinging = fall is not None and not (shoots_first and fall > _SUN_CAN_WAIT_TICKS)
        if self.swinging:
            preferred = Intent(swing(steering))
        threats = find_threats(view, steering, _LOOK_AHEAD_TICKS, _MOST_THREATS)
        held = assess(steering, preferred.course, threats, _LOOK_AHEAD_TICKS)
        was_dodging = self.decided is not None and self.decided.dodging
        if not threats or (held.risk < SAFE_RISK if was_dodging else held.first_hit is None):
            return preferred
        dodges = sidesteps(steering, held.first_hit or threats[0], _LOOK_AHEAD_TICKS)
        if self.decided and was_dodging:
            held = assess(steering, self.decided.course, threats, _LOOK_AHEAD_TICKS)
        best = safest(steering, held, dodges, threats, _LOOK_AHEAD_TICKS)
        if threat := best.first_hit:
            if steering.secrets.can_jump and threat.nearest.tick < _JUMP_TICKS:
                return Intent(best.course, jump=True, dodging=True)
            shot = _late_lead(view, track_of(threat.source, PARRY_TICKS, view.parameters))
            if shot and can_parry(steering, threat):
                return Intent(Course(self._with_aim_error(shot.heading)), shoot=True)
        return preferred if best.course is preferred.course else Intent(best.course, dodging=True)

    def _attack(self, view: View, steering: Steering) -> Intent:
        me, parameters = view.me, view.parameters
        if not (view.enemies and steering.secrets.torpedoes):
            return Intent(Course(swing(steering).heading))
        if self.rng.chance(_NEW_ERROR_PERCENT):
            self.aim_error = self.rng.between(-50, 50) + self.rng.between(-50, 50)
        target = min(view.enemies, key=lambda ship: distance_between(me, ship))
        shot = _late_lead(view, likely_track(target, parameters.torpedo_life(self.seat) + _LAG_TICKS, parameters))
        if shot is None:
            return Intent(chase(steering, target))
        heading = self._with_aim_error(shot.heading)
        if shot.flight > _RANGE_TICKS:
            return Intent(Course(heading, chase(steering, target).burn))
        return Intent(Course(heading), shoot=True)

    def _with_aim_error(self, heading: float) -> float:
        return (heading + _AIM_ERROR * self.aim_error / 100) % HEADINGS


def _late_lead(view: View, target: Track) -> Lead | None:
    """The shot to take once its reaction time has passed."""
    shooter = coasting(motion_of(view.me), _LAG_TICKS, view.parameters)[-1]
    return lead(shooter, target[_LAG_TICKS:], view.parameters.muzzle_speed)
