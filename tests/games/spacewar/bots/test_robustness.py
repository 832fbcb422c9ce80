import math

import msgspec
import pytest

from potshot.bench.spacewar import crowded_setup
from potshot.core import codec
from potshot.core.bot_runner import BotRunner
from potshot.core.match import Match
from potshot.core.options import LARGEST, Real
from potshot.core.rng import Rng
from potshot.games.spacewar.bots.ace import Ace
from potshot.games.spacewar.bots.cadet import Cadet
from potshot.games.spacewar.bots.pilot import Intent, Pilot
from potshot.games.spacewar.bots.steering import Course
from potshot.games.spacewar.game import GAME
from potshot.games.spacewar.rules.commands import SetParameter
from potshot.games.spacewar.rules.parameters import PARAMETERS
from tests.games.spacewar.arena import ordinary
from tests.games.spacewar.bots.flights import BOTS, flight

EVERYTHING = {"formula": True, "partial_damage": True, "beginners": True, "mines": 10, "RSTARD": 40}


def extremes(option):
    values = [option.low, option.high, 0, 1, -1, *([1e-300, -1e-9, 700.5] if isinstance(option, Real) else [])]
    return [value for value in values if option.low <= value <= option.high]


def wild_match(seed):
    """Plays a little, then goes on with several parameters at their extremes."""
    rng = Rng.seeded(seed)
    match = ordinary([*BOTS, "ace"], seed, rounds=0, formula=bool(seed % 2), hyperspace=True)
    flight(match, 110)
    for _ in range(3):
        for option in rng.shuffled(list(PARAMETERS.values()))[:5]:
            match.apply_order(SetParameter(option.name, rng.choice(extremes(option))))
        flight(match, 25)
    return match


@pytest.mark.parametrize("seed", range(10))
def test_no_parameters_make_a_bot_fail(seed):
    assert wild_match(seed).steps == 185


@pytest.mark.parametrize("sign", [1, -1])
def test_every_physical_constant_at_its_largest_makes_no_bot_fail(sign):
    options = dict.fromkeys(("BTX", "BRX", "MNEUVR", "GG", "GDT"), sign * LARGEST)
    match = ordinary(BOTS, angular_momentum=True, formula=True, **options)
    flight(match, 200)
    assert match.steps == 200


@pytest.mark.parametrize("ships", range(1, 6))
def test_a_match_of_any_size_restored_at_every_tick_is_the_same_match(ships):
    players = ["ace", "pilot", "ace", "cadet", "pilot"][:ships]
    whole, broken = (
        ordinary(players, ships, team_scores=ships == 4, angular_momentum=ships == 3, **EVERYTHING) for _ in range(2)
    )
    flight(whole, 300)
    memories = {}
    for _ in range(300):
        bots = BotRunner(broken)
        bots.restore_memories(memories)
        bots.step()
        memories = bots.memories()
        assert max(map(len, memories.values())) <= 200
    assert broken.checksum() == whole.checksum()


@pytest.mark.parametrize("number", [math.nan, math.inf, -1e308, 5e-324])
@pytest.mark.parametrize("whole", [-(2**63), -1, 7, 2**64 - 1])
def test_any_memory_from_a_file_is_flown_with(number, whole):
    course, rng = Course(number, whole, whole), Rng(2**64 - 1)
    intent = Intent(course, shoot=True, jump=True, dodging=True)
    with_memories = [
        Ace(0, rng, course, True, True, whole, whole, whole),
        Ace(1, rng, course, True, False, whole, None, whole),
        Pilot(2, rng, intent, intent, True, whole),
        Pilot(3, rng, None, intent, False, whole),
        Cadet(4, rng, False, whole),
    ]
    setup = crowded_setup([type(bot).__name__.lower() for bot in with_memories])
    options = {**setup.options, "ANGMOM": whole % 2}
    match = Match(GAME, msgspec.structs.replace(setup, options=options))
    bots = BotRunner(match)
    bots.restore_memories({bot.seat: codec.encode(bot) for bot in with_memories})
    for _ in range(8):
        bots.step()
        bots.restore_memories(bots.memories())
    assert match.forfeit is None
