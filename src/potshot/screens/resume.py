"""The offer to continue the newest unfinished match."""

from potshot.core.errors import PotshotError
from potshot.screens import wording
from potshot.screens.program import Program
from potshot.shell.menu import MenuItem
from potshot.storage import library


def continue_item(app: Program, game: str | None = None) -> MenuItem | None:
    """Of this game, or else of any."""
    match = library.latest_unfinished(app.store, game)
    if not (match and match.summary):
        return None

    def resume() -> None:
        try:
            app.navigator.saved_match(match.path)
        except PotshotError as error:
            app.explain("That match cannot be resumed", error)

    names = wording.joined([player.name for player in match.summary.players])
    about = f"{wording.moment(match.saved)}, in round {match.summary.label.standings.rounds + 1}: {names}"
    return MenuItem("Continue" if game else f"Continue {match.summary.game.title}", about, resume)
