"""The ladder: from a still target to the ace, with one new idea in each stage."""

from potshot.core.challenge import Challenge, Medals
from potshot.games.spacewar.rules.motion import HEADINGS, forward
from potshot.games.spacewar.rules.scenario import MineStart, Scenario, ShipStart, TorpedoStart
from potshot.games.spacewar.training.goals import (
    ClearMines,
    Kill,
    SelfDestructKills,
    Slingshot,
    Stop,
    SurviveTorpedoes,
    SwingRound,
    WinDuel,
)

_PLAIN = {"rounds": 1, "mines": 0, "show_scores": False, "active_drones": False}
_NO_ENGINE = {**_PLAIN, "BTX": 0.0}
_NO_GRAVITY = {**_PLAIN, "GG": 0.0}
_DUEL = Scenario((ShipStart(-320, 0, 0, 0, 1.2), ShipStart(320, 0, 64, 0, -1.2)), countdown=True)


def _seconds(silver: float, gold: float) -> Medals:
    return Medals(silver, gold, "second")


def _closing_in(x: float, y: float, heading: int, distance: float, speed: float) -> tuple[float, float, float, float]:
    """The place and velocity of something that comes straight at (x, y) from that direction."""
    across, up = forward(heading)
    return x + distance * across, y + distance * up, -speed * across, -speed * up


