"""The games as reinforcement-learning environments.

`spacewar_v0` and `tankwars_v0` follow PettingZoo. Importing this package registers Gymnasium's "potshot/ShadowBox-v0".
"""

try:
    import gymnasium
    import pettingzoo  # noqa: F401
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f'potshot.envs needs {error.name}, which comes with Potshot\'s extra "envs". '
        'In the checkout, run: python -m pip install -e ".[envs]"',
        name=error.name,
    ) from error

from potshot.envs import spacewar_v0, tankwars_v0

__all__ = ["spacewar_v0", "tankwars_v0"]

gymnasium.register("potshot/ShadowBox-v0", entry_point="potshot.envs._shadowbox:ShadowBoxEnv")
