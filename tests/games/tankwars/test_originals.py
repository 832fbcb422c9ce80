import statistics

import msgspec
import pytest

from potshot.core.bot_runner import BotRunner
from potshot.core.rng import Rng
from potshot.games.tankwars import Item
from potshot.games.tankwars.bots.original_shopping import Habit, shopping, weapon_for
from potshot.games.tankwars.bots.ranging import Ranging
from potshot.games.tankwars.game import GAME
from potshot.games.tankwars.rules import events, phases
from potshot.games.tankwars.rules.scenario import Placement, Scenario
from potshot.games.tankwars.rules.terrain import WIDTH, solid
from tests.games.tankwars.field import GROUND, armed, match_of, of, settle, shoot, staged

SEEDS = range(40)
PLAIN = {Item.INCINERATOR: 50, Item.HAND_GRENADE: 50}


def shots(match, count):
    """The events of each of seat 0's next shots, as long as the round lasts."""
    bots, turns = BotRunner(match), []
    settle(match)
    while len(turns) < count and isinstance(match.state.phase, phases.Aiming):
        turns.append([*bots.step(), *settle(match, until=phases.Victory)])
    return turns


def kill_rate(kind, within, wind=0, rebound=False):
    """On the game's own hills, against a tank that does not shoot back."""
    kills = 0
    for seed in SEEDS:
        scenario = Scenario(tanks=(Placement(), Placement(passive=True)), wind=wind, rebound=rebound)
        match = match_of([kind, "stupid"], seed, scenario)
        shots(match, within)
        kills += not match.state.tanks[1].alive
    return kills / len(SEEDS)


def duel(kind, own, target, seed, **more):
    tanks = armed(own, stock=more.pop("stock", PLAIN)), Placement(target, passive=True)
    return staged(*tanks, players=[kind, "stupid"], seed=seed, **more)


def first_shot(kind, view, seed):
    return GAME.bot_spec(kind).bot.create(0, seed).act(view)


def test_mr_stupid_fires_either_way_softly_without_rebound_and_mostly_flat_out_with_it():
    soft, hard = (
        [first_shot("stupid", staged(rebound=on).view(0), seed) for seed in range(100)] for on in (False, True)
    )
    assert all(50 <= shot.power <= 299 for shot in soft)
    assert 30 < sum(shot.angle > 90 for shot in soft) < 70
    assert sum(shot.power == 1000 for shot in hard) > 65
    assert kill_rate("stupid", 3) < 0.15


def test_windless_wit_is_deadly_in_no_wind_and_poor_in_a_high_one():
    assert kill_rate("windless", 2) > 0.9
    assert kill_rate("windless", 4, wind=150) < 0.15


@pytest.mark.parametrize("wind", [10, -10, 20])
def test_windless_wit_seldom_kills_from_10_mph_up(wind):
    assert kill_rate("windless", 1, wind=wind) <= 0.15


def lobber_misses(own, target, **more):
    """The median distance from the target of each of his first four shots."""
    misses = [[], [], [], []]
    for seed in SEEDS:
        match = duel("lobber", own, target, seed, stock={Item.LEAD_BALL: 9}, **more)
        for place, happened in enumerate(shots(match, 4)):
            misses[place].append(min((abs(hit.x - target) for hit in of(events.Impact, happened)), default=WIDTH))
    return [statistics.median(each) for each in misses]


@pytest.mark.parametrize(("own", "target"), [(30, 250), (268, 48)])
def test_lobber_closes_in_by_his_fourth_shot_to_the_left_as_to_the_right(own, target):
    first, second, third, fourth = lobber_misses(own, target)
    assert first > second > third > 10 > fourth


@pytest.mark.parametrize("kind", ["lobber", "lobshoot"])
def test_on_real_hills_lobbers_third_shot_usually_misses_and_his_fourth_is_usually_close(kind):
    close = [0, 0, 0, 0]
    for seed in SEEDS:
        tanks = Placement(stock={Item.LEAD_BALL: 9}), Placement(passive=True)
        match = match_of([kind, "stupid"], seed, Scenario(tanks=tanks, wind=0, rebound=False))
        for place, happened in enumerate(shots(match, 4)):
            close[place] += any(abs(hit.x - match.state.tanks[1].x) <= 15 for hit in of(events.Impact, happened))
    assert close[2] < 0.25 * len(SEEDS) and close[3] > 0.6 * len(SEEDS)


def test_lobber_carries_on_from_a_memory_that_release_1_saved():
    memory = {"landings": [[150, 80], [250, 160]], "target": 1, "waiting": True}
    match = duel("lobber", 30, 250, 0, stock={Item.LEAD_BALL: 9})
    shoot(match, 75, 400, Item.LEAD_BALL)
    shot = msgspec.convert(memory, Ranging).shot(match.view(0), Rng.seeded(0))
    (hit,) = of(events.Impact, shoot(match, shot.angle, shot.power, Item.LEAD_BALL))
    assert abs(hit.x - 250) <= 15


