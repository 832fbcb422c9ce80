"""What comes down: loose earth, and tanks with nothing under them."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from potshot.games.tankwars.rules.battle import Battle
from potshot.games.tankwars.rules.events import Crumbled, Landed
from potshot.games.tankwars.rules.phases import Crumble, Faller, Falling
from potshot.games.tankwars.rules.tank import HALF_WIDTH, TANK_HEIGHT, TANK_WIDTH, Tank
from potshot.games.tankwars.rules.terrain import WIDTH, longest_drop, settled, span


def roll_crumble(battle: Battle) -> Crumble | None:
    """Each shot and each death is followed by one roll."""
    chance, battle.state.crumble_chance = battle.state.crumble_chance, 0
    if chance and battle.rng.chance(chance) and (drop := longest_drop(battle.state.terrain.columns())):
        battle.events.append(Crumbled(drop))
        return Crumble()
    return None


def tick_crumble(battle: Battle, crumble: Crumble) -> Crumble | None:
    later = Crumble(crumble.tick + 1)
    columns = battle.state.terrain.columns()
    if later.drop < longest_drop(columns):
        return later
    battle.set_columns(settled(columns))
    return None


def _footing(columns: Sequence[int], tank: Tank) -> list[int]:
    """For each of a tank's columns, 1 if there is earth right under it."""
    return [column >> (tank.y - 1) & 1 for column in columns[tank.x - HALF_WIDTH : tank.x + HALF_WIDTH + 1]]


def is_held(columns: Sequence[int], tank: Tank) -> bool:
    if tank.y == 0:
        return True
    left, *middle, right = _footing(columns, tank)
    return any(middle) or bool(left and right)


def start_falls(battle: Battle) -> Falling | None:
    if not battle.options["tanks_fall"]:
        return None
    columns = battle.state.terrain.columns()
    fallers = tuple(Faller(tank.seat) for tank in battle.tanks if tank.on_field and not is_held(columns, tank))
    return Falling(fallers) if fallers else None


def _can_slide(battle: Battle, columns: Sequence[int], tank: Tank, way: int) -> bool:
    front = tank.x + way * (HALF_WIDTH + 1)
    if not 0 <= front < WIDTH or columns[front] & span(tank.y, tank.y + TANK_HEIGHT - 1):
        return False
    others = (other for other in battle.tanks if other.on_field and other.seat != tank.seat)
    return all(abs(tank.x + way - other.x) >= TANK_WIDTH for other in others)


def _move(battle: Battle, columns: list[int], faller: Faller) -> Faller:
    """One cell off a ledge, or one cell down."""
    tank = battle.tanks[faller.seat]
    left, *_, right = _footing(columns, tank)
    way: Literal[-1, 0, 1] = 1 if left else -1 if right else 0
    if way and faller.slide != -way and _can_slide(battle, columns, tank, way):
        battle.change(tank.seat, x=tank.x + way)
        return replace(faller, slide=way)
    if way:  # wedged, so it breaks the ledge off
        columns[tank.x - way * HALF_WIDTH] &= ~(1 << (tank.y - 1))
    battle.change(tank.seat, y=tank.y - 1)
    if tank.alive and (dampener := tank.protection("falls")):
        battle.spend(tank.seat, dampener)
        return faller
    return replace(faller, damage=faller.damage + battle.rng.between(1, 3))


def tick_falling(battle: Battle, falling: Falling) -> Falling | None:
    columns = battle.columns()
    still_falling = []
    for faller in falling.fallers:
        for _ in range(min(3, 1 + falling.tick // 8)):
            if not is_held(columns, battle.tanks[faller.seat]):
                faller = _move(battle, columns, faller)
        if is_held(columns, battle.tanks[faller.seat]):
            battle.events.append(Landed(faller.seat))
            battle.hurt(faller.seat, faller.damage, "fall")
        else:
            still_falling.append(faller)
    battle.set_columns(columns)
    return Falling(tuple(still_falling), falling.tick + 1) if still_falling else None
