"""How the lesson's steps and the challenges are judged."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from potshot.core.challenge import Verdict
from potshot.games.tankwars.rules import events
from potshot.games.tankwars.rules.catalogue import CATALOGUE
from potshot.games.tankwars.rules.events import Cause, Event, Surface
from potshot.games.tankwars.rules.items import Item
from potshot.games.tankwars.rules.view import View

PLAYER = 0


@dataclass
class DestroyTanks:
    """Destroy tanks, in a certain way, before the live ammunition runs out. The cost is the player's shots."""

    praise: str
    """What to say on success."""
    tanks: int = 1
    at_once: bool = False
    """Whether one shot has to take them all."""
    any_damage: bool = False
    """Whether any harm at all counts as much as a kill."""
    weapon: Item | None = None
    cause: Cause | None = None
    off: Surface | None = None
    """What the shot must have bounced off."""
    otherwise: str = "The target is gone, but not in the way that was asked."
    """What to say if the targets go, but not as asked."""
    _shots: int = 0
    _fired: Item | None = None
    _bounces: set[Surface] = field(default_factory=set)
    _destroyed: set[int] = field(default_factory=set)

    def judge(self, view: View, happened: Sequence[Event]) -> Verdict | None:
        for event in happened:
            self._note(event)
        if not view.me.alive:
            return Verdict(False, "Your tank was destroyed.")
        if len(self._destroyed) >= self.tanks:
            return Verdict(True, self.praise, self._shots)
        within_reach = len(view.enemies) + (0 if self.at_once else len(self._destroyed))
        if within_reach < self.tanks and any(isinstance(event, _SHOT_OVER) for event in happened):
            return Verdict(False, self.otherwise)
        live = [self.weapon] if self.weapon else CATALOGUE.weapons.keys() - {Item.LEAD_BALL}
        if events.TurnStart(PLAYER) in happened and not any(map(view.me.can_fire, live)):
            return Verdict(False, f"You have no {self.weapon.label if self.weapon else 'ammunition'} left.")
        return None

    def _note(self, event: Event) -> None:
        match event:
            case events.Fired(seat=seat, weapon=weapon):
                self._shots += seat == PLAYER
                self._fired, self._bounces = weapon, set()
                if self.at_once:
                    self._destroyed.clear()
            case events.Bounced(off=surface):
                self._bounces.add(surface)
            case events.Hurt(seat=seat, cause=cause) | events.Destroyed(seat=seat, cause=cause):
                enough = self.any_damage or isinstance(event, events.Destroyed)
                as_asked = self.weapon in (None, self._fired) and self.cause in (None, cause)
                if seat != PLAYER and enough and as_asked and self.off in (None, *self._bounces):
                    self._destroyed.add(seat)


_SHOT_OVER = (events.TurnStart, events.RoundEnd)
