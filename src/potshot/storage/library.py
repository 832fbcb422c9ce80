"""The folder of matches: naming, listing, keeping, exporting and pruning them."""

import re
import secrets
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from potshot.core import codec
from potshot.core.game import Game
from potshot.core.players import Player
from potshot.storage import files
from potshot.storage.format import SIGNATURE, SUFFIX, Label
from potshot.storage.recording import Recording, UnreadableMatch

FINISHED_TO_KEEP = 50
CLOCK_SLACK_SECONDS = 60
"""How far ahead of our clock a disk's may run."""
_OUR_NAMES = re.compile(r"[a-z]+-(\d{8}-\d{6}-[0-9a-f]{6}|received-[0-9a-f]{10})")


@dataclass(frozen=True)
class Summary:
    """What a list may show of a match. It holds neither the seed nor the state."""

    game: Game
    players: tuple[Player, ...]
    label: Label


@dataclass(frozen=True)
class SavedMatch:
    path: Path
    saved: float
    """When it was last written, in seconds since 1970."""
    summary: Summary | None
    problem: str = ""
    """Why it cannot be opened, if it has no summary."""

    @property
    def kept(self) -> bool:
        return self.path.parent.name == "kept"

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


def folder() -> Path:
    return files.data_folder() / "matches"


def new_path(game: Game) -> Path:
    return folder() / f"{game.name}-{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(3)}{SUFFIX}"


def holds(path: Path) -> bool:
    return path.resolve().parent in (folder().resolve(), (folder() / "kept").resolve())


def adopt(recording: Recording) -> Path:
    """Our own copy of a match from elsewhere. The same file always leads to the same copy, however far that has got."""
    name = f"{recording.game.name}-received-{codec.checksum(recording.data)[:10]}"
    for path in sorted([*folder().glob(f"{name}*{SUFFIX}"), *folder().glob(f"kept/{name}*{SUFFIX}")]):
        with suppress(UnreadableMatch):
            Recording.open(path)
            return path
    path = files.unused_name(folder() / f"{name}{SUFFIX}")
    files.write_whole(path, recording.data)
    return path


def keep_unfinished(path: Path) -> Path | None:
    """Before `path` is recorded over: copy the match in it, unless that is finished. Returns the copy."""
    data = files.read_if_it_starts(path, SIGNATURE)
    if data is None:
        return None
    with suppress(UnreadableMatch):  # a later Potshot may read what this one cannot
        if Recording(data, path.name).result is not None:
            return None
    copy = path.with_name(f"{path.stem}-unfinished-{codec.checksum(data)[:6]}{SUFFIX}")
    if files.read_if_it_starts(copy, SIGNATURE) != data:
        copy = files.unused_name(copy)
        files.write_whole(copy, data)
    return copy


def _dated_paths() -> list[tuple[float, Path]]:
    dated = []
    with suppress(OSError):
        for path in [*folder().glob(f"*{SUFFIX}"), *folder().glob(f"kept/*{SUFFIX}")]:
            with suppress(OSError):  # another copy may prune it meanwhile
                dated.append((path.stat().st_mtime, path))
    return sorted(dated, key=lambda each: (not _in_the_future(each[0]), each), reverse=True)


def listed() -> Iterator[SavedMatch]:
    """Newest first, and those dated in the future last. Each file is read as it is reached."""
    for saved, path in _dated_paths():
        try:
            recording = Recording.open(path)
        except UnreadableMatch as error:
            yield SavedMatch(path, saved, None, f"This file {error.reason}.")
        else:
            yield SavedMatch(path, saved, Summary(recording.game, recording.setup.players, recording.labels[-1]))


def latest_unfinished() -> SavedMatch | None:
    """The newest match that one press can resume."""
    resumable = (match for match in listed() if match.unfinished and not match.needs_bot_file)
    return next((match for match in resumable if not files.in_use(match.path)), None)


def set_kept(match: SavedMatch, kept: bool) -> None:
    target = folder() / "kept" if kept else folder()
    target.mkdir(parents=True, exist_ok=True)
    match.path.rename(files.unused_name(target / match.path.name))


def export_folder() -> Path:
    import platformdirs

    downloads = platformdirs.user_downloads_path()
    return downloads if downloads.is_dir() and not files.is_portable() else files.data_folder() / "exported"


def export(match: SavedMatch) -> Path:
    target = files.unused_name(export_folder() / match.path.name)
    files.write_whole(target, match.path.read_bytes())
    return target


def prune(just_played: Path | None = None) -> None:
    """Delete the automatic recordings of finished matches, past the newest FINISHED_TO_KEEP."""
    if len(_dated_paths()) > FINISHED_TO_KEEP:
        finished = [match for match in listed() if match.prunable]
        finished.sort(key=lambda match: match.path != just_played)
        for match in finished[FINISHED_TO_KEEP:]:
            with suppress(OSError):
                match.path.unlink()
