"""The four balls of dirt, which add a disc of earth."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from potshot.games.tankwars.rules.appearance import BROWN, TAN, Pen
from potshot.games.tankwars.rules.ballistics import bounce_off_tank
from potshot.games.tankwars.rules.battle import Battle
from potshot.games.tankwars.rules.commands import Fire
from potshot.games.tankwars.rules.effects import Effect
from potshot.games.tankwars.rules.events import Impact, Radius
from potshot.games.tankwars.rules.item_specs import Demo, Group, Weapon
from potshot.games.tankwars.rules.tank import Column, Row
from potshot.games.tankwars.rules.terrain import fill_disc


class DirtBall(Effect, frozen=True, tag="dirtball"):
    visible = True

    x: Column
    y: Row
    radius: Radius

    def advance(self, battle: Battle) -> Effect | None:
        radius = min(self.radius, (self.tick + 1) * (1 + self.radius // 30))
        columns = battle.columns()
        fill_disc(columns, self.x, self.y, radius)
        battle.set_columns(columns)
        return self.next_tick() if radius < self.radius else None


@dataclass(frozen=True)
class AddDirt:
    radius: int

    def __call__(self, impact: Impact, battle: Battle) -> None:
        battle.add(DirtBall(impact.x, impact.y, self.radius))


def ball(pen: Pen, radius: float, rings: int) -> None:
    pen.outlined_circle(BROWN, 16, 16, radius)
    for ring in range(rings):
        pen.circle(BROWN if ring % 2 else TAN, 16, 16, radius * (rings - ring) / (rings + 1))
    if not rings:
        for x, y in ((14, 14), (18.5, 16), (15, 18.5)):
            pen.circle(TAN, x, y, 1)


def two_balls(pen: Pen) -> None:
    for x, y in ((20.5, 12.5), (12, 19.5)):
        pen.outlined_circle(BROWN, x, y, 6.5)
        pen.circle(TAN, x - 2, y - 2, 1.3)
        pen.circle(TAN, x + 2, y + 1.5, 1)


def _dirt(name: str, label: str, icon: Callable[[Pen], None], *, price: int, bundle: int, radius: int) -> Weapon:
    return Weapon(
        name,
        label,
        price=price,
        bundle=bundle,
        help=f"A ball of earth of radius {radius}, to bury a tank or build a wall. It glances off armour.",
        icon=icon,
        group=Group.DIRT,
        demo=Demo(Fire(55, 152 if radius > 15 else 160)),
        impact_sound="dirt",
        on_touch=bounce_off_tank,
        on_impact=AddDirt(radius),
    )


ITEMS = (
    _dirt("dirt_ball", "Ball o' Dirt", partial(ball, radius=6, rings=0), price=4000, bundle=10, radius=10),
    _dirt("dirt_2", "Mark II Dirt", two_balls, price=6000, bundle=7, radius=15),
    _dirt("pressured_dirt", "Pressured Dirt", partial(ball, radius=9, rings=2), price=8000, bundle=3, radius=30),
    _dirt(
        "high_pressure_dirt",
        "High Pressure Dirt",
        partial(ball, radius=12.5, rings=4),
        price=10000,
        bundle=1,
        radius=60,
    ),
)
