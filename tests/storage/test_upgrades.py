"""A match from an older rules version replays move for move, or says why it cannot."""

import dataclasses
import json

import pytest
from msgspec import Raw
from msgspec.structs import replace

from potshot.backends.files.store import FileStore
from potshot.catalog import game_named
from potshot.core import codec
from potshot.core.bot_runner import BotRunner
from potshot.core.match import Match, Setup
from potshot.core.upgrades import Upgrade, UpgradeContext, Upgrader
from potshot.games.tankwars.rules import ballistics
from potshot.games.tankwars.rules.commands import Attendance
from potshot.games.tankwars.rules.scenario import Placement, Scenario
from potshot.storage import recording as recording_module
from potshot.storage.format import ResumeData
from potshot.storage.playback import Playback
from potshot.storage.recorder import Recorder
from potshot.storage.recording import Recording, UnreadableMatch
from potshot.storage.resuming import resume_match
from tests.storage.matches import forged, play, with_entries

GAME = game_named("tankwars")
NOTES = codec.encode({"aim": 45})
SCENARIO = Scenario(tanks=(Placement(x=60), Placement(x=220)), wind=3)
SETUP = Setup.of(GAME, ["lobber", "lobber"], {"rounds": 3, "crumble": 30}, 7, SCENARIO)


@dataclasses.dataclass
class Played:
    data: bytes
    events: list
    memories: dict
    match: Match


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """A match with a scenario and an order, saved every few ticks, and left with its third shell in the air."""
    match = Match(GAME, SETUP)
    recorder, bots = (
        Recorder(FileStore(), tmp_path_factory.mktemp("played") / "match", match, pytest.fail),
        BotRunner(match),
    )
    recorder.resume_data = lambda: ResumeData(bots.memories(), NOTES)
    events, shots = list(match.apply_order(Attendance(0, False))), []
    while len(shots) < 3 or match.steps < shots[-1] + 5:
        shots += [match.steps] if match.due().seats else []
        events += bots.step()
        if match.steps % 7 == 0:
            recorder.save()
    return Played(recorder.contents(), events, bots.memories(), match)


@pytest.fixture
def raise_version(monkeypatch):
    """Gives Tank Wars one more rules version for each upgrade. None is a version with no upgrade."""

    def raise_by(*upgrades):
        added = {GAME.rules_version + step: upgrade for step, upgrade in enumerate(upgrades) if upgrade}
        version = GAME.rules_version + len(upgrades)
        newer = dataclasses.replace(GAME, rules_version=version, upgrades={**GAME.upgrades, **added})
        monkeypatch.setattr(recording_module, "game_named", lambda name: newer)

    return raise_by


def in_old_shape(data):
    """As a version would have stored it that had another name for an option, and each other value under a key."""

    def under(key, stored):
        return codec.encode({key: codec.decode(stored)})

    def header(header):
        options = {"collapse" if name == "crumble" else name: value for name, value in header.setup.options.items()}
        scenario = under("scenario", header.setup.scenario)
        return replace(header, setup=replace(header.setup, options=options, scenario=scenario))

    def entry(entry):
        if isinstance(entry, list):
            return [{"order": entry[0]}]
        return {seat: {f"seat {seat}": command} for seat, command in entry.items()}

    def body(body):
        memories = {seat: under(SETUP.players[seat].kind, memory) for seat, memory in body.resume_data.memories.items()}
        resume_data = ResumeData(memories, body.resume_data.screen and under("screen", body.resume_data.screen))
        entries = Raw(codec.encode([entry(each) for each in codec.decode(body.entries)]))
        return replace(body, entries=entries, snapshot=under("crumble 30", body.snapshot), resume_data=resume_data)

    return forged(data, header, body=body, chunk=None)


RESHAPE = Upgrade(
    options=lambda options, _: {"crumble": options.pop("collapse"), **options},
    scenario=lambda scenario, _: scenario["scenario"],
    state=lambda state, match: state[f"crumble {match.options['crumble']}"],
    command=lambda command, match: command[f"seat {match.seat}"],
    order=lambda order, _: order["order"],
    memory=lambda memory, match: memory[match.players[match.seat].kind],
    screen=lambda notes, _: notes["screen"],
)


def checked(potshot, tmp_path, data):
    """Whether `check` says "older rules", or else its error."""
    (tmp_path / "old.potshot").write_bytes(data)
    status, out, err = potshot("check", tmp_path / "old.potshot", "--json")
    return err if status else json.loads(out)["older_rules"]


