"""One step's work on a state: the changes that all parts of the rules make in the same way."""

from typing import Any

from msgspec.structs import replace

from potshot.core.options import Values
from potshot.games.tankwars.rules.ballistics import Arena
from potshot.games.tankwars.rules.events import Destroyed, Event, Hurt
from potshot.games.tankwars.rules.items import Item
from potshot.games.tankwars.rules.phases import Cause
from potshot.games.tankwars.rules.state import State
from potshot.games.tankwars.rules.terrain import Terrain, clear_disc, pack

POINTS_PER_HULL = 10
POINTS_PER_KILL = 1500


class Step:
    def __init__(self, state: State, options: Values) -> None:
        self.state = state
        self.options = options
        self.rng = state.rng
        self.tanks = state.tanks
        self.events: list[Event] = []

    @property
    def arena(self) -> Arena:
        return Arena(self.state.terrain, self.tanks, self.state.wind, self.state.rebound)

    def change(self, seat: int, /, **fields: Any) -> None:
        self.tanks[seat] = replace(self.tanks[seat], **fields)

    def spend(self, seat: int, item: Item, amount: int = 1) -> None:
        self.tanks[seat] = self.tanks[seat].stocked(item, -amount)

    def ground(self) -> list[int]:
        """A copy of the columns, to change and hand to `reshape`."""
        return list(self.state.terrain.columns())

    def reshape(self, columns: list[int]) -> None:
        cells = pack(columns)
        if cells != self.state.terrain.cells:
            self.state.terrain = Terrain(cells, self.state.terrain.revision + 1)

    def dig(self, x: int, y: int, radius: int) -> None:
        columns = self.ground()
        clear_disc(columns, x, y, radius)
        self.reshape(columns)

    def award(self, seat: int, points: int) -> None:
        tank = self.tanks[seat]
        self.change(seat, score=tank.score + points, earned=tank.earned + points, money=tank.money + points)

    def hurt(self, seat: int, damage: int, cause: Cause, spare: int = 0) -> None:
        """Harm a tank, leaving it at least `spare` hull, and credit the seat whose turn it is."""
        tank, shooter = self.tanks[seat], self.state.turn
        if not tank.alive or damage <= 0:
            return
        absorbed = 0 if cause == "fall" else min(damage, tank.count(Item.SHIELD))
        lost = min(damage - absorbed, tank.hull - spare)
        if not lost and not absorbed:
            return
        self.spend(seat, Item.SHIELD, absorbed)
        self.change(seat, hull=tank.hull - lost)
        self.state.hull_lost |= lost > 0
        self.events.append(Hurt(seat, lost, absorbed, cause))
        killed = lost == tank.hull
        if killed:
            self.events.append(Destroyed(seat, cause, shooter))
        if seat != shooter:
            self.award(shooter, POINTS_PER_HULL * lost + POINTS_PER_KILL * killed)
            self.change(shooter, kills=self.tanks[shooter].kills + killed)
