"""Files as each release stored them. They must open for ever, so none of them is ever made again."""

import json
import shutil
from pathlib import Path

import pytest

from potshot.backends.files.store import FileStore
from potshot.catalog import game_named
from potshot.screens.progress import progress_in
from potshot.storage.playback import Playback
from potshot.storage.recording import Recording

SAMPLES = Path(__file__).parents[1] / "samples" / "format-1"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text())


@pytest.mark.parametrize("name", EXPECTED)
def test_a_recorded_match_replays_to_its_checksum(name):
    recording = Recording.open(FileStore(), SAMPLES / name)
    match = recording.check()
    assert (match.steps, list(match.standings().scores)) == (EXPECTED[name]["steps"], EXPECTED[name]["scores"])
    if recording.labels[-1].rules_version == match.game.rules_version:  # the checksum is of the state's bytes
        assert match.checksum() == EXPECTED[name]["checksum"]
    playback = Playback(recording)
    while not playback.at_end:
        playback.step()
    assert playback.view == match.view(None)


@pytest.mark.parametrize("name", [name for name in EXPECTED if "unfinished" in name])
def test_an_unfinished_match_resumes_in_the_window_with_the_screens_own_state(drive, name):
    d = drive("open", SAMPLES / name)
    assert d.session.match.steps - EXPECTED[name]["steps"] in (0, 1)
    assert d.shows(EXPECTED[name]["shows"])


def test_the_settings_and_records_are_read_whole(drive, home):
    shutil.copytree(SAMPLES / "home", home)
    d = drive()
    profile = d.app.profile
    plan = profile.plan(game_named("spacewar"))
    assert (profile.preferences["volume"], plan.players[0].name, plan.values["TLIFE"]) == (40, "Ann", 96)
    assert profile.bindings("spacewar") == {"keys1": {"fire": "q"}}
    assert progress_in(profile, game_named("tankwars")).challenges.keys() == {"off_the_ceiling"}
    d.click_text("Records")
    assert d.shows("mean 20.0 4 balls, 8 × 8")
    d.key("escape")
    d.click_text("Join")
    assert d.shows("127.0.0.1:7678")
    assert not profile._warned


def test_tank_wars_rules_version_2_opens_with_a_shell_and_each_effect_in_mid_shot():
    recording = Recording.open(FileStore(), SAMPLES.parent / "tankwars-rules-2" / "effects.potshot")
    match, tags = recording.check(), set()
    assert (recording.labels[-1].rules_version, recording.older_rules, match.steps) == (2, False, 502)
    assert [shell.guidance for shell in match.view(0).shells] == [("v_guidance", "h_guidance")]
    for chunk in range(len(recording.labels)):
        recording.load_chunk(match, chunk)
        tags |= {effect.__struct_config__.tag for effect in match.view(0).effects}
    assert tags == {"blast", "beam", "dirtball", "spray", "whine", "chain"}


def test_tank_wars_rules_version_2_opens_in_mid_volley_with_teams_and_the_extended_arsenal():
    recording = Recording.open(FileStore(), SAMPLES.parent / "tankwars-rules-2" / "party.potshot")
    match, tags, locked = recording.check(), set(), set()
    for chunk in range(len(recording.labels)):
        recording.load_chunk(match, chunk)
        tags |= {effect.__struct_config__.tag for effect in match.view(0).effects}
        locked.add(len(match.state.locked))
    assert tags >= {"drive", "rolling", "burning", "digging", "teleported"} and locked == {0, 1, 2, 3, 4, 5, 6}
