import copy
from collections import Counter

import gymnasium
import numpy as np
import pytest

from potshot import UsageError
from potshot.envs import spacewar_v0
from potshot.games.spacewar import Buttons, bearing, wrap
from potshot.games.spacewar.game import GAME

pytestmark = pytest.mark.filterwarnings("error")

AGENTS = ("player_0", "player_1")


def at_random(state, ship, dice):
    return int(dice.integers(16))


def steer(ship, dx, dy):
    error = (bearing(dx, dy) - ship.heading + 64) % 128 - 64
    return Buttons.RIGHT if error > 1 else Buttons.LEFT if error < -1 else 0


def shooting(state, ship, dice):
    """At the rival, so that torpedoes meet fins and each other. A damaged ship mostly coasts, which mends it."""
    if ship.left_repair is not None or ship.right_repair is not None:
        return at_random(state, ship, dice) if dice.random() < 0.1 else 0
    rival = state.ships[1 - ship.seat]
    return steer(ship, wrap(rival.x - ship.x), wrap(rival.y - ship.y)) or Buttons.FIRE


def orbiting(state, ship, dice):
    """Stays alive for long enough to mend a fin, and for the mines to return."""
    if abs(ship.x * ship.vy - ship.y * ship.vx) < 80 and state.tick < 200:
        return steer(ship, -ship.y, ship.x) | Buttons.THRUST | Buttons.FIRE
    return shooting(state, ship, dice)


def wasteful(state, ship, dice):
    """Orbits, and fires every torpedo as soon as it can."""
    if abs(ship.x * ship.vy - ship.y * ship.vx) < 95 and state.tick < 400:
        return steer(ship, -ship.y, ship.x) | Buttons.THRUST | Buttons.FIRE
    return steer(ship, ship.x, ship.y) | Buttons.FIRE


def compare(options, pilots, steps, seed):
    """Plays a duel for each pilot both ways, through its resets. Returns how often each thing happened."""
    many, dice, met = spacewar_v0.vector_env(duels=len(pilots), **options), np.random.default_rng(seed), Counter()
    singles = [spacewar_v0.parallel_env(**options) for _ in pilots]
    rows, _ = many.reset(seed=seed)
    starts = [single.reset(seed=seed + duel)[0] for duel, single in enumerate(singles)]
    assert np.array_equal(rows, [start[agent] for start in starts for agent in AGENTS])
    for _ in range(steps):
        actions, expected = [], []
        for single, pilot in zip(singles, pilots, strict=True):
            state = single._state
            held = [int(pilot(state, ship, dice)) for ship in state.ships]
            actions += held
            expected.append(step_or_reset(single, held, met))
        *got, infos = many.step(actions)
        for part, values in enumerate(got):
            assert np.array_equal(values, [each[part][agent] for each in expected for agent in AGENTS])
        assert infos["score"].tolist() == [each[4][agent]["score"] for each in expected for agent in AGENTS]
    return met


def step_or_reset(single, held, met):
    if not single.agents:
        observations, infos = single.reset()
        return observations, *[dict.fromkeys(AGENTS, 0)] * 3, infos
    episodes, events = single._episodes, []
    episodes.step = lambda commands: events.extend(type(episodes).step(episodes, commands)) or events
    damaged = [ship.left_repair is not None or ship.right_repair is not None for ship in single._state.ships]
    result = single.step(dict(zip(AGENTS, held, strict=True)))
    del episodes.step
    names = [type(event).__name__ for event in events]
    met.update(names)
    met.update(getattr(event, field, None) for event in events for field in ("cause", "reason"))
    met["both fire"] += names.count("Fired") == 2
    met["torpedoes meet"] += [event.what for event in events if type(event).__name__ == "Burst"] == ["torpedo"] * 2
    for was, ship in zip(damaged, single._state.ships, strict=True):
        met["mended"] += was and ship.left_repair is None and ship.right_repair is None
    return result


