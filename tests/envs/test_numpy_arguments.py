import gymnasium
import numpy as np

from potshot.envs import spacewar_v0, tankwars_v0


def starts(whole, real, flag, words):
    box = gymnasium.make("potshot/ShadowBox-v0", balls=whole(3), width=whole(5))
    box.reset(seed=whole(7))
    rays = [box.step(port)[0] for port in range(5)]
    ships = spacewar_v0.parallel_env(players=words(["agent", "pilot"]), GG=real(40), killer_score=flag(True))
    tanks = tankwars_v0.env(players=words(["agent", "agent"]), rounds=whole(1))
    tanks.reset(seed=whole(7))
    return [each.tolist() for each in (*rays, ships.reset(seed=whole(7))[0]["player_0"], tanks.observe("player_0"))]


def test_options_players_and_seeds_may_be_numpy_values():
    assert starts(np.int64, np.float32, np.bool_, np.array) == starts(int, float, bool, list)