def test_lobber_ranges_at_75_degrees_towards_the_side_with_more_enemies():
    for seed in range(10):
        targets = (Placement(x, passive=True) for x in (10, 30, 290))
        match = staged(armed(240, stock={Item.LEAD_BALL: 9}), *targets, players=["lobber", *["stupid"] * 3], seed=seed)
        first, second = (of(events.Fired, happened)[0] for happened in shots(match, 2))
        assert first.angle == second.angle == 105
        assert 100 <= first.power < 200 <= second.power < 300


def test_lobber_is_lost_with_rebound_and_thrown_by_a_strong_wind():
    assert lobber_misses(30, 250, rebound=True)[3] > 25
    calm = kill_rate("lobber", 6)
    assert calm > 0.75
    assert kill_rate("lobber", 6, rebound=True) < calm / 2
    assert kill_rate("lobber", 6, wind=-250) < calm * 0.7


def step_up(height):
    return solid([GROUND if x < 240 else height for x in range(WIDTH)])


def test_rifleman_kills_from_below_at_full_power():
    kills = 0
    for seed in SEEDS:
        match = duel("rifleman", 20 + 4 * seed, 244, seed, ground=step_up(60 + seed), wind=20)
        (happened,) = shots(match, 1)
        assert of(events.Fired, happened)[0].power == 1000
        kills += not match.state.tanks[1].alive
    assert kills > 0.75 * len(SEEDS)


def test_a_hill_stops_rifleman():
    ridge = solid([GROUND + 30 if 180 < x < 200 else GROUND for x in range(WIDTH)])
    for ground, stopped in ((ridge, True), (None, False)):
        match = duel("rifleman", 100, 244, 0, ground=ground)
        shots(match, 1)
        assert match.state.tanks[1].alive == stopped


def test_rifleman_shoots_at_random_with_nobody_above_him():
    view = staged(260, 50, ground=step_up(100)).view(0)
    assert len({first_shot("rifleman", view, seed).angle for seed in range(20)}) > 15


def test_rifleman_prefers_a_clear_line_and_uses_a_laser_on_a_blocked_one():
    ridge = solid([100 if 180 < x < 200 else GROUND for x in range(WIDTH)])
    assert first_shot("rifleman", staged(150, 220, 20, ground=ridge).view(0), 0).angle > 90
    assert first_shot("rifleman", staged(150, 220, ground=ridge).view(0), 0).weapon == Item.LASER


def test_twanger_is_far_better_with_rebound_than_without():
    banking, plain = kill_rate("twanger", 2, wind=20, rebound=True), kill_rate("twanger", 2, wind=20)
    assert banking > 0.8
    assert plain < banking / 2


def test_twanger_goes_by_way_of_the_ceiling():
    (happened,) = shots(duel("twanger", 40, 240, 1, rebound=True), 1)
    assert of(events.Fired, happened)[0].power >= 950
    assert [bounce.off for bounce in of(events.Bounced, happened)] == ["ceiling"]


@pytest.mark.parametrize(
    ("kind", "rebound", "like"),
    [("lobshoot", False, "lobber"), ("lobshoot", True, "rifleman"), ("twanger", False, "rifleman")],
)
def test_who_fights_as_whom(kind, rebound, like):
    view = staged(50, 260, ground=step_up(90), rebound=rebound).view(0)
    assert all(first_shot(kind, view, seed) == first_shot(like, view, seed) for seed in range(5))


def test_big_blasts_are_kept_for_far_targets_and_grenades_for_when_all_else_is_gone():
    tank = staged().view(0).me
    chosen = [weapon_for(tank, reach) for reach in (15, 16, 31, 61)]
    assert chosen == [Item.INCINERATOR, Item.INCINERATOR_2, Item.NUKE_20K, Item.NUKE_5M]
    assert weapon_for(staged(armed(50, stock={Item.HAND_GRENADE: 1}), 250).view(0).me, 99) == Item.HAND_GRENADE


def test_each_buying_habit_fills_its_own_basket():
    tank = staged(Placement(50, money=30000), 250).view(0).me
    assert {habit: set(shopping(habit, tank).items) for habit in Habit} == {
        Habit.CHEAP: {Item.INCINERATOR, Item.INCINERATOR_2},
        Habit.BIGGEST: {Item.NUKE_5M},
        Habit.LASERS: {Item.LASER, Item.NUKE_5M},
        Habit.DEFENCES: {Item.SHIELD, Item.DAMPENER},
    }


def test_a_bot_keeps_one_habit_for_the_set():
    view = match_of(["lobber"] * 2, 0, Scenario(tanks=(Placement(money=30000),) * 2, shop=True)).view(0)
    baskets = set()
    for seed in range(20):
        lobber = GAME.bot_spec("lobber").bot(0, Rng.seeded(seed))
        (basket,) = {lobber.act(view) for _ in range(4)}
        baskets.add(basket)
    assert len(baskets) == 4
