"""What sim and tournament share: their flags, and a run that shows its standings even if it is interrupted."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from types import FrameType

import click

from potshot.arena.matches import Played, play_all
from potshot.arena.referee import Fixture, Referee
from potshot.arena.report import MatchResult
from potshot.cli import output, streams
from potshot.cli.record import Keeping, play_kept

_UNWIND_SECONDS = 2.0

time_limit_option = click.option(
    "--time-limit",
    type=float,
    metavar="SECONDS",
    help="A bot from a file that takes longer over one move forfeits. Each runs in a process of its own.",
)
record_all_option = click.option(
    "--record-all",
    type=click.Path(path_type=Path, file_okay=False),
    metavar="DIR",
    help="Keep every match in this folder, named for who won.",
)


@contextmanager
def _sure_interrupt(show: Callable[[], None]) -> Iterator[None]:
    """A bot may catch Ctrl-C and loop on. If it does, `show` and exit from another thread."""

    def give_up() -> None:
        try:
            show()
            streams.results().flush()
            print("potshot: interrupted.", file=sys.stderr, flush=True)
        finally:
            os._exit(130)

    timers: list[threading.Timer] = []

    def interrupt(number: int, frame: FrameType | None) -> None:
        if not timers:
            timers.append(threading.Timer(_UNWIND_SECONDS, give_up))
            timers[0].start()
        raise KeyboardInterrupt

    numbers = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGBREAK") if hasattr(signal, name)]
    usual = {number: signal.getsignal(number) for number in numbers if signal.getsignal(number) is not signal.SIG_IGN}
    for number in usual:
        signal.signal(number, interrupt)
    try:
        yield
    finally:
        for timer in timers:
            timer.cancel()
        for number, handler in usual.items():
            signal.signal(number, handler)
    if timers:
        raise KeyboardInterrupt


def run(
    fixtures: Sequence[Fixture], referee: Referee, keeping: Keeping, jobs: int, show: Callable[[Played], None]
) -> None:
    """Play, and then `show` the matches that were finished."""
    finished: dict[int, tuple[Fixture, MatchResult]] = {}

    def show_finished() -> None:
        if len(finished) < len(fixtures):
            print(f"Stopped after {len(finished):,} of {len(fixtures):,} matches.", file=sys.stderr)
        show([each for _, each in sorted(finished.copy().items())])

    try:
        with (
            output.workers(1 if keeping.events else jobs) as executor,
            output.progress(0 if keeping.events else len(fixtures)) as progress,
            _sure_interrupt(show_finished),
        ):

            def on_result(fixture: Fixture, result: MatchResult) -> None:
                finished[fixture.number] = fixture, result
                progress(fixture, result)

            play_all(fixtures, partial(play_kept, referee, keeping), executor, on_result)
    except KeyboardInterrupt:
        show_finished()
        raise
    show_finished()
