"""Firing a weapon, and the ticks in which its shells and effects advance."""

from msgspec.structs import replace

from potshot.core.errors import IllegalCommand
from potshot.games.tankwars.rules import ballistics
from potshot.games.tankwars.rules.ballistics import cell, trail_after
from potshot.games.tankwars.rules.battle import Battle
from potshot.games.tankwars.rules.catalogue import CATALOGUE
from potshot.games.tankwars.rules.commands import Fire, armed_guidance
from potshot.games.tankwars.rules.events import Bounced, Fired, Impact, LockedOn, Lost
from potshot.games.tankwars.rules.flight import advance_shell, arena_of
from potshot.games.tankwars.rules.items import Item
from potshot.games.tankwars.rules.phases import Firing
from potshot.games.tankwars.rules.shells import MAX_FLIGHT_TICKS, MAX_SHELLS, Shell
from potshot.games.tankwars.rules.state import State
from potshot.games.tankwars.rules.tank import Tank, trail_with

DUD_PERCENT = 1
HARD_DUD_PERCENT = 5
HARD_POWER = 800
DUD_DAMAGE = 25


def dud_percent(power: int) -> int:
    return HARD_DUD_PERCENT if power >= HARD_POWER else DUD_PERCENT


def _why_illegal(state: State, tank: Tank, shot: Fire) -> str | None:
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
    targets = [other.seat for other in state.tanks if other.alive and other is not tank]
    if (armed_guidance(shot) or shot.target is not None) and shot.target not in targets:
        return f"The target is the seat of a living enemy, one of {targets}, not {shot.target}."
    return None


def fire(battle: Battle, seat: int, shot: Fire) -> Firing:
    if reason := _why_illegal(battle.state, battle.tanks[seat], shot):
        raise IllegalCommand(reason, seat)
    item = Item(shot.weapon or battle.tanks[seat].default_weapon)
    on_fire = CATALOGUE.weapons[item].on_fire
    battle.shooter = seat
    battle.change(seat, angle=shot.angle, power=shot.power, weapon=item)
    battle.state.crumble_chance = battle.options["crumble"]
    battle.events.append(Fired(seat, item, shot.angle, shot.power, bool(armed_guidance(shot)) and not on_fire))
    if on_fire:
        on_fire(shot, battle)
    else:
        for spent in (item, *armed_guidance(shot)):
            battle.spend(seat, spent)
        shell = ballistics.launch(battle.tanks[seat], shot, item)
        battle.state.shells.append(replace(shell, trail=trail_with(b"", shell.x, shell.y)))
    return Firing()


def tick_firing(battle: Battle, phase: Firing) -> Firing | None:
    """Advance every shell and effect once. None when there are no more."""
    state = battle.state
    shells, effects = state.shells, state.effects
    state.shells, state.effects = [], []
    for shell in shells:
        battle.shooter = shell.owner
        _tick_shell(battle, shell)
    for effect in effects:
        battle.shooter = effect.owner
        if later := effect.advance(battle):
            battle.add(later)
    del state.shells[MAX_SHELLS:]
    return phase if state.shells or state.effects else None


def _tick_shell(battle: Battle, before: Shell) -> None:
    shell, outcome, hit, bounces, onward = advance_shell(before, arena_of(battle.state))
    weapon, x, y = CATALOGUE.weapons[shell.weapon], cell(shell.x), cell(shell.y)
    trail = trail_after(shell.trail, bounces, shell.x, shell.y)
    for bounce in bounces:
        battle.events.append(bounce.event())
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
