import pytest
from msgspec.structs import replace

from potshot.core.bot_runner import BotRunner
from potshot.core.match import Match, Setup
from potshot.core.rules import Over, Turn
from potshot.games.tankwars import Buy, Fire, Item
from potshot.games.tankwars.game import GAME

BY_NAME = {challenge.name: challenge for challenge in (*GAME.lesson, *GAME.challenges)}
SOLUTIONS = {
    "aim": [Fire(60, 202)],
    "wind": [Fire(60, 203), Fire(60, 235)],
    "shop": [Buy((Item.NUKE_20K,)), Fire(60, 190)],
    "off_the_ceiling": [Fire(54, 600)],
    "sonic_boom": [
        Fire(30, 200, Item.INCINERATOR_2),
        Fire(30, 260, Item.INCINERATOR_2),
        Fire(30, 160, Item.SONIC_BLASTER),
    ],
    "into_the_gale": [Fire(40, 349)],
    "seven_at_one_blow": [Fire(55, 150, Item.LEAD_BALL), Fire(55, 190, Item.NUKE_5M)],
    "through_the_mountain": [Fire(11, 280)],
    "special_delivery": [Fire(70, 200, h_guidance=True, target=1)],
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


def test_there_are_three_lesson_steps_and_six_challenges():
    assert (len(GAME.lesson), len(GAME.challenges), len(BY_NAME)) == (3, 6, 9)


@pytest.mark.parametrize("slip", [-3, 0, 3])
@pytest.mark.parametrize("name", BY_NAME)
def test_the_recorded_solution_passes_even_with_the_power_a_little_off(name, slip):
    shots = [replace(it, power=it.power + slip) if isinstance(it, Fire) else it for it in SOLUTIONS[name]]
    assert attempt(name, shots).passed


@pytest.mark.parametrize("name", [name for name in BY_NAME if name != "shop"])
def test_firing_the_gun_as_it_stands_does_not_pass(name):
    gun = BY_NAME[name].scenario.tanks[0]
    verdict = attempt(name, [Fire(gun.angle, gun.power)])
    assert not (verdict and verdict.passed)


@pytest.mark.parametrize(
    ("name", "commands", "remark"),
    [
        ("aim", [Fire(90, 0)], "own tank"),
        ("shop", [Buy()], "nothing left"),
        ("off_the_ceiling", [Fire(58, 218)], "ceiling"),
        ("seven_at_one_blow", [Fire(55, 160, Item.NUKE_5M)], "all seven"),
        ("sonic_boom", [Fire(30, 160, Item.SONIC_BLASTER)] * 3, "nothing left"),
    ],
)
def test_the_wrong_way_fails_with_its_reason(name, commands, remark):
    verdict = attempt(name, commands)
    assert not verdict.passed
    assert remark in verdict.remark
