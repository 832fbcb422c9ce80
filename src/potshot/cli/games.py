"""potshot spacewar, potshot tankwars and potshot shadowbox."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import click

from potshot.backends.files.store import FileStore
from potshot.catalog import game_named
from potshot.cli import flags
from potshot.cli.window import print_warnings, show
from potshot.core.errors import UsageError
from potshot.core.text import quoted
from potshot.storage.profile import StoredProfile


@dataclass
class _Words:
    """What a game makes of the bare words after its name."""

    assignments: list[tuple[str, object]] = field(default_factory=list)
    flags: set[str] = field(default_factory=set)
    scenario: Any = None


def _no_words(words: Sequence[str]) -> _Words:
    raise UsageError(f"{quoted(words[0])} is not expected here. Options are given as --set NAME=VALUE.")


def _switches(words: Sequence[str]) -> _Words:
    from potshot.games.tankwars.switches import read_switches

    switches = read_switches(words)
    for note in switches.notes:
        click.echo(f"potshot: {note}", err=True)
    window_flags = {
        "skip_title": switches.skip_title,
        "no_mouse": switches.mouse is False,
        "show_memory": switches.show_memory,
    }
    return _Words(list(switches.assignments), {name for name, wanted in window_flags.items() if wanted})


def _puzzle_id(words: Sequence[str]) -> _Words:
    from potshot.games.shadowbox.rules.puzzle_id import read_id

    puzzle = read_id("".join(words))
    return _Words(list(puzzle.assignments()), scenario=puzzle)


_WORDS: dict[str, tuple[str, Callable[[Sequence[str]], _Words]]] = {
    "spacewar": ("", _no_words),
    "tankwars": ("[SWITCH]...", _switches),
    "shadowbox": ("[ID]", _puzzle_id),
}


def command_for(name: str) -> click.Command:
    game = game_named(name)
    metavar, read_words = _WORDS[name]

    @click.command(name, help=f"Play {game.title}.\n\n{game.blurb}", epilog=flags.options_epilog(game))
    @click.argument("words", nargs=-1, metavar=metavar)
    @flags.players_option
    @flags.set_option
    @flags.seed_option
    @click.option("--start", is_flag=True, help="Skip the set-up.")
    @click.option("--show-options", is_flag=True, help="Print the options in force as JSON, and open no window.")
    @flags.window_options
    def command(
        words: Sequence[str],
        entries: list[str] | None,
        assignments: list[tuple[str, object]],
        seed: int | None,
        start: bool,
        show_options: bool,
        **window_flags: bool,
    ) -> None:
        given = read_words(words) if words else _Words()
        profile = StoredProfile(FileStore())
        plan = profile.plan(game, entries, given.assignments + assignments)
        for option, value in given.assignments if given.scenario else ():
            if plan.values[option] != value:
                raise UsageError(f"This ID has {option}={value}, so --set cannot make it {plan.values[option]}.")
        plan.seed, plan.scenario, plan.flags = seed, given.scenario, given.flags
        if any(player.remote for player in plan.players):
            raise UsageError(f"A remote seat needs a host: potshot host {name} --players ...")
        if show_options:
            print_warnings(profile)
            flags.print_json(plan.values)
            return
        flags.check_bots(plan.players)

        show(flags.window_preferences(window_flags), lambda app: app.navigator.setup(plan, start=start), profile)

    return command
