"""Firing a weapon, and the ticks in which its shells and effects advance."""

from msgspec.structs import replace

from potshot.core.errors import IllegalCommand
from potshot.games.tankwars.rules import ballistics
from potshot.games.tankwars.rules.ballistics import Arena, cell, trail_after
from potshot.games.tankwars.rules.battle import Battle
from potshot.games.tankwars.rules.catalogue import CATALOGUE
from potshot.games.tankwars.rules.commands import Fire, armed_guidance
from potshot.games.tankwars.rules.events import Bounced, Deflected, Fired, Impact, LockedIn, LockedOn, Lost
from potshot.games.tankwars.rules.flight import advance_shell, arena_of
from potshot.games.tankwars.rules.items import Item
from potshot.games.tankwars.rules.phases import Aiming, Firing
from potshot.games.tankwars.rules.shells import MAX_FLIGHT_TICKS, MAX_SHELLS, Shell
from potshot.games.tankwars.rules.state import State
from potshot.games.tankwars.rules.tank import Tank, trail_with
from potshot.games.tankwars.rules.weapons.fuel import FUEL, Drive, driving_range

DUD_PERCENT = 1
HARD_DUD_PERCENT = 5
HARD_POWER = 800
DUD_DAMAGE = 25


def dud_percent(power: int) -> int:
    return HARD_DUD_PERCENT if power >= HARD_POWER else DUD_PERCENT


def why_illegal(state: State, tank: Tank, shot: Fire) -> str | None:
    if type(shot.angle) is not int or not 0 <= shot.angle <= 180:
        return f"The angle is a whole number from 0 to 180, not {shot.angle}."
    if type(shot.power) is not int or not 0 <= shot.power <= tank.max_power:
        return f"With {tank.men} men the power is a whole number from 0 to {tank.max_power}, not {shot.power}."
    weapon = shot.weapon or tank.default_weapon
    if not isinstance(weapon, str) or weapon not in CATALOGUE.weapons:
        return f"{weapon} is not a weapon."
    if not tank.can_fire(weapon):
        least = CATALOGUE.weapons[weapon].stock_to_fire
        return f"The {weapon} needs {least} units." if least > 1 else f"No {weapon} is left."
    for system in reversed(armed_guidance(shot)):
        if not tank.count(system):
            return f"No {system} is left."
    targets = [other.seat for other in state.tanks if other.alive and other.side != tank.side]
    if (armed_guidance(shot) or shot.target is not None) and shot.target not in targets:
        return f"The target is the seat of a living enemy, one of {targets}, not {shot.target}."
    if type(shot.drive) is not int or abs(shot.drive) > driving_range(tank):
        return (
            f"With {tank.count(FUEL)} fuel the tank drives up to {driving_range(tank)} whole cells, not {shot.drive}."
        )
    return None


def fire(battle: Battle, seat: int, shot: Fire) -> Aiming | Firing:
    """Take a seat's shot. Once nobody is left to aim, the tanks drive, and then all the shots are launched."""
    state = battle.state
    if reason := why_illegal(state, battle.tanks[seat], shot):
        raise IllegalCommand(reason, seat)
    weapon = Item(shot.weapon or battle.tanks[seat].default_weapon)
    checked = replace(shot, weapon=weapon, h_guidance=bool(shot.h_guidance), v_guidance=bool(shot.v_guidance))
    state.locked = sorted([*state.locked, (seat, checked)], key=lambda entry: entry[0])
    if state.volley:
        battle.events.append(LockedIn(seat))
    if state.aiming:
        state.turn = state.aiming[0]
        return Aiming()
    state.turn = state.locked[0][0]
    state.effects += [
        Drive(each.drive, battle.tanks[owner].x, battle.tanks[owner].y, owner=owner)
        for owner, each in state.locked
        if each.drive
    ]
    if not state.effects:
        _launch_all(battle)
    return Firing()


def _launch_all(battle: Battle) -> None:
    locked, battle.state.locked = battle.state.locked, []
    battle.state.crumble_chance = battle.options["crumble"]
    for seat, shot in locked:
        _launch(battle, seat, shot)


def _launch(battle: Battle, seat: int, shot: Fire) -> None:
    item = Item(shot.weapon or battle.tanks[seat].default_weapon)
    on_fire = CATALOGUE.weapons[item].on_fire
    battle.shooter = seat
    battle.change(seat, angle=shot.angle, power=shot.power, weapon=item)
    battle.events.append(Fired(seat, item, shot.angle, shot.power, bool(armed_guidance(shot)) and not on_fire))
    if on_fire:
        on_fire(shot, battle)
    else:
        for spent in (item, *armed_guidance(shot)):
            battle.spend(seat, spent)
        shell = ballistics.launch(battle.tanks[seat], shot, item)
        battle.state.shells.append(replace(shell, trail=trail_with(b"", shell.x, shell.y)))


def tick_firing(battle: Battle, phase: Firing) -> Firing | None:
    """Advance every shell and effect once. None when there are no more."""
    state = battle.state
    shells, effects = state.shells, state.effects
    state.shells, state.effects = [], []
    arena = None
    for shell in shells:
        battle.shooter, arena, events_before = shell.owner, arena or arena_of(state), len(battle.events)
        _tick_shell(battle, shell, arena)
        if len(battle.events) > events_before:  # it may have changed the field
            arena = None
    for effect in effects:
        battle.shooter = effect.owner
        if later := effect.advance(battle):
            battle.add(later)
    del state.shells[MAX_SHELLS:]
    if state.locked and not state.effects:
        _launch_all(battle)
    return phase if state.shells or state.effects else None


def _tick_shell(battle: Battle, before: Shell, arena: Arena) -> None:
    shell, outcome, hit, bounces, onward = advance_shell(before, arena)
    weapon, x, y = CATALOGUE.weapons[shell.weapon], cell(shell.x), cell(shell.y)
    trail = trail_after(shell.trail, bounces, shell.x, shell.y)
    for bounce in bounces:
        battle.events.append(bounce.event())
    for deflect, tank in arena.deflectors:
        if deflect(shell, tank) is not shell and deflect(before, tank) is before:
            item = next(item for item, spec in CATALOGUE.defences.items() if spec.deflect is deflect)
            battle.events.append(Deflected(tank.seat, item))
    if shell.steering and shell.steering != before.steering:
        battle.events.append(LockedOn(shell.steering))
    if onward and outcome != "flying":
        battle.events.append(Bounced(x, y, "earth" if hit is None else "tank"))
    elif hit is not None and weapon.can_be_dud and not shell.deflected and _roll_dud(battle):
        battle.hurt(hit, DUD_DAMAGE, "dud")
        onward = (shell.past_tank(hit),)
    if onward and shell.tick < MAX_FLIGHT_TICKS:
        battle.state.shells += [replace(each, trail=trail) for each in onward]
    elif onward or outcome in ("flying", "lost"):
        reach = ballistics.floor_column(shell, battle.state.wind) if outcome == "lost" else None
        battle.record_shot(None, trail, reach)
        battle.events.append(Lost())
    else:
        impact = Impact(x, y, shell.weapon, hit)
        battle.record_shot((x, y), trail, x)
        battle.events.append(impact)
        if weapon.on_impact:
            weapon.on_impact(impact, battle)


def _roll_dud(battle: Battle) -> bool:
    return battle.rng.chance(dud_percent(battle.tanks[battle.shooter].power))
