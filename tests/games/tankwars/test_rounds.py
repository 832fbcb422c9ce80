import statistics
from itertools import pairwise

import pytest
from msgspec.structs import replace

from potshot.core.bot_runner import BotRunner
from potshot.core.errors import IllegalCommand
from potshot.core.rng import Rng
from potshot.core.rules import Over, Standings, Tick, Turn
from potshot.games.tankwars import Buy, Fire, Item
from potshot.games.tankwars.game import GAME
from potshot.games.tankwars.rules import events, landscape, phases
from potshot.games.tankwars.rules.commands import Attendance, MassKill
from potshot.games.tankwars.rules.scenario import Placement, Scenario
from potshot.games.tankwars.rules.terrain import WIDTH
from tests.games.tankwars.field import armed, first_round, match_of, of, settle, shoot, skip, staged

KILL_NEIGHBOUR = (0, 400, Item.HAND_GRENADE)
ORIGINALS = ("stupid", "lobber", "rifleman", "windless", "lobshoot", "twanger")


def test_the_defaults_are_the_originals():
    expected = {"sound": True, "fly_sound": False, "crumble": 50, "rebound": "random", "visible_shot": True}
    expected |= {"shot_trace": True, "background": "random", "rounds": 10, "tanks_fall": True, "explosions_kill": True}
    expected |= {"computers_buy": True, "palette_speed": 0, "palette_rotation": True, "wind": "normal"}
    modes = {"turns": "in_order", "arsenal": "classic", "walls": "classic", "teams": "none"}
    modes |= {"start_money": 0, "round_pay": 0}
    assert GAME.options.resolve({}, 2) == {**expected, "speed": 0, "fall_delay": 0} | modes
    assert (len(GAME.default_players), list(GAME.seats)) == (2, list(range(2, 11)))


@pytest.mark.parametrize("players", [2, 5, 10])
def test_hills_keep_their_bounds_slopes_and_flat_margins(players):
    margin = 60 - 7 * (players - 2)
    for seed in range(40):
        heights = landscape.hills(Rng.seeded(seed), players)
        assert len(heights) == WIDTH
        assert all(3 <= height <= 145 for height in heights)
        assert all(abs(left - right) <= 2 for left, right in pairwise(heights))
        assert len(set(heights[:margin])) == len(set(heights[-margin:])) == 1


@pytest.mark.parametrize("players", [2, 3, 10])
def test_tanks_land_unhurt_on_level_pads_evenly_spread_with_the_end_guns_aiming_in(players):
    for seed in range(10):
        match = match_of(["human"] * players, seed)
        settle(match)
        row = sorted(match.state.tanks, key=lambda tank: tank.x)
        gaps = [right.x - left.x for left, right in pairwise(row)]
        assert 5 <= row[0].x <= 32 and 5 <= WIDTH - 1 - row[-1].x <= 32
        assert max(gaps) - min(gaps) <= 1
        assert [tank.angle for tank in row] == [75, *[90] * (players - 2), 105]
        for tank in row:
            assert (tank.hull, tank.men, tank.power) == (100, 10, 200)
            assert {match.state.terrain.height(tank.x + dx) for dx in range(-4, 5)} == {tank.y}


def test_places_first_shot_rebound_and_background_are_drawn_anew_each_round():
    match, rounds = match_of(["human"] * 4, rounds=30), []
    while not isinstance(match.due(), Over):
        settle(match)
        state = match.state
        rounds.append((state.order, state.turn, state.rebound, state.background))
        match.apply_order(MassKill())
        shoot(match, 90, 0, Item.LEAD_BALL)
    orders, firsts, rebounds, backgrounds = map(list, zip(*rounds, strict=True))
    assert len(set(orders)) > 10
    assert (set(firsts), set(backgrounds)) == ({0, 1, 2, 3}, set("ABCDE"))
    assert 8 <= sum(rebounds) <= 22
    assert (match.standings(), match.due()) == (Standings(30, 30, (0,) * 4, (0,) * 4), Over(()))


def test_rebound_and_background_can_be_fixed_without_changing_the_hills():
    one = match_of(["human"] * 2, rebound="yes", background="C").view(0)
    other = match_of(["human"] * 2, rebound="no", background="none").view(0)
    assert (one.rebound, one.background, other.rebound, other.background) == (True, "C", False, "none")
    assert one.terrain == other.terrain


def test_normal_wind_is_mostly_light_with_gusts_up_to_800():
    rng = Rng.seeded(1)
    winds = [abs(landscape.wind(rng, "normal")) for _ in range(20000)]
    assert statistics.median(winds) == pytest.approx(32, abs=1)
    assert sum(wind <= 100 for wind in winds) / 200 == pytest.approx(86, abs=1)
    assert sum(wind >= 150 for wind in winds) / 200 == pytest.approx(8, abs=1)
    assert max(winds) == 800
    assert {landscape.wind(rng, "none") for _ in range(100)} == {0}


