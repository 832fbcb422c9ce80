"""The search: rays, guesses and marks, with the assist and the hints."""

from potshot.core.rules import Seat
from potshot.games.shadowbox.bots.analysis import Clues
from potshot.games.shadowbox.rules.commands import Probe, Reveal, TakeHint
from potshot.games.shadowbox.rules.rays import Port, follow, trace
from potshot.games.shadowbox.rules.view import View
from potshot.games.shadowbox.ui import sounds, wording
from potshot.games.shadowbox.ui.board_buttons import ButtonSpec
from potshot.games.shadowbox.ui.board_input import MARK_KEYS, BoardInput, CellAction
from potshot.games.shadowbox.ui.drawing import legend, panels, sprites
from potshot.games.shadowbox.ui.drawing.board import Picture, ray_at
from potshot.games.shadowbox.ui.drawing.layout import RIGHT
from potshot.games.shadowbox.ui.notes import Notes
from potshot.games.shadowbox.ui.panel import section
from potshot.games.shadowbox.ui.play.phases import SCORE_BOTTOM
from potshot.games.shadowbox.ui.play.placing import Placing, undo_buttons
from potshot.games.shadowbox.ui.play.solver_jobs import HINT_STEPS, Hints
from potshot.shell import theme
from potshot.shell.canvas import Canvas
from potshot.shell.stage import Context
from potshot.shell.widgets import Widget


class Searching(Placing):
    shows_score = True
    key_hints = (("act", "Fire or guess"), MARK_KEYS)

    def __init__(self, context: Context[View], board: BoardInput, seeker: Seat, notes: Notes) -> None:
        super().__init__(context, board, seeker, notes)
        self._hints = Hints(self.app.jobs)
        hint = ButtonSpec(
            lambda: "Tell me more" if self._hints.steps else "Hint",
            self._ask,
            "The best port, then what is certain, then how many layouts remain. A hinted game sets no record.",
            "hint",
            enabled=lambda: self._hints.steps < HINT_STEPS,
        )
        assist = ButtonSpec(
            lambda: f"Assist: {'on' if self._assisted else 'off'}",
            lambda: self.app.prefer("assist", not self._assisted),
            "Draw rays through your own guesses, and tick the results that they explain.",
            "assist",
        )
        reveal = ButtonSpec(
            "Reveal",
            self._reveal,
            self.once_placed(lambda: f"Open the box. {self._assist_summary()}".strip()),
            "finish",
            True,
            self.all_placed,
        )
        undo = undo_buttons(board, notes, "Take back a guess or a mark. A ray cannot be taken back.")
        board.set_buttons([undo, [assist], [hint] * self.alone, [reveal]], can_mark=True)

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
        self.board.play(sounds.HINT)

    def _reveal(self) -> None:
        self.send(self.seeker, Reveal(self.notes.balls))

    def act_on(self, action: CellAction) -> None:
        if action.marking:
            self.notes.cycle(self.board.line_from(action.port) if action.port else [action.cell])
            self.board.play(sounds.MARK, action.cell)
        elif not action.port:
            self.toggle(action.cell)
        elif not ray_at(self.box.rays, action.port):
            self.send(self.seeker, Probe(action.port))

    def update(self, seconds: float) -> None:
        if self._hints.update(self._clues):
            self.app.redraw()

    def add_to_picture(self, picture: Picture) -> None:
        picture.marks, picture.assist = self.notes.marks, self._assisted
        if hint := self._hints.hint:
            picture.suggested = [hint.advice.port] if hint.advice else []
            if self._hints.steps > 1:
                picture.sure_balls, picture.sure_empty = hint.balls, hint.empty

    def status(self) -> str:
        if port := self.board.port:
            return self._describe_port(port)
        if self.all_placed():
            return f"{self._assist_summary()} When you are sure, press Reveal.".strip()
        if self.extra_balls > 0:
            return f"That is {wording.counted(self.extra_balls, 'guess', 'guesses')} too many."
        if self.box.rays:
            return "Fire more rays, and place a guess wherever you think a ball lies."
        return "Fire a ray into a grey port."

    def _assist_summary(self) -> str:
        """The assist's ticks and crosses, summed up."""
        if not (self._assisted and self.box.rays):
            return ""
        size = self.view.width, self.view.height
        unexplained = sum(follow(self.notes.balls, ray.port, *size)[0] != ray for ray in self.box.rays)
        return (
            f"Your guesses leave {wording.counted(unexplained, 'ray')} unexplained."
            if unexplained
            else "Your guesses explain every ray."
        )

    def _describe_port(self, port: Port) -> str:
        ray = ray_at(self.box.rays, port)
        description = wording.describe_ray(ray) if ray else f"Fire into {wording.port_name(port)}."
        if not (self._assisted and self.notes.balls):
            return description
        predicted = trace(self.notes.balls, ray.port if ray else port, self.view.width, self.view.height)
        if ray and predicted == ray.result:
            return f"{description} Your guesses explain it."
        return f"{description} By your guesses it {wording.would(predicted)}."

    def draw(self, canvas: Canvas) -> None:
        wanted, hints = self.view.ball_count, self._hints
        panels.draw_ball_count(canvas, "Guesses", len(self.notes.balls), wanted, sprites.GUESS_RED, SCORE_BOTTOM)
        if not hints.steps:
            legend.draw(canvas, legend.SEARCH + (legend.ASSIST,) * self._assisted, self.board.top_of_buttons)
            return
        steps = wording.hint_steps(hints.hint)[: hints.steps] if hints.hint else [("Thinking…", "")]
        panels.draw_sections(canvas, steps, self.board.top_of_buttons, theme.ACCENT)
        if hints.hint and hints.steps > 1:
            for state, cells in (("a ball", hints.hint.balls), ("empty", hints.hint.empty)):
                canvas.announce(f"Certainly {state}: {wording.cell_list(cells)}." if cells else "", RIGHT)

    def rows(self) -> list[Widget]:
        hints = self._hints
        steps = wording.hint_steps(hints.hint)[: hints.steps] if hints.hint else [("Thinking…", "")] * bool(hints.steps)
        return [row for step in steps for row in section(*step, theme.ACCENT)]

    def more_rows(self) -> list[Widget]:
        return legend.rows(legend.SEARCH + (legend.ASSIST,) * self._assisted)

    def count(self) -> str:
        return f"Guesses: {len(self.notes.balls)} of {self.view.ball_count}"

    def close(self) -> None:
        self._hints.cancel()
