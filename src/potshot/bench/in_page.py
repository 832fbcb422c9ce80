"""The part of `potshot bench web` that runs in the page. Each function gives what page.js calls before each frame."""

from collections.abc import Callable, Iterator
from itertools import islice

from potshot.bench import scripts
from potshot.core.pacing import MAX_CATCH_UP_SECONDS
from potshot.screens.program import Program

_SCRIPTS = {**scripts.HEAVIEST, **scripts.THINKING, "duel": scripts.duel}
_SECONDS_AT_ONCE = 5
"""Between two of the page's own frames, when it writes what has been saved."""


def _stepper(app: Program, frames: Iterator[None]) -> Callable[[], bool]:
    def step() -> bool:
        """False once there is no more."""
        app.redraw()
        return next(frames, False) is None

    return step


def script(app: Program, title: str, most_frames: int) -> Callable[[], bool]:
    return _stepper(app, islice(_SCRIPTS[title](app), most_frames))


def long_play(app: Program, seconds: int) -> Callable[[], bool]:
    """A third of the time in each game, as fast as it will go."""

    def play() -> Iterator[None]:
        for game, (players, options) in scripts.LONG_MATCHES.items():
            session = scripts.start(app, scripts.seeded(game, players, options))
            first = session.view
            for second in range(seconds // len(scripts.LONG_MATCHES)):
                _play_a_second(app)
                if second % _SECONDS_AT_ONCE == 0:
                    yield
            assert session.view != first, f"{game} stood still"

    return _stepper(app, play())


def _play_a_second(app: Program) -> None:
    """Only its last frame is drawn."""
    for _ in range(round(1 / MAX_CATCH_UP_SECONDS) - 1):
        app.top.update(MAX_CATCH_UP_SECONDS)
        app.jobs.run(MAX_CATCH_UP_SECONDS)
    app.redraw()
    app.frame(MAX_CATCH_UP_SECONDS)
