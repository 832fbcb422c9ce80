"""The parts of a round before its reveal, as the people at one screen meet them."""

from collections.abc import Callable, Sequence

from pygame import FRect

from potshot.core.errors import IllegalCommand
from potshot.core.rules import Seat, Turn
from potshot.games.shadowbox.bots.solver import Clues
from potshot.games.shadowbox.rules.commands import Command, Hide, Probe, Reveal, TakeHint
from potshot.games.shadowbox.rules.rays import Cell, Port, trace
from potshot.games.shadowbox.rules.state import Box
from potshot.games.shadowbox.rules.view import View
from potshot.games.shadowbox.ui import panels, pieces, sounds, words
from potshot.games.shadowbox.ui.board import Picture, ray_at
from potshot.games.shadowbox.ui.coach import HINT_STEPS, Hints
from potshot.games.shadowbox.ui.notes import Notes
from potshot.games.shadowbox.ui.table import BOARD, LEFT, Deed, Table, Touch
from potshot.shell import theme
from potshot.shell.canvas import Canvas
from potshot.shell.inputs import Click, Input
from potshot.shell.stage import Context

SCORE_TOP = LEFT.y + 92


class Chapter:
    """One box on the table, and what may be done with it now."""

    doing: Sequence[tuple[str, str]] = (("act", "Choose"),)
    """Controls to show at the foot of the screen, with what they do."""
    holding = False
    """Whether the result screen should wait."""

    def __init__(self, context: Context, table: Table, seeker: Seat) -> None:
        self.context, self.app, self.session = context, context.app, context.session
        self.table, self.seeker = table, seeker

    @property
    def view(self) -> View:
        view: View = self.session.view
        return view

    @property
    def box(self) -> Box:
        return self.view.boxes[self.seeker]

    @property
    def alone(self) -> bool:
        return len(self.view.boxes) == 1

    @property
    def hider(self) -> Seat:
        return len(self.view.boxes) - 1 - self.seeker

    def name(self, seat: Seat) -> str:
        return self.session.players[seat].name

    def is_due(self, seat: Seat) -> bool:
        """A guest is not due again until the host has answered its last command."""
        return isinstance(self.session.due, Turn) and seat in self.session.due.seats

    def send(self, seat: Seat, command: Command) -> None:
        try:
            if self.is_due(seat):
                self.session.submit(seat, command)
        except IllegalCommand as refusal:
            self.table.refuse(str(refusal))

    def handle(self, given: Input) -> bool:
        done = self.table.handle(given)
        if isinstance(done, Touch):
            self.touch(done)
        return bool(done)

    def touch(self, touch: Touch) -> None: ...

    def update(self, seconds: float) -> None: ...

    def dress(self, picture: Picture) -> None:
        """Add the screen's own things to the picture of the box."""

    def draw(self, canvas: Canvas) -> None: ...

    def status(self) -> str:
        return ""

    def close(self) -> None: ...


class HandOver(Chapter):
    """A card over the closed box, until the right person has the screen."""

    def __init__(
        self, context: Context, table: Table, seeker: Seat, title: str, text: str, ready: Callable[[], object]
    ) -> None:
        super().__init__(context, table, seeker)
        self._title, self._text, self._ready = title, text, ready
        table.offer([[Deed("Ready", ready, control="finish", primary=True)]], focus=True)

    def handle(self, given: Input) -> bool:
        if self.table.control_of(given) == "act" or (isinstance(given, Click) and BOARD.collidepoint(given.at)):
            self._ready()
            return True
        return super().handle(given)

    def dress(self, picture: Picture) -> None:
        picture.cursor = None

    def draw(self, canvas: Canvas) -> None:
        draw_card(canvas, self._title, self._text)


class Waiting(Chapter):
    """The other player has not hidden the balls yet."""

    def __init__(self, context: Context, table: Table, seeker: Seat) -> None:
        super().__init__(context, table, seeker)
        table.offer([[Deed("Help", context.app.show_help, "The rules, with pictures.")]])

    def draw(self, canvas: Canvas) -> None:
        draw_card(canvas, "One moment", f"{self.name(self.hider)} is hiding the balls.")


