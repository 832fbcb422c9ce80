"""A Tank Wars bot that finds the range with `fly` before it fires.

python3 run.py sim tankwars --players examples/tankwars_bot.py:Gunner,lobber --matches 5
"""

import random

from potshot.games.tankwars import Buy, Fire, Item, View, fly


class Gunner:
    def __init__(self, seat: int, seed: int) -> None:
        self.random = random.Random(seed)

    def act(self, view: View) -> Fire | Buy:
        me = view.me
        if view.shopping:
            return Buy((Item.SHIELD,) if me.can_buy(Item.SHIELD) else ())

        target = min(view.enemies, key=lambda tank: abs(tank.x - me.x))
        elevation = self.random.randint(35, 70)
        angle = elevation if target.x > me.x else 180 - elevation

        def miss(shot: Fire) -> float:
            landing = fly(view, shot).landing
            return abs(landing[0] - target.x) if landing else float("inf")

        powers = range(100, min(500, me.max_power) + 1, 10)
        return min((Fire(angle, power) for power in powers), key=miss)
