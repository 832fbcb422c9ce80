"""Refusing a state or a view that no play could have reached."""

from collections.abc import Sequence
from itertools import combinations

import msgspec
from msgspec.structs import replace

from potshot.core import codec
from potshot.core.errors import InvalidState, require
from potshot.core.options import Values
from potshot.core.rules import Seat
from potshot.games.tankwars.rules import phases
from potshot.games.tankwars.rules.catalogue import CATALOGUE
from potshot.games.tankwars.rules.events import Event
from potshot.games.tankwars.rules.phases import Phase
from potshot.games.tankwars.rules.scores import rounds_won
from potshot.games.tankwars.rules.shots import why_illegal
from potshot.games.tankwars.rules.state import State
from potshot.games.tankwars.rules.tank import TANK_WIDTH, inventory_of
from potshot.games.tankwars.rules.terrain import COLUMN_BYTES, HEIGHT
from potshot.games.tankwars.rules.view import View
from potshot.games.tankwars.rules.weapons.fuel import Drive

_DECIDED = (phases.Victory, phases.Status, phases.Finished)


def validate(state: State, players: int, rounds: int) -> None:
    try:
        codec.decode(codec.encode(state), State)  # the fields' own bounds, which constructors do not check
    except (msgspec.MsgspecError, OverflowError) as error:
        raise InvalidState(str(error)) from error
    seats = list(range(players))
    require([tank.seat for tank in state.tanks] == seats, "the tanks are not one for each seat")
    require(sorted(state.order) == seats and state.turn < players, "the order of turns is not one of the seats")
    require(max(state.terrain.cells[COLUMN_BYTES - 1 :: COLUMN_BYTES]) < 1 << HEIGHT % 8, "earth is above the field")
    _validate_rounds(state, rounds)
    require(all(tank.on_field for tank in state.tanks if tank.alive), "a living tank is off the field")
    places = [tank.x for tank in state.tanks if tank.on_field]
    require(all(abs(one - other) >= TANK_WIDTH for one, other in combinations(places, 2)), "two tanks overlap")
    require(all(seat is None or seat < players for seat in _seats_named(state.phase)), "there is no such seat")
    for tank in state.tanks:
        require(tank.inventory == inventory_of(dict(tank.inventory)), "a tank's stock is out of order")
    _validate_volley(state, players)
    _validate_phase(state)
    require(isinstance(state.phase, phases.Firing) or not (state.shells or state.effects), "a shot is out of turn")
    _validate_shots(state, players)


def _validate_volley(state: State, players: int) -> None:
    locked = [seat for seat, _ in state.locked]
    require(all(seat is None or seat < players for seat in (*state.volley, *state.blame)), "there is no such seat")
    require(len(state.blame) == (players if state.volley else 0), "the volley's credits are not one for each seat")
    require(all(seats == sorted(set(seats)) for seats in (locked, list(state.volley))), "a seat fires twice over")
    require(set(locked) <= set(state.volley or (state.turn,)), "a shot is out of turn")
    driving = state.effects and not state.shells and all(isinstance(effect, Drive) for effect in state.effects)
    require(not locked or isinstance(state.phase, phases.Aiming) or bool(driving), "a shot is out of turn")
    for seat, shot in state.locked:
        fuel_to_come = replace(shot, drive=0) if driving else shot
        require(not why_illegal(state, state.tanks[seat], fuel_to_come), "a shot that is locked in cannot be fired")


def _validate_shots(source: State | View, players: int) -> None:
    for shell in source.shells:
        require(max(shell.owner, shell.target or 0, shell.inside or 0) < players, "there is no such seat")
        require(shell.y >= 0 and len(shell.trail) % 4 == 0, "the shell is nowhere")
        require(shell.weapon in CATALOGUE.weapons, "a shell is not a weapon")
        require(all(system in CATALOGUE.guidance for system in shell.guidance), "there is no such guidance")
    for effect in source.effects:
        require(effect.owner < players and effect.is_valid(players), "a weapon's effect is impossible")


def _validate_rounds(state: State, rounds: int) -> None:
    require(1 <= state.round <= rounds, "the round is not one of the set")
    finished = state.round if isinstance(state.phase, _DECIDED) else state.round - 1
    if isinstance(state.phase, phases.Shop):
        require(state.rounds_finished < rounds, "the shop is open after the last round")
        finished = max(finished, min(state.round, state.rounds_finished))
    require(state.rounds_finished == finished, "the count of rounds is wrong")
    require(rounds_won(state.tanks) <= state.rounds_finished, "there are more wins than rounds")


def _seats_named(phase: Phase) -> list[int | None]:
    match phase:
        case phases.Dying(seat=seat):
            return [seat]
        case phases.Victory(winner=seat) | phases.Status(winner=seat):
            return [seat]
        case phases.Falling(fallers=fallers):
            return [faller.seat for faller in fallers]
        case phases.Shop(seats=seats):
            return list(seats)
    return []


def _validate_phase(state: State) -> None:
    match state.phase:
        case phases.Opening():
            require(all(tank.alive for tank in state.tanks), "a tank starts the round dead")
        case phases.Aiming():
            require(state.turn in state.aiming, "the tank whose turn it is cannot fire")
            for tank in (state.tanks[seat] for seat in state.aiming):
                require(tank.alive and tank.can_fire(tank.default_weapon), "the tank whose turn it is cannot fire")
            require(len({tank.side for tank in state.tanks if tank.alive}) > 1, "there is nobody to fire at")
        case phases.Falling(fallers=fallers):
            require(len({faller.seat for faller in fallers}) == len(fallers), "a tank falls twice over")
        case phases.Dying(seat=seat):
            require(not state.tanks[seat].alive, "a living tank is blowing up")
        case phases.Shop(seats=seats):
            require(len(set(seats)) == len(seats), "a seat is in the shop twice over")


def validate_view(view: View, events: Sequence[Event], options: Values, seats: int, viewpoint: Seat | None) -> None:
    require(view.seat == viewpoint, "the view is another seat's")
    require([tank.seat for tank in view.tanks] == list(range(seats)), "the tanks are not one for each seat")
    _validate_shots(view, seats)
    named = [view.turn, *view.aiming, *_seats_named(view.phase)]
    named += [getattr(event, field, None) for event in events for field in ("seat", "hit", "by", "winner")]
    require(all(seat is None or seat < seats for seat in named), "there is no such seat")
