"""A tick of play, in the original's order."""

from potshot.core.rules import Seat
from potshot.games.spacewar.rules.buttons import ALL_FOUR, BOTH_TURNS
from potshot.games.spacewar.rules.collisions import collide, remove
from potshot.games.spacewar.rules.events import Event, RoundStart
from potshot.games.spacewar.rules.hyperspace import can_jump, jump, wait_in_hyperspace
from potshot.games.spacewar.rules.mines import await_mines, move_mines
from potshot.games.spacewar.rules.options import Variant
from potshot.games.spacewar.rules.rounds import reincarnate
from potshot.games.spacewar.rules.self_destruct import self_destruct
from potshot.games.spacewar.rules.ships import fly_ship
from potshot.games.spacewar.rules.state import Mine, State, Torpedo
from potshot.games.spacewar.rules.torpedoes import age_torpedoes, launch_torpedoes, move_torpedoes


def play_tick(state: State, variant: Variant, computers: frozenset[Seat], held: list[int], events: list[Event]) -> None:
    if not state.tick:
        events.append(RoundStart(state.rounds + 1))
    state.tick += 1
    mineless = variant.mines and not state.mines
    _come_and_go(state, variant, computers, held, events)

    spent: list[Torpedo | Mine] = []
    for ship in state.ships:
        if ship.status == "flying":
            fly_ship(state, ship, 0 if ship.disabled else held[ship.seat], spent, events)
        elif ship.status == "hyperspace":
            wait_in_hyperspace(ship, events)
    if spent:
        remove(state, spent)

    if mineless:
        await_mines(state, variant.mines, events)
    else:
        move_mines(state, events)
    age_torpedoes(state)
    launch_torpedoes(state, variant, held, events)
    collide(state, move_torpedoes(state), events)


def _come_and_go(
    state: State, variant: Variant, computers: frozenset[Seat], held: list[int], events: list[Event]
) -> None:
    """Reincarnation, then hyperspace, then self-destructs: so a ship that jumps escapes a blast at that instant."""
    bombs = []
    for ship in state.ships:
        buttons = held[ship.seat]
        if ship.status == "dead":
            if state.closing is None and state.tick - ship.died_at >= state.parameters.reincarnation_ticks:
                events.append(reincarnate(state, variant, ship.seat, computers))
        elif buttons & BOTH_TURNS == BOTH_TURNS and ship.status == "flying":
            if can_jump(ship, variant):
                events.append(jump(state, ship))
            elif buttons == ALL_FOUR and ship.formula == "self_destruct":
                bombs.append(ship)
    if bombs:
        self_destruct(state, bombs, events)
