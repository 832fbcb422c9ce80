"""The six computers of release 2.5, faults and all."""

from msgspec import field

from potshot.core.bots import BuiltInBot
from potshot.games.tankwars.bots.original_aiming import ceiling_shot, rifle_shot, wild_shot, windless_shot
from potshot.games.tankwars.bots.original_shopping import Habit, shopping
from potshot.games.tankwars.bots.ranging import Ranging
from potshot.games.tankwars.rules.commands import Command, Fire
from potshot.games.tankwars.rules.state import View


class Original(BuiltInBot):
    habit: Habit | None = None
    """Drawn on his first visit to the shop, and kept for the set."""

    def act(self, view: View) -> Command:
        if not view.shopping:
            return self.shot(view)
        self.habit = self.habit or self.rng.choice(tuple(Habit))
        return shopping(self.habit, view.me)

    def shot(self, view: View) -> Fire:
        raise NotImplementedError


class Stupid(Original):
    def shot(self, view: View) -> Fire:
        return wild_shot(view, self.rng)


class Lobber(Original):
    ranging: Ranging = field(default_factory=Ranging)

    def shot(self, view: View) -> Fire:
        return self.ranging.shot(view, self.rng)


class Rifleman(Original):
    def shot(self, view: View) -> Fire:
        return rifle_shot(view, self.rng)


class WindlessWit(Original):
    def shot(self, view: View) -> Fire:
        return windless_shot(view, self.rng)


class LobShoot(Lobber):
    def shot(self, view: View) -> Fire:
        return rifle_shot(view, self.rng) if view.rebound else self.ranging.shot(view, self.rng)


class Twanger(Original):
    def shot(self, view: View) -> Fire:
        return ceiling_shot(view, self.rng) if view.rebound else rifle_shot(view, self.rng)
