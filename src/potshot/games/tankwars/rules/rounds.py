"""Setting up a set and each of its rounds."""

from msgspec.structs import replace

from potshot.core.errors import require
from potshot.core.options import Values
from potshot.games.tankwars.rules import landscape
from potshot.games.tankwars.rules.battle import Battle
from potshot.games.tankwars.rules.items import MAX_STOCK, Item
from potshot.games.tankwars.rules.phases import Opening
from potshot.games.tankwars.rules.scenario import Placement, Scenario
from potshot.games.tankwars.rules.state import Background, Walls
from potshot.games.tankwars.rules.tank import HALF_WIDTH, Tank, inventory_of
from potshot.games.tankwars.rules.terrain import WIDTH, solid, span, unpack

INCINERATORS_PER_ROUND = 5
INWARD_ANGLE = 75
BACKGROUNDS: tuple[Background, ...] = ("A", "B", "C", "D", "E")


WALLS: tuple[Walls, ...] = ("open", "rebound", "wrap", "sticky", "springy")


def new_tank(seat: int, human: bool, team: int | None, options: Values, placement: Placement) -> Tank:
    """A tank as it starts a set."""
    rounds, money = options["rounds"], placement.money + options["start_money"]
    usual = {Item.LEAD_BALL: MAX_STOCK, Item.HAND_GRENADE: MAX_STOCK, Item.INCINERATOR: INCINERATORS_PER_ROUND * rounds}
    stock = usual if placement.stock is None else placement.stock
    return Tank(seat, inventory_of(stock), money=money, human=human, passive=placement.passive, team=team)


def set_up_round(battle: Battle, scenario: Scenario) -> Opening:
    """Make a round's field and put the tanks on it. Every random choice is made, even if the scenario overrides it."""
    state, rng, options, players = battle.state, battle.rng, battle.options, len(battle.tanks)
    hills, places = landscape.hills(rng, players), landscape.places(rng, players)
    first, rebound, background = rng.below(players), rng.chance(50), rng.choice(BACKGROUNDS)
    wind = landscape.wind(rng, options["wind"])

    placements = scenario.tanks or (Placement(),) * players
    places = [place if given.x is None else given.x for place, given in zip(places, placements, strict=True)]
    columns = solid(hills) if scenario.terrain is None else list(unpack(scenario.terrain))
    for seat, placement in enumerate(placements):
        battle.tanks[seat] = _placed(battle.tanks[seat], placement, places, columns)
    battle.set_columns(columns)

    state.wind = wind if scenario.wind is None else scenario.wind
    rebound = rebound if options["rebound"] == "random" else options["rebound"] == "yes"
    if options["walls"] == "classic":
        state.walls = "rebound" if (rebound if scenario.rebound is None else scenario.rebound) else "open"
    else:
        state.walls = rng.choice(WALLS) if options["walls"] == "random" else options["walls"]
    state.background = background if options["background"] == "random" else options["background"]
    state.turn = first if scenario.first is None else scenario.first
    left_to_right = sorted(range(players), key=lambda seat: places[seat])
    start = left_to_right.index(state.turn)
    state.order = (*left_to_right[start:], *left_to_right[:start])
    state.laps = state.quiet_laps = state.crumble_chance = 0
    state.hull_lost = state.mass_kill = False
    state.volley, state.blame = (), []
    return Opening()


def _placed(tank: Tank, placement: Placement, places: list[int], columns: list[int]) -> Tank:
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
        weapon=placement.weapon or tank.default_weapon,
        last_shot=None,
        earned=0,
    )


def _level_pad(columns: list[int], x: int) -> int:
    """Cut and fill the ground under a tank to the height of its middle, and return that."""
    height = columns[x].bit_length()
    for column in range(x - HALF_WIDTH, x + HALF_WIDTH + 1):
        columns[column] = (columns[column] | span(columns[column].bit_length(), height - 1)) & span(0, height - 1)
    return height
