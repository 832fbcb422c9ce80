"""A room and its guests in memory, with no socket and no waiting."""

import shutil
import socket
import threading
from pathlib import Path

import pytest

from potshot.backends.files.store import FileStore
from potshot.catalog import game_named
from potshot.core import codec
from potshot.core.plan import Plan
from potshot.games import shadowbox
from potshot.net.host import room_for_saved_match
from potshot.net.join_code import WRONG_TRIES, WRONG_TRIES_SECONDS
from potshot.net.messages import Disconnect, FromHost
from potshot.net.room import Room
from potshot.net.room_match import HAND_TO_BOT_SECONDS
from potshot.storage.memory import MemoryStore
from potshot.storage.recording import Recording
from tests.net.memory import MemoryNetwork

SAMPLE = Path(__file__).parents[1] / "samples" / "format-1-hosted"
RELEASE_1_HELLO = bytes.fromhex(
    "8aa474797065a568656c6c6fa876657273696f6e7384a870726f746f636f6c01a8737061636577617201a874616e6b7761727301a973686164"
    "6f77626f7801a4636f6465a6534553414d45a46e616d65a3416e6ea46b696e64a568756d616ea57761746368c2a8686561646c657373c2a574"
    "6f6b656ea0aa6f6c645f746f6b656e7390aa756e66696e6973686564c0"
)
RELEASE_1_REFUSAL = bytes.fromhex("82a474797065a86661726577656c6ca6726561736f6eaf616e6f746865722076657273696f6e")


@pytest.fixture(autouse=True)
def no_sockets_or_threads(monkeypatch):
    monkeypatch.setattr(socket, "socket", pytest.fail)
    monkeypatch.setattr(threading.Thread, "start", pytest.fail)


def network(players="remote,remote", game="shadowbox"):
    plan = Plan.of(game_named(game), players.split(","), [("rounds", 1)])
    plan.seed = 1
    return MemoryNetwork(lambda jobs: Room(plan, "SESAME", jobs))


def started(net):
    session = net.room.new_match()
    session.start()
    net.run(0.2)
    return session


def test_two_guests_play_a_match_to_its_end_and_go_back_to_the_lobby():
    net = network()
    guests = [net.join("Ann"), net.join("Bo")]
    session = started(net)
    for seat, guest in enumerate(guests):
        guest.session.submit(seat, shadowbox.Reveal(guest.session.view.cells[:4]))
        net.run(0.2)
    assert session.is_over
    assert [guest.session.standings() for guest in guests] == [session.standings()] * 2
    net.run(0.2)
    assert [(guest.room.match, guest.room.seat) for guest in guests] == [(None, 0), (None, 1)]


def test_a_rooms_bots_think_only_in_the_jobs_that_it_was_given():
    net = network("solver")
    session = started(net)
    net.run(2)
    assert session.match.steps == 0
    net.jobs.run(60)
    net.run(0.1)
    assert session.match.steps == 1


def test_heartbeats_keep_a_quiet_lobby_connected():
    net = network()
    net.join()
    (before,) = net.room.guests
    net.run(60)
    assert [guest.connection for guest in net.room.guests] == [before.connection]


def test_a_stall_of_our_own_is_not_the_other_sides_silence():
    net = network()
    net.join()
    (before,) = net.room.guests
    net.seconds += 600
    net.run(2)
    assert [guest.connection for guest in net.room.guests] == [before.connection]


@pytest.mark.parametrize(("game", "patient", "impatient"), [("spacewar", 2.4, 0.8), ("shadowbox", 19, 2)])
def test_a_frozen_guest_is_dropped_soon_in_real_time_and_later_otherwise_and_gets_its_seat_back(
    game, patient, impatient
):
    net = network(game=game)
    _, guest = net.join("Ann"), net.join("Bo")
    session = started(net)
    net.frozen = [guest]
    net.run(patient)
    assert session.missing_seats == []
    net.run(impatient)
    assert session.missing_seats == [1]
    net.frozen = []
    net.run(1)
    assert (session.missing_seats, guest.room.seat, guest.session.connected) == ([], 1, True)


def test_a_guest_notices_a_silent_host_ten_seconds_after_a_heartbeat_and_gives_up_ten_minutes_later():
    net = network("remote")
    guest = net.join()
    started(net)
    net.frozen, net.down = [net.host], True
    net.run(9)
    assert guest.session.connected
    net.run(600)
    assert (guest.session.connected, guest.end_reason) == (False, None)
    net.run(10)
    assert guest.end_reason == "The connection was lost, and memory:7678 cannot be reached: nobody is hosting there."


def test_with_no_host_at_a_screen_a_bot_takes_the_seat_of_a_guest_who_stays_away():
    net = network("remote")
    net.room.has_owner = False
    guest = net.join()
    session = started(net)
    guest.close()
    for seconds, has_bot in ((HAND_TO_BOT_SECONDS - 1, False), (2, True)):
        net.run(seconds)
        assert (0 in session.bots.by_seat) == has_bot


def test_wrong_codes_shut_an_address_out_for_a_minute():
    net = network()
    for _ in range(WRONG_TRIES):
        net.join(code="GUESS")
    assert "Too many" in net.join().end_reason
    net.run(WRONG_TRIES_SECONDS)
    assert net.join().room.seat == 0


def test_release_1_and_this_version_can_tell_each_other_that_they_differ():
    net = network()
    transport = net.connect("")
    transport.send(RELEASE_1_HELLO)
    net.run(0.1)
    assert "another version" in codec.decode(transport.receive()[0], FromHost).reason
    assert codec.encode(Disconnect("another version")) == RELEASE_1_REFUSAL


def test_a_match_that_release_1_hosted_is_hosted_again_and_its_guests_get_their_own_seats(home):
    (home / "records").mkdir(parents=True)
    shutil.copy(SAMPLE / "guest.json", home / "records")
    path = Path(shutil.copy(SAMPLE / "shadowbox.potshot", home))
    recording = Recording.open(FileStore(), path)
    net = MemoryNetwork(lambda jobs: room_for_saved_match(jobs, MemoryStore(), path, recording, None, None))
    assert net.room.code == "SESAME"
    stranger, bo, ann = net.join("Stranger"), net.join("Bo"), net.join("Ann")
    net.room.resume()
    net.run(0.2)
    assert stranger.room.seat is None
    assert (ann.room.seat, bo.room.seat, len(bo.session.view.rays)) == (0, 1, 1)
