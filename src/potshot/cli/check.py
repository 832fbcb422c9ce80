"""potshot check"""

from pathlib import Path

import click
import msgspec

from potshot.arena.report import MatchResult, Report
from potshot.backends.files.store import FileStore
from potshot.cli import flags
from potshot.storage.recording import Recording


@click.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@flags.json_option
def check(file: Path, as_json: bool) -> None:
    """Play a match file again, and say whether every checksum holds."""
    recording = Recording.open(FileStore(), file)
    match = recording.check()
    if recording.notice:
        click.echo(f"potshot: {recording.notice}", err=True)
    finished, older = recording.result is not None, recording.older_rules
    if as_json:
        report = Report.of(match.setup, [MatchResult.of(match)], seed=None)
        flags.print_json({**msgspec.to_builtins(report), "ok": True, "finished": finished, "older_rules": older})
        return
    names = ", ".join(player.name for player in match.setup.players)
    click.echo(f"{recording.game.title}: {names}. {'Finished' if finished else 'Unfinished'}, {match.steps:,} steps.")
    if older:
        click.echo("Played under older rules: every stored checksum holds, but some commands now lead elsewhere.")
    else:
        click.echo(f"Every checksum holds. The last is {match.checksum()}.")
