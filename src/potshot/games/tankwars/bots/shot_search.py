"""The Marshal's search for a shot. Each idea is flown by the rules' own arithmetic before he trusts it."""

from collections.abc import Iterable, Iterator
from itertools import islice, pairwise, product

from msgspec.structs import replace

from potshot.core.jobs import Work
from potshot.core.rng import Rng
from potshot.core.trig import turns
from potshot.games.tankwars.bots.arcs import ANGLES, Point, arcs_to, banks_to, earth_on, longest_throw, middle
from potshot.games.tankwars.bots.shot_value import blast_value, cost, damage_value, kill_value, played_out_value
from potshot.games.tankwars.rules import ballistics
from potshot.games.tankwars.rules.ballistics import CEILING, cell
from potshot.games.tankwars.rules.blast import Explode
from potshot.games.tankwars.rules.catalogue import CATALOGUE
from potshot.games.tankwars.rules.commands import Fire
from potshot.games.tankwars.rules.events import Impact
from potshot.games.tankwars.rules.flight import advance_shell, arena_of, fly
from potshot.games.tankwars.rules.item_specs import Group, Weapon
from potshot.games.tankwars.rules.items import Item
from potshot.games.tankwars.rules.shells import MAX_SHELLS
from potshot.games.tankwars.rules.tank import PIVOT_HEIGHT, TANK_WIDTH, Tank
from potshot.games.tankwars.rules.terrain import WIDTH
from potshot.games.tankwars.rules.view import View
from potshot.games.tankwars.rules.weapons.laser import laser_damage

# Work is counted in ticks of a shell's flight, and all else by about how many of those it takes as long as.
SHELL_WORK = 6000
GUIDANCE_WORK = 2000
GUIDED_TICK_WORK = 3
ARCS_WORK = 40
EARTH_CHECK_WORK = 12
BANK_WORK = 12
RATING_WORK = 8
LASER_WORK = 100
SLICE_WORK = 100
"""About a millisecond."""

LONGEST_FLIGHT_TICKS = 450
QUICK_FLIGHT_TICKS = 120
"""Slower lobs are tried last, since nobody likes to wait for them."""
CLEAR_ARCS = 8
MOST_TARGETS = 4
MOST_PAIRS = 2
NEAREST_SHOTS = 2
BESIDE_TARGET = (-20, 20, -45, 45)
"""Where a weapon that rolls, flows or bounces may do better, in cells. The last two are outside a Repulser's range."""
GOOD_ENOUGH = 0.97
"""The share of an enemy's kill value at which he stops looking for a better shot."""
DIGGING_VALUE_PER_CELL = 0.01
"""The value of each cell of a blast's radius, when it clears earth that is in his way."""


def _is_plain_blast(weapon: Weapon) -> bool:
    return isinstance(weapon.on_impact, Explode) and not weapon.in_flight and not weapon.on_touch


def _is_special(weapon: Weapon) -> bool:
    """Whether it does harm in a way of its own. He has no use for the original's dirt, CRIs or Sonic Blaster."""
    later = weapon.item not in tuple(Item)
    return later and not _is_plain_blast(weapon) and weapon.group != Group.MOVING


