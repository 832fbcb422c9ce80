"""--record, as sim and host take it."""

import tempfile
from pathlib import Path

import click

from potshot.backends.files.store import FileStore
from potshot.core.errors import PotshotError
from potshot.storage import library
from potshot.storage.store import MatchInUse, cause


def _check_writable(store: FileStore, path: Path) -> None:
    try:
        if path.exists() and not path.is_file():
            raise PotshotError(f"{path} cannot be written: it is not an ordinary file.")
        if store.in_use(path):
            raise MatchInUse
        tempfile.TemporaryFile(dir=path.absolute().parent).close()
    except OSError as error:
        raise PotshotError(f"{path} cannot be written: {cause(error)}.") from None


def prepare_to_record(path: Path, resumes_it: str) -> None:
    """Fail before the match, and not after it. If the file holds an unfinished match, keep a copy and say so."""
    store = FileStore()
    _check_writable(store, path)
    try:
        copy = library.keep_unfinished(store, path)
    except OSError as error:
        raise PotshotError(f"What is in {path} cannot be kept: {cause(error)}.") from None
    if copy:
        kept = f'{path} holds an unfinished match, which is kept as "{copy}".'
        click.echo(f"{kept} {resumes_it} goes on with it.", err=True)
