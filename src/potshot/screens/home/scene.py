"""The home screen: the games, each playing itself.

All that this module imports at its top delays the first frame, so the games and the other screens load afterwards.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from potshot import __version__
from potshot.catalog import NAMES, game_named
from potshot.core.errors import PotshotError
from potshot.screens.home.cards import card_area
from potshot.screens.program import Program
from potshot.shell import hints, keys, sounds, theme
from potshot.shell.app import HelpPage, Scene
from potshot.shell.canvas import Canvas
from potshot.shell.emblem import draw_emblem
from potshot.shell.form import Form
from potshot.shell.geometry import Rect
from potshot.shell.hints import Hint
from potshot.shell.inputs import Action, Input, Press
from potshot.shell.outline import Element
from potshot.shell.widgets import Button, Widget

if TYPE_CHECKING:
    from potshot.core.game import Game
    from potshot.shell.stage import Miniature

REST_AFTER_SECONDS = 15.0
_CARDS = Rect(theme.MARGIN, 140, theme.WIDTH - 2 * theme.MARGIN, 412)
_BUTTONS = _CARDS.move_to(y=576, height=44)
_BUTTON_GAP = 12
_CONTINUE = Rect(_CARDS.right - 368, 48, 368, 56)
_PICTURE_HEIGHT = 270
_CORNER = 14
_ABOUT = (
    "Three games from the early days, each brought back whole from its manual.\n\n"
    "Choose one, and choose again, to play the computer. Each has a short lesson. Friends can share this "
    "keyboard{other_ways}.\n\n"
    "Every match is saved as you play. Continue picks up the last one; Replays has them all.\n\n"
    "F1 explains any screen, Esc goes back, and {full_screen} fills the monitor."
)


class _Card(Button):
    """Its game is loaded after the first frame, so that the window opens at once."""

    def __init__(self, place: int, act: Callable[[], None]) -> None:
        super().__init__(card_area(_CARDS, place), "", act)
        self.place = place
        self.game: Game | None = None
        self.miniature: Miniature | None = None

    def element(self) -> Element:
        if not self.game:
            return super().element()
        return Element("button", self.game.title, self.area, description=f"{self.game.year}. {self.game.blurb}")

    def draw(self, canvas: Canvas, focused: bool) -> None:
        area = self.area
        canvas.fill(theme.RAISED if focused else theme.PANEL, area)
        if self.miniature:
            picture = Rect(area.x, area.y, area.width, _PICTURE_HEIGHT)
            with canvas.clipped(picture):
                self.miniature.draw(canvas, picture)
        canvas.box(area.inflate(16, 16), None, theme.BACKGROUND, radius=_CORNER + 8, edge_width=9)
        canvas.box(area, None, theme.ACCENT if focused else theme.EDGE, radius=_CORNER, edge_width=3 if focused else 1)
        if self.game:
            top = area.y + _PICTURE_HEIGHT
            canvas.text(self.game.title, (area.x + 22, top + 34), theme.HEADING)
            year = self.game.year.rpartition(", ")[2]
            canvas.text(year, (area.right - 22, top + 35), theme.BODY, theme.ACCENT, "midright", room=170)
            canvas.paragraph(self.game.blurb, (area.x + 22, top + 58, area.width - 44, 76), theme.BODY, theme.MUTED)


class HomeScene(Scene):
    app: Program
    title = "Potshot"

    def __init__(self, app: Program) -> None:
        super().__init__(app)
        self._cards = [_Card(place, partial(self._open_game, name)) for place, name in enumerate(NAMES)]
        self._drawn = self._looked_for_match = self._sounds_prepared = False
        self._buttons = self._small_buttons()
        self.form = Form(app, [*self._cards, *self._buttons])

    def _small_buttons(self) -> list[Widget]:
        navigator = self.app.navigator
        items = (
            ("Host", "Open a game to friends on other machines.", navigator.host, self.app.network.can_listen),
            ("Join", "Join or watch a game that a friend is hosting.", navigator.join, self.app.network.can_connect),
            ("Replays", "Watch, resume, keep or export past matches.", navigator.replays, True),
            ("Records", "What you have won and brought off.", navigator.records, True),
            ("Settings", "Sound, display, speed and controls.", navigator.settings, True),
            ("Quit", "Everything is already saved.", self.app.quit, self.app.backend.can_quit),
        )
        offered = [item for item in items if item[3]]
        each = -(-len(offered) // len(NAMES))  # beneath each card
        buttons: list[Widget] = []
        for place, (label, help, act, _) in enumerate(offered):
            beneath = card_area(_BUTTONS, place // each)
            step = (beneath.width + _BUTTON_GAP) / each
            area = beneath.move(place % each * step, 0).move_to(width=step - _BUTTON_GAP)
            buttons.append(Button(area, label, act, help))
        return buttons

    def _open_game(self, name: str) -> None:
        self.app.navigator.setup(self.app.profile.plan(game_named(name)))

    def _offer_to_continue(self) -> None:
        from potshot.screens import wording
        from potshot.storage import library

        self._looked_for_match = True
        match, focus = library.latest_unfinished(self.app.store), self.form.focus
        widgets: list[Widget] = [*self._cards, *self._buttons]
        if match and match.summary:
            names = wording.joined([player.name for player in match.summary.players])
            label, help = (
                f"Continue {match.summary.game.title}",
                f"{wording.moment(match.saved)}, in round {match.summary.label.standings.rounds + 1}: {names}",
            )

            def resume() -> None:
                try:
                    self.app.navigator.saved_match(match.path)
                except PotshotError as error:
                    self.app.explain("That match cannot be resumed", error)

            widgets.insert(0, Button(_CONTINUE, label, resume, help, primary=True))
            focus = focus if focus in self._buttons else widgets[0]
        self.form = Form(self.app, widgets, focus if focus in widgets else None)
        self.app.redraw()

    def uncovered(self) -> None:
        self._looked_for_match = False

    @property
    def complete(self) -> bool:
        return all(card.miniature for card in self._cards)

    @property
    def animating(self) -> bool:
        app = self.app
        return app.focused and app.idle_seconds < REST_AFTER_SECONDS and not app.preferences["reduced_motion"]

    def _load_more(self) -> None:
        """The menus' sounds in one frame, then a game in each."""
        if not self._sounds_prepared:
            self._sounds_prepared = True
            self.app.audio.prepare(sounds.MOVE, sounds.CONFIRM)
            return
        from potshot.screens.game_ui import miniature_of

        card = next(card for card in self._cards if not card.miniature)
        card.game = game_named(NAMES[card.place])
        card.miniature = miniature_of(card.game)

    def update(self, seconds: float) -> None:
        if not self._drawn:
            return
        if not self._looked_for_match:
            self._offer_to_continue()
        if not self.complete:
            self._load_more()
            self.app.redraw()
        elif self.animating:
            for card in self._cards:
                if card.miniature:
                    card.miniature.update(seconds)

    def handle(self, given: Input) -> bool:
        if not self._looked_for_match:
            self._offer_to_continue()
        if isinstance(given, Press) and not given.repeat:
            for card in self._cards:
                if given.means(str(card.place + 1)):
                    self.form.focus = card
                    card.act()
                    return True
            if given.action is Action.BACK:
                self.form.focus = self._buttons[-1] if self.app.backend.can_quit else self.form.focus
                return True
            if given.action in (Action.LEFT, Action.RIGHT, Action.DOWN) and self.form.focus.area.y < _CARDS.y:
                self.form.focus = self._cards[0]
                return True
        return self.form.handle(given)

    def help(self) -> Sequence[HelpPage]:
        network, other_ways = self.app.network, ", or plug in pads"
        if network.can_listen or network.can_connect:
            other_ways = f", plug in pads, {'use their phones, ' * network.can_listen}or join over a network"
        full_screen = keys.shortcut_label(keys.full_screen_shortcut())
        return [HelpPage("Potshot", _ABOUT.format(other_ways=other_ways, full_screen=full_screen))]

    def draw(self, canvas: Canvas) -> None:
        self._drawn = True
        canvas.fill(theme.BACKGROUND)
        draw_emblem(canvas, (theme.MARGIN + 34, 70), 76)
        title = canvas.text("Potshot", (theme.MARGIN + 86, 74), theme.DISPLAY)
        canvas.text("Three old games, whole.", (title.right + 24, 87), theme.BODY, theme.MUTED)
        self.form.draw(canvas)
        canvas.text(self.form.help, (theme.MARGIN, 646), theme.BODY, theme.MUTED, room=theme.WIDTH - 2 * theme.MARGIN)
        numbers = Hint("Open a game", " ".join(str(card.place + 1) for card in self._cards))
        full_screen = Hint("Full screen", keys.full_screen_shortcut())
        self.app.show_hints(canvas, (hints.ROAM, hints.CHOOSE, numbers, hints.HELP, full_screen))
        canvas.text(__version__, (theme.WIDTH - theme.MARGIN, hints.FOOTER[1]), theme.SMALL, theme.MUTED, "midright")
