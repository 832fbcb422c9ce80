"""One step's work on a state: the changes that the rules and the weapons all make in the same way."""

from typing import Any

from msgspec.structs import replace

from potshot.core.options import Values
from potshot.games.tankwars.rules.effects import Effect
from potshot.games.tankwars.rules.events import Cause, Destroyed, Event, Hurt
from potshot.games.tankwars.rules.items import Item
from potshot.games.tankwars.rules.scores import POINTS_PER_HULL, POINTS_PER_KILL
from potshot.games.tankwars.rules.state import State
from potshot.games.tankwars.rules.tank import Shot
from potshot.games.tankwars.rules.terrain import Terrain, clear_disc, pack


class Battle:
    def __init__(self, state: State, options: Values) -> None:
        self.state = state
        self.options = options
        self.rng = state.rng
        self.tanks = state.tanks
        self.events: list[Event] = []
        self.shooter = state.turn
        """Whose shell or effect is being advanced. That seat gets the points for any damage."""

    def add(self, effect: Effect) -> None:
        """It first advances in the next tick."""
        self.state.effects.append(effect if effect.owner == self.shooter else replace(effect, owner=self.shooter))

    def change(self, seat: int, /, **fields: Any) -> None:
        self.tanks[seat] = replace(self.tanks[seat], **fields)

    def spend(self, seat: int, item: Item, amount: int = 1) -> None:
        self.tanks[seat] = self.tanks[seat].stocked(item, -amount)

    def columns(self) -> list[int]:
        """A copy of the terrain's columns, to change and hand to `set_columns`."""
        return list(self.state.terrain.columns())

    def set_columns(self, columns: list[int]) -> None:
        cells = pack(columns)
        if cells != self.state.terrain.cells:
            self.state.terrain = Terrain(cells, self.state.terrain.revision + 1)

    def dig(self, x: int, y: int, radius: int) -> None:
        columns = self.columns()
        clear_disc(columns, x, y, radius)
        self.set_columns(columns)

    def record_shot(self, landing: tuple[int, int] | None, trail: bytes, reach: int | None = None) -> None:
        """Set the shooter's `last_shot`, which everyone can see."""
        tank = self.tanks[self.shooter]
        shown = trail if self.options["visible_shot"] and self.options["shot_trace"] else b""
        self.change(tank.seat, last_shot=Shot(tank.angle, tank.power, tank.weapon, landing, shown, reach))

    def award(self, seat: int, points: int) -> None:
        tank = self.tanks[seat]
        self.change(seat, score=tank.score + points, earned=tank.earned + points, money=tank.money + points)

    def hurt(self, seat: int, damage: int, cause: Cause, spare_hull: int = 0) -> None:
        """Damage a tank, but leave it at least `spare_hull`."""
        tank, shooter = self.tanks[seat], self.shooter
        if not tank.alive or damage <= 0:
            return
        shield = None if cause == "fall" else tank.protection("weapons")
        absorbed = min(damage, tank.count(shield)) if shield else 0
        lost = min(damage - absorbed, tank.hull - spare_hull)
        if not lost and not absorbed:
            return
        if shield:
            self.spend(seat, shield, absorbed)
        self.change(seat, hull=tank.hull - lost)
        self.state.hull_lost |= lost > 0
        self.events.append(Hurt(seat, lost, absorbed, cause))
        killed = lost == tank.hull
        if killed:
            self.events.append(Destroyed(seat, cause, shooter))
        if seat != shooter:
            self.award(shooter, POINTS_PER_HULL * lost + POINTS_PER_KILL * killed)
            self.change(shooter, kills=self.tanks[shooter].kills + killed)