def draw_card(canvas: Canvas, title: str, text: str) -> None:
    card = FRect(0, 0, 420, 170).move_to(center=BOARD.center)
    canvas.box(card, theme.BACKGROUND, theme.ACCENT, radius=14)
    canvas.text(title, (card.centerx, card.y + 48), theme.HEADING, theme.ACCENT, "center", room=card.width - 24)
    canvas.paragraph(text, (card.x + 24, card.y + 82, card.width - 48, 76), anchor="midtop")


class Placing(Chapter):
    """A chapter in which balls are put on the board, as hiding places or as guesses."""

    def __init__(self, context: Context, table: Table, seeker: Seat, notes: Notes) -> None:
        super().__init__(context, table, seeker)
        self.notes = notes

    def all_placed(self) -> bool:
        return len(self.notes.balls) == self.view.ball_count

    def once_placed(self, text: str) -> Callable[[], str]:
        """A button's help: `text`, or what must be done first."""

        def help_now() -> str:
            short = self.view.ball_count - len(self.notes.balls)
            first = f"place {words.counted(short, 'more ball')}" if short > 0 else f"take {-short} off the board"
            return f"First {first}." if short else text

        return help_now

    def toggle(self, cell: Cell, *, secret: bool = False) -> None:
        """A secret ball's sound comes from the middle, wherever it lies."""
        self.notes.toggle_ball(cell)
        self.table.play(sounds.PLACE if cell in self.notes.balls else sounds.LIFT, None if secret else cell)


def undo_deeds(table: Table, notes: Notes, text: str) -> list[Deed]:
    def heard(change: Callable[[], None]) -> Callable[[], None]:
        def act() -> None:
            change()
            table.play(sounds.LIFT)

        return act

    return [
        Deed("Undo", heard(notes.undo), text, "undo", enabled=lambda: bool(notes.past)),
        Deed("Redo", heard(notes.redo), "Put back what was undone.", "redo", enabled=lambda: bool(notes.future)),
    ]


class Hiding(Placing):
    doing = (("act", "Place or remove a ball"),)

    def __init__(self, context: Context, table: Table, seeker: Seat, notes: Notes) -> None:
        super().__init__(context, table, seeker, notes)
        hide = Deed("Hide", self._hide, self.once_placed("Close the box."), "finish", True, self.all_placed)
        show = Deed(
            "Leave them showing",
            lambda: self._hide(showing=True),
            self.once_placed("Search with the balls in sight, and watch each ray's path."),
            enabled=self.all_placed,
        )
        table.offer([undo_deeds(table, notes, "Take back the last change."), [show] * self.alone, [hide]])

    def _hide(self, *, showing: bool = False) -> None:
        self.send(self.hider, Hide(self.notes.balls, showing))
        self.table.play(sounds.LID)

    def touch(self, touch: Touch) -> None:
        if touch.port:
            self.table.refuse("Balls go inside the box. The ports are for rays.")
        else:
            self.toggle(touch.cell, secret=True)

    def dress(self, picture: Picture) -> None:
        picture.balls, picture.in_sight = self.notes.balls, True

    def status(self) -> str:
        port = self.table.port
        if port:
            result = trace(self.notes.balls, port, self.view.width, self.view.height)
            return f"A ray into {words.port_name(port)} {words.would(result)}."
        return "All placed. Now press Hide." if self.all_placed() else "Choose a cell for each ball."

    def draw(self, canvas: Canvas) -> None:
        wanted = self.view.ball_count
        panels.draw_ball_count(canvas, "Balls", len(self.notes.balls), wanted, pieces.HIDING_BLUE, SCORE_TOP + 12)
        whose = "" if self.alone else f" for {self.name(self.seeker)} to find"
        text = f"Place {words.counted(wanted, 'ball')}{whose}. Point at a port to see what its ray would do."
        panels.draw_notes(canvas, [("Hide the balls", text)], self.table.top_of_buttons)


