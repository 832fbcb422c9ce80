"""What the shared screens need of Tank Wars' screens."""

from potshot.games.tankwars.ui.controls import SCHEME
from potshot.games.tankwars.ui.help import PAGES
from potshot.games.tankwars.ui.history import HISTORY
from potshot.games.tankwars.ui.play.stage import TankWarsStage
from potshot.games.tankwars.ui.setup.title import first_screen
from potshot.games.tankwars.ui.statistics import TankTally, draw_piece
from potshot.shell.stage import GameUi

UI = GameUi(
    stage=TankWarsStage,
    scheme=SCHEME,
    pages=PAGES,
    setup=first_screen,
    tally=TankTally,
    draw_piece=draw_piece,
    history=HISTORY,
)
