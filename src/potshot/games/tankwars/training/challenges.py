"""The challenges, from the easiest. Each brings in one idea."""

from potshot.core.challenge import Challenge, Medals
from potshot.games.tankwars.rules.items import Item, item_named
from potshot.games.tankwars.rules.scenario import Placement, skyline
from potshot.games.tankwars.training.fields import DUEL, practice_target, prepared_field, training_options, with_block
from potshot.games.tankwars.training.goals import DestroyTanks

_UNBREAKABLE = 9999
"""A shield that outlasts the player's ammunition."""


def _shots(silver: int, gold: int) -> Medals:
    return Medals(silver, gold, "shot")


CHALLENGES = (
    Challenge(
        "first_shot",
        "First shot",
        "Destroy the other tank. Your angle is good, but you need more power: [hold {up}, then press {fire}|hold +, "
        "then tap FIRE]. If you miss, the trail shows by how much.",
        DestroyTanks("More power carries a shell further."),
        DUEL,
        prepared_field(
            skyline(((0, 46), (80, 40), (200, 40), (298, 48))),
            Placement(80, stock={Item.INCINERATOR_2: 20}, angle=45, power=130),
            practice_target(200),
        ),
        training_options("E"),
        idea="Set the power",
        medals=_shots(5, 3),
    ),
    Challenge(
        "over_the_hill",
        "Over the hill",
        "The hill is in your way. Raise the gun [with {left}|with the left arrow] until your shell clears it, then "
        "correct the power.",
        DestroyTanks("A steep shot clears what a flat one cannot."),
        DUEL,
        prepared_field(
            skyline(((0, 40), (70, 32), (140, 92), (210, 32), (298, 44))),
            Placement(66, stock={Item.INCINERATOR_2: 20}, angle=40, power=215),
            practice_target(214),
        ),
        training_options("B"),
        idea="Set the angle",
        medals=_shots(6, 3),
    ),
    Challenge(
        "wind_behind",
        "Wind behind you",
        "This aim would hit in still air, but WIND shows 90 mph blowing to the right. Use less power, and let the wind "
        "carry the shell.",
        DestroyTanks("The longer a shell flies, the further the wind takes it."),
        DUEL,
        prepared_field(
            skyline(((0, 56), (50, 48), (120, 62), (190, 42), (250, 36), (298, 50))),
            Placement(50, stock={Item.INCINERATOR: 15}, angle=62, power=196),
            practice_target(190),
            wind=90,
        ),
        training_options("E"),
        idea="Allow for wind",
        medals=_shots(5, 3),
    ),
    Challenge(
        "surrounded",
        "Surrounded",
        "Destroy both tanks. [Press {reverse}|Drag across the field] to turn your gun round. The wind "
        "helps one shot and holds back the other.",
        DestroyTanks("The same distance takes more power into the wind.", 2),
        (*DUEL, "stupid"),
        prepared_field(
            skyline(((0, 50), (45, 36), (150, 64), (255, 36), (298, 50))),
            Placement(150, stock={Item.INCINERATOR: 20}, angle=55, power=110),
            practice_target(45),
            practice_target(255),
            wind=40,
        ),
        training_options("C"),
        idea="Fire to both sides",
        medals=_shots(9, 5),
    ),
    Challenge(
        "return_fire",
        "Return fire",
        "Lobber shoots back. His first two shots only find the range, and his fourth usually hits. Destroy him first.",
        DestroyTanks("Lobber is slow to find the range. Others are quicker."),
        ("human", "lobber"),
        prepared_field(
            skyline(((0, 62), (56, 50), (130, 70), (180, 44), (236, 52), (298, 40))),
            Placement(56, stock={Item.INCINERATOR_2: 12}, angle=55, power=175),
            Placement(236, stock={Item.INCINERATOR: 12}),
            wind=-15,
        ),
        training_options("D"),
        idea="An enemy who shoots back",
        medals=_shots(4, 3),
    ),
    Challenge(
        "seven_at_one_blow",
        "Seven at one blow",
        "One 5M Nuke, seven tanks. Lead Balls do no harm: use them to find the middle tank. Then "
        "[press {next_weapon}|tap your weapon] to choose the nuke.",
        DestroyTanks(
            "Seven tanks in one explosion.",
            7,
            at_once=True,
            cause="blast",
            otherwise="The blast did not take all seven.",
        ),
        ("human", *["stupid"] * 7),
        prepared_field(
            skyline(((0, 70), (30, 66), (100, 80), (160, 52), (212, 44), (265, 54), (298, 64))),
            Placement(30, stock={Item.LEAD_BALL: 99, Item.NUKE_5M: 1}, angle=55, power=150, weapon=Item.LEAD_BALL),
            *(practice_target(x) for x in range(161, 264, 17)),
            wind=40,
        ),
        training_options("A"),
        idea="Test shots, then a nuke",
        medals=_shots(5, 3),
    ),
    Challenge(
        "into_the_gale",
        "Into the gale",
        "Beat Windless Wit with 400 mph of wind in your face. He shoots back, but ignores the wind. "
        "Shoot low and hard.",
        DestroyTanks("A fast shell gives the wind less time to push it."),
        ("human", "windless"),
        prepared_field(
            skyline(((0, 60), (70, 54), (140, 66), (210, 40), (298, 52))),
            Placement(70, stock={Item.INCINERATOR: 12}, angle=40, power=300),
            Placement(226, stock={Item.INCINERATOR: 12}),
            wind=-400,
        ),
        training_options("E"),
        idea="Low shots in a strong wind",
        medals=_shots(6, 3),
    ),
    Challenge(
        "through_the_mountain",
        "Through the mountain",
        "A laser goes straight through earth, so point it at the tank. Each shot uses as much energy as the power "
        "you set, and you have 1,200.",
        DestroyTanks("Neither wind nor hills stop a laser."),
        DUEL,
        prepared_field(
            skyline(((0, 34), (50, 28), (145, 118), (232, 66), (298, 72))),
            Placement(44, stock={Item.LASER: 1200}, angle=20, power=280),
            practice_target(240),
        ),
        training_options("B", crumble=0),
        idea="The laser",
        medals=_shots(3, 2),
    ),
    Challenge(
        "buried",
        "Bury him",
        "You have only dirt, which hurts nobody. Bury Windless Wit in it, and his next shell will explode on top "
        "of him.",
        DestroyTanks("He destroyed himself. Take care when you are the one who is buried."),
        ("human", "windless"),
        prepared_field(
            skyline(((0, 52), (64, 60), (140, 34), (224, 46), (298, 38))),
            Placement(64, stock={Item.PRESSURED_DIRT: 6}, angle=50, power=140),
            Placement(224, hull=40, stock={Item.INCINERATOR_2: 12}),
            wind=-45,
        ),
        training_options("E"),
        idea="Dirt as a weapon",
        medals=_shots(5, 3),
    ),
    Challenge(
        "landslide",
        "Landslide",
        "No blast will get through that shield, but a long fall kills. Shoot into the cliff below the tank, and "
        "the ground above the hole will crumble.",
        DestroyTanks("Loose earth falls, and takes any tank with it."),
        DUEL,
        prepared_field(
            skyline(((0, 52), (70, 46), (150, 16), (208, 20), (212, 96), (250, 100), (298, 88))),
            Placement(70, stock={Item.INCINERATOR_2: 10}, angle=35, power=130),
            practice_target(217, hull=60, shield=_UNBREAKABLE),
        ),
        training_options("B"),
        idea="Crumbling ground, and falls",
        medals=_shots(5, 3),
    ),
    Challenge(
        "chain_reaction",
        "Chain reaction",
        "A Chain Reaction Inducer (CRI) eats the ground from where it lands. Drop all three shielded tanks. Hit "
        "their hill, not a tank.",
        DestroyTanks("One CRI can take away most of a hill.", 3),
        ("human", *["stupid"] * 3),
        prepared_field(
            skyline(((0, 54), (50, 50), (90, 0), (164, 0), (182, 78), (266, 84), (290, 0), (298, 0))),
            Placement(40, stock={Item.CRI_8_D: 6}, angle=50, power=130),
            *(practice_target(x, hull=60, shield=_UNBREAKABLE) for x in (192, 226, 260)),
        ),
        training_options("A"),
        idea="A weapon that eats the ground",
        medals=_shots(4, 2),
    ),
    Challenge(
        "sonic_boom",
        "Bring the house down",
        "Here loose earth hangs. Cut the pillar in two places, then drop it with a Sonic Blaster. "
        "[{next_weapon} changes weapon|Tap your weapon to change it].",
        DestroyTanks(
            "A shield is no help on the way down.",
            weapon=Item.SONIC_BLASTER,
            cause="fall",
            otherwise="It fell, but not to a Sonic Blaster.",
        ),
        DUEL,
        prepared_field(
            with_block(skyline(((0, 40), (60, 34), (140, 24), (298, 28))), 206, 214, 0, 109, earth=True),
            Placement(60, stock={Item.INCINERATOR_2: 6, Item.SONIC_BLASTER: 3}, angle=30, power=260),
            practice_target(210, hull=80, shield=_UNBREAKABLE),
        ),
        training_options("D", crumble=0),
        idea="The Sonic Blaster",
        medals=_shots(7, 4),
    ),
    Challenge(
        "off_the_ceiling",
        "Off the ceiling",
        "Here shells bounce off the walls. Destroy the tank behind the ridge with a shot off the ceiling. "
        "You have 8 shells.",
        DestroyTanks(
            "That is how the computer player Twanger shoots.",
            off="ceiling",
            otherwise="That shot never touched the ceiling.",
        ),
        DUEL,
        prepared_field(
            skyline(((0, 44), (70, 34), (150, 104), (225, 30), (298, 42))),
            Placement(56, stock={Item.INCINERATOR: 8}, angle=62, power=600),
            practice_target(244),
            rebound=True,
        ),
        training_options("C"),
        idea="Shots that bounce",
        medals=_shots(6, 3),
    ),
    Challenge(
        "special_delivery",
        "Special delivery",
        "Only a direct hit will do. [Press {h_guidance}|Tap your weapon] to turn on H guidance: once the shell falls "
        "to the tank's height, it flies level at it. Make it fall in front of the cave.",
        DestroyTanks("H guidance reaches under a roof. V guidance drops from above."),
        DUEL,
        prepared_field(
            with_block(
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
        idea="Guided shells",
        medals=_shots(4, 2),
    ),
    Challenge(
        "five_in_one",
        "Five in one",
        "A MIRV splits into five shells at the top of its flight. The higher it goes, the wider they spread. Destroy "
        "all four tanks.",
        DestroyTanks("The Party preset puts the MIRV in the shop.", 4),
        ("human", *["stupid"] * 4),
        prepared_field(
            skyline(((0, 50), (40, 44), (100, 66), (150, 36), (298, 40))),
            Placement(40, stock={item_named("mirv"): 6}, angle=45, power=130),
            *(practice_target(x) for x in (170, 198, 226, 254)),
            wind=20,
        ),
        training_options("A", arsenal="extended"),
        idea="A shell that splits",
        medals=_shots(4, 2),
    ),
    Challenge(
        "the_marshal",
        "The Marshal",
        "The Marshal seldom misses, and he has a shield. Buy what you need to beat him: start with an Energy Shield. "
        "You shoot first.",
        DestroyTanks("You have beaten the best computer player."),
        ("human", "marshal"),
        prepared_field(
            skyline(((0, 40), (54, 30), (146, 78), (240, 32), (298, 44))),
            Placement(54, stock={Item.INCINERATOR: 12}, money=45_000, angle=60, power=160),
            Placement(240, stock={Item.INCINERATOR: 12, Item.SHIELD: 750, Item.DAMPENER: 100}),
            wind=-45,
            shop=True,
        ),
        training_options("D"),
        idea="Shop well, and win a duel",
        medals=_shots(4, 3),
    ),
)
