"""potshot sim"""

import json
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any, TextIO

import click
import msgspec

from potshot.arena.matches import bots_setup, play_all, series
from potshot.arena.report import MatchResult, Report
from potshot.backends.files.store import FileStore
from potshot.cli import flags, output
from potshot.cli.record import prepare_to_record
from potshot.core.bot_runner import BotRunner, play_out
from potshot.core.errors import PotshotError
from potshot.core.game import Game
from potshot.core.match import Match, Setup
from potshot.core.rng import fresh_seed
from potshot.storage.format import ResumeData
from potshot.storage.recorder import Recorder


def _play_watched(game: Game, setup: Setup, record: Path | None, events_to: TextIO | None) -> MatchResult:
    match = Match(game, setup)
    troubles: list[str] = []
    recorder = Recorder(FileStore(), record, match, troubles.append) if record else None

    def after_step(bots: BotRunner, events: Sequence[Any]) -> None:
        if recorder:
            recorder.resume_data = lambda: ResumeData(bots.memories())
            recorder.note(events)
            recorder.save_if_due()
        for event in events if events_to else ():
            print(json.dumps({"tick": match.steps - 1, **msgspec.to_builtins(event)}), file=events_to)

    try:
        result = MatchResult.of(play_out(match, after_step))
    finally:
        if recorder:
            recorder.close(save=sys.exception() is None)  # an interrupt may have caught a bot in mid-thought
    if recorder and recorder.failed:
        raise PotshotError(troubles[-1].removesuffix(" Play goes on."))
    return result


@click.command()
@flags.game_argument
@flags.players_option
@flags.set_option
@flags.seed_option
@click.option("--matches", type=click.IntRange(1, 1_000_000), default=1, metavar="N", help="How many matches.")
@flags.jobs_option
@click.option("--record", type=click.Path(path_type=Path, dir_okay=False), help="Write the first match's file.")
@click.option("--events", is_flag=True, help="Print each event as a line of JSON instead.")
@flags.json_option
def sim(
    game: Game,
    entries: list[str] | None,
    assignments: list[tuple[str, object]],
    seed: int | None,
    matches: int,
    jobs: int,
    record: Path | None,
    events: bool,
    as_json: bool,
) -> None:
    """Play computers against each other, with no window.

    GAME is spacewar, tankwars or shadowbox. The settings file is ignored.
    """
    seed = fresh_seed() if seed is None else seed
    stdout = sys.stdout
    with redirect_stdout(sys.stderr):  # a bot's prints must not spoil the result
        setup = bots_setup(game, entries or [game.default_bot] * len(game.default_players), assignments, seed)
        if record:
            prepare_to_record(record, "`potshot open`")
        setups = series(setup, matches)
        results: list[MatchResult] = []
        watched = matches if events else 1 if record else 0
        with output.progress(0 if events else matches) as on_result, output.workers(jobs) as executor:
            for each in setups[:watched]:
                results.append(_play_watched(game, each, None if results else record, stdout if events else None))
                on_result(each, results[-1])
            results += play_all(setups[watched:], executor, on_result)
    if not events:
        output.print_report(Report.of(setup, results, seed), as_json)
