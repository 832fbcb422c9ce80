"""Spacewar behind the rules protocol."""

from collections.abc import Mapping, Sequence

from potshot.core.options import Values
from potshot.core.players import Player
from potshot.core.rng import Rng
from potshot.core.rules import Due, Over, Seat, Standings, Tick
from potshot.games.spacewar.rules.build_view import view_for
from potshot.games.spacewar.rules.commands import Order, carry_out
from potshot.games.spacewar.rules.drones import checked_buttons, take_controls
from potshot.games.spacewar.rules.events import Event, secret_of
from potshot.games.spacewar.rules.options import Variant
from potshot.games.spacewar.rules.parameters import Parameters
from potshot.games.spacewar.rules.play import play_tick
from potshot.games.spacewar.rules.rounds import await_play, begin_match, end_round_if_due
from potshot.games.spacewar.rules.scenario import Scenario, stage
from potshot.games.spacewar.rules.scores import judge_beginners, leaders, score_of
from potshot.games.spacewar.rules.state import Crew, State
from potshot.games.spacewar.rules.validation import validate
from potshot.games.spacewar.rules.view import View

DRONE = "drone"


class SpacewarRules:
    def __init__(self, options: Values, players: Sequence[Player]) -> None:
        self._variant = Variant.of(options)
        self._first_parameters = Parameters.of(options)
        self._players = tuple(players)
        self._computers = frozenset(
            seat for seat, player in enumerate(players) if not player.is_human and player.kind != DRONE
        )
        self._tick = Tick(tuple(range(len(players))))

    def start(self, seed: int, scenario: Scenario | None = None) -> State:
        state = State(
            Rng.seeded(seed), self._first_parameters, [Crew(player.kind == DRONE) for player in self._players]
        )
        begin_match(state, self._variant)
        if scenario is not None:
            stage(state, scenario)
            self.validate(state)
        return state

    def due(self, state: State) -> Due:
        return Over(leaders(state)) if state.phase == "over" else self._tick

    def advance(self, state: State, commands: Mapping[Seat, int]) -> Sequence[Event]:
        held = checked_buttons(commands, len(state.ships))
        events: list[Event] = []
        take_controls(state, self._variant, held)
        if state.phase == "play":
            play_tick(state, self._variant, self._computers, held, events)
            end_round_if_due(state, self._variant, self._computers, events)
        else:
            await_play(state, held)
        if events or state.parameters.beginners:
            judge_beginners(state)
        return events

    def obey(self, state: State, order: Order) -> Sequence[Event]:
        events = carry_out(state, self._variant, order)
        judge_beginners(state)
        return events

    def view(self, state: State, seat: Seat | None) -> View:
        return view_for(state, self._variant, seat)

    def perceive(self, event: Event, seat: Seat | None) -> Event | None:
        return event if secret_of(event) in (None, seat) else None

    def standings(self, state: State) -> Standings:
        wins = tuple(crew.round_wins for crew in state.crews)
        return Standings(state.rounds, state.draws, wins, tuple(score_of(state, ship.seat) for ship in state.ships))

    def validate(self, state: State) -> None:
        validate(state, self._variant, len(self._players))
