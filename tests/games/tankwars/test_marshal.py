"""The two computers that allow for wind."""

import pytest
from msgspec.structs import replace

from potshot import simulate
from potshot.bench.tankwars import measure
from potshot.core.bot_runner import BotRunner
from potshot.games.tankwars import Item, fly
from potshot.games.tankwars.bots import shot_search
from potshot.games.tankwars.bots.marshal import Marshal
from potshot.games.tankwars.bots.windmaster import WindMaster
from potshot.games.tankwars.rules import ballistics
from potshot.games.tankwars.rules.phases import Shop, Victory
from potshot.games.tankwars.rules.scenario import Placement
from potshot.games.tankwars.rules.terrain import HEIGHT, fill_disc, solid
from tests.games.tankwars.field import EVERYTHING, GROUND, flat, match_of, settle, skip, staged

PLAIN = {Item.LEAD_BALL: 99, Item.HAND_GRENADE: 99, Item.INCINERATOR: 50}


def tank(x, y=None, hull=100, **extra):
    return Placement(x, y, hull, {**PLAIN, **{Item(item): count for item, count in extra.items()}})


def wall(height, thickness=20):
    ground = flat()
    ground[140 : 140 + thickness] = solid([height] * thickness)
    return ground


def turn(match, bot=Marshal, seed=0):
    """Let the bot fire for seat 0, and return its shot."""
    shot = bot.create(0, seed).act(match.view(0))
    match.advance({0: shot})
    settle(match, until=Victory)
    return shot


def kills(match):
    return match.state.tanks[0].kills


def turns_to_win(match, most):
    for number in range(1, most + 1):
        turn(match, seed=number)
        if kills(match):
            return number
        skip(match)
    return None


@pytest.mark.parametrize("bot", [WindMaster, Marshal])
@pytest.mark.parametrize("wind", [-400, -90, 0, 150, 400])
@pytest.mark.parametrize("places", [(40, 260), (200, 110)])
def test_both_allow_for_wind(bot, wind, places):
    view = staged(*map(tank, places), wind=wind).view(0)
    assert fly(view, bot.create(0, wind % 7).act(view)).hit == 1


def test_wind_master_takes_no_notice_of_the_ceiling():
    view = staged(tank(20), tank(280), wind=30, rebound=True).view(0)
    hits = [fly(view, WindMaster.create(0, seed).act(view)).hit == 1 for seed in range(20)]
    assert 0 < sum(hits) < 15


@pytest.mark.parametrize("rebound", [False, True])
@pytest.mark.parametrize("wind", [-120, 0, 60])
def test_the_marshal_clears_a_high_hill(rebound, wind):
    match = staged(tank(40), tank(250), ground=wall(140), wind=wind, rebound=rebound)
    assert turns_to_win(match, 1)


def test_he_banks_off_the_ceiling_into_a_pit():
    ground = solid([140] * 299)
    for x in (100, 160):
        ground[x - 22 : x + 23] = solid([20] * 45)
    view = staged(tank(100), tank(160), ground=ground, rebound=True).view(0)
    flight = fly(view, Marshal.create(0, 0).act(view))
    assert flight.hit == 1 and max(y for _, y in flight.path) > 150


def test_he_tunnels_through_a_wall_that_meets_the_ceiling():
    assert turns_to_win(staged(tank(40), tank(250), ground=wall(HEIGHT, 30), rebound=True), 6)


def test_or_burns_through_it_with_no_more_laser_than_it_takes():
    match = staged(tank(40, laser=1000), tank(250), ground=wall(HEIGHT, 30), rebound=True)
    shot = turn(match)
    assert (shot.weapon, kills(match)) == (Item.LASER, 1) and shot.power < 280


@pytest.mark.parametrize("crumble", [0, 100])
@pytest.mark.parametrize("radius", [15, 30, 60])
def test_he_digs_himself_out(radius, crumble):
    ground = flat()
    fill_disc(ground, 70, GROUND, radius)
    match = staged(tank(70, GROUND), tank(250), ground=ground, crumble=crumble)
    assert turns_to_win(match, 8)
    assert match.state.tanks[0].wins == 1


def test_with_one_hull_point_he_digs_without_killing_himself():
    ground = flat()
    fill_disc(ground, 70, GROUND, 30)
    match = staged(tank(70, GROUND, hull=1), tank(250), ground=ground)
    assert turn(match).weapon == Item.HAND_GRENADE and match.state.tanks[0].hull == 1


def test_he_digs_down_to_a_buried_enemy():
    ground = flat()
    fill_disc(ground, 230, GROUND, 45)
    assert turns_to_win(staged(tank(40), tank(230, GROUND), ground=ground), 8)


def test_too_weak_to_reach_he_uses_guidance():
    match = staged(tank(30, hull=10, h_guidance=5), tank(270))
    assert turn(match).h_guidance and kills(match) == 1


def test_he_drops_a_guided_shell_down_a_shaft_that_no_lob_fits():
    ground = flat(130)
    ground[245:256] = solid([10] * 11)
    match = staged(tank(30, hull=30, v_guidance=5), tank(250), ground=ground)
    assert turn(match).v_guidance and kills(match) == 1


def test_he_keeps_his_dear_weapons_when_a_cheap_one_will_do():
    shot = turn(staged(50, 250))
    assert (shot.weapon, shot.h_guidance, shot.v_guidance) == (Item.INCINERATOR, False, False)