def test_a_set_starts_with_9999_lead_balls_and_grenades_and_five_incinerators_a_round():
    tank = match_of(["human"] * 2, rounds=7).view(0).me
    owned = {item: tank.count(item) for item in Item if tank.count(item)}
    assert (owned, tank.money) == ({Item.LEAD_BALL: 9999, Item.HAND_GRENADE: 9999, Item.INCINERATOR: 35}, 0)


def test_power_is_limited_to_100_for_each_man():
    match = staged(armed(50, hull=31), 250)
    with pytest.raises(IllegalCommand, match=r"4 men.*400") as refusal:
        match.advance({0: Fire(45, 401)})
    assert refusal.value.seat == 0
    assert of(events.Fired, shoot(match, 45, 400))


@pytest.mark.parametrize(
    "command",
    [
        Fire(-1, 100),
        Fire(45.5, 100),
        Fire(45, -1),
        Fire(45, 100, Item.H_GUIDANCE),
        Fire(45, 100, "catapult"),
        Fire(45, 100, h_guidance=True),
        Fire(45, 100, h_guidance=True, target=0),
        Fire(45, 100, v_guidance=True, target=-1),
        Buy(),
        None,
    ],
)
def test_a_wrong_shot_is_refused_and_changes_nothing(command):
    match = staged()
    before = match.snapshot()
    with pytest.raises(IllegalCommand):
        match.advance({0: command})
    assert match.snapshot() == before


def turns(match, count):
    return [of(events.TurnStart, skip(match))[0].seat for _ in range(count)]


def test_turns_go_from_left_to_right():
    assert turns(staged(120, 280, 20, 200), 5) == [3, 1, 2, 0, 3]


def test_turn_order_survives_the_next_players_death():
    match = staged(50, 75, 150, 250, tanks_fall=False)
    shoot(match, *KILL_NEIGHBOUR)
    assert [match.state.turn, *turns(match, 3)] == [2, 3, 0, 2]


def test_turn_order_survives_the_shooters_own_death_for_which_nobody_scores():
    match = staged(150, 20, 280, tanks_fall=False)
    assert of(events.Destroyed, shoot(match, 90, 0)) == [events.Destroyed(0, "blast", 0, Item.INCINERATOR, 0)]
    assert [match.state.turn, *turns(match, 2)] == [2, 1, 2]
    assert match.standings().scores == (0, 0, 0)


def test_killing_the_only_opponent_from_full_hull_scores_4500_and_wins_the_round():
    match = staged(50, 75, tanks_fall=False)
    assert of(events.RoundEnd, shoot(match, *KILL_NEIGHBOUR)) == [events.RoundEnd(1, 0)]
    assert match.standings() == Standings(1, 0, (1, 0), (4500, 0))
    assert match.state.tanks[0].money == 4500


def test_no_survivor_is_a_draw():
    assert of(events.RoundEnd, shoot(staged(50, 75), 0, 400, Item.NUKE_5M)) == [events.RoundEnd(1, None)]


def test_the_end_of_a_round_and_the_status_screen_take_real_time_before_the_shop():
    match = staged(50, 75, tanks_fall=False)
    shoot(match, *KILL_NEIGHBOUR, until=phases.Victory)
    for phase, seconds in ((phases.Status, 2), (phases.Shop, 6)):
        started = match.steps
        settle(match, until=phase)
        assert match.steps - started == seconds * GAME.tick_rate


def test_no_shop_opens_after_the_last_round_and_wins_count_before_score():
    match = staged(50, 75, rounds=1, tanks_fall=False)
    match.state.tanks[1] = replace(match.state.tanks[1], score=99999)
    shoot(match, *KILL_NEIGHBOUR)
    assert match.due() == Over((0,))


def test_mass_kill_waits_for_the_turn_to_end_and_scores_nothing():
    match = staged(50, 150, 250, explosions_kill=True)
    match.apply_order(MassKill())
    assert match.due() == Turn((0,))
    assert match.view(None).mass_kill
    happened = skip(match)
    assert [death.cause for death in of(events.Destroyed, happened)] == ["mass_kill"] * 3
    assert match.standings() == Standings(1, 1, (0, 0, 0), (0, 0, 0))
    assert not match.view(None).mass_kill


def test_mass_kill_between_rounds_does_nothing():
    match = shop(5000, 5000)
    match.apply_order(MassKill())
    assert not match.view(None).mass_kill


def test_with_a_person_alive_five_quiet_laps_bring_a_reminder_and_no_draw():
    match = staged()
    turns(match, 9)
    assert not match.view(0).stalled
    turns(match, 1)
    assert match.view(0).stalled
    turns(match, 50)
    assert match.standings().rounds == 0


