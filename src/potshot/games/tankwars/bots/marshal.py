"""The Marshal, who plays to win. `shot_search` and `moving` find his moves; here is how he spends what they earn."""

from potshot.core.bots import BuiltInBot
from potshot.core.jobs import Work, finish
from potshot.games.tankwars.bots.moving import DODGE_CELLS, best_move
from potshot.games.tankwars.rules.catalogue import CATALOGUE
from potshot.games.tankwars.rules.commands import Buy, Command
from potshot.games.tankwars.rules.items import Item
from potshot.games.tankwars.rules.view import View

SAFE_SHIELD_POINTS = 500
"""Points enough to take a direct hit."""
MONEY_PER_ROUND = 4500
SHELLS_PER_ROUND = 3
MANY_TANKS = 5
"""With this many tanks, a nuke takes two or more."""


class Marshal(BuiltInBot):
    def act(self, view: View) -> Command:
        return finish(self.think(view))

    def think(self, view: View) -> Work[Command]:
        if view.shopping:
            return shopping(view)
        return (yield from best_move(view, self.rng))


def _shopping_list(view: View) -> list[tuple[Item, int]]:
    """What he buys, in order, and the stock that is enough."""
    rounds_left = max(1, view.rounds - view.round)
    nukes = [(Item.NUKE_5M, rounds_left), (Item.NUKE_20K, 2)] if len(view.tanks) >= MANY_TANKS else []
    rivals = [tank for tank in view.tanks if tank.side != view.me.side]
    wanted = [
        (Item.INCINERATOR, SHELLS_PER_ROUND * min(rounds_left, len(view.tanks))),
        (Item("fuel"), DODGE_CELLS * view.together),
        (Item.SHIELD, SAFE_SHIELD_POINTS),
        (
            Item("digger"),
            view.tanks_fall and any(tank.count(Item.SHIELD) or tank.can_buy(Item.SHIELD) for tank in rivals),
        ),
        (Item("mirv"), len(rivals) > 1),
        (Item("repulser"), 1),
        *nukes,
        *((Item(name), 1) for name in ("teleport", "napalm", "roller", "bouncer", "fuel")),
        (Item.LASER, 400),
        (Item.DAMPENER, 30),
        (Item.SHIELD, 2 * SAFE_SHIELD_POINTS + 1),
        (Item.V_GUIDANCE, 1),
        (Item.LASER, 1500),
        (Item.NUKE_5M, 1),
        (Item.H_GUIDANCE, 1),
        (Item.INCINERATOR_2, 5),
        (Item.SHIELD, 3000),
        *((item, spec.bot_stock) for item, spec in CATALOGUE.items.items() if spec.bot_stock),
    ]
    on_sale = CATALOGUE.on_sale(view.arsenal)
    return [(item, enough) for item, enough in wanted if item in on_sale]


def shopping(view: View) -> Buy:
    """He seldom needs a second shot, so what he needs most is to live through the other's first: a shield."""
    me, basket = view.me, []
    to_come = MONEY_PER_ROUND * (view.rounds - view.round - 1)
    for item, enough in _shopping_list(view):
        while me.count(item) < enough and me.can_buy(item):
            me = me.after_buying(item)
            basket.append(item)
        worth_saving_for = (
            item != Item.INCINERATOR and not CATALOGUE.items[item].extended and me.money + to_come >= item.price
        )
        if me.count(item) < enough and worth_saving_for:
            break
    return Buy(tuple(basket))
