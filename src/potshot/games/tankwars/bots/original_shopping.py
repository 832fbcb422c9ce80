"""How the six original bots shop, and what they load."""

from enum import StrEnum, auto

from potshot.games.tankwars.rules.commands import Buy
from potshot.games.tankwars.rules.items import Item
from potshot.games.tankwars.rules.tank import Tank


class Habit(StrEnum):
    CHEAP = auto()
    BIGGEST = auto()
    LASERS = auto()
    DEFENCES = auto()


SHOPPING_LISTS: dict[Habit, tuple[tuple[Item, int], ...]] = {
    Habit.CHEAP: ((Item.INCINERATOR, 20), (Item.INCINERATOR_2, 100)),
    Habit.BIGGEST: ((Item.INCINERATOR, 3), (Item.NUKE_5M, 20), (Item.NUKE_20K, 20)),
    Habit.LASERS: ((Item.INCINERATOR, 3), (Item.LASER, 500), (Item.NUKE_5M, 20), (Item.NUKE_20K, 20)),
    Habit.DEFENCES: ((Item.INCINERATOR, 3), (Item.SHIELD, 1000), (Item.DAMPENER, 50)),
}
"""What each habit buys, in order, and the stock that is enough."""

BIG_BLASTS = (Item.NUKE_5M, Item.NUKE_20K, Item.INCINERATOR_2)


def shopping(habit: Habit, tank: Tank) -> Buy:
    basket = []
    for item, enough in SHOPPING_LISTS[habit]:
        while tank.count(item) < enough and tank.can_buy(item):
            tank = tank.after_buying(item)
            basket.append(item)
    return Buy(tuple(basket))


def weapon_for(tank: Tank, reach: float) -> Item:
    """The biggest blast that will not take in the tank itself, if it lands `reach` cells away."""
    return next((item for item in BIG_BLASTS if tank.can_fire(item) and reach > item.radius), tank.default_weapon)
