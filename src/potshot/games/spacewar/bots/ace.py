"""The ace: flies each course in its head first, and fires only shots that it has seen hit."""

from potshot.core.bots import BuiltInBot
from potshot.games.spacewar.bots.aiming import chase, distance_between, endangers_own_side, lead
from potshot.games.spacewar.bots.formula import before_play, last_resort
from potshot.games.spacewar.bots.steering import Course, Helm
from potshot.games.spacewar.bots.sun import burn_if_it_helps, can_wait, fall_ticks, swing
from potshot.games.spacewar.bots.threats import (
    CLEAR,
    PARRY_TICKS,
    Outlook,
    Peril,
    all_round,
    can_parry,
    is_doomed,
    kill_radius,
    outlook,
    perils,
    safest,
    sidesteps,
    track_of,
)
from potshot.games.spacewar.bots.tracks import Motion, Track, expected, first_pass, motion_of
from potshot.games.spacewar.rules.buttons import BOTH_TURNS, FIRE, Formula
from potshot.games.spacewar.rules.motion import MUZZLE, bearing, forward, wrap
from potshot.games.spacewar.rules.parameters import MAX_QUOTA
from potshot.games.spacewar.rules.prediction import fly, launch
from potshot.games.spacewar.rules.view import MineView, ShipView, TorpedoView, View

_THINK_TICKS = 4
"""Aces in different seats think on different ticks."""
_WATCH_TICKS = 80
_THINGS_WATCHED = 6
_MINES_CAN_WAIT_TICKS = 45
_PARRY_RISK = 0.25

_SUN_BERTH, _WIDE_SUN_BERTH = 22.0, 34.0
"""It starts a swing when due to pass within the first, and ends it when clear of the second."""
_TIGHT_SUN_BERTH = 20.0
_QUICK_DRAW_TICKS = 75
"""A shot with a shorter flight is worth putting off a swing for."""
_DRAW_TICKS = 14
"""The time to spare that it wants before breaking off a swing."""
_NEARLY_LOADED_TICKS = 10

