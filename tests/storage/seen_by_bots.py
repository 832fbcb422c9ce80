"""Digests of all that docs/bots.md let a bot read of a view in release 1, whatever shape the state has.

The samples' pins hold these digests, so what is read here never changes.
"""

import hashlib
import json

from potshot.games.tankwars import Item

ITEMS = (  # noqa: SIM905
    "lead_ball incinerator incinerator_2 nuke_20k nuke_5m laser cri_4_d cri_8_nd cri_8_d cri_20_nd cri_20_d "
    "hand_grenade sonic_blaster dirt_ball dirt_2 pressured_dirt high_pressure_dirt explosive_dirt "
    "h_guidance v_guidance shield dampener"
).split()


def _read(thing, names):
    return None if thing is None else [getattr(thing, name) for name in names.split()]


def _each(things, names):
    return [_read(thing, names) for thing in things]


def _spacewar(view):
    ship = "seat side score status x y vx vy heading spin thrusting turning loaded beginner drone"
    secrets = "formula torpedoes ready_in left_damaged right_damaged can_jump jumps disabled"
    parameters = "gravity thrust turn_rate sun_radius muzzle_speed torpedo_life_ticks"
    return {
        "ships": [_each(view.ships, ship), view.me.seat, _each(view.enemies, "seat")],
        "torpedoes": _each(view.torpedoes, "id x y vx vy owner life"),
        "mines": _each(view.mines, "id x y vx vy"),
        "secrets": _read(view.secrets, secrets),
        "rest": [_read(view, "phase round tick closing stars"), _read(view.parameters, parameters)],
    }


def _tank(tank):
    return [
        _read(tank, "seat x y hull alive max_power money score wins kills"),
        _read(tank.last_shot, "angle power weapon landing"),
        [(tank.count(item), tank.can_fire(item), tank.can_buy(item)) for item in map(Item, ITEMS)],
    ]


def _terrain(terrain):
    """Every column's height, and every eleventh cell."""
    return [(terrain.height(x), [terrain.is_earth(x, y) for y in range(3 * x % 11, 159, 11)]) for x in range(299)]


def _tankwars(view):
    seen = {
        "seats": [view.me.seat, _each(view.enemies, "seat")],
        "rest": _read(view, "shopping wind rebound round rounds crumble tanks_fall explosions_kill"),
    }
    if view.me.seat == 0:  # these are the same for all, and slow to read
        seen |= {"tanks": [_tank(tank) for tank in view.tanks], "terrain": _terrain(view.terrain)}
    return seen


def _shadowbox(view):
    return {
        "rays": [_each(view.rays, "port result"), view.open_ports],
        "rest": _read(view, "phase cells width height ball_count twins round rounds totals"),
    }


_READERS = {"spacewar": _spacewar, "tankwars": _tankwars, "shadowbox": _shadowbox}


def digests(game, views):
    """One short digest for each part of the seats' views, so that a failure says which part differs."""
    seen = [_READERS[game](view) for view in views]
    return {
        part: hashlib.sha256(json.dumps([each.get(part) for each in seen]).encode()).hexdigest()[:6] for part in seen[0]
    }
