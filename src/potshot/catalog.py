"""The three games, listed by hand. Each is imported when first asked for, which keeps start-up quick."""

from importlib import import_module
from typing import TYPE_CHECKING

from potshot.core.errors import UsageError
from potshot.core.text import quoted

if TYPE_CHECKING:
    from potshot.core.game import Game

NAMES = ("spacewar", "tankwars", "shadowbox")


def game_named(name: str) -> "Game":
    if name.lower() not in NAMES:
        raise UsageError(f"There is no game {quoted(name)}. The games are: {', '.join(NAMES)}.")
    game: Game = import_module(f"potshot.games.{name.lower()}.game").GAME
    return game
