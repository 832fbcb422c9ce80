"""Refusing a state that no play could have reached. Every comparison here is false for NaN."""

from functools import lru_cache

from potshot.core.errors import InvalidState, UsageError, require
from potshot.core.options import LARGEST
from potshot.games.spacewar.rules.buttons import ALL_FOUR
from potshot.games.spacewar.rules.commands import checked_value
from potshot.games.spacewar.rules.motion import HALF, HEADINGS
from potshot.games.spacewar.rules.options import MAX_MINES, Variant
from potshot.games.spacewar.rules.parameters import FIELDS, MAX_LIFE_TICKS, MAX_QUOTA, MAX_TORPEDOES, Parameters
from potshot.games.spacewar.rules.ships import LONGEST_TICKS, RISK_PERCENT
from potshot.games.spacewar.rules.state import COUNTDOWN_TICKS, Mine, Ship, State, Torpedo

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
    require(state.phase == "over" or not 0 < variant.rounds <= state.rounds, "it is past its last round")


def _motion_is_valid(thing: Ship | Torpedo | Mine, fastest: float) -> bool:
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
