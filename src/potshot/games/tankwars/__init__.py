"""Tank Wars, after Kenny Morse's game of 1990. These names are all that a bot needs.

A bot's `act(view)` returns `Buy` when `view.shopping`, and otherwise `Fire`. `fly` tells where a shot would go.
"""

from typing import TYPE_CHECKING

from potshot.core.lazy import lazy_names

if TYPE_CHECKING:
    from potshot.games.tankwars._api import Buy, Fire, Flight, Item, Tank, View, blast_damage, fly

__all__ = ["Buy", "Fire", "Flight", "Item", "Tank", "View", "blast_damage", "fly"]

__getattr__, __dir__ = lazy_names(globals(), f"{__name__}._api")
