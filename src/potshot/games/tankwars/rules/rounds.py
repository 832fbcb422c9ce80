"""Setting up a set and each of its rounds."""

from msgspec.structs import replace

from potshot.core.errors import require
from potshot.games.tankwars.rules import landscape
from potshot.games.tankwars.rules.items import ITEMS, MAX_STOCK, Item
from potshot.games.tankwars.rules.phases import Opening
from potshot.games.tankwars.rules.scenario import Placement, Scenario
from potshot.games.tankwars.rules.state import Background
from potshot.games.tankwars.rules.step import Step
from potshot.games.tankwars.rules.tank import HALF_WIDTH, Tank
from potshot.games.tankwars.rules.terrain import WIDTH, solid, span, unpack

INCINERATORS_A_ROUND = 5
INWARD_ANGLE = 75
BACKGROUNDS: tuple[Background, ...] = ("A", "B", "C", "D", "E")


def recruit(seat: int, human: bool, rounds: int, placement: Placement) -> Tank:
    """A tank as it starts a set."""
    usual = {Item.LEAD_BALL: MAX_STOCK, Item.HAND_GRENADE: MAX_STOCK, Item.INCINERATOR: INCINERATORS_A_ROUND * rounds}
    stock = usual if placement.stock is None else placement.stock
    counts = tuple(stock.get(item, 0) for item in ITEMS)
    return Tank(seat, counts, money=placement.money, human=human, passive=placement.passive)


def lay_out(step: Step, scenario: Scenario) -> Opening:
    """Draw a round's field and put the tanks on it. Every lot is drawn even if it goes unused."""
    state, rng, options, players = step.state, step.rng, step.options, len(step.tanks)
    hills, places = landscape.hills(rng, players), landscape.places(rng, players)
    first, rebound, background = rng.below(players), rng.chance(50), rng.choice(BACKGROUNDS)
    wind = landscape.wind(rng, options["wind"])

    placements = scenario.tanks or (Placement(),) * players
    places = [place if given.x is None else given.x for place, given in zip(places, placements, strict=True)]
    columns = solid(hills) if scenario.terrain is None else list(unpack(scenario.terrain))
    for seat, placement in enumerate(placements):
        step.tanks[seat] = _deployed(step.tanks[seat], placement, places, columns)
    step.reshape(columns)

    state.wind = wind if scenario.wind is None else scenario.wind
    rebound = rebound if options["rebound"] == "random" else options["rebound"] == "yes"
    state.rebound = rebound if scenario.rebound is None else scenario.rebound
    state.background = background if options["background"] == "random" else options["background"]
    state.turn = first if scenario.first is None else scenario.first
    left_to_right = sorted(range(players), key=lambda seat: places[seat])
    start = left_to_right.index(state.turn)
    state.order = (*left_to_right[start:], *left_to_right[:start])
    state.laps = state.quiet_laps = state.crumble_chance = 0
    state.hull_lost = state.mass_kill = False
    return Opening()


def _deployed(tank: Tank, placement: Placement, places: list[int], columns: list[int]) -> Tank:
    x = places[tank.seat]
    require(HALF_WIDTH <= x < WIDTH - HALF_WIDTH, "a tank is outside the field")
    y = _level_pad(columns, x) if placement.y is None else placement.y
    usual = INWARD_ANGLE if x == min(places) else 180 - INWARD_ANGLE if x == max(places) else 90
    return replace(
        tank,
        x=x,
        y=y,
        hull=placement.hull,
        on_field=True,
        angle=usual if placement.angle is None else placement.angle,
        power=placement.power,
        weapon=placement.weapon or tank.plain_weapon,
        last_shot=None,
        earned=0,
    )


def _level_pad(columns: list[int], x: int) -> int:
    """Cut and fill the ground under a tank to the height of its middle, and return that."""
    height = columns[x].bit_length()
    for column in range(x - HALF_WIDTH, x + HALF_WIDTH + 1):
        columns[column] = (columns[column] | span(columns[column].bit_length(), height - 1)) & span(0, height - 1)
    return height
