"""The folder of matches: naming, listing, importing, keeping, exporting and pruning them."""

import re
import secrets
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import PurePath

from potshot.core import codec
from potshot.core.game import Game
from potshot.core.jobs import Work
from potshot.core.players import Player
from potshot.storage.format import SIGNATURE, SUFFIX, Label
from potshot.storage.recording import Recording, UnreadableMatch
from potshot.storage.store import FileInfo, Store, unused_name

FINISHED_TO_KEEP = 50
CLOCK_SLACK_SECONDS = 60
"""How far ahead of our clock a disk's may run."""
_KEPT = "kept"
_OUR_NAMES = re.compile(r"[a-z]+-(\d{8}-\d{6}-[0-9a-f]{6}|received-[0-9a-f]{10})")


@dataclass(frozen=True)
class Summary:
    """What a list may show of a match. It holds neither the seed nor the state."""

    game: Game
    players: tuple[Player, ...]
    label: Label


@dataclass(frozen=True)
class SavedMatch:
    path: PurePath
    saved: float
    """When it was last written, in seconds since 1970."""
    summary: Summary | None
    problem: str = ""
    """Why it cannot be opened, if it has no summary."""

    @property
    def kept(self) -> bool:
        return self.path.parent.name == _KEPT

    @property
    def unfinished(self) -> bool:
        return self.summary is not None and self.summary.label.result is None

    @property
    def prunable(self) -> bool:
        """A file that the player has put here, or renamed, is theirs. One dated in the future has no known age."""
        ours = _OUR_NAMES.fullmatch(self.path.stem) is not None
        finished = self.summary is not None and not self.unfinished
        return ours and finished and not self.kept and not _in_the_future(self.saved)

    @property
    def needs_bot_file(self) -> bool:
        players = self.summary.players if self.summary else ()
        return any(player.is_from_file and not player.remote for player in players)


def _in_the_future(saved: float) -> bool:
    """Then the clock has been set back since, and whatever is played now is newer."""
    return saved > time.time() + CLOCK_SLACK_SECONDS


def folder(store: Store) -> PurePath:
    return store.data_folder / "matches"


def _folders(store: Store) -> tuple[PurePath, PurePath]:
    return folder(store), folder(store) / _KEPT


def new_path(store: Store, game: Game) -> PurePath:
    return folder(store) / f"{game.name}-{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(3)}{SUFFIX}"


def contains(store: Store, path: PurePath) -> bool:
    return store.resolve(path).parent in map(store.resolve, _folders(store))


def _files(store: Store) -> list[FileInfo]:
    """Newest first, and those dated in the future last."""
    files = [file for each in _folders(store) for file in store.list(each) if file.path.match(f"*{SUFFIX}")]
    return sorted(files, key=lambda file: (not _in_the_future(file.modified), file.modified, file.path), reverse=True)


def import_match(store: Store, recording: Recording) -> PurePath:
    """Our own copy of a match from elsewhere. The same file always leads to the same copy, however far that has got."""
    name = f"{recording.game.name}-received-{codec.checksum(recording.data)[:10]}"
    for path in sorted(file.path for file in _files(store) if file.path.name.startswith(name)):
        with suppress(UnreadableMatch):
            Recording.open(store, path)
            return path
    path = unused_name(store, folder(store) / f"{name}{SUFFIX}")
    store.replace(path, recording.data)
    return path


def keep_unfinished(store: Store, path: PurePath) -> PurePath | None:
    """Before `path` is recorded over: copy the match in it, unless that is finished. Returns the copy."""
    if not store.starts_with(path, SIGNATURE):
        return None
    data = store.read(path)
    with suppress(UnreadableMatch):  # a later Potshot may read what this one cannot
        if Recording(data, path.name).result is not None:
            return None
    copy = path.with_name(f"{path.stem}-unfinished-{codec.checksum(data)[:6]}{SUFFIX}")
    if not (store.starts_with(copy, SIGNATURE) and store.read(copy) == data):
        copy = unused_name(store, copy)
        store.replace(copy, data)
    return copy


def saved_matches(store: Store) -> Iterator[SavedMatch]:
    """Newest first, and those dated in the future last. Each file is read as it is reached."""
    for path, saved in _files(store):
        try:
            recording = Recording.open(store, path)
        except UnreadableMatch as error:
            yield SavedMatch(path, saved, None, f"This file {error.reason}.")
        else:
            yield SavedMatch(path, saved, Summary(recording.game, recording.setup.players, recording.labels[-1]))


def latest_unfinished(store: Store, game: str | None = None) -> SavedMatch | None:
    """The newest match that one press can resume."""
    resumable = (match for match in saved_matches(store) if match.unfinished and not match.needs_bot_file)
    of_game = (match for match in resumable if match.summary and game in (None, match.summary.game.name))
    return next((match for match in of_game if not store.in_use(match.path)), None)


def set_kept(store: Store, match: SavedMatch, kept: bool) -> None:
    target = folder(store) / _KEPT if kept else folder(store)
    store.rename(match.path, unused_name(store, target / match.path.name))


def export(store: Store, match: SavedMatch) -> str:
    """Returns where the copy is."""
    return store.export(match.path.name, store.read(match.path))


def prune(store: Store, just_played: PurePath | None = None) -> Work[None]:
    """Delete the automatic recordings of finished matches, past the newest FINISHED_TO_KEEP. A slice reads one file."""
    if len(_files(store)) <= FINISHED_TO_KEEP:
        return
    finished = []
    for match in saved_matches(store):
        if match.prunable:
            finished.append(match.path)
        yield
    finished.sort(key=lambda path: path != just_played)
    for path in finished[FINISHED_TO_KEEP:]:
        with suppress(OSError):
            store.delete(path)
        yield
