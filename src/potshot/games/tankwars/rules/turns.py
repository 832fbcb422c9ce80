"""What follows what: a shot's crumble, falls and deaths, the next turn, the end of a round, the shop."""

from potshot.games.tankwars.rules.battle import Battle
from potshot.games.tankwars.rules.catalogue import CATALOGUE
from potshot.games.tankwars.rules.deaths import start_death
from potshot.games.tankwars.rules.events import Destroyed, Paid, RoundEnd, RoundStart, TurnStart
from potshot.games.tankwars.rules.falls import roll_crumble, start_falls
from potshot.games.tankwars.rules.items import Item
from potshot.games.tankwars.rules.phases import Aiming, Finished, Opening, Phase, Victory
from potshot.games.tankwars.rules.rounds import set_up_round
from potshot.games.tankwars.rules.scenario import Scenario
from potshot.games.tankwars.rules.scores import SURVIVAL_POINTS
from potshot.games.tankwars.rules.shop import open_shop
from potshot.games.tankwars.rules.state import State
from potshot.games.tankwars.rules.tank import Tank

REMINDER_LAPS = 5
DRAW_QUIET_LAPS = 20
DRAW_LAPS = 100


def _takes_turns(tank: Tank) -> bool:
    return tank.alive and not tank.passive


def human_alive(state: State) -> bool:
    return any(tank.human and _takes_turns(tank) for tank in state.tanks)


def begin_play(battle: Battle) -> Phase:
    state = battle.state
    battle.events.append(RoundStart(state.round, state.wind, state.rebound, state.walls))
    return _begin_turn(battle) if _takes_turns(battle.tanks[state.turn]) else _next_turn(battle)


def _begin_turn(battle: Battle) -> Aiming:
    state = battle.state
    if battle.options["turns"] == "together":
        state.volley = tuple(tank.seat for tank in battle.tanks if _takes_turns(tank))
        state.turn, state.blame = state.volley[0], [None] * len(battle.tanks)
    for seat in state.volley or (state.turn,):
        if not battle.tanks[seat].can_fire(battle.tanks[seat].default_weapon):  # or the turn could never end
            battle.tanks[seat] = battle.tanks[seat].stocked(Item.LEAD_BALL, 1)
        battle.events.append(TurnStart(seat))
    return Aiming()


def next_phase(battle: Battle) -> Phase:
    """The next thing due once a shot, a crumble, a fall or a death is over."""
    return (
        roll_crumble(battle) or start_falls(battle) or start_death(battle) or _mass_kill(battle) or _next_turn(battle)
    )


def _mass_kill(battle: Battle) -> Phase | None:
    if not battle.state.mass_kill:
        return None
    for tank in tuple(battle.tanks):
        if tank.alive:
            battle.change(tank.seat, hull=0)
            battle.events.append(Destroyed(tank.seat, "mass_kill", None))
    return start_death(battle)


def _next_turn(battle: Battle) -> Phase:
    state = battle.state
    alive = [tank for tank in battle.tanks if tank.alive]
    sides = {tank.side for tank in alive}
    if not alive:
        return _end_round(battle, _best_of_last_volley(state))
    if len(sides) < 2 or not any(map(_takes_turns, alive)):
        return _end_round(battle, alive[0] if len(sides) == 1 else None)
    place = state.order.index(state.turn)
    if state.volley:
        _end_lap(state)
    while not state.volley:
        place = (place + 1) % len(state.order)
        if place == 0:
            _end_lap(state)
        if _takes_turns(battle.tanks[state.order[place]]):
            break
    if (state.quiet_laps >= DRAW_QUIET_LAPS or state.laps >= DRAW_LAPS) and not human_alive(state):
        return _end_round(battle, None)
    state.turn = state.order[place]
    return _begin_turn(battle)


def _end_lap(state: State) -> None:
    state.laps += 1
    state.quiet_laps = 0 if state.hull_lost else state.quiet_laps + 1
    state.hull_lost = False


def _best_of_last_volley(state: State) -> Tank | None:
    """If one volley kills all who were left, the one of them who earned most in the round wins it."""
    last = [] if state.mass_kill else [state.tanks[seat] for seat in state.volley]
    best = [tank for tank in last if tank.earned > 0 and tank.earned == max(other.earned for other in last)]
    return best[0] if len({tank.side for tank in best}) == 1 else None


def _end_round(battle: Battle, winner: Tank | None) -> Victory:
    state, pay = battle.state, battle.options["round_pay"]
    for tank in tuple(battle.tanks):
        if winner and tank.side == winner.side:
            battle.award(tank.seat, SURVIVAL_POINTS * len(battle.tanks))
            battle.change(tank.seat, wins=tank.wins + 1)
        battle.change(tank.seat, money=battle.tanks[tank.seat].money + pay)
        for item, spec in CATALOGUE.defences.items():
            battle.spend(tank.seat, item, min(spec.used_per_round, tank.count(item)))
    state.rounds_finished = state.round
    state.mass_kill = False
    seat, team = (winner.seat, winner.team) if winner else (None, None)
    battle.events.append(RoundEnd(state.round, seat, team))
    if pay:
        battle.events.append(Paid(pay))
    return Victory(seat)


def after_status(battle: Battle) -> Phase:
    if battle.state.round >= battle.options["rounds"]:
        return Finished()
    return open_shop(battle) or next_round(battle)


def next_round(battle: Battle) -> Opening:
    if battle.state.rounds_finished < battle.state.round:  # a shop before a round that is laid out already
        return Opening()
    battle.state.round += 1
    return set_up_round(battle, Scenario())
