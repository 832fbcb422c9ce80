"""The Marshal, who plays to win. `planning` finds his shots; here is how he spends what they earn."""

from potshot.core.bots import BuiltInBot
from potshot.games.tankwars.bots.shot_search import Planner
from potshot.games.tankwars.rules.commands import Buy, Command
from potshot.games.tankwars.rules.items import Item
from potshot.games.tankwars.rules.state import View

SOUND_SHIELD = 500
"""Points enough to take a direct hit."""
TAKINGS_A_ROUND = 4500
SHELLS_A_ROUND = 3
CROWD = 5
"""With this many tanks, a nuke takes two or more."""


class Marshal(BuiltInBot):
    def act(self, view: View) -> Command:
        return shopping(view) if view.shopping else Planner(view, self.rng).best_shot()


def _wishes(view: View) -> list[tuple[Item, int]]:
    """What he buys, in order, and the stock that is enough."""
    rounds_left = max(1, view.rounds - view.round)
    nukes = [(Item.NUKE_5M, rounds_left), (Item.NUKE_20K, 2)] if len(view.tanks) >= CROWD else []
    return [
        (Item.INCINERATOR, SHELLS_A_ROUND * min(rounds_left, len(view.tanks))),
        (Item.SHIELD, SOUND_SHIELD),
        *nukes,
        (Item.LASER, 400),
        (Item.DAMPENER, 30),
        (Item.SHIELD, 2 * SOUND_SHIELD + 1),
        (Item.V_GUIDANCE, 1),
        (Item.LASER, 1500),
        (Item.NUKE_5M, 1),
        (Item.H_GUIDANCE, 1),
        (Item.INCINERATOR_2, 5),
        (Item.SHIELD, 3000),
    ]


def shopping(view: View) -> Buy:
    """He seldom needs a second shot, so what he needs most is to live through the other's first: a shield."""
    me, basket = view.me, []
    to_come = TAKINGS_A_ROUND * (view.rounds - view.round - 1)
    for item, enough in _wishes(view):
        while me.count(item) < enough and me.can_buy(item):
            me = me.after_buying(item)
            basket.append(item)
        worth_saving_for = item != Item.INCINERATOR and me.money + to_come >= item.price
        if me.count(item) < enough and worth_saving_for:
            break
    return Buy(tuple(basket))
