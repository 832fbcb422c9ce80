"""How well and how quickly the Shadow Box solver plays."""

import statistics
import time
import tracemalloc
from collections.abc import Iterator

from potshot.bench.figure import Figure, percentile
from potshot.core.bot_runner import BotRunner
from potshot.core.jobs import finish
from potshot.core.match import Match, Setup
from potshot.core.rules import Over
from potshot.games.shadowbox.bots.advice import hint_for
from potshot.games.shadowbox.bots.analysis import Clues
from potshot.games.shadowbox.bots.deductions import deduce
from potshot.games.shadowbox.bots.exact import clear_cache
from potshot.games.shadowbox.game import GAME

BOARDS = 500
MEAN_SCORE_MARKS = {4: 10.5, 5: 12.9, 6: 15.7}
HINT_MARK_MS = 100
MEMORY_MARK_MB = 100


def measure(quick: bool) -> Iterator[Figure]:
    boards = 1 if quick else BOARDS
    for ball_count, mark in MEAN_SCORE_MARKS.items():
        matches = [_search(ball_count, seed) for seed in range(boards)]
        mean = statistics.fmean(match.standings().scores[0] for match in matches)
        name = f"Shadow Box solver, {ball_count} balls: mean of {boards} boards"
        yield Figure(name, mean, "points", at_most=None if quick else mark)
        times = [[_hint_ms(clues) for clues in _clues_before_each_move(match)] for match in matches[:100]]
        usual = percentile([each for search in times for each in search], 90)
        yield Figure(f"Shadow Box hint, {ball_count} balls: 9 moves in 10", usual, "ms", at_most=HINT_MARK_MS)
        chains = [_deductions_ms(Clues.of(match.view(0), match.view(0).rays)) for match in matches[:100]]
        name = f"Shadow Box deductions, {ball_count} balls: all of a finished search, worst"
        yield Figure(name, max(chains), "ms")
    hardest = matches[times.index(max(times, key=max))]
    yield Figure("Shadow Box solver: peak memory, hardest board", _peak_mb(hardest), "MB", at_most=MEMORY_MARK_MB)


def _search(ball_count: int, seed: int) -> Match:
    match = Match(GAME, Setup.of(GAME, ["solver"], {"balls": ball_count, "twins": False, "rounds": 1}, seed))
    bots = BotRunner(match)
    while not isinstance(match.due(), Over):
        bots.step()
    return match


def _clues_before_each_move(match: Match) -> Iterator[Clues]:
    view = match.view(0)
    for fired in range(len(view.rays) + 1):
        yield Clues.of(view, view.rays[:fired])


def _hint_ms(clues: Clues) -> float:
    """With nothing cached, as for a player who asks for the first time."""
    clear_cache()
    started = time.perf_counter()
    finish(hint_for(clues))
    return (time.perf_counter() - started) * 1000


def _deductions_ms(clues: Clues) -> float:
    started = time.perf_counter()
    finish(deduce(clues))
    return (time.perf_counter() - started) * 1000


def _peak_mb(match: Match) -> float:
    clear_cache()
    tracemalloc.start()
    try:
        for clues in _clues_before_each_move(match):
            finish(hint_for(clues))
        return tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()
