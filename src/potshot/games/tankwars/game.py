"""Tank Wars as the list of games has it."""

from potshot.core.arguments import ArgumentParser
from potshot.core.game import Game, Types
from potshot.games.tankwars.bots import BOT_SPECS
from potshot.games.tankwars.rules.build_view import visible_aim
from potshot.games.tankwars.rules.commands import Attendance, Command, Order
from potshot.games.tankwars.rules.engine import TankWars
from potshot.games.tankwars.rules.events import Event
from potshot.games.tankwars.rules.options import OPTIONS
from potshot.games.tankwars.rules.scenario import Scenario
from potshot.games.tankwars.rules.state import State
from potshot.games.tankwars.rules.tank import MAX_PLAYERS
from potshot.games.tankwars.rules.upgrades import UPGRADES
from potshot.games.tankwars.rules.validation import validate_view
from potshot.games.tankwars.rules.view import View
from potshot.games.tankwars.switches import read_switches
from potshot.games.tankwars.training.challenges import CHALLENGES
from potshot.games.tankwars.training.lesson import LESSON

GAME = Game(
    name="tankwars",
    title="Tank Wars",
    year="1990",
    blurb="Lob shells over the hills, then spend your winnings on bigger ones.",
    rules_version=2,
    tick_rate=30,
    seats=range(2, MAX_PLAYERS + 1),
    options=OPTIONS,
    rules=TankWars,
    types=Types(State, Command, Order, View, Event, Scenario),
    validate_view=validate_view,
    bot_specs=BOT_SPECS,
    default_players=("human", "lobber"),
    default_bot="lobshoot",
    opponents=("lobber", "windless", "rifleman", "windmaster", "twanger", "stupid", "lobshoot", "marshal"),
    attendance=Attendance,
    preview=visible_aim,
    arguments=ArgumentParser("[SWITCH]...", read_switches),
    upgrades=UPGRADES,
    lesson=LESSON,
    challenges=CHALLENGES,
    ranks_by_rounds=True,
)