class Searching(Placing):
    doing = (("act", "Fire or guess"), ("mark right_click", "Mark a cell or line"))

    def __init__(self, context: Context, table: Table, seeker: Seat, notes: Notes) -> None:
        super().__init__(context, table, seeker, notes)
        self._hints = Hints()
        hint = Deed(
            lambda: "Tell me more" if self._hints.steps else "Hint",
            self._ask,
            "The best port, then what is certain, then how many layouts remain. A hinted game sets no record.",
            "hint",
            enabled=lambda: self._hints.steps < HINT_STEPS,
        )
        assist = Deed(
            lambda: f"Assist: {'on' if self._assisted else 'off'}",
            lambda: self.app.prefer("assist", not self._assisted),
            "Draw rays through your own guesses, and tick the results that they explain.",
            "assist",
        )
        reveal = Deed("Reveal", self._reveal, self.once_placed("Open the box."), "finish", True, self.all_placed)
        undo = undo_deeds(table, notes, "Take back a guess or a mark. A ray cannot be taken back.")
        table.offer([undo, [assist], [hint] * self.alone, [reveal]])

    @property
    def _assisted(self) -> bool:
        return bool(self.app.preferences["assist"])

    @property
    def _clues(self) -> Clues:
        return Clues.of(self.view, self.box.rays)

    def _ask(self) -> None:
        if not self.box.hinted:
            self.send(self.seeker, TakeHint())
        self._hints.ask(self._clues, self.notes.balls)
        self.table.play(sounds.HINT)

    def _reveal(self) -> None:
        self.send(self.seeker, Reveal(self.notes.balls))

    def touch(self, touch: Touch) -> None:
        if touch.marking:
            self.notes.cycle(self.table.line_from(touch.port) if touch.port else [touch.cell])
            self.table.play(sounds.PENCIL, touch.cell)
        elif not touch.port:
            self.toggle(touch.cell)
        elif not ray_at(self.box.rays, touch.port):
            self.send(self.seeker, Probe(touch.port))

    def update(self, seconds: float) -> None:
        if self._hints.follow(self._clues):
            self.app.redraw()

    def dress(self, picture: Picture) -> None:
        picture.marks, picture.assist = self.notes.marks, self._assisted
        if hint := self._hints.hint:
            picture.suggested = [hint.advice.port] if hint.advice else []
            if self._hints.steps > 1:
                picture.sure_balls, picture.sure_empty = hint.balls, hint.empty

    def status(self) -> str:
        if port := self.table.port:
            return self._about(port)
        if self.all_placed():
            return "When you are sure of your guesses, press Reveal."
        return (
            "Place a guess in each cell where you think a ball lies."
            if self.box.rays
            else "Fire a ray into a grey port."
        )

    def _about(self, port: Port) -> str:
        ray = ray_at(self.box.rays, port)
        story = words.ray_story(ray) if ray else f"Fire into {words.port_name(port)}."
        if not (self._assisted and self.notes.balls):
            return story
        supposed = trace(self.notes.balls, ray.port if ray else port, self.view.width, self.view.height)
        if ray and supposed == ray.result:
            return f"{story} Your guesses explain it."
        return f"{story} By your guesses it {words.would(supposed)}."

    def draw(self, canvas: Canvas) -> None:
        wanted, hints = self.view.ball_count, self._hints
        y = panels.draw_score(canvas, self.box, wanted, SCORE_TOP)
        panels.draw_ball_count(canvas, "Guesses", len(self.notes.balls), wanted, pieces.GUESS_RED, y)
        if not hints.steps:
            panels.draw_legend(canvas)
            return
        steps = words.hint_steps(hints.hint)[: hints.steps] if hints.hint else [("Thinking…", "")]
        panels.draw_notes(canvas, steps, self.table.top_of_buttons, theme.ACCENT)
