"""Links to a screen: #GAME for its set-up, and whatever else each game declares."""

from urllib.parse import unquote

from potshot.catalog import NAMES, game_named
from potshot.core.errors import PotshotError, UsageError
from potshot.core.text import quoted
from potshot.screens.game_ui import ui_of
from potshot.screens.program import Program
from potshot.screens.setup.launcher import open_setup


def _game_and_rest(link: str) -> tuple[str, str]:
    first, _, rest = link.partition("/")
    if first.lower() in NAMES and (not rest or ui_of(game_named(first.lower())).open_link):
        return first.lower(), rest
    for name in NAMES:
        if first.lower() in ui_of(game_named(name)).short_links:
            return name, first.lower()
    raise UsageError(f"There is nothing called {quoted(link)} here. Check that the whole link was copied.")


def follow_link(app: Program, link: str) -> None:
    if link.startswith(("http://", "https://")):
        app.go_home()
        app.navigator.join(link)
        return
    try:
        name, rest = _game_and_rest(unquote(link))
        game = game_named(name)
        app.go_home()  # which saves a match in play
        launcher = open_setup(app, app.profile.plan(game))
        if rest and (open_link := ui_of(game).open_link):
            open_link(launcher, rest)
    except PotshotError as error:
        app.explain("That link does not work", error)
