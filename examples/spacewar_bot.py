"""A Spacewar bot. Try it with: potshot spacewar --players human,examples/spacewar_bot.py:Hunter"""

import math

from potshot.games.spacewar import Buttons, bearing, drift, wrap


class Hunter:
    def __init__(self, seat, seed):
        self.way_round = 1 if seed % 2 else -1

    def act(self, view):
        me = view.me
        if any(math.hypot(x, y) < 50 for x, y in coast(me, view, 200)):  # falling: thrust sideways and swing by
            way = math.copysign(1, me.x * me.vy - me.y * me.vx + 20 * self.way_round)
            return steer(me, bearing(-me.y * way, me.x * way), Buttons.THRUST, within=12)
        paths = [coast(enemy, view, 70) for enemy in view.enemies]
        for tick, places in enumerate(zip(*paths, strict=True), 1):  # the soonest that a torpedo could meet one
            for x, y in places:
                dx, dy = wrap(x - me.x - me.vx * tick), wrap(y - me.y - me.vy * tick)
                if math.hypot(dx, dy) < 24 + view.parameters.muzzle_speed * tick:
                    return steer(me, bearing(dx, dy), Buttons.FIRE, within=1)
        return Buttons.NONE


def coast(ship, view, ticks):
    x, y, vx, vy = ship.x, ship.y, ship.vx, ship.vy
    for _ in range(ticks):
        x, y, vx, vy = drift(x, y, vx, vy, view.parameters)
        yield x, y


def steer(me, heading, button, within):
    """Turn towards `heading`, and press `button` once within so many headings of it."""
    error = (heading - me.heading + 64) % 128 - 64
    turn = Buttons.RIGHT if error > 1 else Buttons.LEFT if error < -1 else Buttons.NONE
    return turn | (button if abs(error) <= within else Buttons.NONE)
