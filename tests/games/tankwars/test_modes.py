"""Volleys, teams, walls, money for everyone, the Party preset and the opening aim."""

import json

import pytest

from potshot.core.bot_runner import BotRunner
from potshot.core.errors import IllegalCommand, InvalidState, UsageError
from potshot.core.plan import Plan
from potshot.core.rng import Rng
from potshot.core.rules import Over, Turn
from potshot.games.tankwars import Buy, Fire, Item, fly
from potshot.games.tankwars.bots import BOT_SPECS
from potshot.games.tankwars.game import GAME
from potshot.games.tankwars.rules import events, phases
from potshot.games.tankwars.rules.catalogue import CATALOGUE
from potshot.games.tankwars.rules.commands import MassKill
from potshot.games.tankwars.rules.opening_aim import opening_aim
from potshot.games.tankwars.rules.scenario import Placement, Scenario
from potshot.games.tankwars.rules.tank import trail_points
from potshot.games.tankwars.rules.turns import DRAW_LAPS
from tests.games.tankwars.field import SKIP, armed, flat, match_of, of, settle, shoot, shot_at, staged, volley

TOGETHER = {"turns": "together"}


def test_a_locked_aim_is_secret_and_nothing_flies_until_all_have_aimed():
    match = staged(50, 150, 250, **TOGETHER)
    assert match.due() == Turn((0, 1, 2)) and match.view(2).turn == 2
    before = match.view(0).tanks
    assert match.advance({1: Fire(33, 444, Item.NUKE_5M)}) == [events.LockedIn(1)]
    assert match.due() == Turn((0, 2)) and match.view(1).locked == Fire(33, 444, Item.NUKE_5M)
    for view in map(match.view, (None, 0, 2)):
        assert (view.tanks, view.locked, view.aiming, view.shells) == (before, None, (0, 2), ())
    with pytest.raises(IllegalCommand):
        match.advance({1: SKIP})
    match.advance({2: SKIP})
    fired = of(events.Fired, match.advance({0: SKIP}))
    assert [(each.seat, each.weapon) for each in fired] == [(0, "lead_ball"), (1, "nuke_5m"), (2, "lead_ball")]
    assert len(match.view(None).shells) == 3


def test_the_order_of_locking_in_makes_no_difference():
    one, other = (staged(50, 150, 250, **TOGETHER) for _ in range(2))
    for match, seats in ((one, (0, 1, 2)), (other, (2, 0, 1))):
        for seat in seats:
            match.advance({seat: Fire(60 + seat, 150)})
        settle(match)
    assert one.checksum() == other.checksum()


def test_a_tank_that_dies_in_a_volley_still_kills_and_each_kill_goes_to_its_shooter():
    match = staged(30, 110, 200, 285, **TOGETHER)
    happened = volley(match, shot_at(match, 0, 1, 20), shot_at(match, 1, 2, 75), SKIP, SKIP)
    assert of(events.Destroyed, happened) == [
        events.Destroyed(1, "blast", 0, Item.INCINERATOR, 1500),
        events.Destroyed(2, "blast", 1, Item.INCINERATOR, 1500),
    ]
    assert [hurt.money for hurt in of(events.Hurt, happened)] == [2500, 2500]
    assert [tank.score for tank in match.state.tanks] == [2500, 2500, 0, 0] and match.due() == Turn((0, 3))


def test_a_fall_in_a_volley_goes_to_whoever_dug_under_the_tank():
    match = staged(30, armed(150, hull=20), armed(250, stock={Item("digger"): 1}), **TOGETHER)
    happened = volley(match, Fire(85, 200), SKIP, shot_at(match, 2, 1, weapon=Item("digger")))
    assert of(events.Destroyed, happened) == [events.Destroyed(1, "fall", 2, Item("digger"), 1500)]


def test_what_a_death_does_in_a_volley_goes_to_the_killer():
    credited = set()
    for seed in range(12):
        match = staged(20, 120, 145, 250, seed=seed, explosions_kill=True, **TOGETHER)
        happened = volley(match, SKIP, SKIP, SKIP, shot_at(match, 3, 2))
        credited |= {hurt.by for hurt in of(events.Hurt, happened) if hurt.cause == "explosion"}
    assert credited == {3}


@pytest.mark.parametrize(("hull", "winner"), [(100, None), (50, 1)])
def test_when_the_last_tanks_kill_each_other_the_one_that_earned_more_wins(hull, winner):
    match = staged(50, armed(200, hull=hull), **TOGETHER)
    happened = volley(match, shot_at(match, 0, 1), shot_at(match, 1, 0))
    assert of(events.RoundEnd, happened) == [events.RoundEnd(1, winner)]


