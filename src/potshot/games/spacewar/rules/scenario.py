"""A prepared first round, for lessons, challenges and benchmarks. Velocities are in units a tick."""

from msgspec import Struct

from potshot.core.errors import require
from potshot.core.rules import Seat
from potshot.games.spacewar.rules.buttons import Formula
from potshot.games.spacewar.rules.motion import HEADINGS
from potshot.games.spacewar.rules.parameters import MAX_LIFE_TICKS
from potshot.games.spacewar.rules.state import COUNTDOWN_TICKS, Mine, Ship, State, Torpedo
from potshot.games.spacewar.rules.torpedoes import full_supply


class ShipStart(Struct, frozen=True):
    x: float
    y: float
    heading: float = 0.0
    vx: float = 0.0
    vy: float = 0.0
    formula: Formula | None = None
    torpedoes: int | None = None
    """None for a full supply."""


class MineStart(Struct, frozen=True):
    x: float
    y: float
    vx: float = 0.0
    vy: float = 0.0


class TorpedoStart(Struct, frozen=True):
    x: float
    y: float
    vx: float = 0.0
    vy: float = 0.0
    owner: Seat = 0
    life: int = MAX_LIFE_TICKS


class Scenario(Struct, frozen=True):
    """There is no "OPT!" in its round: each ship has the option given here."""

    ships: tuple[ShipStart, ...]
    """One for each seat."""
    mines: tuple[MineStart, ...] | None = ()
    """None for the options' number, laid at random."""
    torpedoes: tuple[TorpedoStart, ...] = ()
    countdown: bool = False


def apply_scenario(state: State, scenario: Scenario) -> None:
    """Rearrange a round that has just begun. The caller validates the result."""
    require(len(scenario.ships) == len(state.seats), "the scenario has another number of ships")
    step = state.parameters.time_step
    per_step = 1 / step if step else 0.0
    state.ships = [
        Ship(
            seat,
            start.x,
            start.y,
            start.heading % HEADINGS,
            full_supply(state.parameters, start.formula) if start.torpedoes is None else start.torpedoes,
            start.formula,
            start.vx * per_step,
            start.vy * per_step,
        )
        for seat, start in enumerate(scenario.ships)
    ]
    if scenario.mines is not None:
        state.mines = [
            Mine(state.new_id(), mine.x, mine.y, mine.vx * per_step, mine.vy * per_step) for mine in scenario.mines
        ]
    state.torpedoes = [
        Torpedo(state.new_id(), shot.x, shot.y, shot.vx, shot.vy, shot.owner, shot.life) for shot in scenario.torpedoes
    ]
    state.phase, state.wait = ("countdown", COUNTDOWN_TICKS) if scenario.countdown else ("play", 0)