@pytest.mark.parametrize(
    ("options", "pilots", "steps", "seed", "must_meet"),
    [
        (
            {},
            [at_random, shooting, orbiting] * 4,
            900,
            1,
            {"sun", "mine", "torpedo", "both fire", "torpedoes meet", "last_survivor", "no_survivor"},
        ),
        ({"partial_damage": True, "mines": 10}, [shooting, orbiting, orbiting] * 3, 900, 1, {"FinHit", "mended"}),
        ({"mines": 0}, [wasteful], 1000, 6, {"no_torpedoes"}),
        ({"mines": 1, "tubes": 1, "round_limit": 0}, [orbiting] * 6, 900, 1, {"MinesReturned"}),
        ({"mines": 0, "random_starts": False, "round_limit": 150}, [at_random, shooting], 400, 1, {"time_limit"}),
    ],
    ids=["standard", "fins", "no mines", "one mine", "fixed starts"],
)
def test_it_plays_whole_episodes_exactly_as_the_parallel_environment_does(options, pilots, steps, seed, must_meet):
    met = compare(options, pilots, steps, seed)
    assert {name for name in must_meet if not met[name]} == set()


def test_it_is_a_gymnasium_vector_environment_with_a_row_for_each_seat():
    env = gymnasium.wrappers.vector.RecordEpisodeStatistics(spacewar_v0.vector_env(duels=3, round_limit=2))
    assert (env.num_envs, env.single_observation_space.shape) == (6, (144,))
    first, _ = env.reset(seed=0)
    kept = first.copy()
    for _ in range(2):
        observations, _, terminated, truncated, infos = env.step(env.action_space.sample())
    assert observations in env.observation_space and np.array_equal(first, kept)
    assert truncated.all() and not terminated.any() and infos["episode"]["l"].tolist() == [2] * 6


def test_each_duel_can_have_its_own_seed_and_unseeded_duels_differ():
    env = spacewar_v0.vector_env(duels=np.int64(2))
    assert len({row.tobytes() for row in env.reset()[0]}) == 4
    assert np.array_equal(env.reset(seed=np.array([9, 4]))[0][2:], env.reset(seed=np.int64(4))[0][:2])


def test_a_deep_copy_goes_on_by_itself():
    env = spacewar_v0.vector_env(duels=2, round_limit=5)
    env.reset(seed=1)
    clone = copy.deepcopy(env)
    assert np.array_equal(*([each.step([7] * 4)[0] for _ in range(9)] for each in (env, clone)))


def test_every_option_that_it_does_not_cover_is_refused_by_name():
    covered = {"mines", "partial_damage", "random_starts", "round_limit", "tubes"}
    for name in {option.name for option in GAME.options} - covered | {"players", "render_mode"}:
        with pytest.raises(UsageError, match=f"does not cover {name}\\."):
            spacewar_v0.vector_env(duels=1, **{name: 1})


@pytest.mark.parametrize("arguments", [{"duels": 0}, {"duels": 1.5}, {"duels": True}, {"mines": 11}])
def test_a_wrong_argument_is_refused_by_name(arguments):
    with pytest.raises(UsageError, match=next(iter(arguments))):
        spacewar_v0.vector_env(**arguments)


@pytest.mark.parametrize("seed", [[1, 2, 3], 1.5, "12"])
def test_a_wrong_seed_is_refused(seed):
    with pytest.raises(UsageError, match="one for each duel"):
        spacewar_v0.vector_env(duels=2).reset(seed=seed)


@pytest.mark.parametrize("actions", [[1], [1, 16], [-1, 0], [1.0, 2.0], [[1, 2]], [1, [2]], None])
def test_bad_actions_are_refused_and_change_nothing(actions):
    env = spacewar_v0.vector_env(duels=1)
    with pytest.raises(UsageError, match="reset"):
        env.step([0, 0])
    env.reset(seed=1)
    clone = copy.deepcopy(env)
    with pytest.raises(UsageError, match="one for each seat"):
        env.step(actions)
    assert np.array_equal(env.step([3, 3])[0], clone.step([3, 3])[0])
