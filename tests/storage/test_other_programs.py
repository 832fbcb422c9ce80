"""Clocks, sync tools, a second run and a locked folder: none of them loses a match or spoils someone else's."""

import os
import re
import sys
import time

import pytest

from potshot.backends.files.store import FileStore
from potshot.core.bot_runner import BotRunner
from potshot.core.jobs import finish
from potshot.net.loop_clock import LoopClock
from potshot.storage import library
from potshot.storage.recorder import Recorder
from potshot.storage.recording import Recording
from tests.processes import wait_for
from tests.storage.matches import new_match, play, record

DAY = 86_400
GAME = new_match("shadowbox").game


def dated(data, days):
    path = library.new_path(FileStore(), GAME)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    os.utime(path, (time.time() + days * DAY,) * 2)
    return path


@pytest.fixture
def finished(tmp_path):
    record(tmp_path / "finished", "shadowbox")
    return (tmp_path / "finished").read_bytes()


@pytest.fixture
def unfinished(tmp_path):
    record(tmp_path / "unfinished", "shadowbox", steps=2)
    return (tmp_path / "unfinished").read_bytes()


def test_matches_dated_tomorrow_do_not_push_out_those_played_today(finished):
    paths = [dated(finished, 1) for _ in range(library.FINISHED_TO_KEEP)]
    for _ in range(2):
        paths.append(dated(finished, 0))
        finish(library.prune(FileStore(), paths[-1]))
    assert all(path.exists() for path in paths)


def test_the_match_just_played_is_not_pruned_however_old_the_disk_says_it_is(finished, monkeypatch):
    monkeypatch.setattr(library, "FINISHED_TO_KEEP", 2)
    paths = [dated(finished, days) for days in (-1, -2, -3)]
    finish(library.prune(FileStore(), paths[-1]))
    assert [path.exists() for path in paths] == [True, False, True]


def test_continue_offers_the_match_left_today_before_one_dated_tomorrow(unfinished):
    dated(unfinished, 1)
    today = dated(unfinished, 0)
    assert library.latest_unfinished(FileStore()).path == today


def renamed_over(path, data):
    path.with_name("copy").write_bytes(data)
    path.with_name("copy").replace(path)


POSIX = pytest.mark.skipif(sys.platform == "win32", reason="Windows lets nobody replace or remove an open file")
REPLACING = [pytest.param(renamed_over, marks=POSIX), lambda path, data: path.write_bytes(data)]


def play_with_interference(path, interfere, steps):
    """`interfere` is called after 200 steps, with the file as it was after 100. Returns the warnings."""
    match, warnings = new_match("spacewar", rounds=0), []
    recorder, bots, saves = Recorder(FileStore(), path, match, warnings.append), BotRunner(match), []
    for saved in (100, 200):
        play(bots, recorder, saved)
        wait_for(lambda: path.exists() and Recording.open(FileStore(), path).steps == match.steps)
        saves.append(path.read_bytes())
    interfere(path, saves[0])
    play(bots, recorder, steps)
    assert recorder.contents() == recorder.path.read_bytes()
    assert (Recording.open(FileStore(), recorder.path).check().steps, recorder.failed) == (steps, False)
    return warnings


@pytest.mark.parametrize("steps", [200, 594])
@pytest.mark.parametrize("interfere", [*REPLACING, pytest.param(lambda path, _: path.unlink(), marks=POSIX)])
def test_a_file_that_is_put_back_or_removed_during_play_still_gets_the_whole_match(tmp_path, interfere, steps):
    assert play_with_interference(tmp_path / "match.potshot", interfere, steps) == []
    assert [path.name for path in tmp_path.iterdir()] == ["match.potshot"]


@pytest.mark.parametrize("replace_with", REPLACING)
def test_another_match_put_in_its_place_is_left_alone_and_ours_goes_on_beside_it(tmp_path, unfinished, replace_with):
    path = tmp_path / "match.potshot"
    (warning,) = play_with_interference(path, lambda path, _: replace_with(path, unfinished), 594)
    assert "now saved as match-2.potshot" in warning
    assert path.read_bytes() == unfinished


@pytest.fixture
def host_recording(potshot, monkeypatch):
    """Runs `host --record`, which is stopped while it waits for its guests. Returns what it says."""
    monkeypatch.setattr("potshot.cli.host.on_interrupt", lambda stop: None)
    monkeypatch.setattr(LoopClock, "wait", lambda clock: clock.stop() or 0.0)
    return lambda path: potshot("host", "shadowbox", "--headless", "--port", 0, "--record", path)[2]


def test_hosting_again_with_the_same_record_keeps_the_unfinished_match_once_and_says_where(
    host_recording, tmp_path, unfinished, finished
):
    path = tmp_path / "match.potshot"
    path.write_bytes(unfinished)
    said = {re.search(r'unfinished match, which is kept as "(.*)"', host_recording(path))[1] for _ in range(2)}
    (copy,) = tmp_path.glob("match-unfinished-*.potshot")
    assert (said, copy.read_bytes()) == ({str(copy)}, unfinished)
    path.write_bytes(finished)
    assert "unfinished" not in host_recording(path).replace(str(tmp_path), "")


@pytest.mark.parametrize("change", [lambda data: data, lambda data: data[:12] + b"\0\2" + data[14:]])
def test_sim_keeps_a_match_that_may_be_unfinished_and_says_where(potshot, tmp_path, unfinished, change):
    path = tmp_path / "match.potshot"
    path.write_bytes(change(unfinished))
    status, _, said = potshot("sim", "shadowbox", "--record", path)
    assert status == 0
    assert Recording.open(FileStore(), path).result is not None
    (copy,) = tmp_path.glob("match-*")
    assert copy.read_bytes() == change(unfinished)
    assert f'unfinished match, which is kept as "{copy}". `potshot open` goes on with it.' in said
    assert "kept as" not in potshot("sim", "shadowbox", "--record", path)[2]


def test_with_nowhere_to_save_a_friends_file_is_played_on_unchanged_and_saved_when_there_is(drive, home, tmp_path):
    theirs = tmp_path / "theirs.potshot"
    record(theirs, steps=10)
    before = theirs.read_bytes()
    home.mkdir()
    library.folder(FileStore()).write_text("a file where the folder should be")
    d = drive("open", theirs)
    d.click_text("Resume")
    d.until(lambda: d.session.match.steps > 120 and d.shows("cannot be saved"))
    assert theirs.read_bytes() == before
    library.folder(FileStore()).unlink()
    match = d.session.match
    d.app.go_home()
    assert theirs.read_bytes() == before
    assert Recording.open(FileStore(), library.latest_unfinished(FileStore()).path).check().steps == match.steps
