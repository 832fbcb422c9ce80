"""The ace: simulates each course first, and fires only shots that hit in its forecast."""

from potshot.core.bots import BuiltInBot
from potshot.games.spacewar.bots.aiming import chase, distance_between, endangers_own_side, lead
from potshot.games.spacewar.bots.formula import before_play, last_resort
from potshot.games.spacewar.bots.steering import Course, Steering
from potshot.games.spacewar.bots.sun import burn_if_it_helps, can_wait, fall_ticks, swing
from potshot.games.spacewar.bots.threats import (
    PARRY_TICKS,
    SAFE_RISK,
    CourseRisk,
    Threat,
    all_round,
    assess,
    can_parry,
    find_threats,
    kill_radius,
    safest,
    sidesteps,
    track_of,
    will_be_shot_down,
)
from potshot.games.spacewar.bots.tracks import Motion, Track, first_pass, likely_track, motion_of
from potshot.games.spacewar.rules.buttons import BOTH_TURNS, FIRE, Formula
from potshot.games.spacewar.rules.motion import bearing, lob_place, wrap
from potshot.games.spacewar.rules.parameters import MAX_QUOTA
from potshot.games.spacewar.rules.prediction import fly, launch
from potshot.games.spacewar.rules.view import MineView, ShipView, TorpedoView, View

_THINK_TICKS = 4
"""Aces in different seats think on different ticks."""
_LOOK_AHEAD_TICKS = 80
_MOST_THREATS = 6
_MINES_CAN_WAIT_TICKS = 45
_PARRY_RISK = 0.25

_SUN_MARGIN, _WIDE_SUN_MARGIN = 22.0, 34.0
"""In units. It starts to swing round the sun when due to pass within the first, and stops outside the second."""
_TIGHT_SUN_MARGIN = 20.0
_QUICK_SHOT_TICKS = 75
"""A shot with a shorter flight is worth putting off a swing for."""
_SPARE_TICKS = 14
"""The time to spare that it wants before breaking off a swing."""
_NEARLY_LOADED_TICKS = 10

_AIM_TOLERANCE = 10.0
"""How far from a ship's centre a shot may be due to pass."""
_CLOSE_RANGE_TICKS = 30
_RANGE_PER_TORPEDO = 1.5
"""Ticks of flight: it takes longer shots while it has plenty."""
_CHASE_TICKS = 60
"""It closes on a ship that a shot would take longer to reach."""
_STANDSTILL_SPEED = 1.0
"""Units a tick. A ship that keeps its place may sit between two headings for ever, so it closes on that too."""
_TARGET_SWITCH_DISTANCE = 100.0
"""How much nearer another enemy must be to become its target."""

_FORMULAS: tuple[Formula, ...] = (
    *("maneuverability", "invulnerable_fins", "firepower", "hyperspace") * 2,
    "null_gravity",
    "lob_shots",
)


