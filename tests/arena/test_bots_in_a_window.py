"""A bot from a file holds up its match, and nothing else."""

import re
import signal
import sys
from pathlib import Path

import pytest

import potshot as api
from potshot.arena.matches import bots_setup
from potshot.backends.threads import ThreadedJobs
from potshot.catalog import game_named
from potshot.core.bot_runner import BotRunner
from potshot.core.jobs import Jobs
from potshot.core.local_session import LocalSession
from potshot.core.match import Match
from potshot.core.rules import Over
from tests.processes import json_from, running, wait_for

HUNTER = f"{Path(__file__).parents[2] / 'examples' / 'spacewar_bot.py'}:Hunter"
STUCK = """
class Bot:
    def act(self, view):
        open(__file__ + ".asked", "w").close()
        sum(range(10**18))  # one call, which lets no other thread run
"""
DAWDLES = """
import time

class Bot:
    calls = 0

    def act(self, view):
        self.calls += 1
        time.sleep(0.03 * (self.calls % 25 == 0))
        return self.calls // 3 % 16
"""


@pytest.fixture
def stuck(tmp_path):
    (tmp_path / "bot.py").write_text(STUCK)
    return f"Sam={tmp_path / 'bot.py'}:Bot", (tmp_path / "bot.py.asked").exists


@pytest.mark.parametrize("jobs", [ThreadedJobs, Jobs])
def test_bots_from_files_play_the_same_match_as_with_no_window(tmp_path, jobs):
    (tmp_path / "bot.py").write_text(DAWDLES)
    players, options, game = (
        [HUNTER, f"{tmp_path / 'bot.py'}:Bot", "pilot"],
        {"round_limit": 100},
        game_named("spacewar"),
    )
    match = Match(game, bots_setup(game, players, options, 5))
    session = LocalSession(match, BotRunner(match), backend := jobs())

    def over():
        session.update(1.0)
        backend.run(0.01)
        return isinstance(session.due, Over)

    wait_for(over)
    assert (match.forfeit, match.checksum()) == (
        None,
        api.simulate("spacewar", players, options=options, seed=5).checksum,
    )


@pytest.mark.parametrize(("game", "rival"), [("spacewar", "cadet"), ("tankwars", "stupid"), ("shadowbox", "novice")])
def test_the_window_answers_and_names_a_stuck_bot_and_leaving_ends_it(drive, stuck, monkeypatch, game, rival):
    monkeypatch.setattr("potshot.core.local_session.SLOW_SECONDS", 0.0)
    player = drive(game, "--players", f"{stuck[0]},{rival}", "--start", "--seed", "1")
    player.until(stuck[1], seconds=0)
    assert player.session.notice() == "Waiting for Sam, which is still thinking."
    process = player.session.bots.by_seat[0]._separate._process
    player.key("escape")
    assert "Save and leave" in player.texts()
    player.close()
    process.wait(30)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM to catch")
@pytest.mark.parametrize("words", [("spacewar", "--start"), ("host", "spacewar", "--headless", "--port", 0)])
def test_sigterm_ends_a_match_with_a_stuck_bot(stuck, words):
    with running(*words, "--players", f"{stuck[0]},cadet") as program:
        wait_for(stuck[1])
        program.send_signal(signal.SIGTERM)
        program.communicate(timeout=30)  # which also waits for the bot's process, since that shares standard error
    assert program.returncode == 0


def test_a_host_and_a_guest_name_their_bots_and_keep_their_json_clean(tmp_path):
    (tmp_path / "bot.py").write_text("import os\nos.write(1, b'loading')\n" + DAWDLES)
    bot, shared = f"{tmp_path / 'bot.py'}:Bot", ("--headless", "--code", "abc", "--json")
    with running(
        "host", "spacewar", "--players", f"Ann={bot},remote", "--port", 0, "--set", "round_limit=20", *shared
    ) as host:
        address = re.search(r"potshot join (\S+)", host.stderr.readline())[1]
        with running("join", address, "--players", f"Bob={bot}", *shared) as guest:
            result = json_from(guest)
        assert json_from(host) == result
    assert [(player["name"], player["forfeits"]) for player in result["players"]] == [("Ann", 0), ("Bob", 0)]