def test_a_change_of_shape_alone_replays_move_for_move(played, raise_version, potshot, tmp_path):
    raise_version(RESHAPE)
    assert checked(potshot, tmp_path, in_old_shape(played.data)) is False
    playback, events = Playback(Recording(in_old_shape(played.data), "old")), []
    while not playback.at_end:
        events += playback.step()
    assert events == played.match.perceived(played.events, None)
    assert (playback.view, playback.recording.setup) == (played.match.view(None), SETUP)


def test_a_save_in_mid_flight_resumes_with_its_bots_and_notes_and_ends_as_it_would_have(
    played, raise_version, tmp_path
):
    def finished(data, path):
        path.write_bytes(data)
        recording = Recording.open(FileStore(), path)
        bots, resume_data = resume_match(recording)
        assert (bots.memories(), resume_data.screen) == (played.memories, NOTES)
        recorder = Recorder(FileStore(), path, bots.match, pytest.fail, recording)
        play(bots, recorder, bots.match.steps + 400)
        return Recording(recorder.contents(), "resumed")

    expected = finished(played.data, tmp_path / "same").check().checksum()
    raise_version(RESHAPE)
    mixed = finished(in_old_shape(played.data), tmp_path / "old")
    assert {label.rules_version for label in mixed.labels} == {GAME.rules_version, GAME.rules_version + 1}
    assert (mixed.check().checksum(), mixed.older_rules) == (expected, False)


@pytest.mark.parametrize("part", ["options", "scenario", "state", "command", "order", "memory"])
def test_a_part_that_the_upgrade_forgets_is_found_out(played, raise_version, part):
    raise_version(dataclasses.replace(RESHAPE, **{part: None}))
    with pytest.raises(UnreadableMatch, match=r"something impossible|does not replay"):
        recording = Recording(in_old_shape(played.data), "old")
        recording.check()
        resume_match(recording)


@pytest.mark.parametrize("upgrade", [None, Upgrade()])
def test_doubled_gravity_is_found_out_though_the_version_was_raised(
    played, raise_version, potshot, tmp_path, monkeypatch, upgrade
):
    raise_version(upgrade)
    assert checked(potshot, tmp_path, played.data) is False
    monkeypatch.setattr(ballistics, "GRAVITY", 2 * ballistics.GRAVITY)
    error = checked(potshot, tmp_path, played.data)
    assert "does not replay" in error
    assert "differs in state." in error


def test_a_declared_change_of_play_says_older_rules_only_of_a_match_that_it_changes(
    played, raise_version, potshot, tmp_path, monkeypatch
):
    raise_version(Upgrade(changes_play=True), Upgrade())
    assert checked(potshot, tmp_path, played.data) is False
    monkeypatch.setattr(ballistics, "GRAVITY", 2 * ballistics.GRAVITY)
    assert checked(potshot, tmp_path, played.data) is True
    assert Recording(played.data, "old").older_rules


@pytest.mark.parametrize("power", [5000, "full"])
def test_a_match_whose_commands_are_no_longer_legal_is_still_watched_to_its_end(
    played, raise_version, potshot, tmp_path, power
):
    def changed(entry):
        return entry if isinstance(entry, list) else {seat: {**fire, "power": power} for seat, fire in entry.items()}

    data = forged(played.data, body=with_entries(lambda entries: [changed(each) for each in entries]), chunk=None)
    raise_version(Upgrade(changes_play=True))
    assert checked(potshot, tmp_path, data) is True
    playback = Playback(Recording(data, "old"))
    while not playback.at_end:
        playback.update(1)
    assert playback.view == played.match.view(None)


def test_an_upgraded_dict_may_have_its_keys_in_another_order(played, raise_version, monkeypatch):
    """As a stock keyed by name will, when play adds its keys in the order that they are bought."""
    raise_version(Upgrade())
    snapshot, calls = Match.snapshot, []

    def shuffled(match):
        calls.append(None)
        return codec.encode(dict(sorted(codec.decode(snapshot(match)).items(), reverse=len(calls) % 2 == 0)))

    monkeypatch.setattr(Match, "snapshot", shuffled)
    assert Recording(played.data, "old").check().steps == played.match.steps


def test_upgrades_run_in_order_from_the_version_that_stored_the_value_each_with_its_own_options():
    def step(name):
        return Upgrade(
            options=lambda options, _: {"n": options["n"] + 1},
            state=lambda state, match: [*state, f"{name}{match.options['n']}"],
        )

    upgrader = Upgrader({4: step("d"), 1: step("a"), 2: step("b")}, 2, UpgradeContext({"n": 0}, (), 0))
    upgraded = [codec.decode(upgrader.upgrade("state", codec.encode([]), since)) for since in (2, 3, 5)]
    assert (upgrader.options, upgraded) == ({"n": 2}, [["b1", "d2"], ["d2"], []])
