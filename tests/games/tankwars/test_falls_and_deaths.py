from collections import Counter
from functools import cache

import pytest

from potshot.games.tankwars import Item
from potshot.games.tankwars.rules import events, phases
from potshot.games.tankwars.rules.blast import Blast
from potshot.games.tankwars.rules.phases import Death
from potshot.games.tankwars.rules.terrain import WIDTH, clear_disc, longest_drop, solid, span
from tests.games.tankwars.field import GROUND, armed, earth, flat, of, settle, shoot, skip, staged, start_effect


def with_cave():
    ground = flat(80)
    clear_disc(ground, 150, 40, 20)
    return ground


@pytest.mark.parametrize(("crumble", "low", "high"), [(0, 0, 0), (25, 15, 35), (50, 40, 60), (100, 100, 100)])
def test_crumble_is_the_chance_that_loose_earth_falls_after_a_shot(crumble, low, high):
    matches = (staged(ground=with_cave(), crumble=crumble, seed=seed) for seed in range(100))
    assert low <= sum(bool(of(events.Crumbled, skip(match))) for match in matches) <= high


def test_crumbling_takes_time_and_loses_no_earth():
    match = staged(ground=with_cave(), crumble=100)
    before = earth(match)
    shoot(match, 90, 0, Item.LEAD_BALL, until=phases.Crumble)
    started = match.steps
    settle(match)
    assert match.steps - started > 10
    assert (earth(match), longest_drop(match.state.terrain.columns())) == (before, 0)


def test_with_tanks_fall_down_off_a_tank_hovers():
    match = staged(50, armed(250, y=100), tanks_fall=False)
    skip(match)
    assert (match.state.tanks[1].y, match.state.tanks[1].hull) == (100, 100)


def test_a_fall_costs_one_to_three_hull_a_cell_which_no_shield_stops():
    losses = set()
    for seed in range(30):
        match = staged(50, armed(250, y=GROUND + 1, stock={Item.SHIELD: 1000}), seed=seed)
        skip(match)
        losses.add(100 - match.state.tanks[1].hull)
    assert losses == {1, 2, 3}


def test_an_inertia_dampener_takes_a_fall_at_one_unit_a_cell():
    match = staged(50, armed(250, y=GROUND + 70, stock={Item.DAMPENER: 100}))
    skip(match)
    tank = match.state.tanks[1]
    assert (tank.y, tank.hull, tank.count(Item.DAMPENER)) == (GROUND, 100, 30)


def perched(*columns, x=250, others=()):
    """Where a tank ends up from a perch of single cells, ten above the ground."""
    ground = flat()
    for column in columns:
        ground[x + column] |= span(GROUND + 9, GROUND + 9)
    match = staged(50, armed(x, y=GROUND + 10), *others, ground=ground)
    skip(match)
    return match.state.tanks[1].x - x, match.state.tanks[1].y - GROUND


@pytest.mark.parametrize("columns", [(0,), (3,), (-3,), (-4, 4)])
def test_one_cell_under_its_middle_or_one_under_each_end_holds_a_tank(columns):
    assert perched(*columns) == (0, 10)


def test_a_tank_slides_off_a_ledge_but_never_into_a_wall_or_a_tank():
    assert perched(-4) == (1, 0)
    assert perched(4) == (-1, 0)
    assert perched(-4, x=WIDTH - 5) == (0, 0)
    assert perched(-4, others=[259]) == (0, 0)


def test_a_tank_slides_only_one_way_in_a_fall():
    ground = flat()
    ground[246] |= span(GROUND + 9, GROUND + 9)
    ground[255] |= span(GROUND + 3, GROUND + 3)
    match = staged(50, armed(250, y=GROUND + 10), ground=ground)
    skip(match)
    assert (match.state.tanks[1].x, match.state.tanks[1].y) == (251, GROUND)


def test_the_floor_holds():
    match = staged(50, armed(250, y=5), ground=solid([0] * WIDTH))
    skip(match)
    assert match.state.tanks[1].y == 0
    assert match.state.tanks[1].alive


