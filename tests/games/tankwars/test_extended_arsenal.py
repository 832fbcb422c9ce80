"""The eight items of the extended arsenal, and the Marshal's use of them."""

import pytest

from potshot.core.errors import IllegalCommand
from potshot.games.tankwars import Buy, Fire, Item, fly
from potshot.games.tankwars.bots.marshal import Marshal
from potshot.games.tankwars.rules import events
from potshot.games.tankwars.rules.catalogue import CATALOGUE
from potshot.games.tankwars.rules.scenario import Placement, skyline
from potshot.games.tankwars.rules.terrain import fill_disc
from potshot.games.tankwars.rules.weapons.fuel import after_driving
from tests.games.tankwars.field import (
    GROUND,
    earth,
    flat,
    match_of,
    of,
    settle,
    shoot,
    shot_at,
    staged,
    volley,
)

NEW = MIRV, ROLLER, BOUNCER, NAPALM, DIGGER, TELEPORT, REPULSER, FUEL = [
    Item(name) for name in ("mirv", "roller", "bouncer", "napalm", "digger", "teleport", "repulser", "fuel")
]
VALLEY = skyline([(0, 60), (150, 70), (200, 30), (250, 70), (298, 70)])


def owning(x, *items, **more):
    return Placement(x, stock={Item.INCINERATOR: 9} | {item: item.bundle for item in items}, **more)


def landing_at(match, x, weapon):
    view = match.view(0)
    power = next(power for power in range(60, 400, 2) if fly(view, Fire(55, power)).landing[0] >= x)
    return 55, power, weapon


def dead(happened):
    return [event.seat for event in of(events.Destroyed, happened)]


def test_only_the_extended_arsenal_sells_them():
    assert CATALOGUE.on_sale("extended").keys() - CATALOGUE.on_sale("classic").keys() == set(NEW)
    assert list(CATALOGUE.on_sale("classic")) == list(Item)
    assert sum(map(len, CATALOGUE.by_group("extended").values())) == 30
    with pytest.raises(IllegalCommand, match="does not sell"):
        match_of(["human"] * 2, start_money=50000).advance({0: Buy((MIRV,))})
    match = match_of(["human"] * 2, start_money=50000, arsenal="extended")
    match.advance({0: Buy((MIRV, REPULSER))})
    assert (match.view(0).me.count(MIRV), match.view(0).me.money) == (3, 50000 - 8500 - 15000)


def test_a_mirv_becomes_five_mark_iis_at_the_top_of_its_arc():
    match = staged(owning(30, MIRV), 290)
    match.advance({0: Fire(60, 170, MIRV)})
    while len(match.state.shells) == 1:
        match.advance({})
    assert [-0.1 <= shell.vy <= 0 for shell in match.state.shells] == [True] * 5
    blasts = of(events.Exploded, settle(match))
    assert [blast.radius for blast in blasts] == [15] * 5 and len({blast.x for blast in blasts}) == 5


def test_a_roller_runs_down_to_a_tank_that_a_shell_would_miss():
    for weapon, killed in ((Item.INCINERATOR_2, []), (ROLLER, [1])):
        match = staged(owning(50, weapon), 200, ground=VALLEY)
        assert dead(shoot(match, *landing_at(match, 162, weapon))) == killed


def test_a_roller_bursts_at_the_bottom():
    match = staged(owning(50, ROLLER), 290, ground=VALLEY)
    (blast,) = of(events.Exploded, shoot(match, *landing_at(match, 235, ROLLER)))
    assert abs(blast.x - 200) < 8


def test_a_bouncer_skips_three_times_to_beyond_a_shells_range():
    match = staged(owning(30, BOUNCER), 290)
    plain = fly(match.view(0), Fire(45, 100)).landing
    happened = shoot(match, 45, 100, BOUNCER)
    assert [bounce.off for bounce in of(events.Bounced, happened)] == ["earth"] * 3
    assert of(events.Exploded, happened)[0].x > plain[0] + 40


def test_napalm_flows_down_and_kills_in_a_pool_without_moving_earth():
    match = staged(owning(50, NAPALM), 200, ground=VALLEY)
    before = earth(match)
    match.advance({0: Fire(*landing_at(match, 172, NAPALM))})
    while match.state.tanks[1].alive:
        happened = match.advance({})
    assert of(events.Destroyed, happened)[0].cause == "napalm" and earth(match) == before


def test_napalm_on_level_ground_spreads_to_wound_two_tanks():
    match = staged(owning(30, NAPALM), 150, 210)
    shoot(match, *landing_at(match, 180, NAPALM))
    assert [0 < tank.hull < 30 for tank in match.state.tanks] == [False, True, True]


def test_a_digger_drops_a_tank_whatever_its_shield():
    match = staged(owning(50, DIGGER), owning(200, Item.SHIELD, hull=60), 290, ground=flat(80))
    assert dead(shoot(match, 55, shot_at(match, 0, 1).power, DIGGER)) == [1]
    assert (match.state.tanks[1].y, match.state.tanks[1].count(Item.SHIELD)) == (32, 1000)


