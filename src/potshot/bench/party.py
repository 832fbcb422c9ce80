"""Tank Wars' Party sets among bots: whether every item of the extended arsenal is used, and the rounds are decided."""

from collections import Counter
from collections.abc import Iterator

from potshot.bench.figure import Figure, percentile
from potshot.core.bot_runner import BotRunner
from potshot.core.match import Match, Setup
from potshot.core.rng import Rng
from potshot.core.rules import Over
from potshot.games.tankwars.game import GAME
from potshot.games.tankwars.rules.catalogue import CATALOGUE
from potshot.games.tankwars.rules.events import Deflected, Fired, RoundEnd
from potshot.games.tankwars.rules.items import Item
from potshot.games.tankwars.rules.weapons.fuel import FUEL, Drive

SEED = 1990
SETS = 200
LEAST_DECIDED_PERCENT = 95


def party_set(number: int) -> Setup:
    """Two to eight tanks: a Marshal, since he alone buys the new items, and any of the bots."""
    rng = Rng.seeded(SEED + number)
    players = ["marshal", *(rng.choice(GAME.opponents) for _ in range(1 + number % 7))]
    return Setup.of(GAME, rng.shuffled(players), GAME.options.preset_named("party").values, SEED + number)


def measure(quick: bool) -> Iterator[Figure]:
    """A quick run has too few sets to hold its counts to their targets."""
    sets, decided = 2 if quick else SETS, 0
    uses: Counter[Item] = Counter()
    volleys = []
    for number in range(sets):
        match = Match(GAME, party_set(number))
        bots = BotRunner(match)
        while not isinstance(match.due(), Over):
            for event in bots.step():
                if isinstance(event, Fired | Deflected):
                    uses[event.weapon if isinstance(event, Fired) else event.item] += 1
                elif isinstance(event, RoundEnd):
                    decided += event.winner is not None
                    volleys.append(match.state.laps + 1)
            uses[FUEL] += sum(isinstance(effect, Drive) and not effect.tick for effect in match.state.effects)
        assert match.forfeit is None, match.forfeit
    name = f"{sets} Party sets"
    for item, spec in CATALOGUE.items.items():
        if spec.extended:
            unit = "shots" if item in CATALOGUE.weapons else "drives" if item == FUEL else "shells pushed"
            yield Figure(f"{name}: {spec.label}", uses[item], unit, at_least=None if quick else 1)
    least = None if quick else LEAST_DECIDED_PERCENT
    yield Figure(f"{name}: decided, of {len(volleys)} rounds", 100 * decided / len(volleys), "%", at_least=least)
    yield Figure(f"{name}: length of a round, median", percentile(volleys, 50), "volleys")
