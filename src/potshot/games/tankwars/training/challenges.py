"""The challenges."""

from potshot.core.challenge import Challenge
from potshot.games.tankwars.rules.items import Item
from potshot.games.tankwars.rules.scenario import Placement, skyline
from potshot.games.tankwars.rules.terrain import span
from potshot.games.tankwars.training.fields import DUEL, practice_target, prepared_field, training_options
from potshot.games.tankwars.training.goals import DestroyTanks


def _with_block(ground: list[int], left: int, right: int, low: int, high: int, *, earth: bool) -> list[int]:
    block = span(low, high)
    return [(c | block if earth else c & ~block) if left <= x <= right else c for x, c in enumerate(ground)]


CHALLENGES = (
    Challenge(
        "off_the_ceiling",
        "Off the ceiling",
        "The walls rebound. Destroy the tank behind the ridge with a shot off the ceiling, as Twanger would. "
        "You have 8 shells.",
        DestroyTanks(
            "Twanger could not have done it better.", off="ceiling", otherwise="That shot never met the ceiling."
        ),
        DUEL,
        prepared_field(
            skyline(((0, 44), (70, 34), (150, 104), (225, 30), (298, 42))),
            Placement(56, stock={Item.INCINERATOR: 8}, angle=62, power=600),
            practice_target(244),
            rebound=True,
        ),
        training_options("C"),
    ),
    Challenge(
        "sonic_boom",
        "Bring the house down",
        "No blast will get through that shield. Cut away the pillar in two places, then let a Sonic Blaster drop "
        "what is left. [{next_weapon} changes weapon|Tap your weapon to change it].",
        DestroyTanks(
            "A shield is no help on the way down.",
            weapon=Item.SONIC_BLASTER,
            cause="fall",
            otherwise="It fell, but not to a Sonic Blaster.",
        ),
        DUEL,
        prepared_field(
            _with_block(skyline(((0, 40), (60, 34), (140, 24), (298, 28))), 206, 214, 0, 109, earth=True),
            Placement(60, stock={Item.INCINERATOR_2: 6, Item.SONIC_BLASTER: 3}, angle=30, power=260),
            practice_target(210, hull=80, shield=9999),
        ),
        training_options("D", crumble=0),
    ),
    Challenge(
        "into_the_gale",
        "Into the gale",
        "Beat Windless Wit with 400 mph of wind in your face. He shoots back, and knows nothing of wind.",
        DestroyTanks("Low and hard is the way into a gale."),
        ("human", "windless"),
        prepared_field(
            skyline(((0, 60), (70, 54), (140, 66), (210, 40), (298, 52))),
            Placement(70, stock={Item.INCINERATOR: 12}, angle=40, power=300),
            Placement(226, stock={Item.INCINERATOR: 12}),
            wind=-400,
        ),
        training_options("E"),
    ),
    Challenge(
        "seven_at_one_blow",
        "Seven at one blow",
        "One 5M Nuke, seven tanks. Find their middle with Lead Balls, then [press {next_weapon}|change weapon] and "
        "make it count.",
        DestroyTanks("Seven tanks in one explosion.", 7, cause="blast", otherwise="The blast did not take all seven."),
        ("human", *["stupid"] * 7),
        prepared_field(
            skyline(((0, 70), (30, 66), (100, 80), (160, 52), (212, 44), (265, 54), (298, 64))),
            Placement(30, stock={Item.LEAD_BALL: 99, Item.NUKE_5M: 1}, angle=55, power=150, weapon=Item.LEAD_BALL),
            *(practice_target(x) for x in range(161, 264, 17)),
            wind=40,
        ),
        training_options("A"),
    ),
    Challenge(
        "through_the_mountain",
        "Through the mountain",
        "A laser goes straight, and spends the power you set: one unit a cell, and what is left burns the tank. "
        "You have 1,200 units.",
        DestroyTanks("Straight through."),
        DUEL,
        prepared_field(
            skyline(((0, 34), (50, 28), (145, 118), (232, 66), (298, 72))),
            Placement(44, stock={Item.LASER: 1200}, angle=20, power=280),
            practice_target(240),
        ),
        training_options("B", crumble=0),
    ),
    Challenge(
        "special_delivery",
        "Special delivery",
        "Only a direct hit will do. [Press {h_guidance}|Tap your weapon] to arm H guidance, "
        "and drop a grenade past the cave's mouth.",
        DestroyTanks("Signed for."),
        DUEL,
        prepared_field(
            _with_block(
                skyline(((0, 84), (50, 78), (110, 22), (160, 26), (205, 112), (298, 120))),
                150,
                262,
                44,
                55,
                earth=False,
            ),
            Placement(40, stock={Item.HAND_GRENADE: 5, Item.H_GUIDANCE: 5}, angle=70, power=280),
            practice_target(252, y=44),
            wind=-30,
        ),
        training_options("C", crumble=0),
    ),
)
