"""Rooms in a browser: on a server, behind nginx, and on a desktop's Host."""

import re
import threading
from contextlib import ExitStack, contextmanager

from potshot.cli.network import DesktopNetwork
from potshot.core.jobs import Jobs
from potshot.net.addresses import read_link
from potshot.net.guest import GuestClient
from potshot.net.headless_guest import run_guest
from potshot.net.loop_clock import LoopClock
from potshot.net.messages import ANY_BOT, Hello, versions
from tests.processes import running
from tests.server.nginx import nginx_program, running_nginx
from tests.server.running import server_process
from tests.web.hosting import secure
from tests.web.matches import touch

LEAVE_RESULT = re.compile("^(Final result|Back to lobby)")
MOST_MOVES = 50
CLIENT = """from potshot.net.messages import *
client = next((scene.client for scene in app.scenes if hasattr(scene, "invitation")), None)"""
HIDE = """(hidden) => {
  // As Chrome does after five minutes: no animation frames, and in effect no timers.
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  if (hidden) {
    const timers = setTimeout(() => {});
    for (let timer = 0; timer < timers; timer++) clearInterval(timer);
    const request = requestAnimationFrame, held = [];
    window.requestAnimationFrame = (callback) => held.push(callback);
    window.show = () => held.forEach((window.requestAnimationFrame = request));
  } else show();
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def of_room(player, expression):
    return player.python(f"client and client.room and ({expression})", CLIENT)


def give_name(player, name):
    player.wait_for("What should the others call you?")
    player.page.keyboard.type(name)
    player.press("Enter")
    player.wait_for("WHO PLAYS")


@contextmanager
def desktop_guest(link):
    """The desktop's own client, with a bot for hands. Gives the list of its results."""
    hello = Hello(versions(), read_link(link).code, "Cy", ANY_BOT, headless=True)
    client, clock, reports = GuestClient(DesktopNetwork(), None, secure(link), hello), LoopClock(Jobs()), []

    def play():
        while report := run_guest(client, ANY_BOT, 1, clock):
            reports.append(report)
            client.report = None

    thread = threading.Thread(target=play)
    thread.start()
    try:
        yield reports
    finally:
        clock.stop()
        thread.join()
        client.close()


def start(owner, guest, game, **options):
    """The owner steps to the game. Short matches are set up directly, since other tests try the options' screen."""
    while (now := of_room(owner, "client.room.game")) != game:
        owner.find("spinbutton", "Game").focus()
        owner.press("ArrowRight")
        owner.until(lambda now=now: of_room(owner, "client.room.game") != now)
    of_room(owner, f"client.request(SetOptions({options!r}))")
    guest.until(lambda: of_room(guest, "client.room.options") == options)
    guest.click("I'm ready")
    owner.click("Start")
    for player in (owner, guest):
        player.until(lambda player=player: of_room(player, "client.session and not client.session.has_ended"))


def finish(players, desktop_results, move=None):
    """Play until everyone has the same result, then go back to the lobby. Returns who played."""
    count = len(desktop_results)

    def is_over():
        return all(of_room(player, "client.report is not None") for player in players) and len(desktop_results) > count

    def next_move_or_end():
        return (
            next((player for player in players if of_room(player, "client.session.seat_to_move is not None")), None)
            or is_over()
        )

    for _ in range(MOST_MOVES):
        if (mover := players[0].until(next_move_or_end)) is True:
            break
        move(mover)
    assert is_over()
    for player in players:
        assert of_room(player, "client.report.checksum") == desktop_results[-1].checksum
        with player.hurrying():
            player.until(lambda each=player: each.shows("WHO PLAYS") or each.click(LEAVE_RESULT))
    return [each.name for each in desktop_results[-1].players]


