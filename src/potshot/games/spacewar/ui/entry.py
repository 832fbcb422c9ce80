"""What the frame needs in order to show Spacewar."""

from potshot.games.spacewar.ui.pages import PAGES
from potshot.games.spacewar.ui.scheme import SCHEME
from potshot.games.spacewar.ui.stage import SpacewarStage
from potshot.shell.stage import GameUi

UI = GameUi(stage=SpacewarStage, scheme=SCHEME, pages=PAGES)
