"""What a browser is served, by a server and by the desktop's Host."""

import sys

import pytest

from potshot.server import site_build
from potshot.server.listener import WebSocketListener
from potshot.server.site import Site
from tests.processes import wait_for
from tests.server.running import get


@pytest.fixture
def host():
    listeners = []

    def listen():
        listeners.append(WebSocketListener("127.0.0.1", 0, site=True))
        return listeners[-1], f"http://{listeners[-1].addresses[0]}"

    yield listen
    for listener in listeners:
        listener.close(0)


def test_only_the_sites_own_files_are_served(serve, guests, tmp_path):
    folder = tmp_path / "site"
    (folder / "scripts-1").mkdir(parents=True)
    (folder / "index.html").write_text('<meta charset="utf-8" />')
    (folder / "scripts-1" / "main.js").write_text("start()")
    (tmp_path / "secret").write_text("secret")
    server = serve(site=Site(folder, "many"))
    code = guests.make(server.base).code
    status, headers, body = get(f"{server.base}/scripts-1/main.js")
    assert (status, body, "immutable" in headers["Cache-Control"]) == (200, b"start()", True)
    for path in ("../secret", "%2e%2e/secret", "scripts-1/", f"../rooms/{code}/room", f"r/{code}/room"):
        assert get(f"{server.base}/{path}")[0] == 404
    assert get(f"{server.base}/", "POST")[0] == 405
    assert get(f"{server.base}/r/{code}")[2] == get(f"{server.base}/r/NOSUCHROOM")[2]


@pytest.mark.parametrize(("path", "base"), [("", "./"), ("r/CODE", "../"), ("r/CODE/", "../../")])
def test_a_hosts_page_finds_the_site_from_any_link_and_knows_that_it_cannot_make_rooms(host, path, base):
    assert f'<base href="{base}"><meta name="rooms" content="one">' in get(f"{host()[1]}/{path}")[2].decode()


def test_a_page_waits_while_the_site_is_built(host, monkeypatch):
    monkeypatch.delenv("POTSHOT_SITE")
    monkeypatch.setattr(site_build, "COMMAND", [sys.executable, "-c", "import time; time.sleep(60)"])
    listener, base = host()
    assert b'http-equiv="refresh"' in get(f"{base}/r/CODE")[2]
    assert listener.site_state == "preparing"


def test_a_host_that_cannot_have_the_runtime_says_why(host, monkeypatch, tmp_path):
    monkeypatch.delenv("POTSHOT_SITE")
    monkeypatch.setenv("POTSHOT_CACHE", str(tmp_path / "empty"))
    offline = "from potshot.web import background as b, runtime as r; r.shutil.which = lambda name: 'no-npm'; b.build()"
    monkeypatch.setattr(site_build, "COMMAND", [sys.executable, "-c", offline])
    listener, base = host()
    wait_for(lambda: listener.site_state == "failed", 60)
    assert "could not be downloaded" in listener.site_problem
    assert b"open Potshot on a desktop" in get(f"{base}/r/CODE")[2]
