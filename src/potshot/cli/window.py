"""What the commands that open a window share. pygame is imported only once one is really wanted."""

import signal
import sys
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from potshot.screens.program import Program
    from potshot.storage.profile import StoredProfile


def print_warnings(profile: "StoredProfile") -> None:
    for warning in profile.warnings:
        print(f"potshot: {warning}", file=sys.stderr)


def on_interrupt(stop: Callable[[], None]) -> None:
    """Ctrl-C and SIGTERM only ask the loop to stop, so that no step is left half done when the match is saved."""
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):  # the last two come when the terminal is closed
        number = getattr(signal, name, None)
        if number and (name != "SIGHUP" or signal.getsignal(number) is not signal.SIG_IGN):  # nohup means it
            signal.signal(number, lambda *_: stop())


def _check_bindings(profile: "StoredProfile") -> None:
    from potshot.catalog import NAMES, game_named
    from potshot.screens.game_ui import ui_of

    for name in filter(profile.bindings, NAMES):
        scheme = ui_of(game_named(name)).scheme
        profile.check_bindings(name, scheme.defaults(), scheme.accepts)


def run_until_closed(app: "Program") -> None:
    from potshot.backends.sdl.loop import run

    on_interrupt(app.quit)
    run(app)


def show(
    wishes: Sequence[str] = (),
    first: Callable[["Program"], object] | None = None,
    profile: "StoredProfile | None" = None,
) -> None:
    """Open the window on the home screen, let `first` put something over it, and run.

    `wishes` are preferences that are on for this run only.
    """
    from potshot.backends.sdl.loop import open_backend
    from potshot.screens.routes import open_program
    from potshot.storage.profile import StoredProfile

    profile = profile or StoredProfile()
    profile.preferences.update(dict.fromkeys(wishes, True))
    _check_bindings(profile)
    print_warnings(profile)
    app = open_program(open_backend(), profile)
    try:
        if first:
            first(app)
    except BaseException:
        app.close()
        raise
    run_until_closed(app)
