"""Space-mines: laying them, their orbits and their return."""

from math import sqrt

from potshot.games.spacewar.rules.events import Burst, Event, MinesReturned
from potshot.games.spacewar.rules.motion import HALF, integrate
from potshot.games.spacewar.rules.state import Mine, State


def lay_mines(state: State, count: int) -> None:
    """Anywhere, at the speed of a circular orbit, going either way round."""
    rng = state.separate_rng()
    state.mines, state.mineless_ticks = [], 0
    for _ in range(count):
        x, y = rng.uniform(-HALF, HALF), rng.uniform(-HALF, HALF)
        distance = max(1.0, sqrt(x * x + y * y))
        rate = rng.choice((-1.0, 1.0)) * sqrt(max(0.0, state.parameters.gravity) / distance) / distance
        state.mines.append(Mine(state.new_id(), x, y, -y * rate, x * rate))


def move_mines(state: State, events: list[Event]) -> None:
    parameters = state.parameters
    gravity, sun_radius, step = parameters.gravity, parameters.sun_radius, parameters.time_step
    for mine in state.mines:
        x, y = mine.x, mine.y
        if -sun_radius <= x <= sun_radius and sqrt(x * x + y * y) <= sun_radius:
            state.mines = [other for other in state.mines if other is not mine]
            events.append(Burst("mine", x, y))
        else:
            mine.x, mine.y, mine.vx, mine.vy = integrate(
                x, y, mine.vx, mine.vy, 0.0, 0.0, gravity, sun_radius, step, step
            )


def tick_mine_return(state: State, count: int, events: list[Event]) -> None:
    """A tick with every mine gone."""
    state.mineless_ticks += 1
    if state.mineless_ticks >= state.parameters.reincarnation_ticks:
        lay_mines(state, count)
        events.append(MinesReturned())
