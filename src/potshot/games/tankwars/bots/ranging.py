"""Lobber's method: two shots to find the range, then a straight line through his last two landings.

A shell's range grows with the square of its power. His third shot forgets that, and usually misses; the later ones
do not.
"""

from math import copysign, sqrt
from typing import Annotated

from msgspec import Meta, Struct

from potshot.core.rng import Rng
from potshot.games.tankwars.bots.original_shopping import weapon_for
from potshot.games.tankwars.rules.commands import Fire
from potshot.games.tankwars.rules.tank import MAX_REACH
from potshot.games.tankwars.rules.view import View

ELEVATION = 75

Bounded = Annotated[int, Meta(ge=-MAX_REACH, le=MAX_REACH)]


class Ranging(Struct):
    landings: tuple[tuple[Bounded, Bounded], ...] = ()
    """The power (negative to the left) and the column reached, of his last two shots."""
    target: int | None = None
    waiting: bool = False
    """Whether his tank's last shot was one of these lobs."""

    def shot(self, view: View, rng: Rng) -> Fire:
        me = view.me
        self._observe(view)
        self.waiting = True
        if len(self.landings) < 2:
            low = 200 if self.landings else 100
            return _lob(view, self._side(view) * rng.between(low, low + 99), reach=0)
        (old_power, old_x), (power, x) = self.landings[-2:]
        third = self.target is None
        if self.target is None:
            self.target = min(view.enemies, key=lambda tank: abs(tank.x - x)).seat
        aim = view.tanks[self.target].x
        share = (aim - x) / (x - old_x)
        if third:
            wanted = power + share * (power - old_power)
        else:
            squared = power * abs(power) + share * (power * abs(power) - old_power * abs(old_power))
            wanted = copysign(sqrt(abs(squared)), squared)
        return _lob(view, round(wanted), abs(aim - me.x))

    def _observe(self, view: View) -> None:
        last = view.me.last_shot
        if self.waiting and last and last.reach is not None:
            power = last.power if last.angle < 90 else -last.power
            self.landings = (*self.landings[-1:], (power, last.reach))
            repeated = len(self.landings) == 2 and self.landings[0][1] == self.landings[1][1]
            if not repeated and self.target in (None, *(tank.seat for tank in view.enemies)):
                return
        self.landings, self.target = (), None

    def _side(self, view: View) -> int:
        if self.landings:
            return 1 if self.landings[0][0] > 0 else -1
        to_the_right = sum(tank.x > view.me.x for tank in view.enemies)
        return 1 if 2 * to_the_right >= len(view.enemies) else -1


def _lob(view: View, power: int, reach: float) -> Fire:
    me = view.me
    return Fire(ELEVATION if power > 0 else 180 - ELEVATION, min(abs(power), me.max_power), weapon_for(me, reach))