class ShotSearch:
    """One turn's search. The methods that return `Work` pause after every SLICE_WORK."""

    def __init__(self, view: View, rng: Rng) -> None:
        self.view, self.rng, self.me = view, rng, view.me
        self.arena = arena_of(view)
        owned = [spec for item, spec in CATALOGUE.weapons.items() if self.me.can_fire(item) and not spec.on_fire]
        self.specials = [spec for spec in owned if _is_special(spec)]
        self._tried: list[tuple[Fire, Impact]] = []
        blasts = (spec.item for spec in owned if _is_plain_blast(spec))
        self.blasts = sorted(blasts, key=lambda weapon: weapon.radius)
        self.work_left = self.work_in_slice = 0
        self.value = float("-inf")
        self.shot = Fire(90, self.me.max_power)

    def best_shot(self) -> Work[Fire]:
        targets = sorted(self.rng.shuffled(self.view.enemies), key=lambda tank: -kill_value(self.view, tank))[
            :MOST_TARGETS
        ]
        enough = GOOD_ENOUGH * kill_value(self.view, targets[0])
        aim_points = [*map(middle, targets), *islice(self._gaps(), MOST_PAIRS)]
        for aim_point in aim_points:
            yield from self._search(self._shells(aim_point), aim_point, SHELL_WORK // len(aim_points))
        for target in targets:
            if self.value < enough:
                yield from self._try_laser(target)
            if self.value < enough:
                yield from self._search(self._guided(target), middle(target), GUIDANCE_WORK // len(targets))
        if self.value < enough:
            yield from self._dig_toward(min(self.view.enemies, key=lambda tank: abs(tank.x - self.me.x)))
        if self.specials:
            yield from self._try_specials(targets[0], enough)
        return self.shot

    def _count(self, work: int) -> bool:
        """Count some work, and say whether it is time to pause."""
        self.work_left -= work
        self.work_in_slice += work
        if self.work_in_slice < SLICE_WORK:
            return False
        self.work_in_slice = 0
        return True

    def _consider(self, shot: Fire, value: float) -> None:
        if value > self.value:
            self.shot, self.value = shot, value

    def _gaps(self) -> Iterator[Point]:
        """The ground between two enemies whom one blast could take, the farthest from himself first."""
        reach = 2 * max((weapon.radius for weapon in self.blasts), default=0)
        columns = sorted(tank.x for tank in self.view.enemies)
        gaps = [(left + right) // 2 for left, right in pairwise(columns) if right - left < reach]
        return ((x, self.view.terrain.height(x)) for x in sorted(gaps, key=lambda x: -abs(x - self.me.x)))

    def _search(self, shots: Iterable[Fire | None], aim_point: Point, work: int) -> Work[None]:
        """Try `shots` until one comes down on the aim point, or the work is done. A None among them is a pause."""
        self.work_left = work
        arrivals = 0
        for shot in shots:
            if shot is None:
                yield
                continue
            landing = yield from self._try(shot)
            arrivals += landing is not None and max(abs(landing[0] - aim_point[0]), abs(landing[1] - aim_point[1])) <= 5
            if self.work_left <= 0 or arrivals >= (1 if self.value >= GOOD_ENOUGH else 4):
                return

    def _shells(self, aim_point: Point) -> Iterator[Fire | None]:
        """Arcs that look clear of the hills, then shots off the walls."""
        if self._count(ARCS_WORK):
            yield None
        arcs = sorted(self.rng.shuffled(arcs_to(self.view, aim_point)), key=lambda arc: arc.ticks > QUICK_FLIGHT_TICKS)
        if self.view.walls == "wrap":  # the other way round
            arcs += self.rng.shuffled(
                arcs_to(self.view, (aim_point[0] + (WIDTH if aim_point[0] < self.me.x else -WIDTH), aim_point[1]))
            )
        if any(abs(tank.x - aim_point[0]) < TANK_WIDTH for _, tank in self.arena.deflectors if tank is not self.me):
            arcs.sort(key=lambda arc: -arc.power)  # the faster a shell, the less it is pushed aside
        clear = 0
        for arc in arcs:
            if self._count(EARTH_CHECK_WORK):
                yield None
            if self.work_left <= 0 or clear == CLEAR_ARCS:
                break
            if earth_on(self.view, arc) == 0:
                clear += 1
                yield Fire(arc.angle, arc.power)
        for angle in self.rng.shuffled(ANGLES) if self.view.rebound else ():
            if self._count(BANK_WORK):
                yield None
            if self.work_left <= 0:
                break
            yield from (Fire(angle, power) for power in banks_to(self.view, aim_point, angle))

    def _guided(self, target: Tank) -> Iterator[Fire]:
        """Guidance needs no exact aim: only a shell that gets to the target's column, or to its height."""
        systems = {Item.H_GUIDANCE: (True, False), Item.V_GUIDANCE: (False, True)}
        armed = [switches for system, switches in systems.items() if self.me.count(system)]
        powers = (self.me.max_power * share // 100 for share in (100, 60, 40, 25, 15))
        for power, elevation, (h, v) in self.rng.shuffled(list(product(powers, range(5, 90, 5), armed))):
            yield Fire(elevation if target.x > self.me.x else 180 - elevation, power, None, h, v, target.seat)

    def _impacts(self, shot: Fire, weapon: Item) -> Work[list[Impact]]:
        shells, landings = [ballistics.launch(self.me, shot, weapon)], []
        work = 1 if shot.target is None else GUIDED_TICK_WORK
        for _ in range(LONGEST_FLIGHT_TICKS // work):
            earlier, shells = shells[:MAX_SHELLS], []
            for shell in earlier:
                if self._count(work):
                    yield
                moved, outcome, hit, _bounces, onward = advance_shell(shell, self.arena)
                if onward:
                    shells += onward
                elif outcome in ("ground", "tank"):
                    landings.append(Impact(cell(moved.x), cell(moved.y), moved.weapon, hit))
            if not shells:
                break
        return landings

    def _try(self, shot: Fire, earth: int = 0) -> Work[tuple[int, int] | None]:
        """Fly a shot, and value each blast where it lands. `earth` is how many cells of it are worth clearing."""
        for impact in (yield from self._impacts(shot, Item.INCINERATOR)):
            landing = impact.x, impact.y
            self._tried.append((shot, impact))
            for weapon in self.blasts:
                if self._count(RATING_WORK):
                    yield
                value = blast_value(self.view, weapon, shot.power, landing, impact.hit)
                self._offer(shot, weapon, value, min(earth, weapon.radius))
            return landing
        return None

    def _offer(self, shot: Fire, weapon: Item, value: float, earth: int = 0) -> None:
        guidance = cost(self.view, Item.H_GUIDANCE if shot.h_guidance else Item.V_GUIDANCE, shot.target is not None)
        value = value - cost(self.view, weapon) - guidance
        self._consider(replace(shot, weapon=weapon), value + DIGGING_VALUE_PER_CELL * earth)

    def _try_specials(self, target: Tank, enough: float) -> Work[None]:
        """On the shots that came nearest to an enemy and, failing those, on some that land to either side of one."""

        def miss(tried: tuple[Fire, Impact]) -> float:
            return min(ballistics.distance(tank, tried[1].x, tried[1].y) for tank in self.view.enemies)

        for shot, impact in sorted(self._tried, key=miss)[:NEAREST_SHOTS]:
            yield from self._play_out(shot, impact)
        for x in (target.x + offset for offset in BESIDE_TARGET):
            if self.value < enough and 0 <= x < WIDTH:
                self.work_left, self._tried = SHELL_WORK // len(BESIDE_TARGET), []
                for idea in self._shells((x, self.view.terrain.height(x))):
                    yield
                    if idea:
                        yield from self._try(idea)
                        break
                for shot, impact in self._tried:
                    yield from self._play_out(shot, impact)

    def _play_out(self, shot: Fire, plain: Impact) -> Work[None]:
        for spec in self.specials:
            impacts = [replace(plain, weapon=spec.item)]
            if spec.in_flight or spec.on_touch:
                impacts = yield from self._impacts(shot, spec.item)
            self._offer(shot, spec.item, (yield from played_out_value(self.view, impacts)))

    def _try_laser(self, target: Tank) -> Work[None]:
        """Straight through the hills or, at a target below the barrel's reach, off the ceiling."""
        me, (x, y) = self.me, middle(target)
        if not me.can_fire(Item.LASER):
            return
        energy = min(me.max_power, me.count(Item.LASER))
        for height in (y, 2 * CEILING - y) if self.view.rebound else (y,):
            angle = round(360 * turns(max(0.0, height - me.y - PIVOT_HEIGHT), x - me.x))
            if self._count(LASER_WORK):
                yield
            beam = fly(self.view, Fire(angle, energy, Item.LASER))
            if beam.hit is not None:
                victim, way = self.view.tanks[beam.hit], len(beam.path) - 1
                power = min(energy, way + 2 * ((victim.hull + victim.count(Item.SHIELD) + 2) // 3))
                value = damage_value(self.view, victim, laser_damage(power - way)) - cost(self.view, Item.LASER, power)
                self._consider(Fire(angle, power, Item.LASER), value)

    def _dig_toward(self, target: Tank) -> Work[None]:
        """Blast along the arc with the least earth on it: out of a burial, through a hill, or down to a tank."""
        blocked = []
        for arc in arcs_to(self.view, middle(target)):
            if self._count(EARTH_CHECK_WORK):
                yield
            if (earth := earth_on(self.view, arc)) is not None:
                blocked.append((earth, arc))
        for earth, arc in sorted(blocked)[:2]:
            yield from self._try(Fire(arc.angle, arc.power), max(earth, Item.INCINERATOR.radius))
        if self.value <= 0:
            throw = longest_throw(self.view, target)
            yield from self._try(Fire(throw.angle, throw.power), Item.INCINERATOR.radius)
        if self.value < 0 and self.me.can_fire(Item.LEAD_BALL):
            self._consider(Fire(90, 0, Item.LEAD_BALL), 0.0)
