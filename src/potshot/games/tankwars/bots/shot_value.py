"""What a shot is worth to the Marshal. The unit is one ordinary enemy destroyed."""

from collections.abc import Sequence

from potshot.core.jobs import Work
from potshot.core.rng import Rng
from potshot.games.tankwars.rules.ballistics import distance
from potshot.games.tankwars.rules.battle import Battle
from potshot.games.tankwars.rules.blast import blast_damage
from potshot.games.tankwars.rules.catalogue import CATALOGUE
from potshot.games.tankwars.rules.events import Impact
from potshot.games.tankwars.rules.items import Item
from potshot.games.tankwars.rules.options import OPTIONS
from potshot.games.tankwars.rules.phases import Firing
from potshot.games.tankwars.rules.shots import dud_percent, tick_firing
from potshot.games.tankwars.rules.state import State
from potshot.games.tankwars.rules.tank import FULL_HULL, HALF_WIDTH, Tank
from potshot.games.tankwars.rules.terrain import clear_disc, span
from potshot.games.tankwars.rules.view import View

WOUND_VALUE = 0.6
"""The value of all but the last of an enemy's hull and shield."""
OWN_DEATH_COST = 4.0
TEAM_MATE_COST = 3.0
MONEY_PER_KILL = 40_000
"""What he would spend on a kill that he could not have otherwise."""
FALL_DAMAGE_PER_CELL = 2
"""Lost in a fall, on average."""
MELTDOWN_CELLS = 60
NEAR_MISS_CELLS = 40
EFFECT_TICKS_PER_SLICE = 6
LONGEST_EFFECT_TICKS = 150


def kill_value(view: View, enemy: Tank) -> float:
    """More for an enemy who kills often or is finding the range; less for one who may take him along."""
    me, shot = view.me, enemy.last_shot
    record = enemy.kills / (1 + max(tank.kills for tank in view.enemies))
    closing_in = bool(shot and shot.landing and distance(me, *shot.landing) < NEAR_MISS_CELLS)
    too_near = view.explosions_kill and distance(me, enemy.x, enemy.y) < MELTDOWN_CELLS
    return 1 + 0.5 * record + 0.3 * closing_in - 0.2 * too_near


def cost(view: View, item: Item, amount: int = 1) -> float:
    """In the last round there is nothing to save for."""
    weight = 1.0 if view.round < view.rounds else 0.01
    return weight * amount * item.price / item.bundle / MONEY_PER_KILL


def damage_value(view: View, tank: Tank, damage: int, fall_cells: int = 0) -> float:
    shield = tank.count(Item.SHIELD)
    absorbed = min(damage, shield)
    lost = damage - absorbed + FALL_DAMAGE_PER_CELL * max(0, fall_cells - tank.count(Item.DAMPENER))
    if tank.seat == view.me.seat:
        return -OWN_DEATH_COST if lost >= tank.hull else -lost / FULL_HULL - cost(view, Item.SHIELD, absorbed)
    if tank.side == view.me.side:
        return -TEAM_MATE_COST * min(1.0, lost / tank.hull) - cost(view, Item.SHIELD, absorbed)
    wounded = max(lost / tank.hull, (lost + absorbed) / (tank.hull + shield))
    return kill_value(view, tank) * (1.0 if lost >= tank.hull else WOUND_VALUE * wounded)


def _fall_cells(columns: list[int], tank: Tank) -> int:
    under = span(0, tank.y - 1)
    middle_seven = columns[tank.x - HALF_WIDTH + 1 : tank.x + HALF_WIDTH]
    return tank.y - max((column & under).bit_length() for column in middle_seven)


def blast_value(view: View, weapon: Item, power: int, landing: tuple[int, int], hit: int | None) -> float:
    """For the blast and the falls into its crater."""
    radius = weapon.radius
    near = [tank for tank in view.tanks if tank.alive and distance(tank, *landing) <= 1.5 * radius + 2 * HALF_WIDTH]
    columns = list(view.terrain.columns())
    if near:
        clear_disc(columns, *landing, radius)
    value = 0.0
    for tank in near:
        damage = blast_damage(radius, distance(tank, *landing), tank.seat == hit)
        value += damage_value(view, tank, damage, _fall_cells(columns, tank) if view.tanks_fall else 0)
    if hit is not None and value > 0:
        dud = dud_percent(power) / 100
        value *= 1 - (dud if weapon == Item.HAND_GRENADE else dud / 2)  # a dud often bursts just beyond the tank
    return value


def played_out_value(view: View, impacts: Sequence[Impact]) -> Work[float]:
    """For any weapon: the rules play its impacts out on a copy of the field, and he counts the damage and the falls."""
    state = State(Rng.seeded(0), list(view.tanks), view.terrain, Firing(), walls=view.walls, turn=view.me.seat)
    battle = Battle(state, OPTIONS.defaults(len(view.tanks)))
    for impact in impacts:
        if on_impact := CATALOGUE.weapons[impact.weapon].on_impact:
            on_impact(impact, battle)
    for tick in range(LONGEST_EFFECT_TICKS):
        if tick % EFFECT_TICKS_PER_SLICE == 0:
            yield
        if not tick_firing(battle, Firing()):
            break
    columns, value = battle.columns(), 0.0
    for before, after in zip(view.tanks, state.tanks, strict=True):
        if before.alive:
            damage = before.hull - after.hull + before.count(Item.SHIELD) - after.count(Item.SHIELD)
            value += damage_value(view, before, damage, _fall_cells(columns, after) if view.tanks_fall else 0)
    return value
