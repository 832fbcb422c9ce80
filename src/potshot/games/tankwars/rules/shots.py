"""From the trigger to the impact."""

from msgspec.structs import replace

from potshot.core.errors import IllegalCommand
from potshot.games.tankwars.rules import ballistics
from potshot.games.tankwars.rules.ballistics import Bounce, cell
from potshot.games.tankwars.rules.commands import Fire
from potshot.games.tankwars.rules.events import Bounced, Fired, Impact, LockedOn, Lost
from potshot.games.tankwars.rules.items import CATALOGUE, LASER_MINIMUM, WEAPONS, Item, Kind
from potshot.games.tankwars.rules.phases import MAX_FLIGHT_TICKS, Action, Beam, Flying, Shell
from potshot.games.tankwars.rules.state import State
from potshot.games.tankwars.rules.step import Step
from potshot.games.tankwars.rules.tank import Shot, trail_with
from potshot.games.tankwars.rules.warheads import burst

DUD_CHANCE = 1
HARD_DUD_CHANCE = 5
HARD_POWER = 800
DUD_DAMAGE = 25
BEAM_CELLS_A_TICK = 18
AFTERGLOW_TICKS = 12


def _fault(state: State, shot: Fire) -> str | None:
    tank = state.tanks[state.turn]
    if type(shot.angle) is not int or not 0 <= shot.angle <= 180:
        return f"The angle is a whole number from 0 to 180, not {shot.angle}."
    if type(shot.power) is not int or not 0 <= shot.power <= tank.max_power:
        return f"With {tank.men} men the power is a whole number from 0 to {tank.max_power}, not {shot.power}."
    weapon = shot.weapon or tank.plain_weapon
    if weapon not in WEAPONS:
        return f"{weapon} is not a weapon."
    if not tank.can_fire(weapon):
        return f"The laser needs {LASER_MINIMUM} units." if weapon == Item.LASER else f"No {weapon} is left."
    for armed, system in ((shot.h_guidance, Item.H_GUIDANCE), (shot.v_guidance, Item.V_GUIDANCE)):
        if armed and not tank.count(system):
            return f"No {system} is left."
    targets = [other.seat for other in state.tanks if other.alive and other is not tank]
    if (shot.h_guidance or shot.v_guidance or shot.target is not None) and shot.target not in targets:
        return f"The target is the seat of a living enemy, one of {targets}, not {shot.target}."
    return None


def fire(step: Step, shot: Fire) -> Action:
    seat = step.state.turn
    if fault := _fault(step.state, shot):
        raise IllegalCommand(fault, seat)
    weapon = Item(shot.weapon or step.tanks[seat].plain_weapon)
    step.change(seat, angle=shot.angle, power=shot.power, weapon=weapon)
    step.state.crumble_chance = step.options["crumble"]
    guided = weapon != Item.LASER and (shot.h_guidance or shot.v_guidance)
    step.events.append(Fired(seat, weapon, shot.angle, shot.power, guided))
    if weapon == Item.LASER:
        energy = min(shot.power, step.tanks[seat].count(weapon))
        step.spend(seat, weapon, energy)
        ray = ballistics.emit(step.tanks[seat], shot.angle, energy)
        return Beam(ray, trail_with(b"", ray.x, ray.y))
    step.spend(seat, weapon)
    step.spend(seat, Item.H_GUIDANCE, int(shot.h_guidance))
    step.spend(seat, Item.V_GUIDANCE, int(shot.v_guidance))
    shell = ballistics.launch(step.tanks[seat], shot)
    return Flying(shell, trail_with(b"", shell.x, shell.y))


def _traced(step: Step, trail: bytes, bounces: list[Bounce], x: float, y: float) -> bytes:
    for bounce in bounces:
        step.events.append(Bounced(cell(bounce.x), cell(bounce.y), bounce.off))
        trail = trail_with(trail, bounce.x, bounce.y)
    return trail_with(trail, x, y)


def _record(step: Step, landing: tuple[int, int] | None, trail: bytes, reach: int | None = None) -> None:
    tank = step.tanks[step.state.turn]
    shown = trail if step.options["visible_shot"] and step.options["shot_trace"] else b""
    step.change(tank.seat, last_shot=Shot(tank.angle, tank.power, tank.weapon, landing, shown, reach))


def _survives_hit(step: Step, shell: Shell, hit: int) -> Shell | None:
    """The shell as it goes on, if it glances off the tank or is a dud."""
    shooter = step.tanks[step.state.turn]
    kind = CATALOGUE[shooter.weapon].kind
    if shell.deflected:
        return None
    if kind in (Kind.DIRT, Kind.SONIC):
        step.events.append(Bounced(cell(shell.x), cell(shell.y), "tank"))
        return ballistics.deflected(shell, hit, ballistics.GLANCE)
    chance = HARD_DUD_CHANCE if shooter.power >= HARD_POWER else DUD_CHANCE
    if kind in (Kind.BLAST, Kind.CHAIN) and step.rng.chance(chance):
        step.hurt(hit, DUD_DAMAGE, "dud")
        return ballistics.deflected(shell, hit)
    return None


def fly_on(step: Step, phase: Flying) -> Action | None:
    assert phase.shell
    arena = step.arena
    shell, outcome, hit, bounces = ballistics.flight_tick(phase.shell, arena, ballistics.obstacles(arena))
    trail = _traced(step, phase.trail, bounces, shell.x, shell.y)
    if shell.steering and shell.steering != phase.shell.steering:
        step.events.append(LockedOn(shell.steering))
    if hit is not None and (onward := _survives_hit(step, shell, hit)):
        shell, outcome = onward, "flying"
    if outcome == "flying" and phase.tick + 1 < MAX_FLIGHT_TICKS:
        return Flying(shell, trail, phase.tick + 1)
    if outcome in ("flying", "lost"):
        _record(step, None, trail, ballistics.floor_column(shell, arena.wind) if outcome == "lost" else None)
        step.events.append(Lost())
        return None
    x, y, weapon = cell(shell.x), cell(shell.y), step.tanks[step.state.turn].weapon
    _record(step, (x, y), trail, x)
    step.events.append(Impact(x, y, weapon, hit))
    return burst(step, weapon, x, y, hit)


def shine_on(step: Step, phase: Beam) -> Action | None:
    if phase.afterglow:
        return replace(phase, afterglow=phase.afterglow - 1) if phase.afterglow > 1 else None
    assert phase.ray
    ray, hit, stopped = phase.ray, None, False
    columns = step.ground()
    bounces: list[Bounce] = []
    for _ in range(BEAM_CELLS_A_TICK):
        moved = ballistics.ray_step(ray, step.state.rebound, bounces) if ray.energy else None
        if moved:
            ray = moved
            hit = ballistics.tank_at(step.tanks, cell(ray.x), cell(ray.y))
            columns[cell(ray.x)] &= ~(1 << cell(ray.y))
        if stopped := not moved or hit is not None:
            break
    step.reshape(columns)
    trail = _traced(step, phase.trail, bounces, ray.x, ray.y)
    if not stopped:
        return Beam(ray, trail)
    _record(step, None if hit is None else (cell(ray.x), cell(ray.y)), trail)
    if hit is not None:
        step.events.append(Impact(cell(ray.x), cell(ray.y), Item.LASER, hit))
        step.hurt(hit, ballistics.laser_damage(ray.energy), "laser")
    return Beam(ray, trail, AFTERGLOW_TICKS)
