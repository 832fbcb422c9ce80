"""Tables, progress bars and worker processes, for the commands that play with no window."""

import signal
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor
from contextlib import ExitStack, contextmanager

import click
import msgspec

from potshot.arena.matches import OnResult
from potshot.arena.referee import Fixture
from potshot.arena.report import MatchResult, Report
from potshot.cli import streams
from potshot.cli.flags import print_json
from potshot.core.errors import PotshotError
from potshot.core.text import printable


def print_table(headings: Sequence[str], rows: Sequence[Sequence[str]], *, left: int = 1) -> None:
    """Cells are shown as they are: a name is never read as markup. The first `left` columns are not numbers."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for place, heading in enumerate(headings):
        table.add_column(heading, justify="left" if place < left else "right", overflow="fold")
    for row in rows:
        table.add_row(*(Text(printable(cell)) for cell in row))
    Console(file=streams.results(), width=None if streams.results().isatty() else 160).print(table)


def print_report(report: Report, as_json: bool) -> None:
    if as_json:
        print_json(msgspec.to_builtins(report))
        return
    forfeits = any(player.forfeits for player in report.players)
    headings = ["Seat", "Player", "Rounds won", "Mean score", "Forfeits"][: 4 + forfeits]
    rows = [
        [str(seat + 1), player.name, str(player.round_wins), f"{player.mean_score:,.2f}", str(player.forfeits)]
        for seat, player in enumerate(report.players)
    ]
    print_table(headings, [row[: len(headings)] for row in rows], left=2)
    seed = "" if report.seed is None else f"seed {report.seed}, "
    counts = f"matches {report.matches:,}, rounds {report.rounds:,}, draws {report.draws:,}, steps {report.steps:,}"
    click.echo(f"\n{report.game}: {counts}, {seed}checksum {report.checksum}", streams.results())


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to deal with
    sys.stdout = sys.stderr  # a bot's prints must not spoil the result


@contextmanager
def workers(jobs: int) -> Iterator[Executor | None]:
    if jobs == 1:
        yield None
        return
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor

    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _start_worker)
    try:
        yield pool
    except BrokenExecutor:
        raise PotshotError(
            "A worker process died. If a bot ended it, --time-limit makes that bot forfeit instead."
        ) from None
    except (KeyboardInterrupt, PotshotError):
        for worker in multiprocessing.active_children():
            worker.kill()
        raise
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def progress(total: int) -> Iterator[OnResult]:
    """On standard error: a bar if that is a terminal, and each different forfeit once."""
    told: set[tuple[str, str]] = set()
    bar = None

    def on_result(fixture: Fixture, result: MatchResult) -> None:
        if result.forfeit and not result.absent:
            label, reason = printable(fixture.labels[result.forfeit.seat]), result.forfeit.reason
            if (label, reason) not in told:
                told.add((label, reason))
                print(f"{label} forfeits the match with seed {fixture.setup.seed}:\n{reason}", file=sys.stderr)
        if bar:
            bar.advance(task)

    with ExitStack() as stack:
        if sys.stderr.isatty() and total > 1:
            from rich.console import Console
            from rich.progress import MofNCompleteColumn, Progress

            columns = (*Progress.get_default_columns(), MofNCompleteColumn())
            bar = stack.enter_context(
                Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
            )
            task = bar.add_task("Playing", total=total)
        yield on_result
