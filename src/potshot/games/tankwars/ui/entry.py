"""What the frame needs of Tank Wars' screens."""

from potshot.games.tankwars.ui.pages import PAGES
from potshot.games.tankwars.ui.scheme import SCHEME
from potshot.games.tankwars.ui.stage import TankWarsStage
from potshot.games.tankwars.ui.title import first_screen
from potshot.shell.stage import GameUi

UI = GameUi(stage=TankWarsStage, scheme=SCHEME, pages=PAGES, setup=first_screen)
