"""potshot GAME, for each game in the catalogue."""

from collections.abc import Sequence

import click

from potshot.backends.files.store import FileStore
from potshot.catalog import game_named
from potshot.cli import flags
from potshot.cli.window import print_warnings, show
from potshot.core.arguments import Arguments
from potshot.core.errors import UsageError
from potshot.core.game import Game
from potshot.core.text import quoted
from potshot.storage.profile import StoredProfile


def _parse(game: Game, words: Sequence[str]) -> Arguments:
    if not words:
        return Arguments()
    if not game.arguments:
        raise UsageError(f"{quoted(words[0])} is not expected here. Options are given as --set NAME=VALUE.")
    given = game.arguments.parse(words)
    for note in given.notes:
        click.echo(f"potshot: {note}", err=True)
    return given


def command_for(name: str) -> click.Command:
    game = game_named(name)

    @click.command(name, help=f"Play {game.title}.\n\n{game.blurb}", epilog=flags.options_epilog(game))
    @click.argument("words", nargs=-1, metavar=game.arguments.usage if game.arguments else "")
    @flags.players_option
    @flags.preset_option
    @flags.set_option
    @flags.seed_option
    @click.option("--start", is_flag=True, help="Skip the set-up.")
    @click.option("--show-options", is_flag=True, help="Print the options in force as JSON, and open no window.")
    @flags.window_options
    def command(
        words: Sequence[str],
        entries: list[str] | None,
        preset: str | None,
        assignments: list[tuple[str, object]],
        seed: int | None,
        start: bool,
        show_options: bool,
        **window_flags: bool,
    ) -> None:
        given = _parse(game, words)
        profile = StoredProfile(FileStore())
        assignments = flags.on_preset(game, preset, [*given.assignments, *assignments])
        plan = profile.plan(game, entries, assignments)
        if preset:
            flags.forget_saved_options(plan, assignments)
        for option, value in given.assignments if given.fixed_by else ():
            if plan.values[option] != value:
                fixed = f"{given.fixed_by} has {option}={value}"
                raise UsageError(f"{fixed}, so --set cannot make it {plan.values[option]}.")
        plan.seed, plan.scenario, plan.flags = seed, given.scenario, set(given.flags)
        if any(player.remote for player in plan.players):
            raise UsageError(f"A remote seat needs a host: potshot host {name} --players ...")
        if show_options:
            print_warnings(profile)
            flags.print_json(plan.values)
            return
        flags.check_bots(plan.players)

        show(flags.window_preferences(window_flags), lambda app: app.navigator.setup(plan, start=start), profile)

    return command
