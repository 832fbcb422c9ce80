"""Matches and boxes that the Shadow Box tests share."""

from potshot.core.match import Match, Setup
from potshot.games.shadowbox import Ray, Reveal, trace
from potshot.games.shadowbox.bots.analysis import Clues
from potshot.games.shadowbox.game import GAME
from potshot.games.shadowbox.rules.scenario import Puzzle

BALLS = ((2, 2), (2, 8), (4, 8), (5, 8))
BALLS_ID = "w8h8m4M4:584c662785636096e685"
ELSEWHERE = ((7, 1), (7, 3), (7, 5), (7, 7))
TWINS = ((1, 3), (1, 5), (7, 8), (8, 7)), ((1, 3), (7, 8), (8, 5), (8, 7))


def new_match(players=("human",), seed=0, **options):
    return Match(GAME, Setup.of(GAME, players, options, seed))


def match_with(balls=BALLS, players=("human",), **options):
    return Match(GAME, Setup.of(GAME, players, {"balls": len(balls), **options}, scenario=Puzzle(8, 8, balls)))


def reveal_right(match, seat=0):
    return match.advance({seat: Reveal(match.state.boxes[seat].balls)})


def clues_of(balls, ports, width=8, height=8, twins=False):
    """What a seeker knows after firing those of `ports` that are still open."""
    rays = []
    for port in ports:
        if not any(port in ray.ports for ray in rays):
            rays.append(Ray(port, trace(balls, port, width, height)))
    return Clues(width, height, len(balls), twins, tuple(rays))
