"""One records screen for all the games."""

from potshot.catalog import NAMES, game_named
from potshot.core.game import Game
from potshot.screens.game_ui import ui_of
from potshot.screens.home.cards import card_area
from potshot.screens.program import Program
from potshot.screens.progress import progress_in
from potshot.shell import hints, theme
from potshot.shell.canvas import Canvas
from potshot.shell.geometry import Rect
from potshot.shell.menu import CONTENT, Menu
from potshot.shell.outline import Element
from potshot.shell.widgets import Button


def _lines(app: Program, game: Game) -> list[tuple[str, str]]:
    progress = progress_in(app.profile, game)
    lines = [("Matches finished", f"{progress.matches:,}"), *ui_of(game).records(app)]
    if progress.best_score is not None:
        lines.append(("Best score in a match", f"{progress.best_score:,}"))
    for opponent in game.bot_specs:
        if tally := progress.against.get(opponent.name):
            lines.append((f"Against {opponent.title}", f"won {tally.won} of {tally.played}"))
    if game.challenges:
        done = sum(each.name in progress.challenges for each in game.challenges)
        lines.append(("CHALLENGES", f"{done} of {len(game.challenges)}"))
    lines += [(each.title, "✓ done" if each.name in progress.challenges else "to do") for each in game.challenges]
    return lines


class RecordsScene(Menu):
    app: Program
    title = "Records"
    keys = (hints.Hint("Move", "left right", "left right"), hints.CHOOSE, hints.BACK, hints.HELP)
    about = (
        "What people at this screen have done in each game: matches played to their end, results against each "
        "computer, challenges brought off, and Shadow Box's best scores and streaks."
    )

    def __init__(self, app: Program) -> None:
        super().__init__(app)
        self.games = [game_named(name) for name in NAMES]
        self.show([self._button(place, game) for place, game in enumerate(self.games)])
        self.uncovered()

    def _button(self, place: int, game: Game) -> Button:
        area = (card_area(CONTENT, place).right - 116, CONTENT.y + 14, 100, 36)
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

    def draw_content(self, canvas: Canvas) -> None:
        for place, (game, lines) in enumerate(zip(self.games, self.lines, strict=True)):
            card = card_area(CONTENT, place)
            canvas.box(card, radius=14)
            canvas.text(game.title, (card.x + 20, card.y + 32), theme.HEADING)
            step = min(36, (card.height - 80) / len(lines))
            style = theme.BODY if step >= 28 else theme.SMALL
            for row, (label, value) in enumerate(lines):
                y = card.y + 70 + step * (row + 0.5)
                colour = theme.GOOD if value.startswith("✓") else theme.MUTED if value == "to do" else theme.TEXT
                heading = label.isupper()
                if heading:
                    canvas.fill(theme.EDGE, (card.x + 20, y - step / 2, card.width - 40, 1))
                line = Rect(card.x, y - step / 2, card.width, step)
                with canvas.describing(Element("text", f"{label}: {value}", line)):
                    taken = canvas.text(value, (card.right - 20, y), style, colour, "midright", room=170)
                    label_style = theme.SMALL_BOLD if heading else style
                    canvas.text(label, (card.x + 20, y), label_style, theme.MUTED, room=taken.x - card.x - 30)
