"""The list of commands. Each is a module of its own, imported only when it is called."""

from collections.abc import Sequence
from importlib import import_module

import click

from potshot import __version__
from potshot.catalog import NAMES
from potshot.cli.flags import window_options, window_preferences
from potshot.cli.window import show
from potshot.core.errors import PotshotError, UsageError

_COMMANDS = (*NAMES, "open", "host", "join", "serve", "web", "sim", "tournament", "check", "rays", "bench")


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        name = cmd_name.lower()
        if name not in _COMMANDS:
            if ctx.resilient_parsing:
                return None
            raise click.UsageError(f"There is no command {cmd_name!r}.\nThe commands are: {', '.join(_COMMANDS)}.")
        if name in NAMES:
            command: click.Command = import_module("potshot.cli.games").command_for(name)
            return command
        module = import_module(f"potshot.cli.{name}")
        return next(value for value in vars(module).values() if isinstance(value, click.Command))


@click.group(cls=_Commands, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="potshot", message="%(prog)s %(version)s")
@window_options
@click.pass_context
def potshot(context: click.Context, /, **window_flags: bool) -> None:
    """Spacewar, Tank Wars and Shadow Box. With no command, opens the home screen."""
    context.obj = window_flags
    if context.invoked_subcommand is None:
        show(window_preferences(window_flags))


def _explained(error: click.ClickException) -> str:
    message = error.format_message()
    if isinstance(error, click.NoSuchOption) and error.ctx:
        options = [option for option in error.ctx.command.get_params(error.ctx) if isinstance(option, click.Option)]
        message += f"\nThe flags are: {', '.join(max(option.opts, key=len) for option in options)}."
    return message


def dispatch(arguments: Sequence[str]) -> int:
    try:
        return int(potshot.main(arguments, "potshot", standalone_mode=False) or 0)
    except click.ClickException as error:
        raise (UsageError if error.exit_code == 2 else PotshotError)(_explained(error)) from None
    except click.Abort:
        raise KeyboardInterrupt from None
