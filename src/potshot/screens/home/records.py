"""One records screen for all the games."""

from potshot.catalog import NAMES, game_named
from potshot.core.game import Game
from potshot.screens.game_ui import ui_of
from potshot.screens.home.cards import card_area
from potshot.screens.program import Program
from potshot.screens.progress import progress_in
from potshot.shell import hints, theme
from potshot.shell.canvas import Canvas
from potshot.shell.column import Row
from potshot.shell.geometry import Rect
from potshot.shell.layout import columns
from potshot.shell.menu import CONTENT, Menu
from potshot.shell.outline import Element
from potshot.shell.widgets import Button, Heading, Widget

_LINE_HEIGHT = 36


def _lines(app: Program, game: Game) -> list[tuple[str, str]]:
    progress = progress_in(app.profile, game)
    lines = [("Matches finished", f"{progress.matches:,}"), *ui_of(game).records(app)]
    if progress.best_score is not None:
        lines.append(("Best score in a match", f"{progress.best_score:,}"))
    if game.challenges:
        medals = [progress.medals_for(each) for each in game.challenges]
        lines.append(("Challenges passed", f"{sum(map(bool, medals))} of {len(medals)}"))
        lines.append(("Medals", f"{sum(medals)} of {sum(each.most_medals for each in game.challenges)}"))
    for bot in game.bot_specs:
        if tally := progress.against.get(bot.name):
            lines.append((f"Against {bot.title}", f"won {tally.won} of {tally.played}"))
    return lines


class _Line(Widget):
    focusable = False

    def __init__(self, label: str, value: str, area: Rect | None = None) -> None:
        super().__init__(area or (0, 0, 0, _LINE_HEIGHT))
        self._label, self._value = label, value

    def element(self) -> Element:
        return Element("text", f"{self._label}: {self._value}", self.area)

    def draw(self, canvas: Canvas, focused: bool) -> None:
        style = theme.BODY if self.area.height >= 28 else theme.SMALL
        label, value = columns(
            self.area, None, min(self.area.width / 2, canvas.text_width(self._value, style) + 1), gap=10
        )
        canvas.label(self._value, value, style, anchor="midright")
        canvas.label(self._label, label, style, theme.MUTED, "midleft")


class RecordsScene(Menu):
    app: Program
    title = "Records"
    keys = (hints.Hint("Move", "left right", "left right"), hints.CHOOSE, hints.BACK, hints.HELP)
    about = (
        "What people at this screen have done in each game: matches played to their end, results against each "
        "computer, medals, best scores and streaks."
    )

    def __init__(self, app: Program) -> None:
        super().__init__(app)
        self.games = [game_named(name) for name in NAMES]
        self._buttons = [self._button(place, game) for place, game in enumerate(self.games)]
        self.uncovered()

    def _button(self, place: int, game: Game) -> Button:
        area = (card_area(CONTENT, place).right - 116, CONTENT.y + 8, 100, 48)
        button = Button(
            area,
            "Play",
            lambda: self.app.navigator.setup(self.app.profile.plan(game)),
            f"Set up a match of {game.title}.",
        )
        button.name = f"Play {game.title}"
        return button

    def uncovered(self) -> None:
        self.lines = [_lines(self.app, game) for game in self.games]
        self.show(self._buttons)

    def compact_rows(self, rows: list[Row]) -> list[Row]:
        listed: list[Row] = []
        for game, lines, button in zip(self.games, self.lines, self._buttons, strict=True):
            listed += [[Heading((0, 0, 0, 50), game.title), button], *(_Line(*line) for line in lines)]
        return listed

    def draw_content(self, canvas: Canvas) -> None:
        for place, (game, lines) in enumerate(zip(self.games, self.lines, strict=True)):
            card = card_area(CONTENT, place)
            canvas.box(card, radius=14)
            canvas.text(game.title, (card.x + 20, card.y + 32), theme.HEADING)
            first = Rect(card.x + 20, card.y + 70, card.width - 40, min(_LINE_HEIGHT, (card.height - 80) / len(lines)))
            for row, line in enumerate(lines):
                _Line(*line, first.move(0, row * first.height)).draw_described(canvas, False)
