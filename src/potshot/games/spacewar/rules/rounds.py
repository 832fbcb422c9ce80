"""Rounds: the start, "OPT!" and the countdown, reincarnation, and every way that it ends."""

from potshot.core.rules import Seat
from potshot.games.spacewar.rules.buttons import SELECTIONS, Formula
from potshot.games.spacewar.rules.drones import make_drone_if_idle
from potshot.games.spacewar.rules.events import Ending, Event, Reincarnated, RoundEnd
from potshot.games.spacewar.rules.mines import lay_mines
from potshot.games.spacewar.rules.motion import HEADINGS, forward, wrap
from potshot.games.spacewar.rules.options import Variant
from potshot.games.spacewar.rules.parameters import CONSOLES
from potshot.games.spacewar.rules.scores import leaders, score_of, side_of
from potshot.games.spacewar.rules.state import COUNTDOWN_TICKS, OPTION_TICKS, Ship, State
from potshot.games.spacewar.rules.torpedoes import full_supply

START_DISTANCE = 320.0

_PAIR = ((256, 256, 64), (-256, -256, 0))
_FIXED_STARTS = {
    1: _PAIR,
    2: _PAIR,
    3: ((0, 320, 64), (288, -144, 107), (-288, -144, 21)),
    4: ((256, 256, 80), (-256, -256, 16), (-256, 256, 48), (256, -256, 112)),
    5: ((0, 320, 64), (304, 80, 89), (192, -256, 115), (-192, -256, 12), (-304, 80, 38)),
}
"""For each number of ships, each one's x, y and heading."""


