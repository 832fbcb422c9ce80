"""A Tank Wars view as an array, and an array as a command. Every action is a legal one."""

import numpy as np
from numpy.typing import ArrayLike

from potshot.core.errors import UsageError
from potshot.envs._episodes import Observation
from potshot.games.tankwars.rules.commands import Buy, Command, Fire
from potshot.games.tankwars.rules.items import Item
from potshot.games.tankwars.rules.landscape import MAX_WIND
from potshot.games.tankwars.rules.phases import Aiming
from potshot.games.tankwars.rules.tank import FULL_HULL, MAX_POWER, Tank
from potshot.games.tankwars.rules.terrain import HEIGHT, WIDTH
from potshot.games.tankwars.rules.turns import DRAW_LAPS
from potshot.games.tankwars.rules.view import View

ITEMS = tuple(Item)
"""The original's items. The arrays keep their shapes whatever the catalogue gains."""
FIELD_FIELDS = 9
TANK_FIELDS = 11 + len(ITEMS)
ACTION_SIZE = 3 + len(ITEMS)
FULL_MONEY = 100_000
"""Money that reads as 1."""


def size(tanks: int) -> int:
    return FIELD_FIELDS + tanks * TANK_FIELDS + 2 * WIDTH


def _across(x: int) -> float:
    return 2 * x / (WIDTH - 1) - 1


def _tank(tank: Tank, rounds: int) -> list[float]:
    landing = tank.last_shot and tank.last_shot.landing
    return [
        tank.alive,
        _across(tank.x),
        tank.y / HEIGHT,
        tank.hull / FULL_HULL,
        1 - tank.angle / 90,
        2 * tank.power / MAX_POWER - 1,
        tank.money / FULL_MONEY,
        tank.wins / rounds,
        *((1.0, _across(landing[0]), landing[1] / HEIGHT) if landing else (0.0, 0.0, 0.0)),
        *(count / (count + item.bundle) for item, count in zip(ITEMS, tank.stock, strict=True)),
    ]


def observe(view: View) -> Observation:
    values: list[float] = [
        isinstance(view.phase, Aiming) and view.turn == view.seat,
        view.shopping,
        view.wind / MAX_WIND,
        view.rebound,
        view.round / view.rounds,
        view.laps / DRAW_LAPS,
        view.crumble / 100,
        view.tanks_fall,
        view.explosions_kill,
    ]
    seat = view.me.seat
    for tank in view.tanks[seat:] + view.tanks[:seat]:
        values += _tank(tank, view.rounds)
    columns = view.terrain.columns()
    values += [column.bit_length() / HEIGHT for column in columns]
    values += [column.bit_count() / HEIGHT for column in columns]
    return np.array(values, np.float32).clip(-1, 1)


def _numbers(action: ArrayLike) -> list[float]:
    try:
        array = np.asarray(action, np.float64)
    except (TypeError, ValueError):
        array = np.empty(0)
    if array.shape != (ACTION_SIZE,) or np.isnan(array).any():
        raise UsageError(f"An action is an array of {ACTION_SIZE} numbers from -1 to 1, not {action!r:.200}.")
    return [float(number) for number in array.clip(-1, 1)]


def command(view: View, action: ArrayLike) -> Command:
    tilt, push, aim, *strengths = _numbers(action)
    strength_of = dict(zip(ITEMS, strengths, strict=True))
    wanted = sorted((item for item in ITEMS if strength_of[item] > 0), key=lambda item: -strength_of[item])
    me = view.me
    if view.shopping:
        return _purchase(me, wanted)
    weapon = next((item for item in wanted if me.can_fire(item)), None)
    h, v = (system in wanted and me.count(system) > 0 for system in (Item.H_GUIDANCE, Item.V_GUIDANCE))
    target = min(view.enemies, key=lambda tank: abs(_across(tank.x) - aim)).seat if h or v else None
    power = min(me.max_power, round((push + 1) * MAX_POWER / 2))
    return Fire(round(90 - 90 * tilt), power, weapon, h, v, target)


def _purchase(tank: Tank, wanted: list[Item]) -> Buy:
    basket = []
    for item in wanted:
        if tank.can_buy(item):
            tank = tank.after_buying(item)
            basket.append(item)
    return Buy(tuple(basket), done=not basket)
