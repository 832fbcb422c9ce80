"""`potshot serve` is stopped in mid-match, and started again."""

import json
import sys

import pytest

from potshot.backends.files.store import FileStore
from potshot.core.rules import Tick
from potshot.storage.recording import Recording, UnreadableMatch
from tests.processes import json_from, running
from tests.server.running import free_port, server_process


def match_file(home):
    return next(home.glob("rooms/*/*.potshot"), None)


def saved(home):
    return Recording.open(FileStore(), match_file(home)).labels[-1]


def steps_saved(home):
    try:
        return saved(home).steps if match_file(home) else 0
    except UnreadableMatch:  # its first chunk is still being written
        return 0


def test_a_server_killed_in_mid_match_resumes_it_and_everyone_gets_the_same_result(tmp_path, guests, potshot):
    home, port = tmp_path / "server", free_port()
    with server_process(home, port) as server:
        words = ("--players", "remote,remote", "--set", "rounds=2", "--seed", 3)
        status, link, _ = potshot("host", "tankwars", "--server", server.base, "--headless", *words)
        assert status == 0
        join = ("join", link.strip(), "--headless", "--json", "--seed", 1, "--players")
        watcher = guests.join(link.strip(), watch=True, headless=True)
        with running(*join, "marshal") as one, running(*join, "windmaster") as other:
            guests.until(lambda: steps_saved(home) > 50)
            server.kill()
            server.wait()
            assert saved(home).result is None
            seated = [player.kind for player in watcher.room.match.players]
            with server_process(home, port):
                guests.until(lambda: watcher.report, 120)
                results = [json_from(one), json_from(other)]
                guests.until(lambda: saved(home).result)
    checked = json.loads(potshot("check", match_file(home), "--json")[1])
    assert results[0] == results[1]
    assert checked["ok"]
    assert checked["checksum"] == results[0]["checksum"] == watcher.report.checksum
    assert [(each["kind"], each["forfeits"]) for each in results[0]["players"]] == [(kind, 0) for kind in seated]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM")
def test_sigterm_saves_the_last_step_and_players_come_back_to_their_own_seats(tmp_path, guests):
    home, port = tmp_path / "server", free_port()
    with server_process(home, port) as server:
        ann = guests.make(server.base, "spacewar", rounds=0)
        bo = guests.join(ann.address, "Bo")
        guests.until(lambda: ann.session and ann.session.view.tick > 3)
        seen = ann.session.view.tick
        server.terminate()
        assert server.wait(30) == 0
    assert saved(home).steps >= seen
    guests.until(lambda: not ann.connected and not bo.connected)
    with server_process(home, port):
        guests.all.remove(ann)
        guests.until(lambda: bo.connected)
        guests.all.append(ann)
        guests.until(lambda: ann.connected and isinstance(ann.session.due, Tick) and ann.session.view.tick > seen + 10)
        assert (ann.room.seat, bo.room.seat, ann.room.is_mine) == (0, 1, True)