def test_mass_kill_draws_a_round_of_volleys():
    match = staged(30, 150, 250, **TOGETHER)
    match.apply_order(MassKill())
    assert of(events.RoundEnd, volley(match, shot_at(match, 0, 1), SKIP, SKIP)) == [events.RoundEnd(1, None)]


@pytest.mark.parametrize("locked", [[(0, Fire(999, 1))], [(5, SKIP)], [(0, SKIP), (0, SKIP)], [(0, SKIP), (1, SKIP)]])
def test_a_saved_volley_that_could_not_go_on_is_refused(locked):
    match = staged(**TOGETHER)
    match.state.locked = locked
    with pytest.raises(InvalidState):
        match.restore(match.snapshot(), 0)


def test_start_money_opens_the_shop_before_round_1_and_pay_opens_it_to_losers():
    match = match_of(["human"] * 2, start_money=1000, round_pay=500)
    assert match.due() == Turn((0, 1)) and match.view(0).shopping and match.view(0).me.money == 1000
    match.advance({0: Buy()})
    match.advance({1: Buy()})
    settle(match)
    assert match.view(0).round == 1
    match = staged(50, 200, round_pay=500)
    assert of(events.Paid, shoot(match, 55, shot_at(match, 0, 1).power)) == [events.Paid(500)]
    assert [(tank.score, tank.money) for tank in match.state.tanks] == [(4500, 5000), (0, 500)]
    assert match.state.phase == phases.Shop((0, 1))


def test_killing_a_team_mate_earns_nothing_and_costs_1000():
    match = staged(armed(30, money=1500), 150, 280, teams="AAB")
    happened = shoot(match, 55, shot_at(match, 0, 1).power)
    me = match.state.tanks[0]
    assert (me.score, me.money, me.kills) == (-1000, 500, 0) and of(events.Hurt, happened)[0].money == -1000
    match.restore(match.snapshot(), match.steps)


def test_a_team_wins_together_as_one_win_and_guidance_refuses_a_team_mate():
    match = staged(30, 150, 280, teams="ABA", rounds=1)
    assert [tank.seat for tank in match.view(0).enemies] == [1]
    with pytest.raises(IllegalCommand, match="enemy"):
        match.advance({0: Fire(45, 200, v_guidance=True, target=2)})
    assert of(events.RoundEnd, shoot(match, 55, shot_at(match, 0, 1).power)) == [events.RoundEnd(1, 0, team=0)]
    assert match.due() == Over((0, 2)) and (match.standings().round_wins, match.standings().draws) == ((1, 0, 1), 0)


@pytest.mark.parametrize(
    ("typed", "teams"),
    [("aabb", [0, 0, 1, 1]), ("Halves", [0, 0, 1, 1]), ("alternate", [0, 1, 0, 1]), ("NONE", [None] * 4)],
)
def test_teams_are_letters_or_a_pattern(typed, teams):
    assert [tank.team for tank in match_of(["human"] * 4, teams=typed).state.tanks] == teams


@pytest.mark.parametrize(("typed", "why"), [("AAB", "each of the 4"), ("AAAA", "one team"), ("A1BB", "a letter")])
def test_teams_that_do_not_fit_are_refused(typed, why):
    with pytest.raises(UsageError, match=why):
        match_of(["human"] * 4, teams=typed)


@pytest.mark.parametrize("spec", BOT_SPECS[1:], ids=lambda spec: spec.name)
def test_a_bot_shoots_toward_its_enemy_and_away_from_its_team_mates(spec):
    for seed in range(4):
        view = staged(150, 90, 40, 260, teams="AAAB", rebound=seed % 2 == 1).view(0)
        shot = spec.bot.create(0, seed).act(view)
        assert shot.angle < 90 or fly(view, shot).hit == 3


@pytest.mark.parametrize(("walls", "factor"), [("sticky", 0.707), ("springy", 1.414)])
def test_these_walls_change_a_shells_speed(walls, factor):
    match = staged(40, 250, walls=walls)
    match.advance({0: Fire(150, 300)})
    before = match.state.shells[0].vx
    while not of(events.Bounced, match.advance({})):
        pass
    assert match.state.shells[0].vx == pytest.approx(-factor * before)


def test_a_sticky_floor_stops_a_shell():
    match = staged(ground=flat(0), walls="sticky")
    assert len(of(events.Impact, shoot(match, 45, 100))) == 1