@cache
def deaths(explosions_kill, shield=0):
    """For many seeds: how a tank between two neighbours died, all that followed from it, and the earth moved."""
    outcomes = []
    for seed in range(105):
        neighbours = (armed(x, stock={Item.SHIELD: shield}) for x in (141, 161))
        match = staged(
            10,
            armed(150, hull=1),
            *neighbours,
            seed=seed,
            tanks_fall=False,
            explosions_kill=explosions_kill,
            ground=flat(70),
        )
        start_effect(match, Blast(150, 72, 1, "blast", direct=1))
        settle(match, until=phases.Dying)
        manner, before, own = match.state.phase.manner, earth(match), []
        while (
            not isinstance(match.state.phase, phases.Aiming | phases.Victory)
            and getattr(match.state.phase, "seat", 1) == 1
        ):
            own += match.advance({})
        outcomes.append((manner, own, earth(match) - before, settle(match, until=phases.Victory)))
    return outcomes


def by_manner(outcomes, manner):
    return [outcome for outcome in outcomes if outcome[0] == manner]


def test_the_seven_deaths_are_about_equally_likely():
    counts = Counter(manner for manner, *_ in deaths(True))
    assert len(counts) == 7
    assert all(7 <= count <= 24 for count in counts.values())


@pytest.mark.parametrize(
    ("manner", "low", "high"),
    [(Death.FRAGMENTS, 5, 14), (Death.SHATTER, 10, 19), (Death.STARBURST, 1, 2), (Death.FIREWORKS, 1, 2)],
)
def test_fragments_and_sparks_hurt_what_they_touch_unless_it_has_a_shield(manner, low, high):
    hurts = [hurt.hull for _, own, *_ in by_manner(deaths(True), manner) for hurt in of(events.Hurt, own)]
    assert hurts
    assert all(low <= hull <= high for hull in hurts)
    assert not [own for _, own, *_ in by_manner(deaths(True, shield=1), manner) if of(events.Hurt, own)]


def test_fragments_come_one_by_one_or_all_at_once_and_leave_craters_and_a_hole():
    for manner, throws in ((Death.FRAGMENTS, 11), (Death.SHATTER, 1)):
        for _, own, *_ in by_manner(deaths(False), manner):
            assert len(of(events.Sparked, own)) == throws
            assert all(4 <= crater.radius <= 20 for crater in of(events.Cratered, own))
            assert [blast.radius for blast in of(events.Exploded, own)] == [30]


def test_a_meltdown_stops_after_one_to_four_ever_larger_blasts():
    runs = {
        tuple(blast.radius for blast in of(events.Exploded, own))
        for _, own, *_ in by_manner(deaths(True), Death.MELTDOWN)
    }
    assert runs == {(10,), (10, 15), (10, 15, 30), (10, 15, 30, 60)}


def test_a_fountain_adds_earth_and_a_fade_leaves_no_mark():
    assert all(moved > 100 for _, _, moved, _ in by_manner(deaths(True), Death.FOUNTAIN))
    assert all(moved == 0 for _, _, moved, _ in by_manner(deaths(True), Death.FADE))


def test_deaths_can_chain_and_the_shooter_gets_the_credit():
    chained = [(own, later) for _, own, _, later in deaths(True) if of(events.Destroyed, own)]
    assert chained
    for own, later in chained:
        assert all((death.cause, death.by) == ("explosion", 0) for death in of(events.Destroyed, own))
        assert of(events.BlewUp, later)


def test_with_explosions_kill_off_no_death_hurts_directly_but_they_still_dig():
    assert not [own for _, own, *_ in deaths(False) if of(events.Hurt, own)]
    for manner in (Death.FRAGMENTS, Death.SHATTER, Death.MELTDOWN):
        assert all(moved < -100 for _, _, moved, _ in by_manner(deaths(False), manner))


def test_a_death_has_its_own_crumble_roll():
    match = staged(50, armed(75, hull=1), 250, crumble=100)
    shoot(match, 0, 400, Item.HAND_GRENADE, until=phases.Dying)
    match.state.phase = phases.Dying(1, Death.FOUNTAIN)
    assert of(events.Crumbled, settle(match))