CHALLENGES = (
    Challenge(
        "still-target",
        "Still target",
        "Gravity is off. Turn with {left} and {right} until you point at the other ship, then press {fire}.",
        Kill("A hit."),
        ("human", "drone"),
        Scenario((ShipStart(-170, 200), ShipStart(10, 200)), countdown=True),
        _NO_GRAVITY,
        idea="Aiming",
        medals=_seconds(8, 4),
    ),
    Challenge(
        "moving-target",
        "Moving target",
        "A torpedo takes time to arrive. Aim ahead of the other ship, where it is going to be.",
        Kill("You aimed ahead, and it flew into your shot."),
        ("human", "drone"),
        Scenario((ShipStart(0, 190, 112), ShipStart(-130, 330, 32, 0.8)), countdown=True),
        _NO_GRAVITY,
        idea="Aiming ahead",
        medals=_seconds(8, 4),
    ),
    Challenge(
        "full-stop",
        "Full stop",
        "Nothing slows a ship down but its engine. Turn to face backward, then hold {thrust} until you stop.",
        Stop("Stopped.", 0.25),
        ("human",),
        Scenario((ShipStart(-300, 220, 32, 1.2),), countdown=True),
        _NO_GRAVITY,
        idea="Braking",
        medals=_seconds(12, 7),
    ),
    Challenge(
        "one-lap",
        "One lap",
        "Gravity is on. Fly once round the sun. Hold {thrust} for a few seconds to miss it. A closer lap is quicker.",
        SwingRound("One full orbit.", 1),
        ("human",),
        Scenario((ShipStart(0, 300, 32),), countdown=True),
        _PLAIN,
        idea="Gravity",
        medals=_seconds(30, 23),
    ),
    Challenge(
        "minefield",
        "Minefield",
        "Three mines are drifting toward you, and one touch destroys you. Shoot them all.",
        ClearMines("All three mines are gone."),
        ("human",),
        Scenario(
            (ShipStart(0, 250),),
            tuple(MineStart(*_closing_in(0, 250, heading, 200, 0.4)) for heading in (16, 40, 88)),
            countdown=True,
        ),
        {**_NO_GRAVITY, "mines": 3, "MTCOLR": 400.0},
        idea="Mines",
        medals=_seconds(14, 8),
    ),
    Challenge(
        "cadet",
        "The cadet",
        "This one shoots back. Keep out of the sun, and be the last ship flying.",
        WinDuel("You beat the cadet."),
        ("human", "cadet"),
        _DUEL,
        _PLAIN,
        idea="A real duel",
        medals=_seconds(30, 12),
    ),
    Challenge(
        "across-the-edge",
        "Across the edge",
        "You and the drone are in orbit on opposite sides of the sun. Hit it with a torpedo that has crossed an "
        "edge. You have twelve shots.",
        Kill("A hit, from across the edge.", across_edge=True),
        ("human", "drone"),
        Scenario(
            (ShipStart(400, -90, 0, 0.37, 1.635, torpedoes=12), ShipStart(-400, -90, 0, -0.37, 1.635)), countdown=True
        ),
        _PLAIN,
        idea="Space wraps round",
        medals=_seconds(9, 4.5),
    ),
    Challenge(
        "point-defence",
        "Point defence",
        "Your engine is dead, gravity is off, and two torpedoes are coming. Shoot them both down with {fire}.",
        SurviveTorpedoes("Both shot down."),
        ("human", "drone"),
        Scenario(
            (ShipStart(0, -260), ShipStart(330, 330, 80)),
            torpedoes=(TorpedoStart(106, -154, -1.5, -1.5, 1), TorpedoStart(-184, -76, 1.45, -1.45, 1)),
            countdown=True,
        ),
        {**_NO_ENGINE, "GG": 0.0},
        idea="Shooting torpedoes",
        medals=_seconds(5, 4),
    ),
    Challenge(
        "hand-from-the-grave",
        "From the grave",
        "Your engine is dead, and you are falling into the sun. Fire a torpedo that hits after you are gone: "
        "Stanford called that a hand from the grave.",
        Kill("Your torpedo outlived you, and hit.", from_grave=True),
        ("human", "drone", "drone", "drone"),
        Scenario(
            (ShipStart(-170, 0), ShipStart(400, 330, 114), ShipStart(430, 270, 116), ShipStart(455, 205, 118)),
            countdown=True,
        ),
        _NO_ENGINE,
        idea="Torpedoes outlive you",
        medals=_seconds(6.5, 5.5),
    ),
    Challenge(
        "one-fin",
        "One fin",
        "A torpedo is about to hit your left fin, and then you cannot turn right. Turn the long way round, "
        "and shoot the other ship.",
        Kill("A hit, with one fin. If you coast for a while, the crew mends the other."),
        ("human", "drone"),
        Scenario(
            (ShipStart(-170, -220), ShipStart(10, -220)), torpedoes=(TorpedoStart(-178, -236, 1, 0, 1),), countdown=True
        ),
        {**_NO_GRAVITY, "partial_damage": True},
        idea="Partial damage",
        medals=_seconds(10, 5.5),
    ),
    Challenge(
        "way-out",
        "The way out",
        "Your engine is dead, and torpedoes surround you. Press {both} to escape into hyperspace. "
        "When you are back, shoot the other ship.",
        Kill("Out and back. In a match, one jump in four blows you up."),
        ("human", "drone"),
        Scenario(
            (ShipStart(-250, -250), ShipStart(200, 220)),
            torpedoes=tuple(
                TorpedoStart(*_closing_in(-250, -250, heading, 200, 2.5), 1, 100)
                for heading in range(0, HEADINGS, HEADINGS // 8)
            ),
            countdown=True,
        ),
        {**_NO_ENGINE, "GG": 0.0, "hyperspace": True},
        seed=470,  # with which the first jump is safe, and ends near the target
        idea="Hyperspace",
        medals=_seconds(16, 10),
    ),
    Challenge(
        "slingshot",
        "Slingshot",
        "No engine, but you have null gravity. Dive, and at your nearest to the sun hold {both} and keep it held, "
        "to leave with all that speed.",
        Slingshot("You left the sun at full speed.", distance=420, speed=6),
        ("human",),
        Scenario((ShipStart(0, 260, 64, 0.9, -0.6, "null_gravity"),), countdown=True),
        {**_NO_ENGINE, "formula": True},
        idea="Formula: null gravity",
        medals=_seconds(9.5, 9),
    ),
    Challenge(
        "false-star",
        "A false star",
        "A drone follows you round. Turn to face the way you are going, then hold {both} and press {fire} to leave "
        "a lob shot in its path. You have three.",
        Kill("It flew straight into your false star.", lobbed=True),
        ("human", "drone"),
        Scenario(
            (ShipStart(0, 300, 96, 1.96, 0, "lob_shots", torpedoes=3), ShipStart(-150, 260, 21, 1.697, 0.98)),
            countdown=True,
        ),
        {**_PLAIN, "formula": True},
        idea="Formula: lob shots",
        medals=_seconds(10, 6.5),
    ),
    Challenge(
        "two-for-one",
        "Two for one",
        "Gravity is off, and your only weapon is a self-destruct. It reaches one ship's length, so fly between "
        "the two drones before you press {all}.",
        SelfDestructKills("Two kills for one death.", ships=2),
        ("human", "drone", "drone"),
        Scenario(
            (
                ShipStart(-280, 90, 0, formula="self_destruct", torpedoes=0),
                ShipStart(-90, 260, 20, 0.25),
                ShipStart(-60, 205, 20, 0.25),
            ),
            countdown=True,
        ),
        {**_NO_GRAVITY, "formula": True},
        idea="Formula: self-destruct",
        medals=_seconds(20, 14.5),
    ),
    Challenge(
        "pilot",
        "The pilot",
        "The pilot aims ahead of you and dodges your shots. Change course often, and be the last ship flying.",
        WinDuel("You beat the pilot."),
        ("human", "pilot"),
        _DUEL,
        _PLAIN,
        idea="Dodging",
        medals=_seconds(45, 20),
    ),
    Challenge(
        "ace",
        "The ace",
        "The ace shoots across the edges, and shoots your torpedoes down. Get close, and fire both tubes.",
        WinDuel("You beat the ace."),
        ("human", "ace"),
        _DUEL,
        _PLAIN,
        idea="Everything together",
        medals=_seconds(60, 30),
    ),
)
