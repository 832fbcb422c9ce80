"""What follows what: a shot's aftermath, the next turn, the end of a round, the shop."""

from potshot.games.tankwars.rules.deaths import start_death
from potshot.games.tankwars.rules.events import Destroyed, RoundEnd, RoundStart, TurnStart
from potshot.games.tankwars.rules.falls import roll_crumble, start_falls
from potshot.games.tankwars.rules.items import Item
from potshot.games.tankwars.rules.phases import Aiming, Finished, Opening, Phase, Victory
from potshot.games.tankwars.rules.rounds import lay_out
from potshot.games.tankwars.rules.scenario import Scenario
from potshot.games.tankwars.rules.shop import open_shop
from potshot.games.tankwars.rules.state import State
from potshot.games.tankwars.rules.step import Step
from potshot.games.tankwars.rules.tank import Tank

SURVIVAL_POINTS = 1000
"""For each player in the round."""
REMINDER_LAPS = 5
DRAW_QUIET_LAPS = 20
DRAW_LAPS = 100


def _takes_turns(tank: Tank) -> bool:
    return tank.alive and not tank.passive


def human_alive(state: State) -> bool:
    return any(tank.human and _takes_turns(tank) for tank in state.tanks)


def begin_play(step: Step) -> Phase:
    state = step.state
    step.events.append(RoundStart(state.round, state.wind, state.rebound))
    return _begin_turn(step) if _takes_turns(step.tanks[state.turn]) else _next_turn(step)


def _begin_turn(step: Step) -> Aiming:
    seat = step.state.turn
    if not step.tanks[seat].can_fire(step.tanks[seat].plain_weapon):  # or the turn could never end
        step.tanks[seat] = step.tanks[seat].stocked(Item.LEAD_BALL, 1)
    step.events.append(TurnStart(seat))
    return Aiming()


def aftermath(step: Step) -> Phase:
    """The next thing due once a shot, a crumble, a fall or a death has run its course."""
    return roll_crumble(step) or start_falls(step) or start_death(step) or _mass_kill(step) or _next_turn(step)


def _mass_kill(step: Step) -> Phase | None:
    if not step.state.mass_kill:
        return None
    for tank in tuple(step.tanks):
        if tank.alive:
            step.change(tank.seat, hull=0)
            step.events.append(Destroyed(tank.seat, "mass_kill", None))
    return start_death(step)


def _next_turn(step: Step) -> Phase:
    state = step.state
    alive = [tank for tank in step.tanks if tank.alive]
    if len(alive) < 2 or not any(map(_takes_turns, alive)):
        return _end_round(step, alive[0].seat if len(alive) == 1 else None)
    place = state.order.index(state.turn)
    while True:
        place = (place + 1) % len(state.order)
        if place == 0:
            state.laps += 1
            state.quiet_laps = 0 if state.hull_lost else state.quiet_laps + 1
            state.hull_lost = False
        if _takes_turns(step.tanks[state.order[place]]):
            break
    if (state.quiet_laps >= DRAW_QUIET_LAPS or state.laps >= DRAW_LAPS) and not human_alive(state):
        return _end_round(step, None)
    state.turn = state.order[place]
    return _begin_turn(step)


def _end_round(step: Step, winner: int | None) -> Victory:
    if winner is not None:
        step.award(winner, SURVIVAL_POINTS * len(step.tanks))
        step.change(winner, wins=step.tanks[winner].wins + 1)
    step.state.rounds_finished = step.state.round
    step.state.mass_kill = False
    step.events.append(RoundEnd(step.state.round, winner))
    return Victory(winner)


def after_status(step: Step) -> Phase:
    if step.state.round >= step.options["rounds"]:
        return Finished()
    return open_shop(step) or next_round(step)


def next_round(step: Step) -> Opening:
    if step.state.rounds_finished < step.state.round:  # a scenario's shop, before a round that is laid out already
        return Opening()
    step.state.round += 1
    return lay_out(step, Scenario())
