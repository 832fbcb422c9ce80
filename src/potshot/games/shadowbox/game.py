"""Shadow Box, as the catalog lists it."""

from collections.abc import Sequence

from potshot.core.arguments import ArgumentParser, Arguments
from potshot.core.game import Game, Types
from potshot.games.shadowbox.bots import BOT_SPECS
from potshot.games.shadowbox.rules.commands import Command, EndMatch
from potshot.games.shadowbox.rules.engine import ShadowBox
from potshot.games.shadowbox.rules.events import Event
from potshot.games.shadowbox.rules.options import MAX_RACERS, OPTIONS
from potshot.games.shadowbox.rules.puzzle_id import read_id
from potshot.games.shadowbox.rules.scenario import Puzzle
from potshot.games.shadowbox.rules.state import State
from potshot.games.shadowbox.rules.validation import validate_view
from potshot.games.shadowbox.rules.view import View
from potshot.games.shadowbox.training.challenges import CHALLENGES


def _parse_id(words: Sequence[str]) -> Arguments:
    puzzle = read_id("".join(words))
    return Arguments(list(puzzle.assignments()), scenario=puzzle, fixed_by="This ID")


GAME = Game(
    name="shadowbox",
    title="Shadow Box",
    year="1988",
    blurb="Fire rays into a closed box and work out where the balls are hidden.",
    rules_version=1,
    tick_rate=20,
    seats=range(1, MAX_RACERS + 1),
    options=OPTIONS,
    rules=ShadowBox,
    types=Types(state=State, command=Command, order=EndMatch, view=View, event=Event, scenario=Puzzle),
    validate_view=validate_view,
    bot_specs=BOT_SPECS,
    default_players=("human",),
    default_bot="solver",
    headless_defaults={"rounds": 1},
    lower_wins=True,
    server_maximums={"width": 16, "height": 16},
    arguments=ArgumentParser("[ID]", _parse_id),
    challenges=CHALLENGES,
)
