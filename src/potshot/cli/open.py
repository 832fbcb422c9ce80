"""potshot open"""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from potshot.backends.files.store import FileStore
from potshot.cli import flags
from potshot.cli.window import show
from potshot.storage.recording import Recording
from potshot.storage.resuming import resume_match

if TYPE_CHECKING:
    from potshot.screens.program import Program


@click.command("open")
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@flags.players_option
@flags.window_options
def open_file(file: Path, entries: list[str] | None, **window_flags: bool) -> None:
    """Resume an unfinished match, or watch a finished one.

    --players is needed only to resume a match that a FILE.py:Class bot played in.
    """
    recording = Recording.open(FileStore(), file)
    recording.validate()
    if recording.result is None:
        resume_match(recording, entries)  # refuse now, and not behind a window
    if recording.notice:
        click.echo(f"potshot: {recording.notice}", err=True)

    def first(app: "Program") -> None:
        from potshot.screens.play.start import open_recording

        open_recording(app, file, recording, entries)

    show(flags.window_preferences(window_flags), first)
