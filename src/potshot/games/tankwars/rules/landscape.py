"""What is chosen at random before a round: the hills, the tanks' places and the wind."""

from potshot.core.rng import Rng
from potshot.games.tankwars.rules.terrain import WIDTH

SLOPES_IN_THIRDS = (-6, -3, -2, -1, 0, 1, 2, 3, 6)
LOWEST, HIGHEST = 3, 145
TURN_UP_BELOW, TURN_DOWN_ABOVE = 20, 130

WIND_RANGES = {"none": 0, "low": 10, "normal": 50, "high": 150}
GUST_CHANCES = (10, 10, 5, 5)
MAX_WIND = 800


def margin(players: int) -> int:
    """The width of the flat ground at each side."""
    return 60 - 7 * (players - 2)


def hills(rng: Rng, players: int) -> list[int]:
    """The height of each column."""
    flat = margin(players)
    thirds = 3 * rng.between(35, 105)
    level = SLOPES_IN_THIRDS.index(0)
    slope, trend = level, rng.choice((-1, 1))
    heights = [thirds // 3] * flat
    while len(heights) < WIDTH - flat:
        trend = _next_trend(rng, trend, slope, thirds // 3)
        if rng.chance(20):
            slope = max(0, min(len(SLOPES_IN_THIRDS) - 1, slope + trend))
        for _ in range(rng.between(2, 3)):
            thirds = max(3 * LOWEST, min(3 * HIGHEST, thirds + SLOPES_IN_THIRDS[slope]))
            heights.append(thirds // 3)
        if heights[-1] in (LOWEST, HIGHEST) and (slope > level) == (heights[-1] == HIGHEST):
            slope = level
    del heights[WIDTH - flat :]
    return heights + [heights[-1]] * flat


def _next_trend(rng: Rng, trend: int, slope: int, height: int) -> int:
    if height < TURN_UP_BELOW or slope == 0:
        return 1
    if height > TURN_DOWN_ABOVE or slope == len(SLOPES_IN_THIRDS) - 1:
        return -1
    return -trend if rng.chance(10) else trend


def places(rng: Rng, players: int) -> list[int]:
    """Each seat's column."""
    left, right = rng.between(5, 32), WIDTH - 1 - rng.between(5, 32)
    return rng.shuffled([left + (right - left) * place // (players - 1) for place in range(players)])


def wind(rng: Rng, strength: str) -> int:
    """In mph; positive blows to the right."""
    speed = rng.between(-WIND_RANGES[strength], WIND_RANGES[strength])
    for chance in GUST_CHANCES:
        if rng.chance(chance):
            speed *= 4
    return max(-MAX_WIND, min(MAX_WIND, speed))
