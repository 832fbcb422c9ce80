"""The Marshal's search for a shot. Each idea is flown by the rules' own arithmetic before he trusts it."""

from collections.abc import Iterable, Iterator
from itertools import islice, pairwise, product

from msgspec.structs import replace

from potshot.core.rng import Rng
from potshot.core.trig import turns
from potshot.games.tankwars.bots.arcs import ANGLES, Point, arcs_to, banks_to, earth_on, longest_throw, middle
from potshot.games.tankwars.bots.shot_value import blast_worth, bounty, cost, harm_worth
from potshot.games.tankwars.rules import ballistics
from potshot.games.tankwars.rules.ballistics import CEILING, Arena, cell, laser_damage
from potshot.games.tankwars.rules.commands import Fire
from potshot.games.tankwars.rules.forecast import fly
from potshot.games.tankwars.rules.items import Item
from potshot.games.tankwars.rules.state import View
from potshot.games.tankwars.rules.tank import PIVOT_HEIGHT, Tank

# Work is counted in ticks of a shell's flight, and all else by about how many of those it takes as long as.
SHELL_WORK = 6000
GUIDANCE_WORK = 2000
GUIDED_TICK_WORK = 3
ARCS_WORK = 40
SURVEY_WORK = 12
BANK_WORK = 12
APPRAISAL_WORK = 8

LONGEST_FLIGHT_TICKS = 450
BRISK_TICKS = 120
"""Slower lobs are tried last, since nobody likes to wait for them."""
CLEAR_ARCS = 8
MOST_TARGETS = 4
MOST_PAIRS = 2
SURE = 0.97
"""The share of an enemy's bounty at which he stops looking for a better shot."""
DIGGING_A_CELL = 0.01
"""The worth of each cell of a blast's radius, when it clears earth that is in his way."""
BLASTS = (Item.HAND_GRENADE, Item.INCINERATOR, Item.INCINERATOR_2, Item.NUKE_20K, Item.NUKE_5M)


