"""Torpedoes and mines against each other."""

from math import sqrt
from operator import attrgetter

from potshot.games.spacewar.rules.events import Burst, Event
from potshot.games.spacewar.rules.motion import SIZE, wrap
from potshot.games.spacewar.rules.parameters import Parameters
from potshot.games.spacewar.rules.state import Mine, State, Torpedo

_ACROSS = attrgetter("x")


def _touch(one: Torpedo | Mine, other: Torpedo | Mine, parameters: Parameters) -> bool:
    dx, dy = wrap(other.x - one.x), wrap(other.y - one.y)
    if isinstance(one, Mine) or isinstance(other, Mine):
        return dx * dx + dy * dy <= parameters.mine_radius_squared
    # Go back to their nearest moment in the tick, so that torpedoes never pass through each other.
    vx, vy = other.vx - one.vx, other.vy - one.vy
    parting, speed_squared = dx * vx + dy * vy, vx * vx + vy * vy
    if parting > 0.0:
        back = parting / speed_squared if parting < speed_squared else 1.0
        dx, dy = dx - vx * back, dy - vy * back
    return dx * dx + dy * dy <= parameters.torpedo_radius_squared


def collide(state: State, longest_step: float, events: list[Event]) -> None:
    """Destroy all that have met. A sweep from left to right, and on round the edge, tests only neighbours."""
    parameters = state.parameters
    things: list[Torpedo | Mine] = [*state.torpedoes, *state.mines]
    if len(things) < 2:
        return
    things.sort(key=_ACROSS)
    reach = sqrt(max(0.0, parameters.mine_radius_squared, parameters.torpedo_radius_squared)) + 2 * longest_step
    struck: dict[int, Torpedo | Mine] = {}
    left_x = things[-1].x - SIZE
    for index, one in enumerate(things):
        x, earlier = one.x, index - 1
        while x - left_x <= reach and earlier > index - len(things):
            other = things[earlier]
            if not reach < abs(other.y - one.y) < SIZE - reach and _touch(one, other, parameters):
                struck[id(one)], struck[id(other)] = one, other
            earlier -= 1
            left_x = things[earlier].x - (SIZE if earlier < 0 else 0.0)
        left_x = x
    if struck:
        remove(state, list(struck.values()))
        events.extend(Burst("mine" if isinstance(one, Mine) else "torpedo", one.x, one.y) for one in struck.values())


def remove(state: State, things: list[Torpedo | Mine]) -> None:
    gone = {id(thing) for thing in things}
    state.torpedoes = [torpedo for torpedo in state.torpedoes if id(torpedo) not in gone]
    state.mines = [mine for mine in state.mines if id(mine) not in gone]