_TOLERANCE = 10.0
"""How far from a ship's centre a shot may be due to pass."""
_POINT_BLANK_TICKS = 30
_RANGE_PER_TORPEDO = 1.5
"""Ticks of flight: it takes longer shots while it has plenty."""
_CHARGE_TICKS = 60
"""It closes on a ship that a shot would take longer to reach."""
_STANDSTILL = 1.0
"""Units a tick. A ship that keeps its place may sit between two headings for ever, so it closes on that too."""
_TARGET_LOYALTY = 100.0
"""How much nearer another enemy must be to draw its attention."""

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
    """The seat that it is hunting."""
    parrying: int | None = None
    """The id of the torpedo or mine that it means to shoot down."""
    reloading: int = 0
    """Ticks until both tubes are loaded."""

    def act(self, view: View) -> int:
        if view.phase != "play" or view.me.status != "flying":
            self.course, self.dodging, self.parrying, self.reloading = None, False, None, 0
            liked = (*_FORMULAS, "self_destruct") if view.parameters.kill_points > 0 else _FORMULAS
            return 0 if view.phase == "play" else before_play(view, self.rng, liked)
        helm = Helm(view)
        if self.course is None or (view.tick + self.seat) % _THINK_TICKS == 0:
            self.course = self._choose_course(view, helm)
        incoming = self._incoming(view)
        if incoming and (shot := lead(motion_of(view.me), incoming[0], view.parameters.muzzle_speed)):
            self.course = Course(shot.heading)
        buttons = helm.buttons(self.course)
        self.course, self.reloading = self.course.later(), max(0, self.reloading - 1)
        if escape := last_resort(view, helm.secrets, fly(view.me, buttons, view.parameters, helm.secrets).heading):
            return escape
        if helm.secrets.torpedoes and helm.secrets.ready_in <= 1:
            buttons = self._with_trigger(view, helm, buttons, [incoming] if incoming else self._marks(view, helm))
        if buttons & FIRE:
            self.parrying, self.reloading = None, view.parameters.reload_ticks
        return buttons

    def _choose_course(self, view: View, helm: Helm) -> Course:
        """What it would like to do if that is safe; else a dodge; else to shoot down what it cannot dodge."""
        dangers = _dangers(view, helm)
        wish = outlook(helm, self._wish(view, helm), dangers, _WATCH_TICKS)
        was_dodging, was_parrying = self.dodging, self.parrying
        self.dodging, self.parrying = False, None
        if wish.risk <= (0.0 if was_dodging else CLEAR):
            return wish.course
        if wish.first_hit and wish.first_hit.source.id == was_parrying and can_parry(helm, wish.first_hit):
            self.parrying = was_parrying
            return wish.course
        best = outlook(helm, self.course, dangers, _WATCH_TICKS) if was_dodging and self.course else wish
        if best.risk > CLEAR:
            best = self._dodge(helm, best, dangers)
        self.dodging = best is not wish
        peril = best.first_hit or wish.first_hit
        if best.risk > _PARRY_RISK and peril and (can_parry(helm, peril) or _can_lob_at(helm, peril)):
            self.parrying = peril.source.id
        return best.course

    def _dodge(self, helm: Helm, held: Outlook, dangers: list[Peril]) -> Outlook:
        courses = all_round(helm, _WATCH_TICKS, self.rng.below(20))
        courses += sidesteps(helm, held.first_hit, _WATCH_TICKS) if held.first_hit else [swing(helm)]
        return safest(helm, held, courses, dangers, _WATCH_TICKS)

    def _wish(self, view: View, helm: Helm) -> Course:
        me, parameters = view.me, view.parameters
        fall = fall_ticks(helm, _WIDE_SUN_BERTH if self.swinging else _SUN_BERTH)
        target = self._quarry(view) if helm.secrets.torpedoes else None
        track = expected(target, parameters.torpedo_life(self.seat), parameters) if target else []
        shot = lead(motion_of(me), track, parameters.muzzle_speed)
        if fall is not None:
            if shot and shot.flight < _QUICK_DRAW_TICKS and helm.secrets.ready_in < _NEARLY_LOADED_TICKS:
                turn = int(min(helm.ticks_to_face(shot.heading), _WATCH_TICKS))
                if can_wait(helm, turn + (_DRAW_TICKS if self.swinging else 0), _TIGHT_SUN_BERTH):
                    self.swinging = False
                    return burn_if_it_helps(helm, shot.heading)
            self.swinging = True
            return swing(helm)
        self.swinging = False
        if target is None:
            return _cruise(view)
        if shot is None:
            return chase(helm, target)
        stand_off = not self.reloading and abs(target.vx - me.vx) + abs(target.vy - me.vy) < _STANDSTILL
        closes = shot.flight > (_POINT_BLANK_TICKS if stand_off else min(_CHARGE_TICKS, _range_ticks(helm)))
        return Course(shot.heading, chase(helm, target).burn if closes else 0)

    def _quarry(self, view: View) -> ShipView | None:
        def remoteness(ship: ShipView) -> float:
            return distance_between(view.me, ship) - (_TARGET_LOYALTY if ship.seat == self.target else 0.0)

        quarry = min(view.enemies, key=remoteness, default=None)
        self.target = quarry.seat if quarry else self.seat
        return quarry

    def _incoming(self, view: View) -> tuple[Track, float] | None:
        """The track of what it is parrying, and how near a shot must pass."""
        if self.parrying is not None:
            things: tuple[TorpedoView | MineView, ...] = (*view.torpedoes, *view.mines)
            for thing in things:
                if thing.id == self.parrying:
                    return track_of(thing, PARRY_TICKS, view.parameters), kill_radius(thing, view.parameters)
        return None

    def _marks(self, view: View, helm: Helm) -> list[tuple[Track, float]]:
        """The enemies' tracks, as far as a shot is worth taking. The last loaded tube is kept for a sure thing."""
        reach = _POINT_BLANK_TICKS if self.reloading else _range_ticks(helm)
        return [
            (expected(ship, reach * 2 if ship.drone else reach, view.parameters), _TOLERANCE) for ship in view.enemies
        ]

    def _with_trigger(self, view: View, helm: Helm, buttons: int, marks: list[tuple[Track, float]]) -> int:
        life = view.parameters.torpedo_life(self.seat)
        presses = [buttons | FIRE]
        if helm.secrets.formula == "lob_shots":
            presses.append(buttons | FIRE | BOTH_TURNS)
        for press in presses:
            ship = fly(view.me, press, view.parameters, helm.secrets)
            shot = launch(ship, view.parameters) if press == presses[0] else _lob(ship)
            hits = any(first_pass(track, shot, life, tolerance) for track, tolerance in marks)
            if hits and not endangers_own_side(view, ship, shot):
                return press
        return buttons


def _dangers(view: View, helm: Helm) -> list[Peril]:
    """With a shot to take, a mine that is still far off can wait."""
    busy = view.enemies and helm.secrets.torpedoes and helm.secrets.ready_in < _NEARLY_LOADED_TICKS
    mine_ticks = _MINES_CAN_WAIT_TICKS if busy else _WATCH_TICKS
    return [
        peril
        for peril in perils(view, helm, _WATCH_TICKS, _THINGS_WATCHED)
        if (isinstance(peril.source, TorpedoView) or peril.nearest.tick <= mine_ticks) and not is_doomed(peril, view)
    ]


def _range_ticks(helm: Helm) -> int:
    return _POINT_BLANK_TICKS + int(_RANGE_PER_TORPEDO * min(MAX_QUOTA, helm.secrets.torpedoes))


def _lob(ship: ShipView) -> Motion:
    across, up = forward(ship.heading)
    return ship.x - MUZZLE * across, ship.y - MUZZLE * up, 0.0, 0.0


def _can_lob_at(helm: Helm, peril: Peril) -> bool:
    """Whether a shot left behind right now would stop it."""
    if helm.secrets.formula != "lob_shots" or helm.secrets.ready_in > 1 or not helm.secrets.torpedoes:
        return False
    track = track_of(peril.source, peril.nearest.tick, helm.parameters)
    return first_pass(track, _lob(helm.ship), PARRY_TICKS, kill_radius(peril.source, helm.parameters)) is not None


def _cruise(view: View) -> Course:
    """With nobody to shoot: cover the star where an enemy will leave hyperspace, or else look where it is going."""
    me = view.me
    for ship in view.ships:
        if ship.status == "arriving" and ship.side != me.side:
            return Course(bearing(wrap(ship.x - me.x), wrap(ship.y - me.y)))
    return Course(bearing(me.vx, me.vy))