class Ace(BuiltInBot):
    course: Course | None = None
    dodging: bool = False
    swinging: bool = False
    target: int = 0
    """The seat that it is attacking."""
    parrying: int | None = None
    """The id of the torpedo or mine that it means to shoot down."""
    reloading: int = 0
    """Ticks until both tubes are loaded."""

    def act(self, view: View) -> int:
        if view.phase != "play" or view.me.status != "flying":
            self.course, self.dodging, self.parrying, self.reloading = None, False, None, 0
            liked = (*_FORMULAS, "self_destruct") if view.parameters.kill_points > 0 else _FORMULAS
            return 0 if view.phase == "play" else before_play(view, self.rng, liked)
        steering = Steering(view)
        if self.course is None or (view.tick + self.seat) % _THINK_TICKS == 0:
            self.course = self._choose_course(view, steering)
        incoming = self._incoming(view)
        if incoming and (shot := lead(motion_of(view.me), incoming[0], view.parameters.muzzle_speed)):
            self.course = Course(shot.heading)
        buttons = steering.buttons(self.course)
        self.course, self.reloading = self.course.later(), max(0, self.reloading - 1)
        if escape := last_resort(
            view, steering.secrets, fly(view.me, buttons, view.parameters, steering.secrets).heading
        ):
            return escape
        if steering.secrets.torpedoes and steering.secrets.ready_in <= 1:
            buttons = self._with_fire(
                view, steering, buttons, [incoming] if incoming else self._targets(view, steering)
            )
        if buttons & FIRE:
            self.parrying, self.reloading = None, view.parameters.reload_ticks
        return buttons

    def _choose_course(self, view: View, steering: Steering) -> Course:
        """What it would like to do if that is safe; else a dodge; else to shoot down what it cannot dodge."""
        threats = _urgent_threats(view, steering)
        preferred = assess(steering, self._preferred_course(view, steering), threats, _LOOK_AHEAD_TICKS)
        was_dodging, was_parrying = self.dodging, self.parrying
        self.dodging, self.parrying = False, None
        if preferred.risk <= (0.0 if was_dodging else SAFE_RISK):
            return preferred.course
        if (
            preferred.first_hit
            and preferred.first_hit.source.id == was_parrying
            and can_parry(steering, preferred.first_hit)
        ):
            self.parrying = was_parrying
            return preferred.course
        best = assess(steering, self.course, threats, _LOOK_AHEAD_TICKS) if was_dodging and self.course else preferred
        if best.risk > SAFE_RISK:
            best = self._dodge(steering, best, threats)
        self.dodging = best is not preferred
        threat = best.first_hit or preferred.first_hit
        if best.risk > _PARRY_RISK and threat and (can_parry(steering, threat) or _can_lob_at(steering, threat)):
            self.parrying = threat.source.id
        return best.course

    def _dodge(self, steering: Steering, held: CourseRisk, threats: list[Threat]) -> CourseRisk:
        courses = all_round(steering, _LOOK_AHEAD_TICKS, self.rng.below(20))
        courses += sidesteps(steering, held.first_hit, _LOOK_AHEAD_TICKS) if held.first_hit else [swing(steering)]
        return safest(steering, held, courses, threats, _LOOK_AHEAD_TICKS)

    def _preferred_course(self, view: View, steering: Steering) -> Course:
        me, parameters = view.me, view.parameters
        fall = fall_ticks(steering, _WIDE_SUN_MARGIN if self.swinging else _SUN_MARGIN)
        target = self._choose_target(view) if steering.secrets.torpedoes else None
        track = likely_track(target, parameters.torpedo_life(self.seat), parameters) if target else []
        shot = lead(motion_of(me), track, parameters.muzzle_speed)
        if fall is not None:
            if shot and shot.flight < _QUICK_SHOT_TICKS and steering.secrets.ready_in < _NEARLY_LOADED_TICKS:
                turn = int(min(steering.ticks_to_face(shot.heading), _LOOK_AHEAD_TICKS))
                if can_wait(steering, turn + (_SPARE_TICKS if self.swinging else 0), _TIGHT_SUN_MARGIN):
                    self.swinging = False
                    return burn_if_it_helps(steering, shot.heading)
            self.swinging = True
            return swing(steering)
        self.swinging = False
        if target is None:
            return _idle_course(view)
        if shot is None:
            return chase(steering, target)
        stand_off = not self.reloading and abs(target.vx - me.vx) + abs(target.vy - me.vy) < _STANDSTILL_SPEED
        closes = shot.flight > (_CLOSE_RANGE_TICKS if stand_off else min(_CHASE_TICKS, _range_ticks(steering)))
        return Course(shot.heading, chase(steering, target).burn if closes else 0)

    def _choose_target(self, view: View) -> ShipView | None:
        def remoteness(ship: ShipView) -> float:
            return distance_between(view.me, ship) - (_TARGET_SWITCH_DISTANCE if ship.seat == self.target else 0.0)

        nearest = min(view.enemies, key=remoteness, default=None)
        self.target = nearest.seat if nearest else self.seat
        return nearest

    def _incoming(self, view: View) -> tuple[Track, float] | None:
        """The track of what it is parrying, and how near a shot must pass."""
        if self.parrying is not None:
            things: tuple[TorpedoView | MineView, ...] = (*view.torpedoes, *view.mines)
            for thing in things:
                if thing.id == self.parrying:
                    return track_of(thing, PARRY_TICKS, view.parameters), kill_radius(thing, view.parameters)
        return None

    def _targets(self, view: View, steering: Steering) -> list[tuple[Track, float]]:
        """The enemies' tracks, as far as a shot is worth taking. The last loaded tube is kept for a close shot."""
        reach = _CLOSE_RANGE_TICKS if self.reloading else _range_ticks(steering)
        return [
            (likely_track(ship, reach * 2 if ship.drone else reach, view.parameters), _AIM_TOLERANCE)
            for ship in view.enemies
        ]

    def _with_fire(self, view: View, steering: Steering, buttons: int, targets: list[tuple[Track, float]]) -> int:
        life = view.parameters.torpedo_life(self.seat)
        presses = [buttons | FIRE]
        if steering.secrets.formula == "lob_shots":
            presses.append(buttons | FIRE | BOTH_TURNS)
        for press in presses:
            ship = fly(view.me, press, view.parameters, steering.secrets)
            shot = launch(ship, view.parameters) if press == presses[0] else _lob(ship)
            hits = any(first_pass(track, shot, life, tolerance) for track, tolerance in targets)
            if hits and not endangers_own_side(view, ship, shot):
                return press
        return buttons


def _urgent_threats(view: View, steering: Steering) -> list[Threat]:
    """While it has a shot to take, a mine that is still far off can wait."""
    busy = view.enemies and steering.secrets.torpedoes and steering.secrets.ready_in < _NEARLY_LOADED_TICKS
    mine_ticks = _MINES_CAN_WAIT_TICKS if busy else _LOOK_AHEAD_TICKS
    return [
        threat
        for threat in find_threats(view, steering, _LOOK_AHEAD_TICKS, _MOST_THREATS)
        if (isinstance(threat.source, TorpedoView) or threat.nearest.tick <= mine_ticks)
        and not will_be_shot_down(threat, view)
    ]


def _range_ticks(steering: Steering) -> int:
    return _CLOSE_RANGE_TICKS + int(_RANGE_PER_TORPEDO * min(MAX_QUOTA, steering.secrets.torpedoes))


def _lob(ship: ShipView) -> Motion:
    return *lob_place(ship.x, ship.y, ship.heading), 0.0, 0.0


def _can_lob_at(steering: Steering, threat: Threat) -> bool:
    """Whether a shot left behind right now would stop it."""
    if steering.secrets.formula != "lob_shots" or steering.secrets.ready_in > 1 or not steering.secrets.torpedoes:
        return False
    track = track_of(threat.source, threat.nearest.tick, steering.parameters)
    return (
        first_pass(track, _lob(steering.ship), PARRY_TICKS, kill_radius(threat.source, steering.parameters)) is not None
    )


def _idle_course(view: View) -> Course:
    """With nobody to shoot: aim at the star where an enemy will leave hyperspace, or else look where it is going."""
    me = view.me
    for ship in view.ships:
        if ship.status == "arriving" and ship.side != me.side:
            return Course(bearing(wrap(ship.x - me.x), wrap(ship.y - me.y)))
    return Course(bearing(me.vx, me.vy))
