"""The games as reinforcement-learning environments.

`spacewar_v0` and `tankwars_v0` follow PettingZoo. Importing this package registers Gymnasium's "potshot/Spacewar-v0"
and "potshot/ShadowBox-v0".
"""

import os

_audio_driver = os.environ.get("SDL_AUDIODRIVER")
try:
    import gymnasium
    import pettingzoo  # noqa: F401
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f'potshot.envs needs {error.name}, which comes with Potshot\'s extra "envs". '
        'In the checkout, run: python -m pip install -e ".[envs]"',
        name=error.name,
    ) from error
finally:  # importing them sets SDL's audio driver on Linux, which would silence the process's other users of pygame
    os.environ.pop("SDL_AUDIODRIVER", None)
    if _audio_driver is not None:
        os.environ["SDL_AUDIODRIVER"] = _audio_driver

from potshot.envs import spacewar_v0, tankwars_v0  # noqa: E402

__all__ = ["spacewar_v0", "tankwars_v0"]

gymnasium.register("potshot/Spacewar-v0", entry_point="potshot.envs._spacewar_single:SpacewarEnv")
gymnasium.register("potshot/ShadowBox-v0", entry_point="potshot.envs._shadowbox:ShadowBoxEnv")
