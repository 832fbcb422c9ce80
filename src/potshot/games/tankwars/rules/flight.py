"""A shell's flight, with its weapon's hooks. The rules, `fly` and the bots all use `advance_shell`."""

from collections.abc import Sequence
from typing import NamedTuple

from potshot.games.tankwars.rules import ballistics
from potshot.games.tankwars.rules.ballistics import Arena, Bounce, Flight, Outcome, cell
from potshot.games.tankwars.rules.catalogue import CATALOGUE
from potshot.games.tankwars.rules.commands import Fire
from potshot.games.tankwars.rules.items import Item
from potshot.games.tankwars.rules.shells import MAX_FLIGHT_TICKS, MAX_SHELLS, Shell
from potshot.games.tankwars.rules.state import State
from potshot.games.tankwars.rules.tank import Tank
from potshot.games.tankwars.rules.view import View
from potshot.games.tankwars.rules.weapons.fuel import after_driving


class Progress(NamedTuple):
    """One tick of a shell's flight."""

    shell: Shell
    """Where the tick ended."""
    outcome: Outcome
    hit: int | None
    bounces: list[Bounce]
    """Off the walls."""
    onward: Sequence[Shell]
    """What flies on: the shell, or whatever its weapon made of it. Empty once it has landed or is lost."""


def arena_of(source: State | View) -> Arena:
    deflectors = [
        (spec.deflect, tank)
        for item, spec in CATALOGUE.defences.items()
        if spec.deflect
        for tank in source.tanks
        if tank.alive and tank.count(item)
    ]
    obstacles = ballistics.obstacles(source.terrain, source.tanks)
    return Arena(source.terrain, source.tanks, source.wind, source.walls, obstacles, deflectors)


def _steer(shell: Shell, target: Tank) -> Shell:
    for system in shell.guidance:
        shell = CATALOGUE.guidance[system].steer(shell, target)
    return shell


def advance_shell(shell: Shell, arena: Arena) -> Progress:
    """One tick. It changes nothing, and leaves duds and the time limit to its caller."""
    for deflect, tank in arena.deflectors:
        shell = deflect(shell, tank)
    shell, outcome, hit, bounces = ballistics.move(shell, arena, _steer)
    weapon = CATALOGUE.weapons[shell.weapon]
    onward: Sequence[Shell] = ()
    if outcome == "flying":
        changed = weapon.in_flight(shell, arena) if weapon.in_flight else None
        onward = (shell,) if changed is None else changed
    elif outcome != "lost" and weapon.on_touch and (bounced := weapon.on_touch(shell, hit, arena)):
        onward = (bounced,)
    return Progress(shell, outcome, hit, bounces, onward)


def fly(view: View, shot: Fire) -> Flight:
    """What `shot` would do if `view.me` fired it now, by the rules' own arithmetic, unless it were a dud.

    Nothing is changed, and neither the stock nor the power limit is checked. For a shell that splits, this is the
    flight of the first part to land. In a volley, other tanks and shots may change the field first.
    """
    if not 0 <= shot.angle <= 180:
        raise ValueError(f"The angle is from 0 to 180, not {shot.angle}.")
    view = after_driving(view, shot.drive)
    arena = arena_of(view)
    weapon = CATALOGUE.weapons.get(shot.weapon or Item.INCINERATOR) or CATALOGUE.weapons[Item.LEAD_BALL]
    if weapon.on_fire:
        return weapon.predict(shot, view.me, arena) if weapon.predict else Flight(None, None, ())
    shell = ballistics.launch(view.me, shot, weapon.item)
    path = [(shell.x, shell.y)]
    flying = [(shell, path)]
    for _ in range(MAX_FLIGHT_TICKS):
        if not flying:
            break
        earlier, flying = flying[:MAX_SHELLS], []
        for shell, path in earlier:
            moved, outcome, hit, _bounces, onward = advance_shell(shell, arena)
            path.append((moved.x, moved.y))
            if len(onward) == 1:
                flying.append((onward[0], path))
            elif onward:
                flying += [(part, path.copy()) for part in onward]
            elif outcome in ("ground", "tank"):
                return Flight((cell(moved.x), cell(moved.y)), hit, tuple(path))
    return Flight(None, None, tuple(path))
