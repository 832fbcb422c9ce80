"""Playing many matches, here or on any executor."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from typing import TypeAlias

from msgspec.structs import replace

from potshot.arena.report import MatchResult, Report
from potshot.catalog import game_named
from potshot.core.bot_files import load_bot
from potshot.core.bot_runner import play_out
from potshot.core.errors import UsageError
from potshot.core.game import Game
from potshot.core.match import Match, Setup
from potshot.core.rng import derive_seed
from potshot.core.scalars import plain

Options: TypeAlias = Mapping[str, object] | Iterable[tuple[str, object]]
OnResult: TypeAlias = Callable[[Setup, MatchResult], object]

_MOST_BATCHES = 200
"""Matches go to an executor in batches, since some last only a millisecond."""


def headless_options(game: Game, options: Options) -> list[tuple[str, object]]:
    return [*game.headless_defaults.items(), *(options.items() if isinstance(options, Mapping) else options)]


def bots_setup(game: Game, entries: Sequence[str], options: Options, seed: int) -> Setup:
    """Raises UsageError unless this match can be played to an end with nobody there."""
    setup = Setup.of(game, entries, headless_options(game, options), seed)
    for player in setup.players:
        if player.is_human:
            bots = ", ".join(spec.name for spec in game.bot_specs)
            raise UsageError(f"With no window, {player.kind!r} cannot play. Choose from: {bots}, FILE.py:Class.")
        if player.is_from_file:
            load_bot(player.kind)
    if setup.options.get("rounds") == 0:
        raise UsageError("rounds=0 never ends, so with no window rounds must be 1 or more.")
    return setup


def series(setup: Setup, matches: int) -> list[Setup]:
    """The first match has the seed itself, so that it is the one that the window would play."""
    later = [replace(setup, seed=derive_seed(setup.seed, f"match {number}")) for number in range(1, matches)]
    return [setup, *later]


def _play_batch(setups: Sequence[Setup]) -> list[MatchResult]:
    return [MatchResult.of(play_out(Match(game_named(setup.game), setup))) for setup in setups]


def play_all(setups: Sequence[Setup], executor: Executor | None, on_result: OnResult | None) -> list[MatchResult]:
    """The results, in the order of `setups` however the work was shared out."""
    size = 1 if executor is None else 1 + len(setups) // _MOST_BATCHES
    batches = [setups[first : first + size] for first in range(0, len(setups), size)]
    futures = [executor.submit(_play_batch, batch) for batch in batches] if executor else []
    results: list[MatchResult] = []
    try:
        for index, batch in enumerate(batches):
            for setup, result in zip(batch, futures[index].result() if futures else _play_batch(batch), strict=True):
                results.append(result)
                if on_result:
                    on_result(setup, result)
    finally:
        for future in futures:
            future.cancel()
    return results


def simulate(
    game: str,
    players: Sequence[str],
    *,
    options: Options = (),
    matches: int = 1,
    seed: int = 0,
    executor: Executor | None = None,
) -> Report:
    """Play `matches` between built-in or FILE.py:Class bots, as `potshot sim` does."""
    matches, seed = plain(matches), plain(seed)
    if matches < 1:
        raise UsageError(f"matches must be 1 or more, not {matches}.")
    setup = bots_setup(game_named(game), [plain(entry) for entry in players], options, seed)
    return Report.of(setup, play_all(series(setup, matches), executor, None), seed)
