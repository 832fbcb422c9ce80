import codecs
import json
import tomllib
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import Struct

from potshot.catalog import NAMES, game_named
from potshot.core.plan import Plan
from potshot.storage.profile import StoredProfile

CLEAN = '[general]\nvolume = 30\n\n[tankwars]\ncrumble = 75\nrebound = "no"\n\n[spacewar]\nTLIFE = "100"\n'


@pytest.fixture
def path(home):
    home.mkdir()
    return home / "settings.toml"


def in_force():
    profile = StoredProfile()
    tanks, ships = (profile.plan(game_named(name)).values for name in ("tankwars", "spacewar"))
    return (profile.preferences["volume"], tanks["crumble"], tanks["rebound"], ships["TLIFE"]), profile.warnings


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode(),
        codecs.BOM_UTF8 + CLEAN.encode(),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-16-be"),
        ("# café\n" + CLEAN).encode("cp1252"),
        CLEAN.upper().encode(),
        CLEAN.replace("75", '"75"').encode(),
        CLEAN.replace("75", '"75%"').encode(),
        CLEAN.replace("75", "75%").encode(),
        CLEAN.replace('"no"', "No").encode(),
        CLEAN.replace('"no"', "false").encode(),
        CLEAN.replace('"no"', "“no”").encode(),
        CLEAN.replace('"100"', "100").encode(),
        CLEAN.replace('"100"', "0o100").encode(),
    ],
)
def test_however_it_was_saved_or_spelled_it_reads_as_the_clean_file_and_survives_a_save(path, data):
    path.write_bytes(data)
    assert in_force() == ((30, 75, "no", 64), [])
    StoredProfile().prefer("mute", True)
    assert in_force() == ((30, 75, "no", 64), [])
    assert StoredProfile().preferences["mute"]


@pytest.mark.parametrize(
    ("text", "values", "named"),
    [
        (CLEAN[:-3], (30, 75, "no", 128), "line 9"),
        (CLEAN.replace("75", "175"), (30, 50, "no", 64), "crumble cannot be '175'"),
        (CLEAN.replace("crumble", "crumbel"), (30, 50, "no", 64), "no option 'crumbel'. Did you mean crumble?"),
        (CLEAN.replace("[tankwars]", "[tankwars"), (30, 50, "random", 64), "line 4"),
        (CLEAN + 'TLIFE = "40"\n', (30, 75, "no", 32), "line 10 gives a key again"),
        ("format = 2\n" + CLEAN, (30, 75, "no", 64), "newer Potshot"),
        (CLEAN + "[pong]\nspeed = 1\n", (30, 75, "no", 64), "pong.speed"),
        (CLEAN + '[players]\nspacewar = ["bot.py:Bot"]\n', (30, 75, "no", 64), "only with --players"),
    ],
)
def test_a_mistake_is_named_and_the_rest_is_used(path, text, values, named):
    path.write_text(text)
    found, warnings = in_force()
    assert found == values
    assert [named in warning for warning in warnings] == [True]
    assert path.read_text() == text


def test_an_empty_file_is_the_defaults(path):
    path.touch()
    assert in_force() == ((70, 50, "random", 128), [])


@pytest.mark.parametrize("text", [CLEAN[:-3], CLEAN.replace("30", "300")])
def test_a_players_text_is_copied_before_it_is_overwritten(path, text):
    path.write_text(text)
    StoredProfile().prefer("volume", 40)
    assert [copy.read_text() for copy in path.parent.glob("*.bak")] == [text]
    assert in_force()[0][:3] == (40, 75, "no")


def test_saving_keeps_the_players_comments_spelling_and_unknown_keys(path):
    path.write_text("# mine\n[General]\nVOLUME = 30 # quiet\nfuture = 1\n")
    StoredProfile().prefer("volume", 40)
    assert path.read_text() == "# mine\n[General]\nVOLUME = 40 # quiet\nfuture = 1\n"


