"""Six challenges, each a trick that the manual describes."""

from potshot.core.challenge import Challenge
from potshot.games.spacewar.rules.scenario import Scenario, ShipStart, TorpedoStart
from potshot.games.spacewar.training.goals import Kill, SelfDestructKills, Slingshot, SurviveTorpedoes

_PLAIN = {"rounds": 1, "mines": 0, "show_scores": False, "active_drones": False}
_NO_ENGINE = {**_PLAIN, "BTX": 0.0}

CHALLENGES = (
    Challenge(
        "across-the-edge",
        "Round the back",
        "You and the drone are in orbit on opposite sides of the sun. Hit it with a torpedo that has crossed an "
        "edge. You have twelve shots.",
        Kill("It never saw that coming.", across_edge=True),
        ("human", "drone"),
        Scenario(
            (ShipStart(400, -90, 0, 0.37, 1.635, torpedoes=12), ShipStart(-400, -90, 0, -0.37, 1.635)), countdown=True
        ),
        _PLAIN,
    ),
    Challenge(
        "point-defence",
        "Point defence",
        "Your engine is dead, gravity is off, and two torpedoes are coming. Shoot them both down with {fire}.",
        SurviveTorpedoes("Both shot down, and not a scratch."),
        ("human", "drone"),
        Scenario(
            (ShipStart(0, -260), ShipStart(330, 330, 80)),
            torpedoes=(TorpedoStart(106, -154, -1.5, -1.5, 1), TorpedoStart(-184, -76, 1.45, -1.45, 1)),
            countdown=True,
        ),
        {**_NO_ENGINE, "GG": 0.0},
    ),
    Challenge(
        "hand-from-the-grave",
        "From the grave",
        "Your engine is dead and the sun has you. Leave a torpedo behind that kills after you are gone: "
        "Stanford called that a hand from the grave.",
        Kill("Revenge, served cold.", from_grave=True),
        ("human", "drone", "drone", "drone"),
        Scenario(
            (ShipStart(-170, 0), ShipStart(400, 330, 114), ShipStart(430, 270, 116), ShipStart(455, 205, 118)),
            countdown=True,
        ),
        _NO_ENGINE,
    ),
    Challenge(
        "slingshot",
        "Slingshot",
        "No engine, but you have null gravity. Dive, and at your nearest to the sun hold {both} and keep it held, "
        "to leave with all that speed.",
        Slingshot("You kept what the sun lent you.", distance=420, speed=6),
        ("human",),
        Scenario((ShipStart(0, 260, 64, 0.9, -0.6, "null_gravity"),), countdown=True),
        {**_NO_ENGINE, "formula": True},
    ),
    Challenge(
        "false-star",
        "A false star",
        "A drone follows you round. Turn to face the way you are going, then hold {both} and press {fire} to leave "
        "a lob shot in its path. You have three.",
        Kill("It flew straight into a star.", lobbed=True),
        ("human", "drone"),
        Scenario(
            (ShipStart(0, 300, 96, 1.96, 0, "lob_shots", torpedoes=3), ShipStart(-150, 260, 21, 1.697, 0.98)),
            countdown=True,
        ),
        {**_PLAIN, "formula": True},
    ),
    Challenge(
        "two-for-one",
        "Two for one",
        "Gravity is off, and you are unarmed but for a self-destruct. It reaches one ship's length, so fly between "
        "the two drones before you press {all}.",
        SelfDestructKills("Two kills for one death: a profit.", ships=2),
        ("human", "drone", "drone"),
        Scenario(
            (
                ShipStart(-280, 90, 0, formula="self_destruct", torpedoes=0),
                ShipStart(-90, 260, 20, 0.25),
                ShipStart(-60, 205, 20, 0.25),
            ),
            countdown=True,
        ),
        {**_PLAIN, "formula": True, "GG": 0.0},
    ),
)
