"""The steps of the lesson."""

from potshot.core.challenge import Challenge
from potshot.games.tankwars.rules.items import Item
from potshot.games.tankwars.rules.scenario import Placement, skyline
from potshot.games.tankwars.training.fields import DUEL, practice_target, prepared_field, training_options
from potshot.games.tankwars.training.goals import DestroyTanks

MEADOW = ((0, 50), (60, 44), (125, 58), (185, 38), (240, 40), (298, 56))

LESSON = (
    Challenge(
        "aim",
        "Aim and fire",
        "Hit the other tank. [{left} and {right} tilt your gun, {up} and {down} set the power, or drag from your "
        "tank. {fire} fires.|Drag anywhere on the field to aim, adjust with the buttons, and tap FIRE.] "
        "Miss freely: your trail shows what to correct.",
        DestroyTanks("A hit. The closer it lands, the more it hurts.", any_damage=True),
        DUEL,
        prepared_field(
            skyline(MEADOW), Placement(60, stock={Item.INCINERATOR: 99}, angle=60, power=170), practice_target(215)
        ),
        training_options("E"),
    ),
    Challenge(
        "wind",
        "Allow for wind",
        "The gun is set for a hit in still air, but look at WIND on the panel. Fire, watch the shell drift, and then "
        "hold [{up}|+] for more power.",
        DestroyTanks("The wind holds all round, so one miss tells you how much to allow.", any_damage=True),
        DUEL,
        prepared_field(
            skyline(MEADOW),
            Placement(60, stock={Item.INCINERATOR: 99}, angle=60, power=203),
            practice_target(215),
            wind=-70,
        ),
        training_options("B"),
    ),
    Challenge(
        "shop",
        "Spend your winnings",
        "Damage earns money. Add the 20K Nuke to your basket and choose Done. Then drop it on the two targets.",
        DestroyTanks("That is what money is for. A long set earns the biggest weapons.", any_damage=True),
        (*DUEL, "stupid"),
        prepared_field(
            skyline(MEADOW),
            Placement(60, stock={}, money=7000, angle=60, power=190),
            practice_target(200),
            practice_target(232),
            shop=True,
        ),
        training_options("A"),
    ),
)
