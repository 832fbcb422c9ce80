"""The aim that a player is offered for a round's first shot. The tank keeps the original's, which may point up."""

from potshot.games.tankwars.rules.ballistics import distance
from potshot.games.tankwars.rules.commands import Fire
from potshot.games.tankwars.rules.flight import fly
from potshot.games.tankwars.rules.scenario import USUAL_POWER
from potshot.games.tankwars.rules.tank import TANK_WIDTH
from potshot.games.tankwars.rules.view import View

ELEVATIONS = (75, 60, 45, 30, 82, 15)


def _clearance(view: View, shot: Fire) -> float:
    """How far beyond the blast's reach the shooter and its team-mates stand, with room for the crater's edge."""
    landing = fly(view, shot).landing
    if landing is None:
        return 0.0
    reach = 1.5 * view.me.weapon.radius + TANK_WIDTH
    return min(0.0, *(distance(tank, *landing) - reach for tank in (view.me, *view.team_mates)))


def opening_aim(view: View) -> Fire:
    """The aim that `view.me` has, or if that would harm its own side, one toward the enemy that would not."""
    me = view.me
    if me.power != USUAL_POWER:  # a scenario has chosen it
        return Fire(me.angle, me.power, me.weapon)
    rightward = 2 * sum(tank.x > me.x for tank in view.enemies) >= len(view.enemies)
    angles = [me.angle, *(up if right else 180 - up for up in ELEVATIONS for right in (rightward, not rightward))]
    tried = []
    for power in (me.power, 2 * me.power):
        for angle in angles:
            shot = Fire(angle, min(power, me.max_power), me.weapon)
            if (clearance := _clearance(view, shot)) == 0:
                return shot
            tried.append((clearance, shot))
    return max(tried, key=lambda each: each[0])[1]
