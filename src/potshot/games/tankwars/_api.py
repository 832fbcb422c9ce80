"""Where the public names come from. The package loads this when one of them is first used."""

from potshot.games.tankwars.rules.ballistics import Flight
from potshot.games.tankwars.rules.blast import blast_damage
from potshot.games.tankwars.rules.commands import Buy, Fire
from potshot.games.tankwars.rules.flight import fly
from potshot.games.tankwars.rules.items import Item
from potshot.games.tankwars.rules.tank import Tank
from potshot.games.tankwars.rules.view import View

__all__ = ["Buy", "Fire", "Flight", "Item", "Tank", "View", "blast_damage", "fly"]
