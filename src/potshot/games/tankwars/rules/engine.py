"""Tank Wars as the match driver sees it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from potshot.core.errors import IllegalCommand, require
from potshot.core.options import Values
from potshot.core.players import Player
from potshot.core.rng import Rng
from potshot.core.rules import Due, Over, Seat, Standings, Tick, Turn
from potshot.games.tankwars.rules import chain, deaths, falls, phases, rounds, shop, shots, turns, warheads
from potshot.games.tankwars.rules.commands import Attendance, Buy, Command, Fire, MassKill, Order
from potshot.games.tankwars.rules.events import Bounced, Event, LockedOn
from potshot.games.tankwars.rules.phases import Phase
from potshot.games.tankwars.rules.scenario import Placement, Scenario
from potshot.games.tankwars.rules.state import State, View
from potshot.games.tankwars.rules.step import Step
from potshot.games.tankwars.rules.tank import ranked
from potshot.games.tankwars.rules.terrain import COLUMN_BYTES, WIDTH, Terrain
from potshot.games.tankwars.rules.validation import validate

_TICK = Tick()

_ACTIONS: dict[type, Callable[[Step, Any], Phase | None]] = {
    phases.Flying: shots.fly_on,
    phases.Beam: shots.shine_on,
    phases.Blast: warheads.burn_on,
    phases.DirtBall: warheads.swell_on,
    phases.Spray: warheads.spray_on,
    phases.Whine: warheads.whine_on,
    phases.Chain: chain.react_on,
    phases.Crumble: falls.crumble_on,
    phases.Falling: falls.fall_on,
    phases.Dying: deaths.die_on,
}
"""One tick of each action. It returns the action as it goes on, another that it leads to, or None."""


class TankWars:
    def __init__(self, options: Values, players: Sequence[Player]) -> None:
        self.options = options
        self.players = tuple(players)

    def start(self, seed: int, scenario: Scenario | None = None) -> State:
        scenario = scenario or Scenario()
        placements = scenario.tanks or (Placement(),) * len(self.players)
        require(len(placements) == len(self.players), "the scenario is for another number of players")
        require((scenario.first or 0) < len(self.players), "the scenario starts with a seat that is not there")
        require(all(placement.hull for placement in placements), "a tank starts the round dead")
        tanks = [
            rounds.recruit(seat, player.is_human, self.options["rounds"], placements[seat])
            for seat, player in enumerate(self.players)
        ]
        state = State(Rng.seeded(seed), tanks, Terrain(bytes(WIDTH * COLUMN_BYTES)), phases.Opening())
        step = Step(state, self.options)
        opening = rounds.lay_out(step, scenario)
        state.phase = (shop.open_shop(step) if scenario.shop else None) or opening
        self.validate(state)
        return state

    def due(self, state: State) -> Due:
        kind = type(state.phase)
        if kind is phases.Aiming:
            return Turn((state.turn,))
        if isinstance(state.phase, phases.Shop):
            return Turn(state.phase.seats)
        if kind is phases.Finished:
            best = ranked(state.tanks)[0]
            winners = tuple(tank.seat for tank in state.tanks if (tank.wins, tank.score) == (best.wins, best.score))
            return Over(winners if len(winners) < len(state.tanks) else ())
        return _TICK

    def advance(self, state: State, commands: Mapping[Seat, Command]) -> Sequence[Event]:
        step = Step(state, self.options)
        if action := _ACTIONS.get(type(state.phase)):
            state.phase = action(step, state.phase) or turns.aftermath(step)
        elif commands:
            ((seat, command),) = commands.items()
            state.phase = _take_turn(step, seat, command)
        else:
            state.phase = _wait(step)
        return step.events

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
        options = self.options
        return View(
            seat=seat,
            tanks=tuple(state.tanks),
            terrain=state.terrain,
            wind=state.wind,
            rebound=state.rebound,
            round=state.round,
            rounds=options["rounds"],
            turn=state.turn,
            laps=state.laps,
            crumble=options["crumble"],
            tanks_fall=options["tanks_fall"],
            explosions_kill=options["explosions_kill"],
            background=state.background,
            mass_kill=state.mass_kill,
            stalled=state.quiet_laps >= turns.REMINDER_LAPS and not state.hull_lost and turns.human_alive(state),
            phase=self._shown(state.phase),
        )

    def _shown(self, phase: Phase) -> Phase:
        visible = self.options["visible_shot"]
        if isinstance(phase, phases.Flying):
            if not visible:
                return phases.Flying(None, tick=phase.tick)
            return phase if self.options["shot_trace"] else replace(phase, trail=b"")
        return phases.Beam(None) if isinstance(phase, phases.Beam) and not visible else phase

    def perceive(self, event: Event, seat: Seat | None) -> Event | None:
        return None if isinstance(event, Bounced | LockedOn) and not self.options["visible_shot"] else event

    def standings(self, state: State) -> Standings:
        wins = tuple(tank.wins for tank in state.tanks)
        scores = tuple(tank.score for tank in state.tanks)
        return Standings(state.rounds_finished, state.rounds_finished - sum(wins), wins, scores)

    def validate(self, state: State) -> None:
        validate(state, len(self.players), self.options["rounds"])


def _take_turn(step: Step, seat: Seat, command: Command) -> Phase:
    phase = step.state.phase
    if isinstance(phase, phases.Shop):
        if not isinstance(command, Buy):
            raise IllegalCommand("The shop is open: send Buy.", seat)
        return shop.buy(step, phase, seat, command) or turns.next_round(step)
    if not isinstance(command, Fire):
        raise IllegalCommand("The shop is shut: send Fire.", seat)
    return shots.fire(step, command)


def _wait(step: Step) -> Phase:
    """One tick of the pauses that let people see how a round starts and ends."""
    match step.state.phase:
        case phases.Opening(tick):
            return phases.Opening(tick + 1) if tick + 1 < phases.OPENING_TICKS else turns.begin_play(step)
        case phases.Victory(winner, tick):
            return phases.Victory(winner, tick + 1) if tick + 1 < phases.VICTORY_TICKS else phases.Status(winner)
        case phases.Status(winner, tick):
            return phases.Status(winner, tick + 1) if tick + 1 < phases.STATUS_TICKS else turns.after_status(step)
    raise IllegalCommand("Time stands still until a player acts.")
