"""--record, --record-all and --events."""

import json
import re
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click
import msgspec

from potshot.arena.referee import Fixture, Referee
from potshot.arena.report import MatchResult
from potshot.backends.files.store import FileStore
from potshot.catalog import game_named
from potshot.cli import streams
from potshot.core.bot_runner import BotRunner
from potshot.core.errors import PotshotError
from potshot.core.match import Match
from potshot.storage import library
from potshot.storage.format import ResumeData
from potshot.storage.recorder import Recorder
from potshot.storage.store import MatchInUse, cause, unused_name


def check_writable(path: Path) -> None:
    try:
        if path.exists() and not path.is_file():
            raise PotshotError(f"{path} cannot be written: it is not an ordinary file.")
        if FileStore().in_use(path):
            raise MatchInUse
        tempfile.TemporaryFile(dir=path.absolute().parent).close()
    except OSError as error:
        raise PotshotError(f"{path} cannot be written: {cause(error)}.") from None


def prepare_to_record(path: Path, resumes_it: str) -> None:
    """Fail before the match, and not after it. If the file holds an unfinished match, keep a copy and say so."""
    store = FileStore()
    check_writable(path)
    try:
        copy = library.keep_unfinished(store, path)
    except OSError as error:
        raise PotshotError(f"What is in {path} cannot be kept: {cause(error)}.") from None
    if copy:
        kept = f'{path} holds an unfinished match, which is kept as "{copy}".'
        click.echo(f"{kept} {resumes_it} goes on with it.", err=True)


def prepare_folder(folder: Path | None) -> Path | None:
    """For --record-all."""
    if folder is None:
        return None
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise PotshotError(f"{folder} cannot be written: {cause(error)}.") from None
    return folder.absolute()


@dataclass(frozen=True)
class Keeping:
    """What is kept of a run's matches, besides their results."""

    matches: int
    folder: Path | None = None
    first: Path | None = None
    events: bool = False


def _file_names(fixture: Fixture, seats: Sequence[int]) -> str:
    """Safe on any system, and at most 90 bytes. Of a long path, the end says most."""
    words = [re.sub(r"\W+", "_", fixture.labels[seat].replace(".py:", "_")).strip("_") for seat in seats]
    room = max(8, 90 // max(1, len(seats)) - 1)
    short = [word.encode()[-room:].decode(errors="ignore") for word in words]
    return "+".join(word or f"player{seat + 1}" for seat, word in zip(seats, short, strict=True))


def _outcome(fixture: Fixture, result: MatchResult) -> str:
    seats = range(len(fixture.labels))
    winners = [seat for seat in result.winners if not result.forfeited(seat)]
    losers = [seat for seat in seats if seat not in winners]
    if winners and losers:
        ending = "-by-forfeit" if result.forfeit else ""
        return f"{_file_names(fixture, winners)}-beat-{_file_names(fixture, losers)}{ending}"
    ending = "forfeited" if result.forfeit else "drew" if len(seats) > 1 else "played"
    return f"{_file_names(fixture, seats)}-{ending}"


def play_kept(referee: Referee, keeping: Keeping, fixture: Fixture) -> MatchResult:
    """In the folder, no file is ever replaced."""
    store, folder, first = FileStore(), keeping.folder, None if fixture.number else keeping.first
    number = str(fixture.number + 1).zfill(len(str(keeping.matches)))
    path = first or (folder and unused_name(store, folder / f"{number}-unfinished.potshot"))
    if not path and not keeping.events:
        return referee.play(fixture)
    match = Match(game_named(fixture.setup.game), fixture.setup)
    troubles: list[str] = []
    recorder = Recorder(store, path, match, troubles.append) if path else None

    def after_step(bots: BotRunner, events: Sequence[Any]) -> None:
        if recorder:
            recorder.resume_data = lambda: ResumeData(bots.memories())
            recorder.note(events)
            recorder.save_if_due()
        for event in events if keeping.events else ():
            line = {"tick": match.steps - 1, "match": fixture.number, **msgspec.to_builtins(event)}
            print(json.dumps(line), file=streams.results())

    try:
        result = referee.play(fixture, match, after_step)
    finally:
        if recorder:
            recorder.close(save=sys.exception() is None)  # an interrupt may have caught a bot in mid-thought
    if recorder and recorder.failed:
        raise PotshotError(troubles[-1].removesuffix(" Play goes on."))
    if recorder and folder:
        target = unused_name(store, folder / f"{number}-{_outcome(fixture, result)}.potshot")
        try:
            store.replace(target, recorder.contents()) if first else store.rename(recorder.path, target)
        except OSError as error:
            raise PotshotError(f"{target} cannot be written: {cause(error)}.") from None
    return result
