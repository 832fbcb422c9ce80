"""Small prepared matches for the tests."""

from potshot.core.bot_runner import BotRunner
from potshot.core.match import Match, Setup
from potshot.core.rules import Over, Tick
from potshot.games.tankwars import Fire, Item, fly
from potshot.games.tankwars.game import GAME
from potshot.games.tankwars.rules.events import RoundEnd
from potshot.games.tankwars.rules.phases import Firing
from potshot.games.tankwars.rules.scenario import Placement, Scenario
from potshot.games.tankwars.rules.terrain import WIDTH, pack, solid

GROUND = 40
WEAPONS = tuple(Item)[:18]
EVERYTHING = {item: 2000 if item == Item.LASER else 50 for item in list(Item)[:20]}
SKIP = Fire(90, 0, Item.LEAD_BALL)
CALM = {"crumble": 0, "explosions_kill": False, "rounds": 2}


def flat(height=GROUND):
    return solid([height] * WIDTH)


def armed(x, **changes):
    return Placement(x, **{"stock": EVERYTHING, **changes})


def match_of(players, seed=0, scenario=None, **options):
    return Match(GAME, Setup.of(GAME, players, options, seed, scenario))


def staged(*tanks, ground=None, wind=0, rebound=False, seed=0, players=None, **options):
    """A match at seat 0's first turn. A tank is a Placement, or the column of one that has every weapon."""
    placements = tuple(armed(tank) if isinstance(tank, int) else tank for tank in tanks or (50, 250))
    scenario = Scenario(pack(ground or flat()), placements, wind, rebound, first=0)
    match = match_of(players or ["human"] * len(placements), seed, scenario, **{**CALM, **options})
    settle(match)
    return match


def is_running(state_or_view, kinds):
    return any(isinstance(each, kinds) for each in (state_or_view.phase, *state_or_view.effects))


def start_effect(match, effect):
    match.state.phase, match.state.effects = Firing(), [effect]


def settle(match, until=()):
    """Run the ticks up to the next turn or a phase or an effect of a type in `until`, and return their events."""
    events = []
    while isinstance(match.due(), Tick) and not is_running(match.state, until):
        events += match.advance({})
    return events


def shoot(match, *shot, until=(), **more):
    """Fire for the seat whose turn it is, and return the events of all that follows."""
    return [*match.advance({match.state.turn: Fire(*shot, **more)}), *settle(match, until)]


def skip(match):
    return shoot(match, 90, 0, Item.LEAD_BALL)


def of(kind, events):
    return [event for event in events if isinstance(event, kind)]


def earth(match):
    return sum(column.bit_count() for column in match.state.terrain.columns())


def first_round(match):
    """Let bots play until the round is decided, and return its events."""
    bots, events = BotRunner(match), []
    while not isinstance(match.due(), Over):
        latest = bots.step()
        events += latest
        if of(RoundEnd, latest):
            break
    assert match.forfeit is None
    return events


def volley(match, *shots):
    """Lock in one shot for each seat that is due, and return the events of all that follows."""
    locked = [event for pair in zip(match.due().seats, shots, strict=True) for event in match.advance(dict([pair]))]
    return locked + settle(match)


def shot_at(match, seat, target, elevation=55, weapon=None):
    """A direct hit."""
    view = match.view(seat)
    angle = elevation if view.tanks[target].x > view.me.x else 180 - elevation
    power = next(power for power in range(90, 400, 3) if fly(view, Fire(angle, power)).hit == target)
    return Fire(angle, power, weapon)