@pytest.mark.parametrize("shot", [Fire(135, 157), Fire(180, 600, Item.LASER)])
def test_a_shot_wraps_round(shot):
    match = staged(50, 240, walls="wrap")
    assert fly(match.view(0), shot).hit == 1
    assert of(events.Destroyed, shoot(match, shot.angle, shot.power, shot.weapon))[0].seat == 1


def test_a_wrapped_trail_is_broken_between_the_two_sides():
    match = staged(50, 150, walls="wrap")
    shoot(match, 135, 157, Item.LEAD_BALL)
    columns = [x for x, _ in trail_points(match.state.tanks[0].last_shot.trail)]
    assert columns[columns.index(0) :][:3] == [0, -1000, 298]


def test_random_walls_are_of_every_kind():
    views = [match_of(["human"] * 2, seed, walls="random").view(0) for seed in range(30)]
    kinds = {("open", False), ("rebound", True), ("wrap", False), ("sticky", True), ("springy", True)}
    assert {(view.walls, view.rebound) for view in views} == kinds


@pytest.mark.parametrize("walls", ["classic", "random"])
def test_the_opening_aim_does_not_harm_whoever_fires_it(walls):
    for seed in range(20):
        match = match_of(["human"] * (3 + seed % 8), seed, rebound="yes", walls=walls, wind="low")
        settle(match)
        seat = match.state.turn
        match.advance({seat: opening_aim(match.view(seat))})
        assert seat not in [hurt.seat for hurt in of(events.Hurt, settle(match, until=phases.Dying))]


def test_added_opponents_are_a_mix():
    plan = Plan.of(GAME)
    plan.resize(10)
    assert len({seat.kind for seat in plan.seats[1:]}) == len(BOT_SPECS)


def test_a_preset_is_named_in_any_case_and_set_goes_on_top(potshot):
    values = json.loads(potshot("tankwars", "--set", "rounds=2", "--preset", "PARTY", "--show-options")[1])
    assert (values["turns"], values["arsenal"], values["rounds"]) == ("together", "extended", 2)
    status, _, err = potshot("sim", "tankwars", "--preset", "picnic")
    assert status == 2 and "Party" in err


def test_a_volley_is_one_fired_event_for_each_seat(potshot):
    flags = ("--preset", "party", "--set", "rounds=1", "--players", "windmaster,windmaster", "--seed", "1", "--events")
    lines = [json.loads(line) for line in potshot("sim", "tankwars", *flags)[1].splitlines()]
    first, second = [line for line in lines if line["type"] == "fired"][:2]
    assert (first["seat"], second["seat"], first["tick"]) == (0, 1, second["tick"]) and first["weapon"]


def any_value(rng, option):
    value = option.default
    for _ in range(rng.below(6) if option.name != "teams" else rng.below(3)):
        value = option.stepped(value, 1)
    return value


def any_shot(rng, view):
    me = view.me
    weapon = rng.choice([item for item in CATALOGUE.weapons if me.can_fire(item) and "cri" not in item])
    guided = rng.chance(15) and me.count(Item.H_GUIDANCE) > 0
    drive = rng.between(-1, 1) * min(rng.below(41), me.count(Item("fuel")))
    power = rng.between(0, me.max_power if rng.chance(30) else min(250, me.max_power))
    return Fire(rng.between(0, 180), power, weapon, guided, False, view.enemies[0].seat if guided else None, drive)


@pytest.mark.parametrize("seed", range(24))
def test_a_round_under_any_options_ends_and_is_valid_at_every_turn(seed):
    """Even seeds are bots, and odd ones fire anything at all."""
    rng = Rng.seeded(seed)
    options = {option.name: any_value(rng, option) for option in GAME.options} | {"rounds": 1}
    players = [rng.choice(GAME.opponents) for _ in range(rng.between(2, 5))]
    stock = {item: 3 * spec.bundle for item, spec in CATALOGUE.items.items() if item != Item.SHIELD}
    match = match_of(players, seed, Scenario(tanks=(Placement(stock=stock),) * len(players)), **options)
    bots = BotRunner(match)
    while not isinstance(due := match.due(), Over):
        if isinstance(due, Turn) or match.steps % 40 == 0:
            match.restore(match.snapshot(), match.steps)
        if seed % 2 and isinstance(match.state.phase, phases.Aiming):
            match.advance({due.seats[-1]: any_shot(rng, match.view(due.seats[-1]))})
        else:
            bots.step()
        assert match.steps < 100_000 and match.state.laps <= DRAW_LAPS
    assert match.forfeit is None
