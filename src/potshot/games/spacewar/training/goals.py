"""What a lesson's step or a challenge asks of seat 0."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace

from potshot.core.challenge import Verdict
from potshot.games.spacewar.rules.events import Destroyed, Event, Fired
from potshot.games.spacewar.rules.motion import HALF, HEADINGS, bearing
from potshot.games.spacewar.rules.parameters import TICK_RATE
from potshot.games.spacewar.rules.view import View

_DEATH_MESSAGES = {
    "sun": "You fell into the sun.",
    "mine": "You hit a mine.",
    "torpedo": "A torpedo hit you.",
    "self_destruct": "You blew up too far from them.",
}


def _kills(events: Sequence[Event]) -> list[Destroyed]:
    return [event for event in events if isinstance(event, Destroyed) and event.killer == 0 != event.seat]


@dataclass
class ShipGoal(ABC):
    """Dying before it is done is a failure. Its cost is the seconds that it took."""

    praise: str

    def judge(self, view: View, events: Sequence[Event]) -> Verdict | None:
        if view.phase != "play":
            return None
        if verdict := self.progress(view, events):
            return replace(verdict, cost=view.tick / TICK_RATE)
        death = next((event for event in events if isinstance(event, Destroyed) and event.seat == 0), None)
        return self.died(death) if death else None

    @abstractmethod
    def progress(self, view: View, events: Sequence[Event]) -> Verdict | None: ...

    def died(self, death: Destroyed) -> Verdict | None:
        own_shot = (death.cause, death.killer) == ("torpedo", 0)
        return Verdict(
            False, "You ran into your own shot." if own_shot else _DEATH_MESSAGES.get(death.cause, "You blew up.")
        )

    def passed_if(self, done: bool) -> Verdict | None:
        return Verdict(True, self.praise) if done else None


@dataclass
class TurnBothWays(ShipGoal):
    headings: float
    _left: float = 0.0
    _right: float = 0.0

    def progress(self, view: View, events: Sequence[Event]) -> Verdict | None:
        self._left += max(0.0, -view.me.spin)
        self._right += max(0.0, view.me.spin)
        return self.passed_if(min(self._left, self._right) >= self.headings)


@dataclass
class CrossAnEdge(ShipGoal):
    def progress(self, view: View, events: Sequence[Event]) -> Verdict | None:
        return self.passed_if(max(abs(view.me.x - view.me.vx), abs(view.me.y - view.me.vy)) > HALF)


@dataclass
class SwingRound(ShipGoal):
    turns: float
    _swung: float = 0.0

    def progress(self, view: View, events: Sequence[Event]) -> Verdict | None:
        me = view.me
        swing = bearing(me.x, me.y) - bearing(me.x - me.vx, me.y - me.vy)
        self._swung += (swing / HEADINGS + 0.5) % 1 - 0.5
        return self.passed_if(abs(self._swung) >= self.turns)


@dataclass
class Kill(ShipGoal):
    """Shoot any other ship, in the way that is asked."""

    across_edge: bool = False
    from_grave: bool = False
    lobbed: bool = False

    def progress(self, view: View, events: Sequence[Event]) -> Verdict | None:
        if self.lobbed and any(isinstance(event, Fired) and event.seat == 0 and not event.lobbed for event in events):
            return Verdict(False, "That was an ordinary shot. For a lob shot, fire while you hold the other control.")
        for kill in _kills(events):
            if self.across_edge and not kill.across_edge:
                return Verdict(False, "A hit, but your torpedo never crossed an edge.")
            if self.from_grave and not kill.from_grave:
                return Verdict(False, "A hit, but you were still alive to see it.")
            return Verdict(True, self.praise)
        can_fire = view.me.status != "dead" and view.secrets and view.secrets.torpedoes
        if can_fire or any(torpedo.owner == 0 for torpedo in view.torpedoes):
            return None
        if view.me.status != "dead":
            return Verdict(False, "Every shot missed.")
        return Verdict(False, "None of your shots hit.") if self.from_grave else None

    def died(self, death: Destroyed) -> Verdict | None:
        return None if self.from_grave else super().died(death)


@dataclass
class Slingshot(ShipGoal):
    """Be this far from the sun at this speed, in units a tick."""

    distance: float
    speed: float
    _climbing: bool = False

    def progress(self, view: View, events: Sequence[Event]) -> Verdict | None:
        me = view.me
        outward = me.x * me.vx + me.y * me.vy > 0
        self._climbing |= outward
        if me.x * me.x + me.y * me.y >= self.distance * self.distance:
            fast = me.vx * me.vx + me.vy * me.vy >= self.speed * self.speed
            return self.passed_if(fast) or Verdict(False, "Too slow. Switch on nearer the sun, and keep it held.")
        if self._climbing and not outward and me.status == "flying":
            return Verdict(False, "The sun pulled you back.")
        return None


@dataclass
class SurviveTorpedoes(ShipGoal):
    """Live until no other ship's torpedo is left."""

    def progress(self, view: View, events: Sequence[Event]) -> Verdict | None:
        return self.passed_if(view.me.status == "flying" and all(shot.owner == 0 for shot in view.torpedoes))


@dataclass
class SelfDestructKills(ShipGoal):
    ships: int

    def progress(self, view: View, events: Sequence[Event]) -> Verdict | None:
        if kills := _kills(events):
            return self.passed_if(len(kills) >= self.ships) or Verdict(False, "That was only one of them.")
        return None


@dataclass
class Stop(ShipGoal):
    """Be slower than this, in units a tick."""

    speed: float

    def progress(self, view: View, events: Sequence[Event]) -> Verdict | None:
        me = view.me
        return self.passed_if(me.status == "flying" and me.vx * me.vx + me.vy * me.vy < self.speed * self.speed)


@dataclass
class ClearMines(ShipGoal):
    def progress(self, view: View, events: Sequence[Event]) -> Verdict | None:
        return self.passed_if(view.me.status == "flying" and not view.mines)


@dataclass
class WinDuel(ShipGoal):
    """Outlive the other ship, whatever destroys it."""

    def progress(self, view: View, events: Sequence[Event]) -> Verdict | None:
        return self.passed_if(view.me.status != "dead" and view.ships[1].status == "dead")