def test_two_browsers_and_a_desktop_guest_join_by_link_and_play_all_three_games_in_one_room(visit):
    ann = visit()
    ann.click("Host")
    ann.click("Spacewar")
    give_name(ann, "Ann")
    link = ann.until(lambda: read_link(ann.page.url) and ann.page.url)
    bo = visit(link.removeprefix(ann.url))
    give_name(bo, "Bo")
    bo.reload()
    bo.wait_for("WHO PLAYS")
    assert (bo.page.url, of_room(bo, "client.room.seat")) == (link, 1)

    with desktop_guest(link) as results:
        ann.until(lambda: of_room(ann, "len(client.room.people)") == 3)
        ann.keep("room-lobby")
        start(ann, bo, "spacewar", rounds=1, round_limit=140)
        ann.page.keyboard.down("Space")
        bo.page.evaluate(HIDE, True)
        hidden_at = of_room(bo, "client.session.view.tick")
        ann.until(lambda: of_room(ann, "client.session.view.secrets.torpedoes < 32 or client.report is not None"))
        ann.page.keyboard.up("Space")
        ann.keep("room-spacewar")
        later = f"client.session.view.tick > {hidden_at + 20} or client.report is not None"
        bo.until(lambda: of_room(bo, f"client.connected and ({later})"))
        bo.page.evaluate(HIDE, False)
        assert finish([ann, bo], results)[:2] == ["Ann", "Bo"]

        fired = set()

        def shoot(player):
            first_shot = (
                player not in fired
            )  # has power, so that the desktop gets a turn too. The next falls on its tank.
            fired.add(player)
            for key in (*["PageDown"] * (0 if first_shot else 5), "Space"):
                player.page.keyboard.press(key)

        start(ann, bo, "tankwars", rounds=1)
        of_room(ann, "client.request(SetSpeed(10))")
        assert len(finish([ann, bo], results, shoot)) == 3

        def guess(player):
            touch(player, (1, 1))
            player.click(re.compile("^Reveal"))
            player.until(lambda: of_room(player, "client.session.seat_to_move is None"))

        start(ann, bo, "shadowbox", rounds=1, balls=1)
        assert finish([ann, bo], results, guess) == ["Ann", "Bo"]
    assert [report.game for report in results] == ["spacewar", "tankwars", "shadowbox"]
    assert of_room(bo, "[score.played for score in client.room.scores if score.name == 'Bo']") == [3]
    bo.keep("room-evening")

    bo.press("Escape")
    bo.click(re.compile("^Leave"))
    bo.until(lambda: bo.page.url == bo.url)


def test_under_a_sub_path_behind_nginx_a_page_finds_its_room_and_comes_back_after_a_restart(visit, tmp_path, potshot):
    nginx_program()
    with ExitStack() as stack:
        server = stack.enter_context(server_process(tmp_path / "server"))
        base = stack.enter_context(running_nginx(tmp_path / "nginx", [server.base] * 2, "/games/potshot/"))
        link = potshot("host", "tankwars", "--server", server.base, "--headless", "--players", "remote,stupid")[1]
        path = f"r/{read_link(link).code}"
        ann = visit(path, url=f"{base}/", ignore_https_errors=True, service_workers="block")
        ann.wait_for("What should the others call you?")
        ann.page.keyboard.type("Ann")
        ann.press("Enter")
        ann.until(lambda: of_room(ann, "client.session and client.session.seat_to_move == 0"))
        assert (ann.page.url, ann.python("app.network.server_url")) == (f"{base}/{path}", base)
        server.kill()
        ann.wait_for("Reconnecting")
        stack.enter_context(server_process(tmp_path / "server", server.base.rpartition(":")[2]))
        ann.until(lambda: of_room(ann, "client.connected and client.session.seat_to_move == 0"))
        ann.page.close()
    while_down = ("WebSocket connection", "502")  # the icon may still be on its way when the server is killed
    ann.problems[:] = [each for each in ann.problems if not any(words in each for words in while_down)]


def test_a_desktop_host_serves_the_browser_version_to_whoever_opens_its_link(visit):
    with running("host", "shadowbox", "--headless", "--players", "remote,remote", "--port", 0) as host:
        link = read_link(next(line for line in host.stderr if "/r/" in line).split()[-1])
        ann = visit(f"r/{link.code}", url=f"{link.base}/")
        give_name(ann, "Ann")
        assert (of_room(ann, "client.room.seat"), ann.python("app.network.server_url")) == (0, None)
        ann.page.close()
    ann.problems[:] = [each for each in ann.problems if "503" not in each]  # the page that waits for the build
