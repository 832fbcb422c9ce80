import json
from concurrent.futures import ThreadPoolExecutor

import pytest

import potshot as api
from potshot.arena.tournaments import wilson_interval
from potshot.backends.files.store import FileStore
from potshot.storage.recording import Recording

BOTS = """
import sys
import numpy
from potshot.games.tankwars import Buy, Fire

class Crashes:
    def act(self, view):
        return 1 / 0

class Cheats:
    def act(self, view):
        return Fire(45, 99999)

class Babbles:
    def act(self, view):
        return Fire("high", 100)

class Quits:
    def __init__(self, seat, seed):
        sys.exit(3)

    def act(self, view): ...

class Chatty:
    def act(self, view):
        print("thinking")
        return Buy() if view.shopping else Fire(numpy.int64(60), 200)
"""


@pytest.fixture
def bots(tmp_path):
    (tmp_path / "bots.py").write_text(BOTS)
    return tmp_path / "bots.py"


def test_the_result_does_not_depend_on_the_jobs(potshot):
    words = (
        "sim",
        "tankwars",
        "--players",
        "lobber,windless",
        "--set",
        "rounds=1",
        "--matches",
        6,
        "--seed",
        2,
        "--json",
    )
    assert potshot(*words) == potshot(*words, "--jobs", 2)
    report = json.loads(potshot(*words)[1])
    assert report["rounds"] == 6 == report["draws"] + sum(player["round_wins"] for player in report["players"])


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Crashes", "return 1 / 0"),
        ("Cheats", "Illegal command"),
        ("Babbles", "Expected `int`"),
        ("Quits", "sys.exit(3)"),
    ],
)
def test_a_bot_that_fails_forfeits_with_its_own_traceback_and_the_run_goes_on(potshot, bots, name, shown):
    record = bots.with_name("match")
    words = ("sim", "tankwars", "--players", f"{bots}:{name},stupid", "--matches", 3, "--seed", 1, "--record", record)
    status, out, err = potshot(*words, "--json")
    players = json.loads(out)["players"]
    assert (status, players[0]["forfeits"], players[0]["round_wins"], players[1]["round_wins"]) == (0, 3, 0, 30)
    assert err.count(shown) == 1
    assert "bot_runner.py" not in err
    assert Recording.open(FileStore(), record).check().forfeit.seat == 0


def test_a_bot_may_print_and_use_numpys_numbers(potshot, bots):
    words = ("--set", "rounds=1", "--seed", 1, "--json")  # with some seeds the round is over before its turn
    status, out, err = potshot("sim", "tankwars", "--players", f"{bots}:Chatty,stupid", *words)
    assert (status, json.loads(out)["players"][0]["forfeits"], "thinking" in err) == (0, 0, True)


def test_a_wrong_class_or_a_broken_file_is_a_wrong_call(potshot, bots):
    status, _, err = potshot("sim", "tankwars", "--players", f"{bots}:Hunter,stupid")
    assert (status, "It has: Crashes, Cheats" in err) == (2, True)
    bots.with_name("typo.py").write_text("class Bot\n")
    status, _, err = potshot("sim", "tankwars", "--players", f"{bots.with_name('typo.py')}:Bot,stupid")
    assert (status, "SyntaxError" in err) == (2, True)


def test_a_tournament_plays_every_pair_and_gives_the_same_table_on_any_executor():
    arguments = {"players": ["stupid", "windless", "lobber"], "options": {"rounds": 2, "wind": "none"}, "matches": 4}
    table = api.tournament("tankwars", **arguments)
    with ThreadPoolExecutor(2) as executor:
        assert api.tournament("tankwars", executor=executor, **arguments) == table
    assert (table.matches, len(table.pairings), table.ranking[-1].player) == (12, 3, "stupid")
    assert all(record.wins + record.losses + record.draws == 8 for record in table.pairings)
    assert all(record.low <= record.win_rate <= record.high for record in table.ranking)


def test_simulate_is_sim_from_python(potshot):
    printed = json.loads(potshot("sim", "shadowbox", "--players", "solver", "--matches", 3, "--seed", 4, "--json")[1])
    assert api.simulate("shadowbox", ["solver"], matches=3, seed=4).checksum == printed["checksum"]
    with pytest.raises(api.UsageError, match="pong"):
        api.simulate("pong", [])


@pytest.mark.parametrize(("wins", "trials", "ends"), [(8, 10, (0.4902, 0.9433)), (0, 20, (0, 0.1611)), (0, 0, (0, 1))])
def test_the_interval_is_wilsons(wins, trials, ends):
    assert wilson_interval(wins, trials) == pytest.approx(ends, abs=1e-4)