def test_with_no_person_left_twenty_quiet_laps_are_a_draw():
    match = staged()
    for seat in (0, 1):
        match.apply_order(Attendance(seat, False))
    turns(match, 39)
    assert of(events.RoundEnd, skip(match)) == [events.RoundEnd(1, None)]
    with pytest.raises(IllegalCommand):
        match.apply_order(Attendance(2, True))


def test_with_no_person_left_the_hundredth_lap_is_the_last():
    match = staged(players=["stupid"] * 2)
    match.state.laps = 99
    skip(match)
    assert of(events.RoundEnd, skip(match)) == [events.RoundEnd(1, None)]


def shop(*money, players=None, **options):
    scenario = Scenario(tanks=tuple(Placement(money=amount) for amount in money), shop=True)
    return match_of(players or ["human"] * len(money), 0, scenario, **options)


def test_the_shop_opens_at_once_to_all_who_have_3000():
    match = shop(3000, 2999, 50000)
    assert match.due() == Turn((0, 2))
    match.advance({2: Buy()})
    match.advance({0: Buy()})
    assert match.due() == Tick()


def test_bots_shop_only_if_they_may():
    assert shop(9000, 9000, players=["human", "lobber"]).due() == Turn((0, 1))
    assert shop(9000, 9000, players=["human", "lobber"], computers_buy=False).due() == Turn((0,))


def test_buying_costs_money_but_not_score_and_the_stock_carries_into_the_next_round():
    match = staged(armed(50, stock={Item.HAND_GRENADE: 5}), 75, tanks_fall=False)
    shoot(match, *KILL_NEIGHBOUR)
    assert match.advance({0: Buy((Item.INCINERATOR_2,), done=False)}) == [events.Bought(0, Item.INCINERATOR_2, 1)]
    match.advance({0: Buy((Item.HAND_GRENADE,) * 2)})
    settle(match)
    tank = match.view(0).me
    assert (match.view(0).round, tank.money, tank.score, tank.hull) == (2, 300, 4500, 100)
    assert (tank.count(Item.INCINERATOR_2), tank.count(Item.HAND_GRENADE)) == (10, 204)


def test_a_basket_that_costs_too_much_or_overfills_a_stock_buys_nothing():
    match = shop(10000, 0)
    before = match.snapshot()
    for basket, reason in [
        ((Item.INCINERATOR, Item.NUKE_5M), "only 7000"),
        ((Item.LEAD_BALL,), "9999"),
        (("tea",), "tea"),
    ]:
        with pytest.raises(IllegalCommand, match=reason):
            match.advance({0: Buy(basket)})
    assert match.snapshot() == before


def test_a_purchase_tops_a_stock_up_to_9999_and_no_further():
    match = shop(200000, 0)
    match.advance({0: Buy((Item.SHIELD,) * 10)})
    assert match.view(0).me.count(Item.SHIELD) == 9999


def test_a_tank_with_nothing_to_fire_is_given_a_lead_ball():
    assert of(events.Fired, shoot(staged(armed(50, stock={}), 250), 45, 100))[0].weapon == Item.LEAD_BALL


@pytest.mark.parametrize("seed", range(40))
def test_five_rounds_of_ten_bots_on_random_options_end_with_nothing_below_zero(seed):
    rng = Rng.seeded(seed, "options")
    options = {name: rng.chance(50) for name in ("visible_shot", "shot_trace", "tanks_fall", "explosions_kill")}
    options |= {"crumble": rng.between(0, 100), "computers_buy": rng.chance(80), "rounds": 5}
    options |= {name: rng.choice(GAME.options[name].choices) for name in ("rebound", "wind")}
    match = match_of([rng.choice(ORIGINALS) for _ in range(10)], seed, **options)
    bots = BotRunner(match)
    while not isinstance(match.due(), Over):
        bots.step()
        if match.steps % 97 == 0 or isinstance(match.state.phase, phases.Shop | phases.Finished):
            match.rules.validate(match.state)
    assert (match.forfeit, match.standings().rounds) == (None, 5)
    assert all(tank.money >= 0 and min(tank.stock) >= 0 for tank in match.state.tanks)


def test_a_round_announces_its_start_when_play_begins():
    happened = first_round(match_of(["windless"] * 2, wind="none", rebound="no"))
    assert happened[0] == events.RoundStart(1, 0, False)
    assert isinstance(happened[1], events.TurnStart)


def test_a_bot_that_comes_back_to_its_seat_is_still_a_bot():
    match = staged(players=["stupid", "human"])
    for present in (False, True):
        for seat in (0, 1):
            match.apply_order(Attendance(seat, present))
    assert [tank.human for tank in match.view(None).tanks] == [False, True]
