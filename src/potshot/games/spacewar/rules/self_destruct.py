"""The formula option that takes everything nearby with it."""

from potshot.games.spacewar.rules.events import Burst, Event, Misfired
from potshot.games.spacewar.rules.motion import wrap
from potshot.games.spacewar.rules.scores import destroy
from potshot.games.spacewar.rules.state import Mine, Ship, State, Torpedo

MISFIRE_PERCENT = 5


def _squared_distance(ship: Ship, other: Ship | Mine | Torpedo) -> float:
    dx, dy = wrap(other.x - ship.x), wrap(other.y - ship.y)
    return dx * dx + dy * dy


def self_destruct(state: State, ships: list[Ship], events: list[Event]) -> None:
    """Set off these ships at one instant."""
    for ship in ships:
        if state.rng.chance(MISFIRE_PERCENT):
            ship.disabled = True
            events.append(Misfired(ship.seat))
    bombs = state.rng.shuffled([ship for ship in ships if not ship.disabled])  # no seat wins a tie by its number
    if not bombs:
        return
    reach = state.parameters.blast_radius_squared

    def nearest(thing: Ship | Mine | Torpedo) -> Ship:
        return min(bombs, key=lambda bomb: (bomb is not thing, _squared_distance(bomb, thing)))

    def caught(thing: Ship | Mine | Torpedo) -> bool:
        bomb = nearest(thing)
        return bomb is thing or _squared_distance(bomb, thing) <= reach

    for ship in state.ships:
        if ship.status == "flying" and caught(ship):
            events.append(destroy(state, ship, "self_destruct", nearest(ship).seat))
    events.extend(Burst("mine", mine.x, mine.y) for mine in state.mines if caught(mine))
    state.mines = [mine for mine in state.mines if not caught(mine)]
    state.torpedoes = [torpedo for torpedo in state.torpedoes if not caught(torpedo)]
