"""Refusing a state or a view that no play could have reached. Every comparison here is false for NaN."""

from collections.abc import Sequence
from functools import lru_cache

from potshot.core.errors import InvalidState, UsageError, require
from potshot.core.options import LARGEST, Values
from potshot.core.rules import Seat
from potshot.games.spacewar.rules.buttons import ALL_FOUR
from potshot.games.spacewar.rules.commands import checked_value
from potshot.games.spacewar.rules.events import Destroyed, Event, ParameterSet, RoundEnd
from potshot.games.spacewar.rules.motion import HALF, HEADINGS
from potshot.games.spacewar.rules.options import MAX_MINES, Variant
from potshot.games.spacewar.rules.parameters import FIELDS, MAX_LIFE_TICKS, MAX_QUOTA, MAX_TORPEDOES, Parameters
from potshot.games.spacewar.rules.scores import teams_for
from potshot.games.spacewar.rules.ships import LONGEST_TICKS, RISK_PERCENT
from potshot.games.spacewar.rules.state import COUNTDOWN_TICKS, Mine, Ship, State, Torpedo
from potshot.games.spacewar.rules.view import MineView, ShipView, TorpedoView, View

# Beyond what the most extreme parameters reach in years of play, yet far from overflowing.
_FASTEST = 1e60
_FASTEST_TORPEDO = 1e70
_MOST = 10**18


def validate(state: State, variant: Variant, seats: int) -> None:
    require(len(state.ships) == len(state.seats) == seats, "it has another number of ships")
    _validate_parameters(state.parameters, seats)
    _validate_progress(state, variant)
    for seat, (ship, seat_state) in enumerate(zip(state.ships, state.seats, strict=True)):
        require(ship.seat == seat, "a ship is in the wrong seat")
        require(0 <= ship.died_at <= state.tick, "a ship died at an impossible time")
        require(0 <= seat_state.held <= ALL_FOUR, "a seat holds impossible buttons")
        require(abs(seat_state.score) <= _MOST and 0 <= seat_state.round_wins <= state.rounds, "a score is impossible")
        _validate_ship(ship)
    require(len(state.torpedoes) <= MAX_TORPEDOES, "it has too many torpedoes")
    for torpedo in state.torpedoes:
        require(_motion_is_valid(torpedo, _FASTEST_TORPEDO), "a torpedo's motion is impossible")
        require(0 <= torpedo.owner < seats and 0 < torpedo.life <= MAX_LIFE_TICKS, "a torpedo is impossible")
        require((0 if torpedo.lobbed else 1) <= torpedo.id <= state.last_id, "a torpedo's number is impossible")
    require(len(state.mines) <= MAX_MINES, "it has too many mines")
    for mine in state.mines:
        require(_motion_is_valid(mine, _FASTEST) and 0 < mine.id <= state.last_id, "a mine is impossible")


@lru_cache(maxsize=16)
def _validate_parameters(parameters: Parameters, seats: int) -> None:
    try:
        for name, field in FIELDS.items():
            checked_value(name, getattr(parameters, field), seats)
    except UsageError as error:
        raise InvalidState(str(error)) from None


def _validate_progress(state: State, variant: Variant) -> None:
    counts = (state.tick, state.mineless_ticks, state.last_id, state.rounds, state.galaxy_score)
    require(min(counts) >= 0 and max(counts) <= _MOST, "a count is impossible")
    require(0 <= state.best_score <= 2 * _MOST and 0 <= state.draws <= state.rounds, "the standings are impossible")
    if state.phase in ("options", "countdown"):
        require(0 < state.wait <= COUNTDOWN_TICKS, "the countdown is impossible")
    else:
        require(state.wait == 0, "the countdown is impossible")
    require(state.closing is None or 0 <= state.closing <= LARGEST, "the round's ending is impossible")
    last_round = variant.last_round(len(state.ships))
    require(state.phase == "over" or not 0 < last_round <= state.rounds, "it is past its last round")


