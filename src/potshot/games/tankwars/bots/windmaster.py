"""Wind Master, after the bot of the game's later releases: Windless Wit, once he has heard of wind."""

from potshot.games.tankwars.bots.arcs import arcs_to, longest_throw, middle
from potshot.games.tankwars.bots.original_shopping import weapon_for
from potshot.games.tankwars.bots.originals import Original
from potshot.games.tankwars.rules.ballistics import distance
from potshot.games.tankwars.rules.commands import Fire
from potshot.games.tankwars.rules.view import View


class WindMaster(Original):
    """He takes no notice of hills or walls, but varies the height of his lobs, so one soon gets through."""

    def shot(self, view: View) -> Fire:
        me, target = view.me, self.rng.choice(view.enemies)
        ticks = abs(target.x - me.x) / self.rng.uniform(1, 3)
        arcs = arcs_to(view, middle(target))
        if not arcs:
            throw = longest_throw(view, target)
            return Fire(throw.angle, throw.power)
        arc = min(arcs, key=lambda arc: abs(arc.ticks - ticks))
        return Fire(arc.angle, arc.power, weapon_for(me, distance(me, target.x, target.y)))