def test_a_new_file_explains_each_setting(path):
    StoredProfile().prefer("volume", 40)
    assert tomllib.loads(path.read_text())["general"]["volume"] == 40
    assert all("#" in line for line in path.read_text().splitlines() if "=" in line and "format" not in line)


def test_two_copies_keep_each_others_changes(path):
    one, other = StoredProfile(), StoredProfile()
    one.prefer("volume", 10)
    other.bind("spacewar", {"keys1": {"fire": "q"}})
    assert (StoredProfile().preferences["volume"], StoredProfile().bindings("spacewar")) == (
        10,
        {"keys1": {"fire": "q"}},
    )


@pytest.mark.parametrize("name", NAMES)
def test_the_players_and_options_of_each_preset_are_remembered_in_turn(name):
    game = game_named(name)
    for preset in [*game.options.presets, game.options.presets[0]]:
        plan = Plan.of(game, ['human:Zoë "Z", #1', game.stand_in])
        plan.apply(preset)
        StoredProfile().remember(plan)
        again = StoredProfile().plan(game)
        assert (again.values, again.players) == (plan.values, plan.players)


def test_the_command_line_overrides_the_file_and_sim_ignores_it(path, potshot):
    before = potshot("sim", "tankwars", "--seed", 1, "--set", "rounds=1", "--json")
    path.write_text(CLEAN)
    shown = json.loads(potshot("tankwars", "R+", "--set", "wind=low", "--show-options")[1])
    assert (shown["crumble"], shown["rebound"], shown["wind"]) == (75, "yes", "low")
    assert potshot("sim", "tankwars", "--seed", 1, "--set", "rounds=1", "--json") == before


LINES = st.sampled_from(
    [
        *CLEAN.splitlines(),
        *("[players]", "[keys.spacewar]", "[[general]]", "[general.volume]", "general = 3", "general = {mute = 1}"),
        *("volume.x = 1", "spacewar = [1, {}]", "keys1 = 2", "mines = 1979-05-27", "team_scores = true", "GG = nan"),
    ]
)


@given(st.lists(LINES | st.text(max_size=12), max_size=8).map(lambda lines: "\n".join(lines).encode()) | st.binary())
def test_no_settings_file_stops_play_or_saving(tmp_path_factory, monkeypatch, data):
    home = tmp_path_factory.mktemp("fuzzed")
    monkeypatch.setenv("POTSHOT_HOME", str(home))
    (home / "settings.toml").write_bytes(data)
    profile = StoredProfile()
    profile.bindings("spacewar")
    profile.remember(profile.plan(game_named("spacewar")))
    profile.prefer("volume", 10)
    assert StoredProfile().preferences["volume"] == 10


class Best(Struct):
    score: int = 0


def test_a_spoilt_record_is_named_and_copied_before_it_is_replaced(home):
    StoredProfile().write_record("best", Best(3))
    assert StoredProfile().read_record("best", Best) == Best(3)
    (home / "records" / "best.json").write_text("{")
    profile = StoredProfile()
    assert (profile.read_record("best", Best), len(profile.warnings)) == (Best(), 1)
    profile.write_record("best", Best(4))
    assert (home / "records" / "best.json.bak").read_text() == "{"


def test_a_record_that_cannot_be_read_just_now_is_not_replaced_by_a_blank(monkeypatch):
    profile = StoredProfile()
    profile.write_record("best", Best(40))
    with monkeypatch.context() as patch:
        patch.setattr("pathlib.Path.read_bytes", mock.Mock(side_effect=PermissionError("in use")))
        record = profile.read_record("best", Best)
    profile.write_record("best", Best(record.score + 1))
    assert profile.read_record("best", Best) == Best(40)


def test_a_setting_that_could_not_be_saved_goes_with_the_next(monkeypatch):
    profile = StoredProfile()
    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", mock.Mock(side_effect=OSError("full")))
        profile.prefer("volume", 10)
    profile.prefer("mute", True)
    assert StoredProfile().preferences["volume"] == 10
