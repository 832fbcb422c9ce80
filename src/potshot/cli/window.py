"""What the commands that open a window share. pygame is imported only once one is really wanted."""

import signal
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self, TypeVar

import click

if TYPE_CHECKING:
    from potshot.screens.program import Program
    from potshot.storage.profile import StoredProfile

Command = TypeVar("Command", bound=Callable[..., Any])


def window_options(command: Command) -> Command:
    command = click.option("--mute", is_flag=True, help="No sound, this time.")(command)
    return click.option("--fullscreen", is_flag=True, help="Fill the monitor, this time.")(command)


@dataclass(frozen=True)
class Wishes:
    """Preferences for this run only."""

    names: tuple[str, ...]

    @classmethod
    def of(cls, flags: Mapping[str, Any]) -> Self:
        """From a command's own flags, and those given before its name."""
        earlier = click.get_current_context().find_root().obj or {}
        return cls(tuple(name for name in ("fullscreen", "mute") if flags.get(name) or earlier.get(name)))


def print_warnings(profile: "StoredProfile") -> None:
    for warning in profile.warnings:
        click.echo(f"potshot: {warning}", err=True)


def on_interrupt(stop: Callable[[], None]) -> None:
    """Ctrl-C and SIGTERM only ask the loop to stop, so that no step is left half done when the match is saved."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stop())


def run_until_closed(app: "Program") -> None:
    on_interrupt(app.quit)
    app.run()


def show(
    wishes: Wishes, first: Callable[["Program"], object] | None = None, profile: "StoredProfile | None" = None
) -> None:
    """Open the window on the home screen, let `first` put something over it, and run."""
    from potshot.screens.home import HomeScene
    from potshot.screens.program import Program
    from potshot.storage.profile import StoredProfile

    profile = profile or StoredProfile()
    profile.preferences.update(dict.fromkeys(wishes.names, True))
    print_warnings(profile)
    app = Program(profile)
    app.push(HomeScene(app))
    try:
        if first:
            first(app)
    except BaseException:
        app.close()
        raise
    run_until_closed(app)
