"""The flags that describe a match, shared by the games, sim, tournament and host."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

import click

from potshot.catalog import NAMES, game_named
from potshot.cli import streams
from potshot.core.bot_files import load_bot
from potshot.core.errors import UsageError
from potshot.core.game import Game
from potshot.core.plan import Plan
from potshot.core.players import Player, is_bot_file
from potshot.core.rng import MAX_SEED
from potshot.core.text import quoted
from potshot.net.addresses import MAX_CODE_LENGTH, normalise_code

Command = TypeVar("Command", bound=Callable[..., Any])


def _entries(context: click.Context, parameter: click.Parameter, text: str | None) -> list[str] | None:
    return None if text is None else [entry.strip() for entry in text.split(",")]


def _assignments(context: click.Context, parameter: click.Parameter, texts: Sequence[str]) -> list[tuple[str, object]]:
    for text in texts:
        if "=" not in text:
            raise UsageError(f"--set takes NAME=VALUE, not {quoted(text)}.")
    return [(name, value) for name, _, value in (text.partition("=") for text in texts)]


def _code(context: click.Context, parameter: click.Parameter, text: str | None) -> str | None:
    if text is not None and not (0 < len(normalise_code(text)) <= MAX_CODE_LENGTH and text.isprintable()):
        raise UsageError(f"--code takes 1 to {MAX_CODE_LENGTH} letters or digits, not {quoted(text)}.")
    return text


code_option = click.option("--code", metavar="CODE", callback=_code, help="The code that lets a guest in.")
game_argument = click.argument(
    "game",
    metavar="GAME",
    callback=lambda context, parameter, name: game_named(name) if name else None,
    shell_complete=lambda context, parameter, typed: [name for name in NAMES if name.startswith(typed)],
)
players_option = click.option(
    "--players",
    "entries",
    metavar="A,B,...",
    callback=_entries,
    help="One entry a seat: human, human:NAME, a computer, [NAME=]FILE.py:Class, or remote when hosting.",
)
set_option = click.option(
    "--set",
    "assignments",
    metavar="NAME=VALUE",
    multiple=True,
    callback=_assignments,
    help="Set one of the game's options. May be repeated.",
)
preset_option = click.option(
    "--preset", metavar="NAME", help="Start from one of the game's presets, such as party. --set goes on top."
)
seed_option = click.option(
    "--seed",
    type=click.IntRange(0, MAX_SEED),
    metavar="N",
    help="The same seed, options and players give the same match.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON instead.")
jobs_option = click.option(
    "--jobs", type=click.IntRange(1, 61), default=1, metavar="N", help="How many processes. The result is the same."
)


def on_preset(game: Game, preset: str | None, assignments: Iterable[tuple[str, object]]) -> list[tuple[str, object]]:
    """The preset's options, if one is named, and then `assignments`."""
    return [*(() if preset is None else game.options.preset_named(preset).values.items()), *assignments]


def forget_saved_options(plan: Plan, assignments: Iterable[tuple[str, object]]) -> None:
    """A preset starts from the defaults, and not from the options that were last used."""
    assignments, options = list(assignments), plan.game.options
    if plan.typed_players is None:
        chosen = {options[name].name: options[name].parse(value) for name, value in assignments}
        plan.seats = plan.seats[: plan.game.seats_with(chosen)[-1]]
    plan.changes = Plan.of(plan.game, [seat.entry for seat in plan.seats], assignments).changes


def window_options(command: Command) -> Command:
    command = click.option("--mute", is_flag=True, help="No sound, this time.")(command)
    return click.option("--fullscreen", is_flag=True, help="Fill the monitor, this time.")(command)


def window_preferences(given: Mapping[str, bool]) -> list[str]:
    """Which of `window_options` were given, after the command's name or before it."""
    earlier = click.get_current_context().find_root().obj or {}
    return [name for name, wanted in given.items() if wanted or earlier.get(name)]


def print_json(value: Any) -> None:
    click.echo(json.dumps(value), streams.results())


def divert_bots_output(entries: Iterable[str] | None) -> None:
    """For the rest of the command, if any entry is a bot's file."""
    if any(map(is_bot_file, entries or ())):
        click.get_current_context().with_resource(streams.diverting_output())


def check_bots(players: Iterable[Player]) -> None:
    """Find out now, and not with a window open, if a bot's file will not load."""
    for player in players:
        if player.is_from_file:
            load_bot(player.kind)


def options_epilog(game: Game) -> str:
    options = [f"  {f'{option.name}={option.typed(option.default)}':26} {option.help}" for option in game.options]
    bots = [f"  {spec.name:26} {spec.blurb}" for spec in game.bot_specs]
    presets = [f"  {preset.title:26} {preset.help}" for preset in game.options.presets]
    return "\n".join(
        [
            "\b",
            "Computers:",
            *bots,
            "",
            "\b",
            "Presets:",
            *presets,
            "",
            "\b",
            "Options for --set, with their defaults:",
            *options,
        ]
    )
