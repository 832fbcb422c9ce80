import json
import os
import signal
import subprocess
import sys
from importlib.util import find_spec

import pytest

from potshot.backends.files.store import FileStore
from potshot.catalog import NAMES
from potshot.cli.bench import GROUPS
from potshot.storage.recording import Recording
from tests.processes import finished, running, wait_for


@pytest.mark.parametrize(
    ("words", "named", "choice"),
    [
        (["pong"], "pong", "shadowbox"),
        (["--loud"], "--loud", "--mute"),
        (["sim", "pong"], "pong", "tankwars"),
        (["sim"], "GAME", "GAME"),
        (["sim", "spacewar", "--fast"], "--fast", "--matches"),
        (["sim", "spacewar", "--players", "wizard"], "wizard", "cadet"),
        (["sim", "spacewar", "--players", "human,cadet"], "human", "cadet"),
        (["sim", "tankwars", "--players", "lobber"], "not 1", "2 to 10"),
        (["sim", "spacewar", "--set", "rounds=0"], "rounds=0", "1 or more"),
        (["sim", "spacewar", "--matches", "0"], "--matches", "1<="),
        (["sim", "spacewar", "--seed", "x"], "--seed", "integer"),
        (["sim", "spacewar", "--players", "absent.py:Bot"], "absent.py", "no bot file"),
        (["spacewar", "--set", "mines"], "mines", "NAME=VALUE"),
        (["spacewar", "--set", "minez=3"], "minez", "tubes"),
        (["spacewar", "--set", "TLIFE=9"], "TLIFE", "octal"),
        (["spacewar", "--set", "team_scores=yes"], "eam", "four"),
        (["spacewar", "--players", "remote,human"], "remote", "potshot host"),
        (["spacewar", "G30"], "G30", "--set"),
        (["tankwars", "C150"], "C150", "100"),
        (["shadowbox", "w8h8m4M4:00"], "ID", "ID"),
        (["shadowbox", "w8h8m4M4:584c662785636096e685", "--set", "balls=5"], "5", "balls=4"),
        (["sim", "spacewar", "--players", "~nobody-here/a.py:Bot"], "a.py", "no bot file"),
        (["tournament", "spacewar", "--players", "cadet,cadet"], "each named once", "two or more"),
        (["bench", "speed"], "speed", "frames"),
    ],
)
def test_a_wrong_call_is_named_with_the_valid_choices_and_status_2(potshot, words, named, choice):
    status, out, err = potshot(*words)
    assert (status, out) == (2, "")
    assert named in err
    assert choice in err
    assert err.count("\n") <= 2


def test_every_command_has_help_and_a_games_lists_its_options(potshot):
    status, listing, _ = potshot("--help")
    commands = [line.split()[0] for line in listing.partition("Commands:\n")[2].splitlines()]
    assert status == 0
    assert {*NAMES, "sim", "open", "check", "rays", "host", "join", "bench", "tournament", "web", "serve"} == set(
        commands
    )
    assert [potshot(command, "--help")[0] for command in commands] == [0] * len(commands)
    assert "TLIFE=200" in potshot("spacewar", "--help")[1]


def test_show_options_prints_json_values_for_what_was_typed_in_the_manuals_mode(potshot):
    options = json.loads(potshot("spacewar", "--set", "tlife=140", "--set", "Angular_Momentum=ON", "--show-options")[1])
    assert (options["TLIFE"], options["ANGMOM"], options["angular_momentum"], options["GG"]) == (96, 1, True, 32.0)
    options = json.loads(potshot("tankwars", "G30", "/c75", "RR", "S+", "--show-options")[1])
    assert (options["rounds"], options["crumble"], options["rebound"], options["sound"]) == (30, 75, "random", True)


def test_events_come_as_lines_of_json(potshot):
    out = potshot("sim", "spacewar", "--players", "drone", "--set", "mines=0", "--seed", 1, "--events")[1]
    events = [json.loads(line) for line in out.splitlines()]
    assert next(event["tick"] for event in events if event["type"] == "round_start") == 48
    (death,) = [event for event in events if event["type"] == "destroyed"]
    assert (death["seat"], death["cause"], death["tick"]) == (0, "sun", 235)


@pytest.mark.parametrize("name", NAMES)
def test_a_recorded_sim_checks_to_the_same_result(potshot, name, tmp_path):
    played = json.loads(potshot("sim", name, "--seed", 3, "--set", "rounds=1", "--record", tmp_path / "m", "--json")[1])
    checked = json.loads(potshot("check", tmp_path / "m", "--json")[1])
    assert checked["ok"]
    assert (checked["checksum"], checked["players"]) == (played["checksum"], played["players"])
    assert played["rounds"] == 1


def test_a_record_that_cannot_be_written_fails_before_the_match(potshot, tmp_path):
    status, out, err = potshot("sim", "spacewar", "--record", tmp_path / "absent" / "m")
    assert (status, out, "cannot be written" in err) == (1, "", True)


def test_commands_with_no_window_do_not_import_pygame(tmp_path):
    calls = [["sim", name, "--set", "rounds=1", "--record", "m"] for name in NAMES]
    calls += [["check", "m"], ["--help"], ["--version"], ["rays", "w8h8m4M4:584c662785636096e685"]]
    calls += [[name, "--show-options"] for name in NAMES]
    script = f"import sys, potshot.cli as cli; sys.exit(any(map(cli.run, {calls})) or 'pygame' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True).returncode == 0


def test_a_name_stays_text_in_a_table_even_on_an_ascii_console(tmp_path):
    bot = tmp_path / "[bold]é.py"
    bot.write_text("class Bot:\n    def act(self, view):\n        return 0\n")
    words = ("tournament", "spacewar", "--players", f"{bot.name}:Bot,drone", "--matches", 1)
    result = finished(*words, cwd=tmp_path, env={**os.environ, "PYTHONIOENCODING": "ascii"})
    assert (result.returncode, "[bold]?.py:Bot" in result.stdout) == (0, True)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send these signals to one process")
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_saves_the_match_in_the_window_and_exits(home, number):
    with running("spacewar", "--start") as game:
        (path,) = wait_for(lambda: list(home.glob("matches/*.potshot")))
        wait_for(lambda: len(Recording.open(FileStore(), path).labels) > 1)
        game.send_signal(number)
        assert game.communicate(timeout=30) == ("", "")
    assert game.returncode == 0
    assert Recording.open(FileStore(), path).result is None


@pytest.mark.parametrize("group", GROUPS)
def test_each_benchmark_runs_and_gives_figures(potshot, group):
    if group == "envs" and not find_spec("pettingzoo"):
        pytest.skip("needs PettingZoo")
    if group == "web":
        pytest.skip("tests/web/test_benchmark.py runs it")
    status, out, _ = potshot("bench", group, "--quick", "--json")
    figures = json.loads(out)["figures"]
    assert (status, {figure["group"] for figure in figures}) == (0, {group})
    assert all(figure["value"] >= 0 for figure in figures)
    assert group != "comfort" or all(figure["met"] for figure in figures)  # the one group that times nothing