def test_a_teleport_moves_its_tank_to_where_it_lands_but_not_into_another():
    match = staged(owning(50, TELEPORT), 200)
    shoot(match, 55, shot_at(match, 0, 1).power, TELEPORT)
    assert [(tank.x, tank.y, tank.hull) for tank in match.state.tanks] == [(191, GROUND, 100), (200, GROUND, 100)]


def buried(*items):
    ground = flat()
    fill_disc(ground, 50, GROUND, 40)
    return staged(owning(50, *items, y=GROUND), 250, ground=ground)


def test_a_teleport_lifts_a_buried_tank_out():
    match = buried(TELEPORT)
    shoot(match, 90, 100, TELEPORT)
    assert match.state.tanks[0].y == match.state.terrain.height(50) > GROUND + 30


def test_a_repulser_turns_away_a_lob_but_not_a_fast_shell_or_its_owners():
    bare = staged(50, 200)
    lob = shot_at(bare, 0, 1)
    match = staged(50, owning(200, REPULSER))
    assert fly(match.view(1), Fire(120, 200)) == fly(bare.view(1), Fire(120, 200))
    assert fly(match.view(0), Fire(1, 1000)).hit == 1
    happened = shoot(match, lob.angle, lob.power)
    assert of(events.Deflected, happened) == [events.Deflected(1, REPULSER)] and not dead(happened)


def test_a_repulser_lasts_a_round():
    match = staged(owning(50, REPULSER), 200)
    shoot(match, 55, shot_at(match, 0, 1).power)
    assert match.state.tanks[0].count(REPULSER) == 2


def test_a_tank_drives_over_a_slope_and_then_fires_as_fly_foretells():
    match, shot = staged(owning(160, FUEL), 20, ground=VALLEY), Fire(80, 150, drive=30)
    foretold, place = fly(match.view(0), shot), after_driving(match.view(0), 30).me
    (impact,) = of(events.Impact, shoot(match, 80, 150, drive=30))
    me = match.state.tanks[0]
    assert (me.x, me.y, me.count(FUEL), me.hull) == (190, place.y, 30, 100) and me.y < 40
    assert (impact.x, impact.y) == foretold.landing


@pytest.mark.parametrize(("cells", "x"), [(-40, 4), (40, 41)])
def test_a_wall_or_a_tank_stops_a_drive_and_the_fuel_is_kept(cells, x):
    match = staged(owning(20, FUEL), 50)
    shoot(match, 90, 0, Item.INCINERATOR, drive=cells)
    assert match.state.tanks[0].count(FUEL) == 60 - abs(x - 20)


def test_driving_needs_fuel():
    with pytest.raises(IllegalCommand, match="fuel"):
        staged().advance({0: Fire(45, 200, drive=1)})


def test_in_a_volley_a_drive_dodges_a_shot_and_two_tanks_do_not_collide():
    match = staged(30, owning(180, FUEL), owning(240, FUEL), turns="together", visible_shot=False)
    happened = volley(match, shot_at(match, 0, 1), Fire(170, 1000, drive=40), Fire(45, 300, drive=-40))
    one, other = match.state.tanks[1:]
    assert other.x - one.x == 9 and not dead(happened)


def marshal(match):
    return Marshal.create(0, 1).act(match.view(0))


@pytest.mark.parametrize(
    ("item", "targets", "ground"),
    [
        (DIGGER, [owning(200, Item.SHIELD, hull=70)], flat(80)),
        (MIRV, [owning(x) for x in (150, 190, 230)], flat()),
        (NAPALM, [owning(x, hull=80) for x in (170, 205)], flat()),
    ],
)
def test_the_marshal_picks_the_item_that_kills_where_an_incinerator_would_not(item, targets, ground):
    match = staged(owning(30, item), *targets, ground=ground)
    shot = marshal(match)
    assert shot.weapon == item
    assert len(dead([*match.advance({0: shot}), *settle(match)])) >= min(2, len(targets))


@pytest.mark.parametrize("item", [ROLLER, BOUNCER])
def test_the_marshal_reaches_a_tank_beyond_his_range(item):
    match = staged(owning(30, item, hull=10), 125)
    shot = marshal(match)
    assert shot.weapon == item and dead([*match.advance({0: shot}), *settle(match)])[0] == 1


def test_the_marshal_keeps_them_when_an_incinerator_will_do():
    shot = marshal(staged(owning(30, *NEW), 200))
    assert (shot.weapon, shot.drive) == (Item.INCINERATOR, 0)


def test_the_marshal_teleports_out_of_a_burial():
    assert marshal(buried(TELEPORT)).weapon == TELEPORT


def test_in_a_volley_the_marshal_dodges_and_still_hits():
    match = staged(owning(60, FUEL), 220, turns="together")
    assert dead(volley(match, marshal(match), shot_at(match, 1, 0))) == [1]


def test_the_marshal_thinks_in_slices_with_every_item():
    match = staged(owning(30, *NEW), owning(200, Item.SHIELD, REPULSER), turns="together")
    assert len(list(Marshal.create(0, 1).think(match.view(0)))) > 50


def test_a_rich_marshal_buys_all_eight():
    match = match_of(["marshal"] * 3, arsenal="extended", start_money=100_000)
    assert set(marshal(match).items) >= set(NEW)
