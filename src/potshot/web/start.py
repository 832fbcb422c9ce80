"""What the page imports: the program on the browser's back end."""

from functools import partial
from importlib import import_module

from potshot.backends.web.browser import Browser, with_cached_functions
from potshot.backends.web.loop import WebLoop
from potshot.backends.web.network import WebNetwork
from potshot.screens.program import Program
from potshot.screens.routes import check_bindings, open_program
from potshot.shell.app import Backend
from potshot.storage.profile import StoredProfile
from potshot.storage.store import Store


def _open(browser: Browser, backend: Backend, store: Store) -> Program:
    profile = StoredProfile(store)
    check_bindings(profile)
    return open_program(backend, profile, WebNetwork(browser, backend.address))


def new_loop(browser: Browser) -> WebLoop:
    for module in ("potshot.screens.wording", "potshot.storage.library", "potshot.screens.game_ui"):
        import_module(module)  # the home screen needs these at once, and would stall while they load
    browser = with_cached_functions(browser)
    return WebLoop(browser, partial(_open, browser))
