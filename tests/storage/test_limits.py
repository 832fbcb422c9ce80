"""The writer never produces what the reader refuses, and what release 1 wrote past its own limits opens whole."""

import random
import tracemalloc
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import Raw
from msgspec.structs import replace

from potshot.backends.files.store import FileStore
from potshot.catalog import NAMES
from potshot.core import codec
from potshot.core.bot_runner import BotRunner
from potshot.core.rules import Over
from potshot.games.shadowbox.ui.notes import UNDO_LIMIT, Notes, RoundNotes
from potshot.games.spacewar.rules.commands import SetParameter
from potshot.storage import format as layout
from potshot.storage import library
from potshot.storage.format import ResumeData
from potshot.storage.playback import Playback
from potshot.storage.recorder import Recorder
from potshot.storage.recording import Recording, UnreadableMatch
from potshot.storage.resuming import resume_match
from tests.storage.matches import forged, new_match, play, record

OVERSIZE = Path(__file__).parents[1] / "samples" / "format-1-oversize"
CELLS = [(row, column) for row in range(1, 21) for column in range(1, 21)]

SMALL_LIMITS = {
    "MAX_FILE_BYTES": st.integers(6_000, 20_000),
    "MAX_PLAY_BYTES": st.integers(15_000, 30_000),
    "MAX_CHUNKS": st.integers(1, 8),
    "MAX_STEPS": st.integers(0, 150),
    "MAX_CHUNK_BYTES": st.integers(12_000, 30_000),
    "MAX_CHUNK_STEPS": st.integers(1, 40),
    "MAX_CHUNK_ENTRIES": st.integers(10, 40),
}
ACTS = st.lists(
    st.tuples(st.sampled_from(["steps", "orders", "notes", "resume"]), st.integers(0, 120), st.booleans()),
    min_size=4,
    max_size=10,
)


