"""How well and how quickly Spacewar's bots fly, and what the busiest tick costs."""

import statistics
import time
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from math import sqrt
from typing import NamedTuple

from potshot.arena.tournaments import fixtures
from potshot.bench.figure import Figure, milliseconds, percentile
from potshot.core.bot_runner import BotRunner
from potshot.core.match import Match, Setup
from potshot.core.rng import Rng
from potshot.core.rules import Over
from potshot.games.spacewar.game import GAME
from potshot.games.spacewar.rules.events import Destroyed
from potshot.games.spacewar.rules.motion import HEADINGS, forward
from potshot.games.spacewar.rules.options import MAX_MINES
from potshot.games.spacewar.rules.parameters import MAX_TORPEDOES
from potshot.games.spacewar.rules.scenario import MineStart, Scenario, ShipStart, TorpedoStart
from potshot.games.spacewar.rules.state import MAX_SHIPS

ROUNDS = 400
SEED = 1978
LEAST_DECIDED_PERCENT = 80
MOST_SUN_DEATHS_PERCENT = 3
LEAST_BOTH_ALIVE_PERCENT = 70
PARTY_MATCHES = 40
MOST_THINKING_MS = 2
MOST_TICK_MS = 1.5
CROWDED_TICKS = 40
"""For this long, the crowded match keeps every ship, torpedo and mine, so long as no button is pressed."""

PAIRINGS: tuple[tuple[str, str, Mapping[str, object], int], ...] = (
    ("ace", "drone", {"active_drones": True}, 95),
    ("ace", "pilot", {}, 70),
    ("pilot", "cadet", {}, 70),
)
"""Who plays whom, with which options, and the percentage of decided rounds that the first should win."""


class Duels(NamedTuple):
    """From the first player's side."""

    wins: int
    losses: int
    sun_deaths: int


def duels(player: str, rival: str, options: Mapping[str, object], rounds: int, seed: int = SEED) -> Duels:
    """The rounds that `potshot tournament` plays for this pair and seed."""
    wins = losses = sun_deaths = 0
    for setup in (each.setup for each in fixtures(GAME.name, [player, rival], options, rounds, seed)):
        match, seat = Match(GAME, setup), [each.kind for each in setup.players].index(player)
        bots = BotRunner(match)
        while not isinstance(match.due(), Over):
            deaths = [event for event in bots.step() if isinstance(event, Destroyed)]
            sun_deaths += sum(death.seat == seat and death.cause == "sun" for death in deaths)
        wins += match.standings().round_wins[seat]
        losses += match.standings().round_wins[1 - seat]
    return Duels(wins, losses, sun_deaths)


def both_alive_percent(options: Mapping[str, object], matches: int, seed: int = SEED) -> float:
    """The share of the clock, countdowns included, in which two pilots are both flying."""
    both = ticks = 0
    for number in range(matches):
        match = Match(GAME, Setup.of(GAME, ["pilot", "pilot"], options, seed + number))
        bots = BotRunner(match)
        while not isinstance(match.due(), Over):
            bots.step()
            ticks += 1
            both += match.state.phase == "play" and all(ship.status != "dead" for ship in match.state.ships)
    return 100 * both / ticks


