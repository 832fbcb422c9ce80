"""Match files: their size, and the cost of saving, opening and seeking, after one hour and after ten."""

import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from potshot.backends.files.store import FileStore
from potshot.bench.figure import Figure, milliseconds, percentile
from potshot.catalog import game_named
from potshot.core.errors import PotshotError
from potshot.core.match import Match, Setup
from potshot.core.rng import Rng
from potshot.storage.playback import Playback
from potshot.storage.recorder import CHUNK_STEPS, Recorder
from potshot.storage.recording import Recording

HOUR_TICKS = 72_000
SEEKS = 200


def _fail(warning: str) -> None:
    raise PotshotError(warning)


def _record(path: Path, ticks: int) -> list[float]:
    """Five people who each change buttons four times a second, at random. Returns what each save cost the game."""
    game = game_named("spacewar")
    match = Match(game, Setup.of(game, ["human"] * 5, {"rounds": 0}, seed=1))
    recorder, rng, buttons, saves = (
        Recorder(FileStore(), path, match, _fail),
        Rng.seeded(1),
        dict.fromkeys(range(5), 0),
        [],
    )
    for tick in range(1, ticks + 1):
        buttons = {seat: rng.below(16) if rng.chance(20) else held for seat, held in buttons.items()}
        recorder.note(match.advance(buttons))
        if tick % CHUNK_STEPS == 0:
            started = time.thread_time()
            recorder.save()
            saves.append((time.thread_time() - started) * 1000)
    recorder.close()
    return saves


def _costs(path: Path, ticks: int) -> tuple[float, float, float, float]:
    saves = _record(path, ticks)
    opening = min(milliseconds(lambda: Recording.open(FileStore(), path).validate()) for _ in range(3))
    playback, rng = Playback(Recording.open(FileStore(), path)), Rng.seeded(2)
    seeks = [milliseconds(lambda: playback.seek(rng.below(ticks))) for _ in range(SEEKS)]
    return path.stat().st_size / 1e6, opening, max(seeks), percentile(saves, 99)


def measure(quick: bool) -> Iterator[Figure]:
    ticks, short, long = (300, "15 s", "150 s") if quick else (HOUR_TICKS, "1 hour", "10 hours")
    with tempfile.TemporaryDirectory() as folder:
        size, opening, seek, save = _costs(Path(folder, "one.potshot"), ticks)
        yield Figure(f"{short} of five ships: file size", size, "MB", at_most=2)
        yield Figure(f"{short}: opening, every chunk validated", opening, "ms", at_most=1000)
        yield Figure(f"{short}: slowest of {SEEKS} seeks", seek, "ms", at_most=200)
        yield Figure(f"{short}: a save, on the game's thread, 99 in 100", save, "ms")
        more_size, more_opening, seek, save = _costs(Path(folder, "ten.potshot"), 10 * ticks)
        yield Figure(f"{long}: file size", more_size, "MB")
        yield Figure(f"{long}: opening, every chunk validated", more_opening, "ms")
        yield Figure(f"{long}: size against {short}", more_size / size, "times", at_most=10)
        yield Figure(f"{long}: opening against {short}", more_opening / opening, "times", at_most=10)
        yield Figure(f"{long}: slowest of {SEEKS} seeks", seek, "ms", at_most=200)
        yield Figure(f"{long}: a save, on the game's thread, 99 in 100", save, "ms")
