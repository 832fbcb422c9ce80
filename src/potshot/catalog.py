"""The three games, listed by hand. Each is imported when first asked for, which keeps start-up quick."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from potshot.core.errors import UsageError
from potshot.core.text import quoted

if TYPE_CHECKING:
    from potshot.core.game import Game
    from potshot.core.options import OptionSet

NAMES = ("spacewar", "tankwars", "shadowbox")


def game_named(name: str) -> "Game":
    if name.lower() not in NAMES:
        raise UsageError(f"There is no game {quoted(name)}. The games are: {', '.join(NAMES)}.")
    game: Game = import_module(f"potshot.games.{name.lower()}.game").GAME
    return game


@cache
def all_preferences() -> "OptionSet":
    """The general ones and every game's: the keys of [general] in settings.toml."""
    from potshot.core.preferences import with_general

    modules = [import_module(f"potshot.games.{name}.preferences") for name in NAMES]
    return with_general(option for module in modules for option in module.PREFERENCES)