def crowded_setup(players: Sequence[str] = ("human",) * MAX_SHIPS, seed: int = 0) -> Setup:
    """The heaviest scene: five ships, 90 torpedoes and ten mines, already in play. See CROWDED_TICKS."""
    rng = Rng.seeded(seed, "crowd")
    ships = []
    for seat in range(MAX_SHIPS):
        heading = seat * HEADINGS // MAX_SHIPS
        across, up = forward(heading)
        ships.append(ShipStart(130 * across, 130 * up, (heading + 32) % HEADINGS, 3 * up, -3 * across))
    mines = []
    for number in range(MAX_MINES):
        across, up = forward(number * HEADINGS / MAX_MINES)
        mines.append(MineStart(200 * across, 200 * up, 2.4 * up, -2.4 * across))
    torpedoes = []
    for number in range(MAX_TORPEDOES):  # in three rings, all flying the same way round, so that none meet at once
        across, up = forward(number // 3 * HEADINGS / 30 + rng.below(2))
        radius = 240 + 80 * (number % 3)
        speed = 7 * sqrt(radius / 400)
        torpedoes.append(TorpedoStart(radius * across, radius * up, speed * up, -speed * across, number % MAX_SHIPS))
    scenario = Scenario(tuple(ships), tuple(mines), tuple(torpedoes))
    return Setup.of(GAME, players, {"mines": MAX_MINES}, seed, scenario)


def measure(quick: bool) -> Iterator[Figure]:
    yield from _strength(10 if quick else ROUNDS, judged=not quick)
    matches = 1 if quick else PARTY_MATCHES
    yield Figure(
        f"Spacewar Party, pilot against pilot, {matches} matches: time with both alive",
        both_alive_percent(GAME.options.preset_named("Party").values, matches),
        "%",
        at_least=None if quick else LEAST_BOTH_ALIVE_PERCENT,
    )
    melee = {"rounds": 0, "mines": MAX_MINES}
    for kind in ("cadet", "pilot", "ace"):
        times = _thinking_ms(Setup.of(GAME, [kind] * MAX_SHIPS, melee, SEED), 200 if quick else 4000)
        yield from _thinking_figures(f"{kind}, among five", times)
    crowds = [crowded_setup(["ace"] * MAX_SHIPS, seed) for seed in range(2 if quick else 20)]
    yield from _thinking_figures(
        "ace, 90 torpedoes", [ms for each in crowds for ms in _thinking_ms(each, CROWDED_TICKS)]
    )
    ticks = [ms for seed in range(5 if quick else 50) for ms in _tick_ms(crowded_setup(seed=seed))]
    name = "Spacewar tick: 5 ships, 90 torpedoes, 10 mines"
    yield Figure(name, statistics.fmean(ticks), "ms", at_most=MOST_TICK_MS)


def _strength(rounds: int, judged: bool) -> Iterator[Figure]:
    """A few rounds prove nothing either way, so a quick run's figures have no marks."""
    ace_sun_deaths = []
    for player, rival, options, mark in PAIRINGS:
        wins, losses, sun_deaths = duels(player, rival, options, rounds)
        name, decided = f"Spacewar {player} against {rival}, {rounds} rounds", wins + losses
        yield Figure(f"{name}: wins of decided", 100 * wins / max(1, decided), "%", at_least=mark if judged else None)
        yield Figure(
            f"{name}: decided", 100 * decided / rounds, "%", at_least=LEAST_DECIDED_PERCENT if judged else None
        )
        if player == "ace":
            ace_sun_deaths.append(100 * sun_deaths / rounds)
    name = "Spacewar ace: rounds lost to the sun"
    yield Figure(name, statistics.fmean(ace_sun_deaths), "%", at_most=MOST_SUN_DEATHS_PERCENT if judged else None)


def _thinking_figures(who: str, times: Sequence[float]) -> Iterator[Figure]:
    yield Figure(f"Spacewar thinking, {who}: mean", statistics.fmean(times), "ms")
    yield Figure(f"Spacewar thinking, {who}: 99 ticks in 100", percentile(times, 99), "ms", at_most=MOST_THINKING_MS)


def _thinking_ms(setup: Setup, ticks: int) -> list[float]:
    """One sample for each flying ship on each tick of play."""
    match, times = Match(GAME, setup), []
    bots = BotRunner(match)
    for _ in range(ticks):
        commands = {}
        for seat, bot in bots.by_seat.items():
            view = match.view(seat)
            started = time.perf_counter()
            commands[seat] = bot.act(view)
            if view.phase == "play" and view.me.status == "flying":
                times.append((time.perf_counter() - started) * 1000)
        match.advance(commands)
    return times


def _tick_ms(setup: Setup) -> list[float]:
    match = Match(GAME, setup)
    return [milliseconds(partial(match.advance, {})) for _ in range(CROWDED_TICKS)]