def _spaced_bearings(state: State) -> list[int]:
    """One for each seat, evenly round the sun in a random order."""
    first, ships = state.rng.below(HEADINGS), len(state.seats)
    return state.rng.shuffled([(first + place * HEADINGS // ships) % HEADINGS for place in range(ships)])


def _clearest_bearing(state: State) -> int:
    """The start that is furthest from the nearest flying ship."""
    flying = [ship for ship in state.ships if ship.status == "flying"]

    def clearance(bearing: int) -> float:
        across, up = forward(bearing)
        gaps = [(wrap(ship.x - START_DISTANCE * across), wrap(ship.y - START_DISTANCE * up)) for ship in flying]
        return min((dx * dx + dy * dy for dx, dy in gaps), default=0.0)

    return max(state.rng.shuffled(list(range(0, HEADINGS, 8))), key=clearance)


def _new_ship(state: State, variant: Variant, seat: Seat, formula: Formula | None, bearing: int | None) -> Ship:
    """A random start is at `bearing`, if that is given."""
    x: float
    y: float
    if variant.random_starts:
        across, up = forward(state.rng.below(HEADINGS) if bearing is None else bearing)
        x, y, heading = START_DISTANCE * across, START_DISTANCE * up, state.rng.below(HEADINGS)
    else:
        x, y, heading = _FIXED_STARTS[len(state.seats)][seat]
    return Ship(seat, float(x), float(y), float(heading), full_supply(state.parameters, formula), formula)


def begin_match(state: State, variant: Variant) -> None:
    """Also a restart, which keeps the parameters."""
    state.rounds = state.draws = state.best_score = state.galaxy_score = 0
    for seat_state in state.seats:
        seat_state.score = seat_state.round_wins = 0
    first_option: Formula = "firepower" if state.parameters.active_drones else "heat_shield"
    _begin_round(state, variant, [first_option if variant.formula else None] * len(state.seats))


def _begin_round(state: State, variant: Variant, formulas: list[Formula | None]) -> None:
    state.phase, state.wait = ("options", OPTION_TICKS) if variant.formula else ("countdown", COUNTDOWN_TICKS)
    state.tick, state.closing = 0, None
    bearings = _spaced_bearings(state) if variant.spaced_starts else [None] * len(formulas)
    state.ships = [_new_ship(state, variant, seat, formula, bearings[seat]) for seat, formula in enumerate(formulas)]
    state.torpedoes = []
    state.star_seed = state.rng.bits()
    state.second_console = state.parameters.second_console in CONSOLES
    lay_mines(state, variant.mines)
    for seat_state in state.seats:
        seat_state.used = False


def tick_countdown(state: State, held: list[int]) -> None:
    """A tick of "OPT!" or of the countdown. Nothing moves."""
    state.wait -= 1
    if state.phase == "options":
        for ship in state.ships:
            ship.formula = SELECTIONS.get(held[ship.seat], ship.formula)
            ship.torpedoes = full_supply(state.parameters, ship.formula)
        if not state.wait:
            state.phase, state.wait = "countdown", COUNTDOWN_TICKS
    elif not state.wait:
        state.phase = "play"


def reincarnate(state: State, variant: Variant, seat: Seat, bots: frozenset[Seat]) -> Reincarnated:
    wreck = state.ships[seat]
    bearing = _clearest_bearing(state) if variant.spaced_starts else None
    ship = state.ships[seat] = _new_ship(state, variant, seat, wreck.formula, bearing)
    ship.beginner = wreck.beginner
    make_drone_if_idle(state, seat, bots)
    return Reincarnated(seat, ship.x, ship.y)


def _survivors(state: State) -> list[Ship]:
    return [ship for ship in state.ships if ship.status != "dead"]


def _is_decided(state: State) -> bool:
    """Whether at most one side is left. A ship that practises alone must die for that."""
    sides = {side_of(state, ship.seat) for ship in _survivors(state)}
    return len(sides) < min(2, len(state.ships))


def check_round_ending(state: State) -> None:
    """Start the clock that ends the round, or bring it forward, if the result can no longer change."""
    if _is_decided(state):
        delay = state.parameters.torpedo_life_ticks
    elif not any(ship.torpedoes for ship in _survivors(state)):
        delay = max(0, state.parameters.reincarnation_ticks)
    else:
        return
    state.closing = delay if state.closing is None else min(state.closing, delay)


def _match_is_won(state: State, variant: Variant) -> bool:
    """Whether one side alone leads with the winning score."""
    needed = variant.winning_score(len(state.ships))
    ahead = leaders(state) if needed else ()
    return len({side_of(state, seat) for seat in ahead}) == 1 and score_of(state, ahead[0]) >= needed


def end_round_if_due(state: State, variant: Variant, bots: frozenset[Seat], events: list[Event]) -> None:
    if events and _match_is_won(state, variant):
        events.append(_count_round(state, leaders(state), "winning_score"))
        state.phase = "over"
        return
    if state.closing is not None:
        state.closing = max(0, state.closing - 1)
    if events or state.tick == 1:  # only a death or a shot can decide a round, unless it began without torpedoes
        check_round_ending(state)
    if state.closing != 0 and not 0 < variant.round_limit <= state.tick:
        return
    events.append(_score_round(state))
    for seat in range(len(state.seats)):
        make_drone_if_idle(state, seat, bots)
    if state.rounds == variant.last_round(len(state.ships)) or _match_is_won(state, variant):
        state.phase = "over"
    else:
        _begin_round(state, variant, [ship.formula for ship in state.ships])


def _score_round(state: State) -> RoundEnd:
    """Give out the round's points."""
    survivors = _survivors(state)
    sides = {side_of(state, ship.seat): ship.seat for ship in survivors}
    reason: Ending = "time_limit" if state.closing is None else "no_torpedoes"
    winners: tuple[Seat, ...] = ()
    if _is_decided(state):
        reason = "last_survivor" if survivors else "no_survivor"
        winners = tuple(ship.seat for ship in state.ships if side_of(state, ship.seat) in sides)
    if reason != "time_limit" and len(survivors) < len(state.ships):
        for seat in sides.values():  # a team's win is one win, however many of it survive
            state.seats[seat].score += state.parameters.survival_points
    return _count_round(state, winners, reason)


def _count_round(state: State, winners: tuple[Seat, ...], reason: Ending) -> RoundEnd:
    for seat in winners:
        state.seats[seat].round_wins += 1
    state.draws += not winners
    state.rounds += 1
    return RoundEnd(state.rounds, winners, reason)


def countdown_number(wait: int) -> int:
    """From 5 down to 0, with `wait` ticks left."""
    return max(0, min(5, (wait - 1) // (COUNTDOWN_TICKS // 6)))
