import statistics

import pytest

from potshot.core.errors import IllegalCommand
from potshot.core.rng import Rng
from potshot.games.tankwars import Fire, Item, blast_damage
from potshot.games.tankwars.rules import events, landscape, phases
from potshot.games.tankwars.rules.blast import Blast
from potshot.games.tankwars.rules.terrain import WIDTH, clear_disc, longest_drop, solid
from potshot.games.tankwars.rules.weapons.cri import ChainReaction
from tests.games.tankwars.field import (
    EVERYTHING,
    GROUND,
    WEAPONS,
    armed,
    earth,
    flat,
    of,
    settle,
    shoot,
    skip,
    staged,
    start_effect,
)

ONTO_150 = (45, 146)
"""From column 50 on level ground, this lands by column 150."""
POINT_BLANK = (0, 400)
"""From column 50, this hits a tank at column 75."""


def test_there_are_18_weapons_two_guidance_systems_and_two_defences():
    assert len(Item) == 22


@pytest.mark.parametrize(
    ("radius", "at_edge", "beyond"), [(2, 1, 0), (10, 8, 3), (15, 12, 4), (30, 24, 9), (60, 48, 18)]
)
def test_blast_damage_at_the_radius_and_half_as_far_again(radius, at_edge, beyond):
    assert blast_damage(radius, radius) == at_edge
    assert blast_damage(radius, 1.5 * radius) == beyond
    assert blast_damage(radius, 1.5 * radius + 0.1) == 0


def test_blast_damage_climbs_in_steps_towards_the_middle():
    assert [blast_damage(10, 8), blast_damage(10, 6), blast_damage(10, 6, direct=True)] == [40, 196, 396]


@pytest.mark.parametrize(
    ("weapon", "radius"),
    [(Item.HAND_GRENADE, 2), (Item.INCINERATOR, 10), (Item.INCINERATOR_2, 15), (Item.NUKE_20K, 30), (Item.NUKE_5M, 60)],
)
def test_a_blast_clears_a_disc_and_uses_one_shell(weapon, radius):
    match = staged(ground=flat(80))
    (impact,) = of(events.Impact, shoot(match, *ONTO_150, weapon))
    assert match.state.terrain.height(impact.x) == impact.y - radius
    assert match.state.terrain.height(impact.x + radius + 1) == 80
    assert match.state.tanks[0].count(weapon) == 49


def test_a_lead_ball_does_nothing_even_to_a_tank_that_it_hits():
    match = staged(50, 75)
    before = earth(match)
    assert of(events.Impact, shoot(match, *POINT_BLANK, Item.LEAD_BALL))[0].hit == 1
    assert (match.state.tanks[1].hull, earth(match)) == (100, before)


def test_a_hand_grenade_kills_only_with_a_direct_hit():
    assert of(events.Destroyed, shoot(staged(50, 75), *POINT_BLANK, Item.HAND_GRENADE))
    match = staged(50, armed(75, hull=3), tanks_fall=False)
    start_effect(match, Blast(75, GROUND - 1, 2, "blast", spare_hull=1))
    settle(match)
    assert match.state.tanks[1].hull == 1


def test_a_5m_nuke_can_take_seven_tanks_at_once():
    happened = shoot(staged(50, *range(108, 199, 15)), *ONTO_150, Item.NUKE_5M)
    assert [death.cause for death in of(events.Destroyed, happened)] == ["blast"] * 7


def test_a_shield_takes_weapon_damage_before_the_hull_does():
    match = staged(50, armed(75, stock={Item.SHIELD: 1000}), armed(250), tanks_fall=False)
    (hurt,) = of(events.Hurt, shoot(match, *POINT_BLANK))
    assert hurt.hull == 0
    assert match.state.tanks[1].count(Item.SHIELD) == 1000 - hurt.shield
    assert match.state.tanks[0].score == 0


@pytest.mark.parametrize(("power", "low", "high"), [(799, 2, 20), (800, 35, 68)])
def test_a_few_direct_hits_are_duds_that_bore_through_and_more_of_the_hardest(power, low, high):
    match = staged(50, 75)
    start, duds = match.snapshot(), 0
    for seed in range(1000):
        match.restore(start, 0)
        match.state.rng = Rng.seeded(seed)
        happened = shoot(match, 0, power, until=Blast)
        if hurts := of(events.Hurt, happened):
            duds += 1
            assert hurts == [events.Hurt(1, 25, 0, "dud", 0, Item.INCINERATOR, 250)]
            assert of(events.Impact, happened)[0].x > 90
    assert low <= duds <= high


@pytest.mark.parametrize(
    ("weapon", "share"),
    [(Item.CRI_4_D, 18), (Item.CRI_8_ND, 23), (Item.CRI_8_D, 46), (Item.CRI_20_ND, 26), (Item.CRI_20_D, 67)],
)
def test_a_chain_reaction_eats_its_share_of_the_ground_in_a_few_seconds(weapon, share):
    eaten, ticks = [], []
    for seed in range(21):
        hills = solid(landscape.hills(Rng.seeded(seed), 4))
        match = staged(armed(10, y=150), armed(290, y=150), ground=hills, seed=seed, tanks_fall=False)
        before = earth(match)
        shoot(match, 0, 160, weapon, until=ChainReaction)
        started = match.steps
        settle(match)
        eaten.append(100 - 100 * earth(match) / before)
        ticks.append(match.steps - started)
    assert statistics.median(eaten) == pytest.approx(share, abs=12)
    assert statistics.median(ticks) < 4 * 30