def test_he_spends_a_nuke_on_a_crowd():
    match = staged(tank(20, nuke_5m=1), tank(200), tank(235), tank(270))
    assert turn(match).weapon == Item.NUKE_5M and kills(match) == 3


def test_but_never_on_one_that_would_take_him_too():
    match = staged(tank(100, nuke_5m=1), tank(125), tank(75))
    assert turn(match).weapon == Item.INCINERATOR and kills(match) == 1


def test_he_picks_the_enemy_that_he_can_kill():
    match = staged(tank(150), tank(50, shield=1000), tank(250))
    turn(match)
    assert [each.alive for each in match.state.tanks] == [True, True, False]


@pytest.mark.parametrize("killer", [1, 2])
def test_he_picks_the_enemy_with_the_most_kills(killer):
    view = staged(tank(150), tank(50), tank(250)).view(0)
    view = replace(view, tanks=tuple(replace(each, kills=3 * (each.seat == killer)) for each in view.tanks))
    assert fly(view, Marshal.create(0, 0).act(view)).hit == killer


def test_he_breaks_a_shield_in_one_shot_if_he_has_the_means():
    assert turns_to_win(staged(tank(50, laser=1000), tank(250, shield=1000)), 1)


def basket(money, round_number, tanks=2, **stock):
    scenario_tanks = [replace(tank(20, **stock), money=money), *(tank(50 + 25 * n) for n in range(tanks - 1))]
    view = staged(*scenario_tanks, rounds=10).view(0)
    return Marshal.create(0, 0).act(replace(view, round=round_number, phase=Shop((0,)))).items


def test_he_saves_for_a_shield():
    assert basket(13_500, 3) == ()
    assert basket(22_500, 5) == (Item.SHIELD,)


def test_he_spends_what_he_has_when_a_shield_is_out_of_reach():
    assert basket(12_000, 9) == (Item.LASER,)


def test_he_buys_shells_first_when_they_run_low():
    assert basket(4500, 3, incinerator=2) == (Item.INCINERATOR,)


def test_he_buys_nukes_for_a_crowded_field():
    assert Item.NUKE_5M in basket(35_000, 3, tanks=8)
    assert Item.NUKE_5M not in basket(35_000, 3)


def test_his_work_is_bounded_when_nothing_gets_through(monkeypatch):
    marshal = Placement(20, stock=EVERYTHING | {Item.LASER: 0})
    view = staged(marshal, *range(190, 295, 12), ground=wall(HEIGHT, 40), rebound=True).view(0)
    ticks, move = [], ballistics.move
    monkeypatch.setattr(ballistics, "move", lambda *given: ticks.append(1) or move(*given))
    Marshal.create(0, 0).act(view)
    assert 100 < len(ticks) < shot_search.SHELL_WORK + shot_search.GUIDANCE_WORK


@pytest.mark.parametrize("bot", [WindMaster, Marshal])
@pytest.mark.parametrize("item", [Item.LEAD_BALL, Item.LASER, Item.NUKE_5M, Item.DIRT_BALL, Item.CRI_4_D])
def test_with_any_one_weapon_they_fire_a_legal_shot(bot, item):
    match = staged(Placement(5, hull=3, stock={item: 100}), tank(14), wind=800, rebound=True)
    assert turn(match, bot).weapon in (item, None)


@pytest.mark.parametrize(
    ("tanks", "options"),
    [
        (10, {"rounds": 3}),
        (3, {"rounds": 4, "wind": "high", "rebound": "yes", "crumble": 100}),
        (6, {"rounds": 2, "crumble": 0, "tanks_fall": False, "visible_shot": False, "computers_buy": False}),
    ],
)
def test_they_cope_with_any_field(tanks, options):
    report = simulate("tankwars", (["marshal", "windmaster"] * 5)[:tanks], options=options, seed=tanks)
    assert report.rounds == options["rounds"] > report.draws
    assert not any(player.forfeits for player in report.players)


def test_a_marshal_restored_from_his_memory_fires_the_same_shot():
    match = match_of(["marshal", "marshal"], seed=5)
    bots, restored = BotRunner(match), BotRunner(match)
    settle(match)
    bot, view = bots.by_seat[match.state.turn], match.view(match.state.turn)
    bot.act(view)
    restored.restore_memories(bots.memories())
    assert restored.by_seat[match.state.turn].act(view) == bot.act(view)


@pytest.mark.parametrize("rebound", [False, True])
def test_he_thinks_in_short_slices(monkeypatch, rebound):
    marshal = Placement(20, stock=EVERYTHING | {Item.LASER: 0})
    view = staged(marshal, *range(190, 295, 12), ground=wall(HEIGHT, 40), rebound=rebound).view(0)
    slices, move = [[]], ballistics.move
    monkeypatch.setattr(ballistics, "move", lambda *given: slices[-1].append(1) or move(*given))
    for _ in Marshal.create(0, 0).think(view):
        slices.append([])
    assert len(slices) > 10
    assert max(map(len, slices)) <= shot_search.SLICE_WORK


def test_he_beats_each_of_the_others():
    rates = [figure.value for figure in measure(quick=True) if "against" in figure.name]
    assert len(rates) == 7 and min(rates) >= 65
