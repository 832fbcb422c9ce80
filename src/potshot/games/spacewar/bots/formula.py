"""Hyperspace and the formula options: choosing one, and the last resorts that some of them give."""

from collections.abc import Sequence

from potshot.core.rng import Rng
from potshot.games.spacewar.bots.aiming import distance_between
from potshot.games.spacewar.rules.buttons import ALL_FOUR, BOTH_TURNS, SELECTIONS, Formula
from potshot.games.spacewar.rules.collisions import part_at
from potshot.games.spacewar.rules.motion import wrap
from potshot.games.spacewar.rules.view import Secrets, View

_BUTTONS_FOR = {formula: buttons for buttons, formula in SELECTIONS.items()}


def before_play(view: View, rng: Rng, liked: Sequence[Formula]) -> int:
    """The buttons for "OPT!" and the countdown. `rng` is not advanced in "OPT!", so one choice is held."""
    if view.phase == "options":
        return _BUTTONS_FOR[Rng(rng.state).choice(liked)]
    rng.bits()
    return 0


def _dies_now(view: View, secrets: Secrets, heading: float) -> bool:
    """Whether the ship is destroyed in the coming tick, having turned to `heading`."""
    me, parameters = view.me, view.parameters
    radius = max(0.0, parameters.sun_radius)
    if me.x * me.x + me.y * me.y < radius * radius and secrets.formula != "heat_shield":
        return True
    points = [(mine.x, mine.y) for mine in view.mines]
    for shot in view.torpedoes:
        points += [(shot.x, shot.y), (shot.x - shot.vx / 2, shot.y - shot.vy / 2)]
    spare_left = parameters.partial_damage and not secrets.left_damaged
    spare_right = parameters.partial_damage and not secrets.right_damaged
    harmless = (None, spare_left and "left_fin", spare_right and "right_fin")
    return any(part_at(wrap(x - me.x), wrap(y - me.y), heading, me.beginner) not in harmless for x, y in points)


def last_resort(view: View, secrets: Secrets, heading: float) -> int:
    """The buttons for hyperspace or the self-destruct if death is otherwise certain, or else 0."""
    if not (secrets.can_jump or secrets.formula == "self_destruct") or not _dies_now(view, secrets, heading):
        return 0
    if secrets.can_jump:
        return BOTH_TURNS
    me, reach = view.me, view.parameters.blast_radius_squared
    mates = [ship for ship in view.ships if ship.side == me.side and ship is not me and ship.status == "flying"]
    return 0 if any((gap := distance_between(me, mate)) * gap <= reach for mate in mates) else ALL_FOUR