@pytest.mark.parametrize(("weapon", "leaps"), [(Item.CRI_8_D, True), (Item.CRI_8_ND, False)])
def test_only_a_d_reaction_crosses_corners(weapon, leaps):
    chequered = [column & int("01" * 80, 2) << x % 2 for x, column in enumerate(flat())]
    match = staged(ground=chequered, tanks_fall=False)
    before = earth(match)
    shoot(match, *ONTO_150, weapon)
    assert (before - earth(match) > 20) == leaps


@pytest.mark.parametrize(("weapon", "most"), list(zip(WEAPONS[6:11], (36, 42, 48, 54, 60), strict=True)))
def test_a_cri_that_hits_a_tank_dents_it_and_starts_no_reaction(weapon, most):
    damage = []
    for seed in range(25):
        match = staged(50, 75, seed=seed)
        before = earth(match)
        hurts = [hurt.hull for hurt in of(events.Hurt, shoot(match, *POINT_BLANK, weapon)) if hurt.cause == "cri"]
        assert not hurts or earth(match) == before
        damage += hurts
    assert min(damage) >= 1
    assert most * 0.75 < max(damage) <= most


def test_a_laser_burns_straight_through_earth_and_spends_what_is_left_on_a_tank():
    ground = solid([100 if 100 < x < 200 else GROUND for x in range(WIDTH)])
    match = staged(ground=ground, wind=800)
    (hurt,) = of(events.Hurt, shoot(match, 0, 226, Item.LASER))
    assert hurt.hull == (226 - (246 - 60)) * 3 // 2
    assert not any(match.state.terrain.is_earth(x, GROUND + 3) for x in range(WIDTH))
    assert match.state.tanks[0].count(Item.LASER) == 2000 - 226


def test_a_laser_spends_no_more_than_it_has_and_needs_100_units():
    match = staged(armed(50, stock={Item.LASER: 150}), 250)
    assert not of(events.Hurt, shoot(match, 0, 1000, Item.LASER))
    assert match.state.tanks[0].count(Item.LASER) == 0
    with pytest.raises(IllegalCommand, match="100 units"):
        staged(armed(50, stock={Item.LASER: 99}), 250).advance({0: Fire(0, 50, Item.LASER)})


@pytest.mark.parametrize("rebound", [False, True])
def test_a_laser_obeys_rebound(rebound):
    match = staged(armed(250, y=80), armed(200, y=80), rebound=rebound, tanks_fall=False)
    assert bool(of(events.Hurt, shoot(match, 0, 200, Item.LASER))) == rebound


def test_a_sonic_blaster_brings_down_all_loose_earth_and_the_tanks_on_it_whatever_crumble_says():
    ground = flat(100)
    clear_disc(ground, 250, 50, 40)
    match = staged(ground=ground, crumble=0)
    happened = shoot(match, *ONTO_150, Item.SONIC_BLASTER, until=phases.Dying)
    assert longest_drop(match.state.terrain.columns()) == 0
    assert of(events.Destroyed, happened) == [events.Destroyed(1, "fall", 0, Item.SONIC_BLASTER, 1500)]


@pytest.mark.parametrize(("weapon", "radius"), list(zip(WEAPONS[13:17], (10, 15, 30, 60), strict=True)))
def test_a_ball_of_dirt_adds_a_disc_of_earth(weapon, radius):
    match = staged()
    (impact,) = of(events.Impact, shoot(match, *ONTO_150, weapon))
    assert match.state.terrain.height(impact.x) == impact.y + radius + 1


def test_a_buried_tank_is_unhurt_and_can_shoot_its_way_out():
    match = staged(50, 160)
    shoot(match, *ONTO_150, Item.DIRT_2)
    assert match.state.tanks[1].hull == 100
    assert match.state.terrain.height(160) > GROUND + 10
    assert of(events.Impact, shoot(match, 135, 150))[0].x > 145
    skip(match)
    assert of(events.Impact, shoot(match, 135, 150))[0].x < 100


@pytest.mark.parametrize("weapon", [Item.DIRT_BALL, Item.SONIC_BLASTER])
def test_dirt_and_sonic_glance_off_a_tank_once_and_lose_their_guidance(weapon):
    match = staged()
    match.advance({0: Fire(50, 330, weapon, v_guidance=True, target=1)})
    while True:
        before = match.state.shells[0]
        if of(events.Bounced, match.advance({})):
            break
    after = match.state.shells[0]
    assert after.vy == pytest.approx(-1.2 * before.vy, abs=0.13)
    assert after.target is None
    happened = settle(match)
    assert not of(events.Bounced, happened)
    assert of(events.Impact, happened)[0].hit == 1


def test_explosive_dirt_throws_a_cone_that_hangs_there_at_no_crumble():
    match = staged(seed=3)
    (impact,) = of(events.Impact, shoot(match, *ONTO_150, Item.EXPLOSIVE_DIRT))
    terrain = match.state.terrain
    grains = [(x - impact.x, y - impact.y) for x in range(WIDTH) for y in range(GROUND, 159) if terrain.is_earth(x, y)]
    assert len(grains) > 300
    assert all(abs(across) <= up / 2 <= 50 for across, up in grains)
    assert longest_drop(terrain.columns())


def test_explosive_dirt_is_twice_as_likely_to_crumble():
    for seed in range(12):
        assert of(events.Crumbled, shoot(staged(seed=seed, crumble=50), *ONTO_150, Item.EXPLOSIVE_DIRT))


def test_with_no_weapon_named_a_tank_fires_incinerators_and_then_grenades():
    match = staged(armed(50, stock={**EVERYTHING, Item.INCINERATOR: 1}), 250)
    first = shoot(match, *ONTO_150)
    skip(match)
    fired = of(events.Fired, first + shoot(match, *ONTO_150))
    assert [shot.weapon for shot in fired] == [Item.INCINERATOR, Item.HAND_GRENADE]
