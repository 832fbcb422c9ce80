"""Tank Wars as the match driver sees it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from potshot.core.errors import IllegalCommand, require
from potshot.core.options import Values
from potshot.core.players import Player
from potshot.core.rng import Rng
from potshot.core.rules import Due, Over, Seat, Standings, Tick, Turn
from potshot.core.teams import NO_TEAMS, teams_of
from potshot.games.tankwars.rules import deaths, falls, phases, rounds, scores, shop, shots, turns
from potshot.games.tankwars.rules.battle import Battle
from potshot.games.tankwars.rules.build_view import build_view, is_seen
from potshot.games.tankwars.rules.commands import Attendance, Buy, Command, Fire, MassKill, Order
from potshot.games.tankwars.rules.events import Event
from potshot.games.tankwars.rules.phases import Phase
from potshot.games.tankwars.rules.scenario import Placement, Scenario
from potshot.games.tankwars.rules.state import State
from potshot.games.tankwars.rules.terrain import COLUMN_BYTES, WIDTH, Terrain
from potshot.games.tankwars.rules.validation import validate
from potshot.games.tankwars.rules.view import View

_TICK = Tick()

_TICKS: dict[type, Callable[[Battle, Any], Phase | None]] = {
    phases.Firing: shots.tick_firing,
    phases.Crumble: falls.tick_crumble,
    phases.Falling: falls.tick_falling,
    phases.Dying: deaths.tick_dying,
}
"""One tick of each phase that a shot leads to. It returns the phase as it goes on, another, or None once it is over."""


class TankWars:
    def __init__(self, options: Values, players: Sequence[Player]) -> None:
        self.options = options
        self.players = tuple(players)
        sides = teams_of(options["teams"], len(players)).sides
        self._teams = [None if options["teams"] == NO_TEAMS else side for side in sides]

    def start(self, seed: int, scenario: Scenario | None = None) -> State:
        scenario = scenario or Scenario()
        placements = scenario.tanks or (Placement(),) * len(self.players)
        require(len(placements) == len(self.players), "the scenario is for another number of players")
        require((scenario.first or 0) < len(self.players), "the scenario starts with a seat that is not there")
        require(all(placement.hull for placement in placements), "a tank starts the round dead")
        tanks = [
            rounds.new_tank(seat, player.is_human, self._teams[seat], self.options, placements[seat])
            for seat, player in enumerate(self.players)
        ]
        state = State(Rng.seeded(seed), tanks, Terrain(bytes(WIDTH * COLUMN_BYTES)), phases.Opening())
        battle = Battle(state, self.options)
        opening = rounds.set_up_round(battle, scenario)
        state.phase = (shop.open_shop(battle) if scenario.shop or self.options["start_money"] else None) or opening
        self.validate(state)
        return state

    def due(self, state: State) -> Due:
        kind = type(state.phase)
        if kind is phases.Aiming:
            return Turn(state.aiming)
        if isinstance(state.phase, phases.Shop):
            return Turn(state.phase.seats)
        if kind is phases.Finished:
            return Over(scores.winners(state.tanks))
        return _TICK

    def advance(self, state: State, commands: Mapping[Seat, Command]) -> Sequence[Event]:
        battle = Battle(state, self.options)
        if tick := _TICKS.get(type(state.phase)):
            state.phase = tick(battle, state.phase) or turns.next_phase(battle)
        elif commands:
            ((seat, command),) = commands.items()
            state.phase = _take_turn(battle, seat, command)
        else:
            state.phase = _wait(battle)
        return battle.events

    def apply_order(self, state: State, order: Order) -> Sequence[Event]:
        match order:
            case MassKill():
                state.mass_kill = state.rounds_finished < state.round and not isinstance(state.phase, phases.Shop)
            case Attendance(seat, present) if 0 <= seat < len(state.tanks):
                state.tanks[seat] = replace(state.tanks[seat], human=present and self.players[seat].is_human)
            case _:
                raise IllegalCommand(f"Tank Wars cannot obey {order!r}.")
        return ()

    def view(self, state: State, seat: Seat | None) -> View:
        return build_view(state, seat, self.options)

    def perceive(self, event: Event, seat: Seat | None) -> Event | None:
        return event if is_seen(event, self.options) else None

    def standings(self, state: State) -> Standings:
        wins = tuple(tank.wins for tank in state.tanks)
        points = tuple(scores.side_score(state.tanks, tank.side) for tank in state.tanks)
        return Standings(state.rounds_finished, state.rounds_finished - scores.rounds_won(state.tanks), wins, points)

    def validate(self, state: State) -> None:
        validate(state, len(self.players), self.options["rounds"])
        require([tank.team for tank in state.tanks] == self._teams, "a tank is in the wrong team")


def _take_turn(battle: Battle, seat: Seat, command: Command) -> Phase:
    phase = battle.state.phase
    if isinstance(phase, phases.Shop):
        if not isinstance(command, Buy):
            raise IllegalCommand("The shop is open: send Buy.", seat)
        return shop.buy(battle, phase, seat, command) or turns.next_round(battle)
    if not isinstance(command, Fire):
        raise IllegalCommand("The shop is shut: send Fire.", seat)
    return shots.fire(battle, seat, command)


def _wait(battle: Battle) -> Phase:
    """One tick of the pauses that let people see how a round starts and ends."""
    match battle.state.phase:
        case phases.Opening(tick):
            return phases.Opening(tick + 1) if tick + 1 < phases.OPENING_TICKS else turns.begin_play(battle)
        case phases.Victory(winner, tick):
            return phases.Victory(winner, tick + 1) if tick + 1 < phases.VICTORY_TICKS else phases.Status(winner)
        case phases.Status(winner, tick):
            return phases.Status(winner, tick + 1) if tick + 1 < phases.STATUS_TICKS else turns.after_status(battle)
    raise IllegalCommand("Time stands still until a player acts.")
