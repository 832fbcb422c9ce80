import pickle
import random
from typing import get_args

import numpy as np
import pytest
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test

from potshot import PotshotError, UsageError
from potshot.envs import spacewar_v0
from potshot.games.spacewar import Buttons, forward
from potshot.games.spacewar.rules.buttons import Formula

pytestmark = pytest.mark.filterwarnings("error")

LOB = Buttons.LEFT | Buttons.RIGHT | Buttons.FIRE
WILD = {"formula": True, "partial_damage": True, "beginners": True, "mines": 10, "TRELOD": "20", "rounds": 2}


def play(env, seed, act):
    """Each agent's total reward, and the last step's terminations and truncations."""
    env.reset(seed=seed)
    totals = dict.fromkeys(env.agents, 0.0)
    while env.agents:
        _, rewards, terminations, truncations, _ = env.step({agent: act(agent) for agent in env.agents})
        totals = {agent: total + rewards[agent] for agent, total in totals.items()}
    return totals, terminations, truncations


def documented(view, order, size):
    """The observation as the manual describes it, made from the seat's view alone."""
    own = view.secrets
    values = [view.phase == "options", view.closing is not None, view.tick / view.variant.round_limit]
    values += [own.torpedoes / 64, own.ready_in / 64, own.left_damaged, own.right_damaged, own.can_jump]
    values += [own.jumps / 7, own.disabled, *(own.formula == each for each in get_args(Formula))]
    for ship in (view.ships[seat] for seat in order):
        flying = ship.status == "flying"
        values += [flying, ship.status == "hyperspace", ship.status == "arriving", ship.x / 512, ship.y / 512]
        values += [ship.vx / 32, ship.vy / 32, *(forward(ship.heading) if flying else (0, 0)), ship.spin / 8]
        values += [ship.thrusting, ship.loaded, flying and ship.beginner]
    for mine in view.mines:
        values += [1, mine.x / 512, mine.y / 512, mine.vx / 32, mine.vy / 32]
    values += [0] * 5 * (view.variant.mines - len(view.mines))
    for shot in view.torpedoes:
        values += [shot.life / 128, shot.x / 512, shot.y / 512, shot.vx / 32, shot.vy / 32]
    return values + [0] * (size - len(values))


@pytest.mark.parametrize("options", [{}, {"players": ["cadet", "agent", "agent", "drone"], "team_scores": True}])
def test_it_passes_pettingzoos_parallel_tests(options):
    parallel_api_test(spacewar_v0.parallel_env(**options), num_cycles=400)
    parallel_seed_test(lambda: spacewar_v0.parallel_env(**options))


def test_it_passes_pettingzoos_test_one_agent_at_a_time():
    api_test(spacewar_v0.env(round_limit=60), num_cycles=100)


def test_an_observation_says_what_the_view_says_and_no_more():
    env, dice = spacewar_v0.parallel_env(players=["agent"] * 3, round_limit=300, **WILD), random.Random(1)
    choices = {"player_0": LOB, "player_1": Buttons.LEFT | Buttons.RIGHT, "player_2": Buttons.FIRE}
    observations, _ = env.reset(seed=2)
    match, met = env._episodes.match, set()
    while env.agents:
        for seat, (agent, observation) in enumerate(observations.items()):
            expected = documented(match.view(seat), [seat, (seat + 1) % 3, (seat + 2) % 3], len(observation))
            assert np.allclose(observation, expected, atol=1e-6)
            assert np.array_equal(observation, spacewar_v0.observe(match.view(seat)))
            assert observation in env.observation_space(agent)
        met |= {ship.status for ship in match.view(None).ships}
        met |= {"flare" if shot.id else "lob shot" for shot in match.state.torpedoes if shot.lobbed}
        choosing = match.state.phase == "options"
        observations, *_ = env.step(choices if choosing else {agent: dice.randrange(16) for agent in env.agents})
    assert met >= {"lob shot", "flare", "hyperspace", "arriving", "dead"}


