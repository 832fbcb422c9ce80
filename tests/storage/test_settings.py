import codecs
import json
import tomllib
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import Struct

from potshot.backends.files.store import FileStore
from potshot.catalog import NAMES, game_named
from potshot.core.plan import Plan
from potshot.storage.profile import StoredProfile

CLEAN = '[general]\nvolume = 30\n\n[tankwars]\ncrumble = 75\nrebound = "no"\n\n[spacewar]\nTLIFE = "100"\n'


@pytest.fixture
def path(home):
    home.mkdir()
    return home / "settings.toml"


def in_force():
    profile = StoredProfile(FileStore())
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
    StoredProfile(FileStore()).prefer("mute", True)
    assert in_force() == ((30, 75, "no", 64), [])
    assert StoredProfile(FileStore()).preferences["mute"]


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
        (CLEAN + '[players]\nspacewars = ["human"]\n', (30, 75, "no", 64), "no game 'spacewars'"),
        (CLEAN + "[players.spacewar]\none = 1\n", (30, 75, "no", 64), "'players.spacewar.one' is unknown"),
        (CLEAN + '[keys.spacwar.keys1]\nfire = "q"\nleft = "z"\n', (30, 75, "no", 64), "no game 'spacwar'"),
        (CLEAN + '[keys.spacewar]\nfire = "q"\n', (30, 75, "no", 64), "such as [keys.spacewar.keys1]"),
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
    StoredProfile(FileStore()).prefer("volume", 40)
    assert [copy.read_text() for copy in path.parent.glob("*.bak")] == [text]
    assert in_force()[0][:3] == (40, 75, "no")


def test_saving_keeps_the_players_comments_spelling_and_unknown_keys(path):
    path.write_text("# mine\n[General]\nVOLUME = 30 # quiet\nfuture = 1\n")
    StoredProfile(FileStore()).prefer("volume", 40)
    assert path.read_text() == "# mine\n[General]\nVOLUME = 40 # quiet\nfuture = 1\n"


PLAYERS = (
    """\
[players] # who plays
spacewar = [
    "human:Zoë ] #1", # the champion
    # resting: "ace",
    'pilot',
]
tankwars = """
    + '"""\nhuman,\nlobber"""\n'
)


@pytest.mark.parametrize(
    ("mistake", "complaints"),
    [
        ("mute = yes # at night", 0),
        ("mute = “yes” # at night", 0),
        ("mute = true\n[general] # at night\nassist = true", 0),
        ("mute = false # at night\nmute = true", 1),
        ('mute = true\nassist = "no # at night', 1),
        ("mute = true\nassist = [1, # at night", 1),
        ("mute = true\n[tankwars\ncrumble = 3 # at night", 1),
    ],
)
def test_one_mistake_costs_no_other_value_and_no_comment(path, mistake, complaints):
    path.write_text(f"# mine\n[general]\nvolume = 30 # quiet\n{mistake}\n{PLAYERS}", encoding="utf-8")
    for expected in (complaints, 0):
        profile = StoredProfile(FileStore())
        assert [player.name for player in profile.plan(game_named("spacewar")).players] == ["Zoë ] #1", "Pilot"]
        assert profile.plan(game_named("tankwars")).seats[1].kind == "lobber"
        assert (profile.preferences["mute"], len(profile.warnings)) == (True, expected)
        profile.prefer("volume", 40)
    text = path.read_text(encoding="utf-8")
    assert tomllib.loads(text)["general"]["volume"] == 40
    assert all(kept in text for kept in ("# mine", "# quiet", "# at night", PLAYERS))
    assert len(list(path.parent.glob("*.bak"))) == complaints


def test_lines_are_counted_through_a_list(path):
    path.write_text(PLAYERS + "oops\n", encoding="utf-8")
    assert StoredProfile(FileStore()).warnings == ["settings.toml: line 10 cannot be read."]


def test_a_latin_1_byte_changes_no_other_letter(path):
    path.write_bytes('[players]\nshadowbox = ["human:Zoë"] # '.encode() + "café\n".encode("latin-1"))
    StoredProfile(FileStore()).prefer("volume", 40)
    assert 'shadowbox = ["human:Zoë"] # café\n' in path.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("before", "repeated", "after"),
    [
        ("mute =", " ", '"yes'),
        ("mute = a", " ", '"'),
        ("[", " ", "x"),
        ("mute = [", " ", ""),
        ("mute = ", '\\"', ""),
        ("", "a.", "a = 1"),
        ("mute = 0x", "f", ""),
        ("mute = ", "9", ""),
    ],
)
def test_a_very_long_broken_line_is_named_and_does_not_hang_the_start(path, before, repeated, after):
    path.write_text(f"[general]\nvolume = 30\n{before}{repeated * 100_000}{after}\n")
    profile = StoredProfile(FileStore())
    assert (profile.preferences["volume"], len(profile.warnings)) == (30, 1)


