"""Buying between rounds. All who may shop do so at once, and the order makes no difference."""

from collections import Counter

from potshot.core.errors import IllegalCommand
from potshot.games.tankwars.rules.battle import Battle
from potshot.games.tankwars.rules.catalogue import CATALOGUE
from potshot.games.tankwars.rules.commands import Buy
from potshot.games.tankwars.rules.events import Bought
from potshot.games.tankwars.rules.items import MAX_STOCK, Item
from potshot.games.tankwars.rules.phases import Shop

ENTRY_MONEY = 3000
"""Where everyone is given money, any will do."""


def open_shop(battle: Battle) -> Shop | None:
    allowed = (tank for tank in battle.tanks if tank.human or battle.options["computers_buy"])
    least = 1 if battle.options["start_money"] or battle.options["round_pay"] else ENTRY_MONEY
    seats = tuple(tank.seat for tank in allowed if tank.money >= least)
    return Shop(seats) if seats else None


def buy(battle: Battle, shop: Shop, seat: int, order: Buy) -> Shop | None:
    """The shop as it is afterwards; None once the last seat has left."""
    if not order.items and not order.done:
        raise IllegalCommand("Buy something, or leave the shop.", seat)
    tank = battle.tanks[seat]
    for name in order.items:
        if not isinstance(name, str) or name not in CATALOGUE.on_sale(battle.options["arsenal"]):
            raise IllegalCommand(f"The shop does not sell {name}.", seat)
        item = Item(name)
        if tank.money < item.price:
            raise IllegalCommand(f"{item.label} costs {item.price}, and only {tank.money} is left.", seat)
        if not tank.can_buy(item):
            raise IllegalCommand(f"The stock of {item.label} is at its limit of {MAX_STOCK}.", seat)
        tank = tank.after_buying(item)
    battle.tanks[seat] = tank
    battle.events.extend(Bought(seat, Item(item), bundles) for item, bundles in Counter(order.items).items())
    staying = tuple(other for other in shop.seats if other != seat or not order.done)
    return Shop(staying) if staying else None
