import math
import random

import pytest
from msgspec.structs import replace

from potshot.core import codec
from potshot.games.tankwars import Fire, Item, fly
from potshot.games.tankwars.rules import ballistics, events, phases
from potshot.games.tankwars.rules.flight import advance_shell, arena_of
from potshot.games.tankwars.rules.shells import Shell
from potshot.games.tankwars.rules.tank import TRAIL_POINTS, trail_points
from potshot.games.tankwars.rules.terrain import HEIGHT, WIDTH, clear_disc, solid
from tests.games.tankwars.field import GROUND, WEAPONS, armed, flat, of, settle, shoot, staged


def range_and_ticks(angle, power, wind=0):
    """How far a shell goes before it is back at the muzzle's height."""
    view = staged(armed(20, y=100), 290, ground=flat(3), wind=wind, tanks_fall=False).view(0)
    path = fly(view, Fire(angle, power)).path
    tick = next(tick for tick in range(1, len(path)) if path[tick][1] < path[0][1])
    (x0, y0), (x1, y1) = path[tick - 1 : tick + 1]
    return x0 + (x1 - x0) * (y0 - path[0][1]) / (y0 - y1) - path[0][0], tick


def test_power_200_at_45_degrees_carries_160_cells_in_57_ticks():
    assert range_and_ticks(45, 200) == (pytest.approx(160, abs=0.5), 57)


@pytest.mark.parametrize(("wind", "cells"), [(0, 80), (100, 140)])
def test_a_following_wind_carries_a_lob_further(wind, cells):
    assert range_and_ticks(75, 200, wind)[0] == pytest.approx(cells, abs=0.5)


def test_a_shell_starts_ten_cells_along_the_barrel():
    view = staged().view(0)
    assert math.dist(fly(view, Fire(30, 100)).path[0], (view.me.x, view.me.y + 3)) == pytest.approx(10)


@pytest.mark.parametrize("weapon", [Item.LEAD_BALL, Item.DIRT_BALL, Item.LASER])
@pytest.mark.parametrize("rebound", [False, True])
def test_fly_foretells_where_the_real_shot_lands(weapon, rebound):
    for angle, power in [(0, 600), (45, 215), (70, 900), (130, 300), (88, 120)]:
        match = staged(wind=37, rebound=rebound)
        foretold = fly(match.view(0), Fire(angle, power, weapon))
        shoot(match, angle, power, weapon)
        assert match.state.tanks[0].last_shot.landing == foretold.landing


def test_fly_names_a_wrong_angle():
    with pytest.raises(ValueError, match="0 to 180"):
        fly(staged().view(0), Fire(400, 100))


def test_without_rebound_a_shell_leaves_by_the_top_and_comes_back():
    flight = fly(staged().view(0), Fire(87, 600))
    assert max(y for _, y in flight.path) > HEIGHT
    assert flight.landing[1] == pytest.approx(GROUND, abs=1)


def test_wind_can_bring_back_a_shell_that_left_by_the_side():
    flight = fly(staged(10, 250, wind=250).view(0), Fire(110, 300))
    assert min(x for x, _ in flight.path) < -10
    assert flight.landing


def test_a_shell_that_cannot_come_back_is_lost_at_once():
    match = staged()
    before = match.steps
    assert of(events.Lost, shoot(match, 135, 500))
    assert match.steps - before < 12


def test_the_floor_stops_a_shell_without_rebound():
    assert of(events.Impact, shoot(staged(ground=flat(0)), 45, 100))[0].y == 0


def test_all_four_walls_reflect_without_loss_until_the_shot_ends_after_1000_ticks():
    match = staged(armed(50, y=80), armed(250, y=80), ground=flat(0), rebound=True, tanks_fall=False)
    bounces = of(events.Bounced, shoot(match, 60, 500, Item.LEAD_BALL))
    assert {bounce.off for bounce in bounces} == {"wall", "ceiling", "floor"}
    assert {bounce.x for bounce in bounces if bounce.off == "wall"} == {0, WIDTH - 1}
    match = staged(armed(10, y=100), armed(290, y=100), ground=flat(0), rebound=True, tanks_fall=False)
    path = fly(
        replace(match.view(0), tanks=(replace(match.view(0).me, y=0, on_field=False),), turn=0), Fire(80, 100)
    ).path
    assert len(path) == 1001
    assert max(y for _, y in path[-100:]) >= max(y for _, y in path[:100])


def test_a_muzzle_poking_through_a_wall_fires_back_into_the_field():
    assert fly(staged(4, 250, rebound=True).view(0), Fire(170, 200)).landing[0] > 0


def in_flight(**options):
    match = staged(rebound=True, **options)
    happened = list(match.advance({0: Fire(85, 350, Item.LEAD_BALL)}))
    for _ in range(25):
        happened += match.advance({})
    return match, happened


def test_an_invisible_shot_shows_no_shell_trail_or_bounce_even_to_its_owner():
    match, happened = in_flight(visible_shot=False)
    assert of(events.Bounced, happened)
    for seat in (None, 0, 1):
        assert (match.view(seat).shells, match.view(seat).flight_ticks) == ((), 25)
        assert not of(events.Bounced, match.perceived(happened, seat))
    settle(match)
    assert match.view(0).me.last_shot.trail == b""


