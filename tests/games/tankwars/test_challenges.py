import pytest
from msgspec.structs import replace

from potshot.core.bot_runner import BotRunner
from potshot.core.match import Match, Setup
from potshot.core.rules import Over, Turn
from potshot.games.tankwars import Buy, Fire, Item
from potshot.games.tankwars.game import GAME
from tests.ladders.solutions import recorded

BY_NAME = {challenge.name: challenge for challenge in (*GAME.lesson, *GAME.challenges)}
SOLUTIONS = {
    "aim": [Fire(60, 202)],
    "wind": [Fire(60, 203), Fire(60, 235)],
    "shop": [Buy((Item.NUKE_20K,)), Fire(60, 190)],
    **recorded(GAME),
}


def attempt(name, commands):
    challenge, commands = BY_NAME[name], list(commands)
    match, goal = Match(GAME, Setup.of_challenge(GAME, challenge)), challenge.new_goal()
    bots = BotRunner(match)
    while not isinstance(due := match.due(), Over):
        own_turn = isinstance(due, Turn) and 0 in due.seats
        if own_turn and not commands:
            return None
        happened = match.advance({0: commands.pop(0)}) if own_turn else bots.step()
        if verdict := goal.judge(match.view(0), match.perceived(happened, 0)):
            return verdict
    return None


def test_every_challenge_has_medals_and_the_released_ones_keep_their_names():
    released = "off_the_ceiling sonic_boom into_the_gale seven_at_one_blow through_the_mountain special_delivery"
    assert set(released.split()) <= {each.name for each in GAME.challenges}
    assert all(each.medals for each in GAME.challenges)
    assert len(BY_NAME) == len(GAME.lesson) + len(GAME.challenges)


@pytest.mark.parametrize("slip", [-3, 3])
@pytest.mark.parametrize("name", BY_NAME)
def test_the_recorded_solution_passes_even_with_the_power_a_little_off(name, slip):
    shots = [replace(it, power=it.power + slip) if isinstance(it, Fire) else it for it in SOLUTIONS[name]]
    assert attempt(name, shots).passed


@pytest.mark.parametrize("name", [name for name in BY_NAME if name != "shop"])
def test_doing_nothing_firing_the_gun_as_it_stands_or_one_wild_shot_does_not_pass(name):
    scenario = BY_NAME[name].scenario
    gun = scenario.tanks[0]
    for shots in ([], [Fire(gun.angle, gun.power)], [Fire(45, 1000)], [Fire(140, 330)], [Fire(90, 0)]):
        verdict = attempt(name, [Buy()] * scenario.shop + shots)
        assert not (verdict and verdict.passed), shots


@pytest.mark.parametrize("name", [each.name for each in GAME.challenges if each.players[1] != "stupid"])
def test_waiting_for_an_enemy_to_destroy_himself_does_not_pass(name):
    shopping = [Buy((Item.SHIELD,) * 2)] * BY_NAME[name].scenario.shop
    assert not attempt(name, shopping + [Fire(150, 200)] * 12).passed


def test_the_cost_is_the_players_own_shots():
    assert attempt("return_fire", [Fire(55, 120), *SOLUTIONS["return_fire"]]).cost == 2


@pytest.mark.parametrize(
    ("name", "commands", "remark"),
    [
        ("aim", [Fire(90, 0)], "Your tank"),
        ("shop", [Buy()], "no ammunition left"),
        ("off_the_ceiling", [Fire(58, 218)], "ceiling"),
        ("seven_at_one_blow", [Fire(55, 160, Item.NUKE_5M)], "all seven"),
        ("sonic_boom", [Fire(30, 160, Item.SONIC_BLASTER)] * 3, "no Sonic Blaster left"),
    ],
)
def test_the_wrong_way_fails_with_its_reason(name, commands, remark):
    verdict = attempt(name, commands)
    assert not verdict.passed
    assert remark in verdict.remark
