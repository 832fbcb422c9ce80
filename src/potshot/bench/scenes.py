"""Each game's heaviest moment, prepared, for the frame and network benchmarks."""

from collections.abc import Sequence

from potshot.catalog import game_named
from potshot.core.plan import Plan
from potshot.core.rng import Rng
from potshot.games.spacewar.rules import scenario as space
from potshot.games.tankwars import Fire, Item
from potshot.games.tankwars.rules import scenario as hills
from potshot.games.tankwars.rules.terrain import pack

LASTING_TICKS = 100
"""How long all 90 torpedoes stay up."""


def crowded_space(players: Sequence[str], *, lasting: bool = True) -> Plan:
    """5 ships, 90 torpedoes and 10 mines. If `lasting`, nothing collides, and the ships keep to the edge."""
    harmless = {"TR2": 0.0, "MTCOLR": 0.0} if lasting else {}
    plan = Plan.of(game_named("spacewar"), players, {"mines": 10, "rounds": 0, **harmless}.items())
    rng = Rng.seeded(1)
    plan.seed = 1
    plan.scenario = space.Scenario(
        tuple(space.ShipStart(seat * 200.0 - 400, 500.0, seat * 25.0, 1.5) for seat in range(5)),
        tuple(space.MineStart(mine * 90.0 - 405, 250.0 - mine % 2 * 500, 1.9 - mine % 2 * 3.8) for mine in range(10)),
        tuple(
            space.TorpedoStart(
                rng.uniform(-500, 500), rng.uniform(-300, 300), rng.uniform(-9, 9), rng.uniform(-1, 1), n % 5
            )
            for n in range(90)
        ),
    )
    return plan


def shot_at_the_hill(weapon: Item) -> Fire:
    """From seat 0 of `ten_tanks`. It lands between two tanks: a CRI that hits one starts no reaction."""
    return Fire(70, 80, weapon)


def ten_tanks(players: Sequence[str], weapon: Item) -> Plan:
    """Seat 0 moves first, in the middle of high hills that always crumble, and has `weapon`."""
    plan = Plan.of(game_named("tankwars"), players, {"crumble": 100, "background": "D"}.items())
    plan.seed = 1
    places = (150, 15, 45, 75, 105, 180, 205, 230, 255, 285)
    plan.scenario = hills.Scenario(
        pack(hills.skyline([(0, 90), (70, 125), (150, 95), (220, 125), (298, 85)])),
        tuple(hills.Placement(x, stock={weapon: 1, Item.HAND_GRENADE: 99}) for x in places),
        wind=0,
        rebound=False,
        first=0,
    )
    return plan


def ten_mirvs(players: Sequence[str]) -> Plan:
    """The same hills, where all ten fire together and each has a MIRV."""
    plan = ten_tanks(players, Item("mirv"))
    plan.set("turns", "together")
    plan.set("arsenal", "extended")
    return plan


def mirv_shot(x: int) -> Fire:
    """From the tank in column `x` of `ten_mirvs`: a lob toward the middle, so that all 50 warheads are up at once."""
    return Fire(80 if x < 150 else 100, 170, Item("mirv"))