@pytest.mark.parametrize("limit", SMALL_LIMITS)
@settings(max_examples=12)
@given(name=st.sampled_from(["spacewar", "tankwars"]), acts=ACTS, data=st.data())
def test_whatever_is_played_the_file_opens_and_has_it_all_unless_the_player_was_told(tmp_path, limit, name, acts, data):
    path, warnings = tmp_path / "match.potshot", []
    path.unlink(missing_ok=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(layout, limit, data.draw(SMALL_LIMITS[limit]))
        bots, notes = BotRunner(new_match(name)), None
        recorder = Recorder(FileStore(), path, bots.match, warnings.append)
        for act, amount, then_save in acts:
            recorder.resume_data = lambda: ResumeData(bots.memories(), notes)  # noqa: B023 - the latest of each
            if act == "notes":
                notes = random.Random(amount).randbytes(amount * 300)
            elif act == "resume":
                recorder.close()
                recording = Recording.open(FileStore(), path)
                bots, _ = resume_match(recording)
                recorder = Recorder(FileStore(), path, bots.match, warnings.append, recording)
            for _ in range(amount if act in ("steps", "orders") else 0):
                if not isinstance(bots.match.due(), Over):
                    order = bots.match.game.attendance(0, True)
                    recorder.note(bots.step() if act == "steps" else bots.match.apply_order(order))
            if then_save:
                recorder.save()
        recorder.close()
        saved = Recording.open(FileStore(), path).check()
    if any("longest" in warning for warning in warnings):
        assert not limit.startswith("MAX_CHUNK_")
    else:
        assert saved.checksum() == bots.match.checksum()


def test_thousands_of_orders_and_steps_in_one_save_are_all_kept_with_their_marks(tmp_path):
    match = new_match("spacewar", rounds=0)
    recorder, deaths = Recorder(FileStore(), tmp_path / "match", match, pytest.fail), 0
    for number in range(2001):
        match.apply_order(SetParameter("GG", 20.0 + number % 30))
    for _ in range(2001):
        recorder.note(events := match.advance({}))
        deaths += sum(hasattr(event, "cause") for event in events)
    recording = Recording(recorder.contents(), "match")
    assert recording.check().checksum() == match.checksum()
    assert sum(mark.kind == "destroyed" for mark in recording.marks) == deaths > 0


@pytest.mark.parametrize("now", [-1e9, 1e12])
def test_a_match_played_by_a_clock_that_is_centuries_out_opens(tmp_path, monkeypatch, now):
    with monkeypatch.context() as patch:
        patch.setattr("time.time", lambda: now)
        record(tmp_path / "match", steps=1)
    assert Recording.open(FileStore(), tmp_path / "match").steps == 1


def test_a_full_board_with_all_its_undos_is_a_small_save_and_undoes_as_before():
    notes, sheets = Notes(), [{}]
    for cells in [*([cell] for cell in CELLS), CELLS[:20], CELLS[:20], CELLS[5:6]]:
        notes.cycle(cells)
        sheets.append(notes.marks)
    saved = codec.encode(RoundNotes(1, {0: notes}))
    assert len(saved) < 8_000
    notes = RoundNotes.load(saved, new_match("shadowbox", width=20, height=20).view(0)).seeking[0]
    for sheet in reversed(sheets[-UNDO_LIMIT - 1 : -1]):
        notes.undo()
        assert notes.marks == sheet
    for sheet in sheets[-UNDO_LIMIT:]:
        notes.redo()
        assert notes.marks == sheet


def test_release_1s_two_full_boards_open_with_every_mark_undo_and_redo(drive):
    d = drive("open", OVERSIZE / "shadowbox-two-full-boards.potshot")
    ann, bob = d.stage.round_notes.seeking[0], d.stage.round_notes.seeking[1]
    assert (len(ann.marks), len(ann.balls), list(bob.marks)) == (400, 4, CELLS[4:-2])
    for marked in (395, 396):
        d.click_text("Redo")
        assert bob.marks == dict.fromkeys(CELLS[4:][:marked], "empty")
    for marked in range(395, 395 - UNDO_LIMIT, -1):
        bob.undo()
        assert bob.marks == dict.fromkeys(CELLS[4:][:marked], "empty")
    d.app.go_home()
    assert len(Recording.open(FileStore(), library.latest_unfinished(FileStore()).path).resume_data().screen) < 16_000


def test_release_1s_2001_values_set_in_one_visit_to_the_console_replay():
    recording = Recording.open(FileStore(), OVERSIZE / "spacewar-console.potshot")
    assert (recording.check().steps, len(recording.entries(len(recording.labels) - 1))) == (80, 2081)
    playback = Playback(recording)
    playback.seek(80)
    assert playback.at_end


@pytest.fixture
def inflated(monkeypatch):
    """The size of each piece that zlib unpacks."""
    sizes, inflate = [], layout.Block._inflate

    def counted(block, most):
        data, ended = inflate(block, most)
        sizes.append(len(data))
        return data, ended

    monkeypatch.setattr(layout.Block, "_inflate", counted)
    return sizes


def test_release_1s_two_hours_of_marking_open_and_go_on_without_unpacking_a_gigabyte(tmp_path, inflated):
    """The sample ends with an undo and a redo. Release 1 appended the same two chunks for each further pair."""
    data, path = (OVERSIZE / "shadowbox-undo-redo.potshot").read_bytes(), tmp_path / "long.potshot"
    pair = sum(20 + len(block.label) + len(block.packed) for block in layout.scan(data).blocks[-2:])
    path.write_bytes(data + data[-pair:] * 1200)
    assert sum(block.unpacked_size for block in layout.scan(path.read_bytes()).blocks) > 1 << 30
    recording = Recording.open(FileStore(), path)
    recording.check()
    bots, resume_data = resume_match(recording)
    assert len(RoundNotes.load(resume_data.screen, bots.match.view(0)).seeking[0].marks) == 396
    recorder = Recorder(FileStore(), path, bots.match, pytest.fail, recording)
    recorder.resume_data = lambda: ResumeData(screen=b"later")
    recorder.close()
    assert Recording.open(FileStore(), path).resume_data().screen == b"later"
    assert sum(inflated) < 1 << 27


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("notes", [15_000, 70_000])
def test_a_chunk_has_the_same_play_whether_or_not_its_extras_are_unpacked(tmp_path, name, notes):
    match = new_match(name)
    recorder = Recorder(FileStore(), tmp_path / "match", match, pytest.fail)
    play(BotRunner(match), recorder, 3)
    for _ in range(900 if match.game.attendance else 0):
        match.apply_order(match.game.attendance(0, True))
    recorder.resume_data = lambda: ResumeData(screen=bytes(notes))
    block = layout.scan(recorder.contents()).blocks[-1]
    assert (bytes(block.play().entries), block.play().snapshot) == (bytes(block.body().entries), match.snapshot())


@pytest.fixture
def short(tmp_path):
    record(tmp_path / "short", steps=0)
    return (tmp_path / "short").read_bytes()


def test_a_strangers_file_is_refused_once_its_commands_and_states_pass_the_limit(short, monkeypatch, inflated):
    monkeypatch.setattr(layout, "MAX_PLAY_BYTES", 100_000)
    block = layout.scan(short).blocks[-1]
    with pytest.raises(UnreadableMatch, match="100,000 bytes of commands and states"):
        Recording(short + layout.pack_block(bytes(block.label), block.unpack()) * 5000, "f").validate()
    assert sum(inflated) < 200_000


@pytest.mark.parametrize(
    ("reason", "change"),
    [
        ("commands in one chunk", lambda body: replace(body, entries=Raw(codec.encode([{}] * 4_000_000)))),
        ("bytes in one state", lambda body: replace(body, snapshot=codec.encode([[]] * 4_000_000))),
    ],
)
def test_a_strangers_millions_of_small_values_are_refused_before_they_fill_memory(short, reason, change):
    data = forged(short, body=change)
    tracemalloc.start()
    try:
        with pytest.raises(UnreadableMatch, match=reason):
            Recording(data, "f").validate()
        assert tracemalloc.get_traced_memory()[1] < 40 << 20
    finally:
        tracemalloc.stop()


def test_a_stranger_cannot_have_extras_unpacked_uncounted_by_laying_a_chunk_out_otherwise(short):
    block = layout.scan(short).blocks[-1]
    body = codec.encode(replace(block.body(), resume_data=ResumeData(screen=bytes(1 << 20))))
    long_form = layout.pack_block(bytes(block.label), b"\xdc\0\3" + body[1:])
    with pytest.raises(UnreadableMatch, match="not laid out"):
        Recording(short + long_form, "f").validate()
