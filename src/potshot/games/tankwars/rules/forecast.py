"""Where a shot would go."""

from msgspec import Struct

from potshot.games.tankwars.rules import ballistics
from potshot.games.tankwars.rules.ballistics import Arena, Bounce, cell
from potshot.games.tankwars.rules.commands import Fire
from potshot.games.tankwars.rules.items import CATALOGUE, Item, Kind
from potshot.games.tankwars.rules.phases import MAX_FLIGHT_TICKS
from potshot.games.tankwars.rules.state import View


class Flight(Struct, frozen=True):
    landing: tuple[int, int] | None
    """The cell where the shot stops; None if it is lost."""
    hit: int | None
    """The seat of the tank that it stops on, if any."""
    path: tuple[tuple[float, float], ...]
    """From the muzzle: a shell's place after each tick, or a laser's after each cell."""


def fly(view: View, shot: Fire) -> Flight:
    """What `shot` would do if `view.me` fired it now, by the rules' own arithmetic, unless it were a dud.

    Nothing is changed, and neither the stock nor the power limit is checked.
    """
    if not 0 <= shot.angle <= 180:
        raise ValueError(f"The angle is from 0 to 180, not {shot.angle}.")
    arena = Arena(view.terrain, view.tanks, view.wind, view.rebound)
    if shot.weapon == Item.LASER:
        return _shine(view, shot, arena)
    glances = shot.weapon is not None and CATALOGUE[shot.weapon].kind in (Kind.DIRT, Kind.SONIC)
    touching = ballistics.obstacles(arena)
    shell = ballistics.launch(view.me, shot)
    path = [(shell.x, shell.y)]
    for _ in range(MAX_FLIGHT_TICKS):
        shell, outcome, hit, _bounces = ballistics.flight_tick(shell, arena, touching)
        path.append((shell.x, shell.y))
        if hit is not None and glances and not shell.deflected:
            shell = ballistics.deflected(shell, hit, ballistics.GLANCE)
        elif outcome == "lost":
            break
        elif outcome != "flying":
            return Flight((cell(shell.x), cell(shell.y)), hit, tuple(path))
    return Flight(None, None, tuple(path))


def _shine(view: View, shot: Fire, arena: Arena) -> Flight:
    ray = ballistics.emit(view.me, shot.angle, min(shot.power, view.me.count(Item.LASER)))
    path = [(ray.x, ray.y)]
    bounces: list[Bounce] = []
    while ray.energy > 0 and (moved := ballistics.ray_step(ray, arena.rebound, bounces)):
        ray = moved
        path.append((ray.x, ray.y))
        if (hit := ballistics.tank_at(arena.tanks, cell(ray.x), cell(ray.y))) is not None:
            return Flight((cell(ray.x), cell(ray.y)), hit, tuple(path))
    return Flight(None, None, tuple(path))