@pytest.mark.parametrize(
    "options",
    [
        {"formula": True},
        {"RSTARD": 1, "SCR": 318, "TRELOD": 500},
        {"TTBMAX": 0, "mines": 0},
        {"GG": 1e9, "GDT": 1e9, "BTX": -1e9, "BRX": 1e9, "angular_momentum": True, "LATNCY": 5000},
    ],
)
def test_observations_stay_in_their_space_whatever_the_parameters(options):
    env = spacewar_v0.parallel_env(players=["agent"] * 5, round_limit=200, **options)
    env.reset(seed=1)
    while env.agents:
        observations, *_ = env.step(dict.fromkeys(env.agents, Buttons.FIRE))
        assert observations["player_2"] in env.observation_space("player_2")


def test_copies_of_a_new_environment_play_different_episodes():
    env = spacewar_v0.parallel_env()
    one, other = (pickle.loads(pickle.dumps(env)).reset()[0]["player_0"] for _ in range(2))
    assert not np.array_equal(one, other)


def test_a_team_mate_comes_second_in_an_observation():
    env = spacewar_v0.parallel_env(players=["agent"] * 4, team_scores=True, random_starts=False)
    seen, _ = env.reset(seed=0)
    assert list(seen["player_1"][31:44]) == list(seen["player_0"][18:31])
    assert list(seen["player_3"][31:44]) == list(seen["player_2"][18:31])
    assert np.array_equal(seen["player_3"], spacewar_v0.observe(env._episodes.match.view(3)))


def test_only_a_seats_view_can_be_observed():
    env = spacewar_v0.parallel_env()
    env.reset(seed=0)
    for wrong in (env._episodes.match.view(None), None):
        with pytest.raises(UsageError, match="act method"):
            spacewar_v0.observe(wrong)


def test_the_survivor_gains_what_the_other_loses():
    env = spacewar_v0.parallel_env(mines=0, random_starts=False)
    totals, terminations, truncations = play(env, 0, lambda agent: Buttons.THRUST if agent == "player_0" else 0)
    assert totals == {"player_0": 1, "player_1": -1}
    assert all(terminations.values()) and not any(truncations.values())


def test_the_round_limit_truncates():
    totals, terminations, truncations = play(spacewar_v0.parallel_env(round_limit=20), 0, lambda agent: 0)
    assert not any(totals.values()) and not any(terminations.values()) and all(truncations.values())


def test_a_computer_takes_a_seat_and_beats_an_idle_agent():
    env = spacewar_v0.parallel_env(players=["pilot", "agent"])
    assert env.possible_agents == ["player_1"]
    assert play(env, 0, lambda agent: 0)[0] == {"player_1": -1}


def test_a_seed_settles_the_episodes_after_it_and_they_differ():
    def starts(env):
        return [env.reset(seed=seed)[0]["player_0"].tolist() for seed in (5, None, None)]

    first = starts(spacewar_v0.parallel_env())
    assert first == starts(spacewar_v0.parallel_env())
    assert first[0] != first[1] != first[2]


@pytest.mark.parametrize("actions", [{"player_0": 16}, {"player_0": 1.5}, {"player_0": None}, {"player_7": 1}])
def test_a_bad_action_is_refused_by_name_and_changes_nothing(actions):
    env = spacewar_v0.parallel_env()
    env.reset(seed=0)
    before = env._episodes.match.checksum()
    with pytest.raises(UsageError, match=next(iter(actions))):
        env.step(actions)
    assert env._episodes.match.checksum() == before


def test_an_opponent_that_raises_is_reported_with_its_traceback(tmp_path):
    (tmp_path / "bot.py").write_text("class Broken:\n    def act(self, view):\n        return 1 / 0\n")
    env = spacewar_v0.parallel_env(players=["agent", f"{tmp_path / 'bot.py'}:Broken"])
    with pytest.raises(PotshotError, match="ZeroDivisionError"):
        env.reset(seed=0)