@pytest.mark.parametrize("layout", ["[spacewar]\n{} = {}", "spacewar = {{ {} = {} }}", "spacewar.{}={}#\nbroken"])
@pytest.mark.parametrize(
    ("name", "written", "value"),
    [
        *((name, each, 64) for name in ("TLIFE", "round_limit", "GG") for each in ("0x4_0", "0o1_00", "0b1000000")),
        *((name, each, 64) for name in ("round_limit", "GG") for each in ("+64", "6_4", "64.0", "6.4e1", "640E-1")),
        *(("TLIFE", each, 64) for each in ("100", "+1_00")),
        *((name, each, None) for name in ("TLIFE", "round_limit", "GG") for each in ("inf", "-nan", "1e400")),
        ("TLIFE", "1e2", None),
        ("round_limit", "6.45e1", None),
    ],
)
def test_any_toml_number_gives_that_number_or_a_message(path, layout, name, written, value):
    path.write_text(layout.format(name, written))
    profile, game = StoredProfile(FileStore()), game_named("spacewar")
    assert profile.plan(game).values[name] == (game.options[name].default if value is None else value)
    assert any(f"{name} cannot be" in warning for warning in profile.warnings) == (value is None)


def test_a_number_in_a_name_or_a_comment_is_left_alone(path):
    path.write_text("[players]\nshadowbox = ['human:A = 0x10'] # it's 0o7\n[general]\nvolume = 0x10\n")
    profile = StoredProfile(FileStore())
    assert (profile.plan(game_named("shadowbox")).players[0].name, profile.preferences["volume"]) == ("A = 0x10", 16)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ('[keys.spacewar.keys9]\nfire = "q"', "no set 'keys9'"),
        ('[keys.spacewar.keys1]\nfier = "q"', "no control 'fier'"),
        ('[keys.tankwars.keys1]\nfire = "spcae"', "fire cannot be 'spcae'"),
        ('[keys.spacewar.keys1]\nfire = "Q"\nleft = ""\n[keys.shadowbox.pad]\nact = "b"', None),
    ],
)
def test_a_binding_that_will_be_skipped_is_named_when_the_window_opens(path, drive, capsys, text, named):
    path.write_text(text)
    drive()
    said = capsys.readouterr().err
    assert named in said if named else not said


def test_a_new_file_explains_each_setting(path):
    StoredProfile(FileStore()).prefer("volume", 40)
    assert tomllib.loads(path.read_text())["general"]["volume"] == 40
    assert all("#" in line for line in path.read_text().splitlines() if "=" in line and "format" not in line)


def test_two_copies_keep_each_others_changes(path):
    one, other = StoredProfile(FileStore()), StoredProfile(FileStore())
    one.prefer("volume", 10)
    other.bind("spacewar", {"keys1": {"fire": "q"}})
    assert (StoredProfile(FileStore()).preferences["volume"], StoredProfile(FileStore()).bindings("spacewar")) == (
        10,
        {"keys1": {"fire": "q"}},
    )


@pytest.mark.parametrize("name", NAMES)
def test_the_players_and_options_of_each_preset_are_remembered_in_turn(name):
    game = game_named(name)
    for preset in [*game.options.presets, game.options.presets[0]]:
        plan = Plan.of(game, ['human:Zoë "Z", #1', game.default_bot])
        plan.apply(preset)
        StoredProfile(FileStore()).remember(plan)
        again = StoredProfile(FileStore()).plan(game)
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
    profile = StoredProfile(FileStore())
    profile.bindings("spacewar")
    profile.remember(profile.plan(game_named("spacewar")))
    profile.prefer("volume", 10)
    assert StoredProfile(FileStore()).preferences["volume"] == 10


class Best(Struct):
    score: int = 0


def test_a_spoilt_record_is_named_and_copied_before_it_is_replaced(home):
    StoredProfile(FileStore()).write_record("best", Best(3))
    assert StoredProfile(FileStore()).read_record("best", Best) == Best(3)
    (home / "records" / "best.json").write_text("{")
    profile = StoredProfile(FileStore())
    assert (profile.read_record("best", Best), len(profile.warnings)) == (Best(), 1)
    profile.write_record("best", Best(4))
    assert (home / "records" / "best.json.bak").read_text() == "{"


def test_a_record_that_cannot_be_read_just_now_is_not_replaced_by_a_blank(monkeypatch):
    profile = StoredProfile(FileStore())
    profile.write_record("best", Best(40))
    with monkeypatch.context() as patch:
        patch.setattr("pathlib.Path.read_bytes", mock.Mock(side_effect=PermissionError("in use")))
        record = profile.read_record("best", Best)
    profile.write_record("best", Best(record.score + 1))
    assert profile.read_record("best", Best) == Best(40)


def test_a_setting_that_could_not_be_saved_goes_with_the_next(monkeypatch):
    profile = StoredProfile(FileStore())
    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", mock.Mock(side_effect=OSError("full")))
        profile.prefer("volume", 10)
    profile.prefer("mute", True)
    assert StoredProfile(FileStore()).preferences["volume"] == 10
