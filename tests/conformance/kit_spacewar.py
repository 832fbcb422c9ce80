"""Spacewar's share of the conformance suite."""

from potshot.core.match import Setup
from potshot.games.spacewar.game import GAME
from potshot.games.spacewar.rules.commands import Attendance, Restart, SetParameter
from potshot.games.spacewar.rules.events import Fired, Misfired
from potshot.games.spacewar.rules.state import ARRIVAL_STAR_TICKS

SETUPS = [
    Setup.of(GAME, ["cadet", "cadet"], {"rounds": 2, "round_limit": 250, "hyperspace": True}, seed=1),
    Setup.of(
        GAME,
        ["cadet", "drone", "drone", "cadet"],
        {
            "rounds": 1,
            "round_limit": 500,
            "mines": 10,
            "formula": True,
            "partial_damage": True,
            "angular_momentum": True,
            "beginners": True,
            "team_scores": True,
            "RSTARD": 30,
        },
        seed=2,
    ),
]


def illegal_commands(match):
    return [{0: 16}, {0: 3, 1: -1}, {0: "fire"}, {0: 1.0}, {1: None}]


def orders(match):
    return [SetParameter("GG", 40), SetParameter("TLIFE", 96), Attendance(1, False), Restart(), Attendance(1, True)]


def with_other_secrets(match, seat):
    state = match.state
    state.rng.bits()
    for ship in state.ships:
        if ship.status == "hyperspace" and ship.hyperspace_ticks >= ARRIVAL_STAR_TICKS:
            ship.x, ship.y, ship.hyperspace_ticks = 1.0, 2.0, ARRIVAL_STAR_TICKS
        if ship.seat != seat:
            ship.formula = "lob_shots" if ship.formula != "lob_shots" else "hyperspace"
            ship.torpedoes = ship.torpedoes and ship.torpedoes % 7 + 1  # the loaded spot shows whether any is left
            ship.left_repair, ship.right_repair = 5, None
            ship.disabled = not ship.disabled
            state.seats[ship.seat].held ^= 15


def leaks(match, event, seat):
    private = isinstance(event, Misfired) or (isinstance(event, Fired) and event.lobbed)
    return private and event.seat != seat
