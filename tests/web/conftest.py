"""Browser tests: `visit()` gives a Player at the home screen, and the test fails if the page logs an error."""

import os
import shutil

import pytest

from potshot.core.errors import PotshotError
from potshot.web import runtime, site
from tests.chromium import chromium_program
from tests.conftest import need
from tests.web.hosting import one_at_a_time, serving
from tests.web.player import Player


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory):
    """The built site. It is shared and cached, so copy it before you change it."""
    cache = runtime.cache_folder()
    kept = all((cache / f"pyodide-{runtime.PYODIDE}" / name).exists() for name in runtime.HASHES)
    need(kept or shutil.which("npm"), "npm, to fetch Pyodide")
    base = tmp_path_factory.getbasetemp()
    with one_at_a_time((base.parent if os.environ.get("PYTEST_XDIST_WORKER") else base) / "site.lock"):
        try:
            runtime.runtime_folder()
        except PotshotError as error:
            need(False, f"Pyodide: {error}")
        return site.cached_site()


@pytest.fixture(scope="session")
def site_url(request, tmp_path_factory):
    """Where `potshot serve` serves it, on an origin that is not a secure context."""
    chromium_program()  # skip before building, not after
    request.getfixturevalue("site_folder")
    with serving(tmp_path_factory.mktemp("server")) as url:
        yield url


@pytest.fixture
def visit(browser, site_url):
    """Opens the site in a new browser profile, or with `beside=player` in another tab of that player's.

    `link` follows the site's address, `script` runs before the page's own, and `options` are Playwright's for a
    context. With `wait=False` it returns while the page is still loading.
    """
    players, contexts = [], []

    def open_page(link="", *, url=site_url, beside=None, script="", wait=True, **options):
        if not beside:
            contexts.append(browser.new_context(**{"viewport": {"width": 1280, "height": 720}, **options}))
        players.append(player := Player((beside.page.context if beside else contexts[-1]).new_page(), url, script))
        player.touching = options.get("has_touch", False)
        player.open(link, wait=wait)
        return player

    yield open_page
    problems = [problem for player in players for problem in player.problems]
    for context in contexts:
        context.close()
    assert not problems
