"""The six bots of release 2.5, faults and all."""

from msgspec import field

from potshot.core.bots import BuiltInBot
from potshot.core.jobs import Work, finish, in_one_slice
from potshot.games.tankwars.bots.original_aiming import ceiling_shot, random_shot, rifle_shot, windless_shot
from potshot.games.tankwars.bots.original_shopping import Habit, shopping
from potshot.games.tankwars.bots.ranging import Ranging
from potshot.games.tankwars.rules.commands import Command, Fire
from potshot.games.tankwars.rules.view import View


class Original(BuiltInBot):
    habit: Habit | None = None
    """Chosen on his first visit to the shop, and kept for the set."""

    def act(self, view: View) -> Command:
        return finish(self.think(view))

    def think(self, view: View) -> Work[Command]:
        if not view.shopping:
            return (yield from self.aim(view))
        self.habit = self.habit or self.rng.choice(tuple(Habit))
        return shopping(self.habit, view.me)

    def aim(self, view: View) -> Work[Fire]:
        """A bot that looks at every enemy's cover overrides this, and a quick one overrides `shot`."""
        return in_one_slice(lambda: self.shot(view))

    def shot(self, view: View) -> Fire:
        raise NotImplementedError


class Stupid(Original):
    def shot(self, view: View) -> Fire:
        return random_shot(view, self.rng)


class Lobber(Original):
    ranging: Ranging = field(default_factory=Ranging)

    def shot(self, view: View) -> Fire:
        return self.ranging.shot(view, self.rng)


class Rifleman(Original):
    def aim(self, view: View) -> Work[Fire]:
        return rifle_shot(view, self.rng)


class WindlessWit(Original):
    def shot(self, view: View) -> Fire:
        return windless_shot(view, self.rng)


class LobShoot(Lobber):
    def aim(self, view: View) -> Work[Fire]:
        return rifle_shot(view, self.rng) if view.rebound else super().aim(view)


class Twanger(Original):
    def aim(self, view: View) -> Work[Fire]:
        return ceiling_shot(view, self.rng) if view.rebound else rifle_shot(view, self.rng)
