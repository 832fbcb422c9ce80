"""Tank Wars on its home card."""

from potshot.games.tankwars.ui.exhibition import Exhibition
from potshot.shell.stage import Miniature


def miniature() -> Miniature:
    return Exhibition(cell=2)
