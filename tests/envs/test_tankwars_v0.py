import numpy as np
import pytest
from msgspec.structs import replace
from pettingzoo.test import api_test, seed_test

from potshot import UsageError
from potshot.envs import tankwars_v0
from potshot.games.tankwars import Item

pytestmark = pytest.mark.filterwarnings("error")

AIMING, SHOPPING, OWN_TANK, TANK_SIZE = 0, 1, 9, 33


def action(angle=90, power=0, aim=0.0, **wishes):
    return np.array([1 - angle / 90, power / 500 - 1, aim, *(wishes.get(item, -1) for item in Item)], np.float32)


def totals(env, seed, act):
    env.reset(seed=seed)
    rewards = dict.fromkeys(env.agents, 0.0)
    for agent in env.agent_iter():
        observation, reward, terminated, _, _ = env.last()
        rewards[agent] += reward
        env.step(None if terminated else act(observation))
    return rewards


def started(**stock):
    """At an agent's turn to aim. Returns the environment, the match's tanks and that agent's seat."""
    env = tankwars_v0.env(players=["agent"] * 3, wind="none", rebound="no")
    env.reset(seed=3)
    state = env._episodes.match.state
    for item, count in stock.items():
        state.tanks[state.turn] = state.tanks[state.turn].stocked(Item(item), count)
    return env, state.tanks, state.turn


@pytest.mark.parametrize("players", [["agent", "agent"], ["agent", "marshal"], ["agent", "windless", "agent"]])
def test_it_passes_pettingzoos_tests(players):
    api_test(tankwars_v0.env(players=players, rounds=2), num_cycles=20)
    seed_test(lambda: tankwars_v0.env(players=players, rounds=2), num_cycles=5)


def test_an_action_sets_the_gun_and_loads_the_most_wanted_weapon_in_stock():
    env, tanks, seat = started()
    env.step(action(37, 412, nuke_5m=1, lead_ball=0.5, hand_grenade=0.2))
    shot = tanks[seat].last_shot
    assert (shot.angle, shot.power, shot.weapon) == (37, 412, Item.LEAD_BALL)


def test_power_is_held_to_what_the_crew_can_give():
    env, tanks, seat = started()
    tanks[seat] = replace(tanks[seat], hull=25)
    env.step(action(90, 1000))
    assert (tanks[seat].last_shot.power, tanks[seat].last_shot.weapon) == (300, Item.INCINERATOR)


def test_guidance_steers_for_the_enemy_nearest_the_aim():
    env, tanks, seat = started(v_guidance=1)
    target = max(tanks, key=lambda tank: abs(tank.x - tanks[seat].x))
    angle = 75 if target.x > tanks[seat].x else 105
    env.step(action(angle, 700, aim=target.x / 149 - 1, v_guidance=1, lead_ball=1))
    assert abs(tanks[seat].last_shot.landing[0] - target.x) <= 2


def test_each_agent_sees_its_own_tank_first_and_the_ground():
    env, tanks, seat = started()
    terrain = env._episodes.match.state.terrain
    for tank in tanks:
        seen = env.observe(f"player_{tank.seat}")
        assert seen[AIMING] == (tank.seat == seat)
        assert seen[OWN_TANK + 1] == pytest.approx(tank.x / 149 - 1, abs=1e-6)
        assert seen[OWN_TANK + 3 * TANK_SIZE + 100] == pytest.approx(terrain.height(100) / 159)


def test_an_agent_shops_until_it_can_buy_nothing_that_it_wants():
    env = tankwars_v0.env(rounds=2)
    env.reset(seed=0)
    tanks = env._episodes.match.state.tanks
    tanks[:] = [replace(tank, money=9000 if tank.seat else 0, hull=1) for tank in tanks]
    while not env.last()[0][SHOPPING]:
        env.step(action(90, 0))
    purse = tanks[1].money
    while env.last()[0][SHOPPING]:
        env.step(action(incinerator_2=1, shield=0.5))
    assert (tanks[1].count(Item.INCINERATOR_2), tanks[1].money) == (10 * (purse // 4000), purse % 4000)


def test_a_round_pays_one_to_its_winner_and_costs_the_others_one():
    rewards = totals(tankwars_v0.env(rounds=1), 1, lambda seen: action(90, 0, lead_ball=seen[OWN_TANK + 1]))
    assert sorted(rewards.values()) == [-1, 1]


@pytest.mark.parametrize("rounds", [1, 3])
def test_rounds_lost_before_the_agents_first_shot_are_counted(rounds):
    env = tankwars_v0.env(players=["agent", "marshal"], rounds=rounds)
    for seed in range(4):
        assert totals(env, seed, lambda seen: action(lead_ball=1)) == {"player_0": -rounds}


@pytest.mark.parametrize("bad", [None, 3, "fire", [0.0] * 24, [np.nan] * 25])
def test_a_malformed_action_is_refused(bad):
    env, _, _ = started()
    with pytest.raises(UsageError, match="25 numbers"):
        env.step(bad)