class Planner:
    """One turn's search."""

    def __init__(self, view: View, rng: Rng) -> None:
        self.view, self.rng, self.me = view, rng, view.me
        self.arena = Arena(view.terrain, view.tanks, view.wind, view.rebound)
        self.touching = ballistics.obstacles(self.arena)
        self.blasts = [weapon for weapon in BLASTS if self.me.can_fire(weapon)]
        self.work_left = 0
        self.worth = float("-inf")
        self.shot = Fire(90, self.me.max_power)

    def best_shot(self) -> Fire:
        targets = sorted(self.rng.shuffled(self.view.enemies), key=lambda tank: -bounty(self.view, tank))[:MOST_TARGETS]
        enough = SURE * bounty(self.view, targets[0])
        marks = [*map(middle, targets), *islice(self._gaps(), MOST_PAIRS)]
        for mark in marks:
            self._search(self._shells(mark), mark, SHELL_WORK // len(marks))
        for target in targets:
            if self.worth < enough:
                self._try_laser(target)
            if self.worth < enough:
                self._search(self._guided(target), middle(target), GUIDANCE_WORK // len(targets))
        if self.worth < enough:
            self._dig_toward(min(self.view.enemies, key=lambda tank: abs(tank.x - self.me.x)))
        return self.shot

    def _consider(self, shot: Fire, worth: float) -> None:
        if worth > self.worth:
            self.shot, self.worth = shot, worth

    def _gaps(self) -> Iterator[Point]:
        """The ground between two enemies whom one blast could take, the farthest from himself first."""
        reach = 2 * max((weapon.radius for weapon in self.blasts), default=0)
        columns = sorted(tank.x for tank in self.view.enemies)
        gaps = [(left + right) // 2 for left, right in pairwise(columns) if right - left < reach]
        return ((x, self.view.terrain.height(x)) for x in sorted(gaps, key=lambda x: -abs(x - self.me.x)))

    def _search(self, shots: Iterable[Fire], mark: Point, work: int) -> None:
        """Try `shots` until one comes down on the mark, or the work is done."""
        self.work_left = work
        arrivals = 0
        for shot in shots:
            landing = self._try(shot)
            arrivals += landing is not None and max(abs(landing[0] - mark[0]), abs(landing[1] - mark[1])) <= 5
            if self.work_left <= 0 or arrivals >= (1 if self.worth >= SURE else 4):
                return

    def _shells(self, mark: Point) -> Iterator[Fire]:
        """Arcs that look clear of the hills, then shots off the walls."""
        self.work_left -= ARCS_WORK
        arcs = sorted(self.rng.shuffled(arcs_to(self.view, mark)), key=lambda arc: arc.ticks > BRISK_TICKS)
        clear = 0
        for arc in arcs:
            self.work_left -= SURVEY_WORK
            if self.work_left <= 0 or clear == CLEAR_ARCS:
                break
            if earth_on(self.view, arc) == 0:
                clear += 1
                yield Fire(arc.angle, arc.power)
        for angle in self.rng.shuffled(ANGLES) if self.view.rebound else ():
            self.work_left -= BANK_WORK
            if self.work_left <= 0:
                break
            yield from (Fire(angle, power) for power in banks_to(self.view, mark, angle))

    def _guided(self, target: Tank) -> Iterator[Fire]:
        """Guidance needs no exact aim: only a shell that gets to the target's column, or to its height."""
        systems = {Item.H_GUIDANCE: (True, False), Item.V_GUIDANCE: (False, True)}
        armed = [switches for system, switches in systems.items() if self.me.count(system)]
        powers = (self.me.max_power * share // 100 for share in (100, 60, 40, 25, 15))
        for power, elevation, (h, v) in self.rng.shuffled(list(product(powers, range(5, 90, 5), armed))):
            yield Fire(elevation if target.x > self.me.x else 180 - elevation, power, None, h, v, target.seat)

    def _flight(self, shot: Fire) -> tuple[tuple[int, int] | None, int | None]:
        shell = ballistics.launch(self.me, shot)
        work = 1 if shot.target is None else GUIDED_TICK_WORK
        for _ in range(LONGEST_FLIGHT_TICKS // work):
            self.work_left -= work
            shell, outcome, hit, _bounces = ballistics.flight_tick(shell, self.arena, self.touching)
            if outcome == "lost":
                break
            if outcome != "flying":
                return (cell(shell.x), cell(shell.y)), hit
        return None, None

    def _try(self, shot: Fire, earth: int = 0) -> tuple[int, int] | None:
        """Fly a shot, and weigh each blast where it lands. `earth` is how many cells of it are worth clearing."""
        landing, hit = self._flight(shot)
        if landing:
            guidance = cost(self.view, Item.H_GUIDANCE if shot.h_guidance else Item.V_GUIDANCE, shot.target is not None)
            for weapon in self.blasts:
                self.work_left -= APPRAISAL_WORK
                worth = blast_worth(self.view, weapon, shot.power, landing, hit) - guidance
                self._consider(replace(shot, weapon=weapon), worth + DIGGING_A_CELL * min(earth, weapon.radius))
        return landing

    def _try_laser(self, target: Tank) -> None:
        """Straight through the hills or, at a target below the barrel's reach, off the ceiling."""
        me, (x, y) = self.me, middle(target)
        if not me.can_fire(Item.LASER):
            return
        energy = min(me.max_power, me.count(Item.LASER))
        for height in (y, 2 * CEILING - y) if self.view.rebound else (y,):
            angle = round(360 * turns(max(0.0, height - me.y - PIVOT_HEIGHT), x - me.x))
            beam = fly(self.view, Fire(angle, energy, Item.LASER))
            if beam.hit is not None:
                victim, way = self.view.tanks[beam.hit], len(beam.path) - 1
                power = min(energy, way + 2 * ((victim.hull + victim.count(Item.SHIELD) + 2) // 3))
                worth = harm_worth(self.view, victim, laser_damage(power - way)) - cost(self.view, Item.LASER, power)
                self._consider(Fire(angle, power, Item.LASER), worth)

    def _dig_toward(self, target: Tank) -> None:
        """Blast along the arc with the least earth on it: out of a grave, through a hill, or down to a tank."""
        surveyed = ((earth_on(self.view, arc), arc) for arc in arcs_to(self.view, middle(target)))
        for earth, arc in sorted((earth, arc) for earth, arc in surveyed if earth is not None)[:2]:
            self._try(Fire(arc.angle, arc.power), max(earth, Item.INCINERATOR.radius))
        if self.worth <= 0:
            throw = longest_throw(self.view, target)
            self._try(Fire(throw.angle, throw.power), Item.INCINERATOR.radius)
        if self.worth < 0 and self.me.can_fire(Item.LEAD_BALL):
            self._consider(Fire(90, 0, Item.LEAD_BALL), 0.0)
