"""Tank Wars, after Kenny Morse's game of 1990. These names are all that a bot needs.

A bot's `act(view)` returns `Buy` when `view.shopping`, and otherwise `Fire`. `fly` tells where a shot would go.
"""

from potshot.games.tankwars.rules.ballistics import blast_damage
from potshot.games.tankwars.rules.commands import Buy, Fire
from potshot.games.tankwars.rules.forecast import Flight, fly
from potshot.games.tankwars.rules.items import Item
from potshot.games.tankwars.rules.state import View
from potshot.games.tankwars.rules.tank import Tank

__all__ = ["Buy", "Fire", "Flight", "Item", "Tank", "View", "blast_damage", "fly"]
