"""Four short steps: turn, thrust, swing round the sun, hit a target."""

from potshot.core.challenge import Challenge
from potshot.games.spacewar.rules.scenario import Scenario, ShipStart
from potshot.games.spacewar.training.goals import CrossAnEdge, Kill, SwingRound, TurnBothWays

_PLAIN = {"rounds": 1, "mines": 0, "show_scores": False}
_NO_GRAVITY = {**_PLAIN, "GG": 0.0}

LESSON = (
    Challenge(
        "turn",
        "Turn",
        "Gravity is off for now. Hold {left} to turn one way, then {right} to turn the other.",
        TurnBothWays("Your nose is where you thrust, and where you shoot.", 20),
        ("human",),
        Scenario((ShipStart(0, 220),)),
        _NO_GRAVITY,
    ),
    Challenge(
        "thrust",
        "Thrust",
        "Hold {thrust} and fly off the edge. Speed builds slowly, and nothing takes it away again.",
        CrossAnEdge("Out at one edge, in at the other. To stop, you would turn round and thrust."),
        ("human",),
        Scenario((ShipStart(420, 180, 32),)),
        _NO_GRAVITY,
    ),
    Challenge(
        "swing",
        "The sun",
        "Gravity is on, so you will fall. You are side-on to the sun, which is the way to miss it: "
        "hold {thrust} for about five seconds, then let go.",
        SwingRound("That is the opening of every round: side-on, thrust, swing round.", 0.55),
        ("human",),
        Scenario((ShipStart(0, 300, 32),), countdown=True),
        _PLAIN,
    ),
    Challenge(
        "target",
        "Fire",
        "Turn toward the other ship and press {fire}. The bright spot in your hull means that a tube is loaded.",
        Kill("A hit. In a real match, the last ship flying wins the round."),
        ("human", "drone"),
        Scenario((ShipStart(-130, 150), ShipStart(0, 215, 118))),
        _NO_GRAVITY,
    ),
)
