"""Buying between rounds. All who may shop do so at once, and the order makes no difference."""

from collections import Counter

from potshot.core.errors import IllegalCommand
from potshot.games.tankwars.rules.commands import Buy
from potshot.games.tankwars.rules.events import Bought
from potshot.games.tankwars.rules.items import ITEMS, MAX_STOCK, Item
from potshot.games.tankwars.rules.phases import Shop
from potshot.games.tankwars.rules.step import Step

ENTRY_MONEY = 3000


def open_shop(step: Step) -> Shop | None:
    allowed = (tank for tank in step.tanks if tank.human or step.options["computers_buy"])
    seats = tuple(tank.seat for tank in allowed if tank.money >= ENTRY_MONEY)
    return Shop(seats) if seats else None


def buy(step: Step, shop: Shop, seat: int, order: Buy) -> Shop | None:
    """The shop as it is afterwards; None once the last customer has left."""
    if not order.items and not order.done:
        raise IllegalCommand("Buy something, or leave the shop.", seat)
    tank = step.tanks[seat]
    for name in order.items:
        if name not in ITEMS:
            raise IllegalCommand(f"The shop does not sell {name}.", seat)
        item = Item(name)
        if tank.money < item.price:
            raise IllegalCommand(f"{item.label} costs {item.price}, and only {tank.money} is left.", seat)
        if not tank.can_buy(item):
            raise IllegalCommand(f"The stock of {item.label} is at its limit of {MAX_STOCK}.", seat)
        tank = tank.after_buying(item)
    step.tanks[seat] = tank
    step.events.extend(Bought(seat, Item(item), bundles) for item, bundles in Counter(order.items).items())
    staying = tuple(other for other in shop.seats if other != seat or not order.done)
    return Shop(staying) if staying else None