def _motion_is_valid(
    thing: Ship | Torpedo | Mine | ShipView | TorpedoView | MineView | Destroyed, fastest: float
) -> bool:
    return abs(thing.x) <= HALF and abs(thing.y) <= HALF and abs(thing.vx) <= fastest and abs(thing.vy) <= fastest


def _validate_ship(ship: Ship) -> None:
    require(_motion_is_valid(ship, _FASTEST), "a ship's motion is impossible")
    require(0 <= ship.heading <= HEADINGS and abs(ship.spin) <= _FASTEST, "a ship's heading is impossible")
    require(-1 <= ship.turning <= 1, "a ship's turn is impossible")
    require(0 <= ship.torpedoes <= 2 * MAX_QUOTA, "a ship has an impossible number of torpedoes")
    timers = (ship.first_reload, ship.second_reload, ship.latency, ship.left_repair or 0, ship.right_repair or 0)
    require(min(timers) >= 0 and max(timers) <= LARGEST, "a ship's timer is impossible")
    jumps_are_valid = 0 <= ship.jumps < len(RISK_PERCENT) and 0 <= ship.hyperspace_ticks <= LONGEST_TICKS
    require(jumps_are_valid, "a ship's hyperspace is impossible")


def validate_view(view: View, events: Sequence[Event], options: Values, seats: int, viewpoint: Seat | None) -> None:
    require(view.seat == viewpoint, "the view is another seat's")
    require((view.secrets is None) == (viewpoint is None), "the view's secrets are not this seat's")
    require(view.variant == Variant.of(options), "the view is of another match")
    _validate_parameters(view.parameters, seats)
    counts = (view.wait, view.round, view.tick, view.closing or 0, view.galaxy_score)
    require(min(counts) >= 0 and max(counts) <= _MOST and view.wait <= COUNTDOWN_TICKS, "a count is impossible")
    require([ship.seat for ship in view.ships] == list(range(seats)), "the ships are not one for each seat")
    for ship in view.ships:
        require(
            ship.side == teams_for(view.parameters, len(view.ships)).sides[ship.seat], "a ship is on the wrong side"
        )
        require(_motion_is_valid(ship, _FASTEST_TORPEDO) and -1 <= ship.turning <= 1, "a ship's motion is impossible")
        require(0 <= ship.heading <= HEADINGS and abs(ship.spin) <= _FASTEST, "a ship's heading is impossible")
    require(len(view.torpedoes) <= MAX_TORPEDOES and len(view.mines) <= MAX_MINES, "too much is flying")
    for torpedo in view.torpedoes:
        require(_motion_is_valid(torpedo, _FASTEST_TORPEDO), "a torpedo's motion is impossible")
        require(0 <= (torpedo.owner or 0) < seats and 0 < torpedo.life <= MAX_LIFE_TICKS, "a torpedo is impossible")
    require(all(_motion_is_valid(mine, _FASTEST_TORPEDO) for mine in view.mines), "a mine's motion is impossible")
    require(all(abs(x) <= HALF and abs(y) <= HALF for x, y in view.stars), "a star is outside the sky")
    if secrets := view.secrets:
        require(0 <= secrets.torpedoes <= 2 * MAX_QUOTA, "a ship has an impossible number of torpedoes")
        require(0 <= secrets.ready_in <= LARGEST and 0 <= secrets.jumps < len(RISK_PERCENT), "a ship is impossible")
    for event in events:
        _validate_event(event, seats)


def _validate_event(event: Event, seats: int) -> None:
    named = [getattr(event, "seat", 0), *(event.winners if isinstance(event, RoundEnd) else ())]
    require(abs(getattr(event, "x", 0)) <= HALF and abs(getattr(event, "y", 0)) <= HALF, "an event is outside the sky")
    if isinstance(event, Destroyed):
        named.append(event.killer or 0)
        require(_motion_is_valid(event, _FASTEST_TORPEDO) and 0 <= event.heading <= HEADINGS, "a wreck is impossible")
    elif isinstance(event, ParameterSet):
        try:
            checked_value(event.name, event.value, seats)
        except UsageError as error:
            raise InvalidState(str(error)) from None
    require(all(0 <= seat < seats for seat in named), "there is no such seat")