@pytest.mark.parametrize("trace", [True, False])
def test_shot_trace_decides_whether_a_trail_is_left(trace):
    match, _ = in_flight(shot_trace=trace)
    assert match.view(1).shells
    assert bool(match.view(1).shells[0].trail) == trace
    settle(match)
    assert bool(match.view(1).tanks[0].last_shot.trail) == trace


def test_the_trail_of_a_very_high_lob_still_starts_at_the_gun():
    match = staged()
    shoot(match, 89, 1000, Item.LEAD_BALL)
    points = trail_points(match.state.tanks[0].last_shot.trail)
    assert len(points) < TRAIL_POINTS
    assert points[0] == pytest.approx((50.2, GROUND + 13), abs=0.2)


def test_v_guidance_drops_an_overshoot_on_its_target_whatever_the_wind():
    match = staged(wind=300)
    happened = shoot(match, 50, 330, Item.LEAD_BALL, v_guidance=True, target=1)
    assert of(events.Impact, happened)[0].hit == 1
    assert [match.state.tanks[0].count(system) for system in (Item.H_GUIDANCE, Item.V_GUIDANCE)] == [50, 49]


def test_h_guidance_levels_out_and_flies_at_the_target_even_from_a_shot_the_wrong_way():
    match = staged(armed(50, y=90), armed(250, y=60), wind=-50, tanks_fall=False)
    flight = fly(match.view(0), Fire(100, 100, Item.LEAD_BALL, h_guidance=True, target=1))
    level = [x for x, y in flight.path if y == flight.path[-1][1]]
    assert flight.hit == 1
    assert level[-2] - level[-3] > 3 * (level[2] - level[1]) > 0


def test_h_guidance_does_not_avoid_hills():
    ground = solid([100 if 140 < x < 160 else GROUND for x in range(WIDTH)])
    match = staged(50, armed(250, y=60), ground=ground, tanks_fall=False)
    assert of(events.Impact, shoot(match, 70, 200, h_guidance=True, target=1))[0].x == 140


def test_both_systems_can_be_armed_and_v_has_the_last_word():
    match = staged(armed(50, y=90), 250, tanks_fall=False)
    happened = shoot(match, 30, 400, Item.LEAD_BALL, h_guidance=True, v_guidance=True, target=1)
    assert of(events.LockedOn, happened) == [events.LockedOn("v")]
    assert of(events.Impact, happened)[0].hit == 1
    assert [match.state.tanks[0].count(system) for system in (Item.H_GUIDANCE, Item.V_GUIDANCE)] == [49, 49]


def test_a_laser_spends_no_guidance():
    match = staged()
    shoot(match, 40, 100, Item.LASER, v_guidance=True, target=1)
    assert match.state.tanks[0].count(Item.V_GUIDANCE) == 50


@pytest.mark.parametrize("rebound", [False, True])
@pytest.mark.parametrize("weapon", WEAPONS)
def test_every_weapon_with_every_guidance_setting_comes_to_rest(weapon, rebound):
    ground = flat(24)
    clear_disc(ground, 110, 0, 30)
    for seed, (h, v) in enumerate([(False, False), (True, False), (False, True), (True, True)]):
        match = staged(
            50, 160, 250, ground=ground, wind=90, rebound=rebound, seed=seed, crumble=50, explosions_kill=True
        )
        match.advance({0: Fire(40 + 30 * seed, 260, weapon, h, v, 2)})
        for _ in range(3000):
            if isinstance(match.state.phase, phases.Aiming | phases.Victory):
                break
            match.advance({})
        assert isinstance(match.state.phase, phases.Aiming | phases.Victory)
        match.rules.validate(match.state)
        assert codec.decode(codec.encode(match.view(None)), match.game.types.view)


@pytest.mark.parametrize("walls", ["open", "rebound", "wrap", "sticky", "springy"])
def test_the_quick_way_through_open_air_moves_a_shell_exactly_as_the_careful_one_does(walls, monkeypatch):
    rng = random.Random(walls)
    spikes = solid(rng.randrange(HEIGHT) if x % 40 == 0 else 20 for x in range(WIDTH))
    arena = arena_of(staged(armed(50, y=HEIGHT - 2), 250, ground=spikes, wind=200, tanks_fall=False).view(0))
    arena = arena._replace(walls=walls)
    places = [(rng.uniform(-5, WIDTH + 5), rng.uniform(0, HEIGHT + 20)) for _ in range(3000)]
    shells = [Shell(Item.INCINERATOR, 0, *place, rng.gauss(0, 4), rng.gauss(0, 4), inside=0) for place in places]
    assert sum(ballistics._in_open_air(each.x, each.y, each.vx, each.vy, arena) for each in shells) > 1000
    quick = [advance_shell(shell, arena) for shell in shells]
    monkeypatch.setattr(ballistics, "_in_open_air", lambda *_: False)
    assert quick == [advance_shell(shell, arena) for shell in shells]
