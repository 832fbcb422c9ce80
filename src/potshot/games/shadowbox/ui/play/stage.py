"""A match with people at this screen: which box is on the table, and in which chapter of its round."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from potshot.core import codec
from potshot.core.rules import Over, Seat
from potshot.games.shadowbox.bots.courtesy import DRAWING
from potshot.games.shadowbox.rules.commands import EndMatch
from potshot.games.shadowbox.rules.events import Event, Fired, Revealed
from potshot.games.shadowbox.rules.rays import Ray, port_cells
from potshot.games.shadowbox.rules.view import View
from potshot.games.shadowbox.ui import sounds
from potshot.games.shadowbox.ui.board_input import BoardInput
from potshot.games.shadowbox.ui.drawing import panels
from potshot.games.shadowbox.ui.drawing.board import BoardMemo, Motion, rehearse_reveal
from potshot.games.shadowbox.ui.drawing.box import draw_background
from potshot.games.shadowbox.ui.drawing.layout import RIGHT
from potshot.games.shadowbox.ui.notes import Notes, RoundNotes
from potshot.games.shadowbox.ui.play.phases import HandOver, ScreenPhase, Waiting
from potshot.games.shadowbox.ui.play.placing import Hiding
from potshot.games.shadowbox.ui.play.record_tracker import RecordTracker
from potshot.games.shadowbox.ui.play.result import Result, ResultActions
from potshot.games.shadowbox.ui.play.searching import Searching
from potshot.shell import hints
from potshot.shell.canvas import Canvas
from potshot.shell.geometry import Rect
from potshot.shell.inputs import Input
from potshot.shell.menu import MenuItem
from potshot.shell.stage import Context, Stage

RIVAL_SECONDS = 0.8
"""A computer waits this long between rays, so that its search can be followed."""


class Step(NamedTuple):
    task: Literal["hide", "wait", "search", "look"]
    seeker: Seat
    round: int
    revealed: bool = False
    behind_card: bool = False


class PlayStage(Stage[View]):
    def __init__(self, context: Context[View]) -> None:
        super().__init__(context)
        view = self._view
        self._seats = self.session.seats
        self._board = BoardInput(self.app, self.controls, view.width, view.height)
        self.round_notes = RoundNotes.load(context.saved_state, view)
        self._motions = [Motion(box) for box in view.boxes]
        self._let_in: Step | None = None
        """The step whose hand-over card has been dismissed."""
        self._looking_at: Seat | None = None
        self._records = RecordTracker(self.app, self.session)
        self._memo = BoardMemo()
        self._rehearsal: Iterator[object] | None = None
        self.app.audio.prepare(sounds.ALL_FOUND, sounds.SOME_MISSED)
        self._step = self._current_step()
        self._phase = self._open(self._step, fresh=False)

    @property
    def _view(self) -> View:
        view: View = self.session.view
        return view

    @property
    def _by_hand(self) -> bool:
        return bool(self.session.options["setup"] == "human")

    def _current_step(self) -> Step:
        """At one screen the searches come in turn: the first player hides first, or else searches first."""
        view, here = self._view, self._seats
        seekers = sorted(range(len(view.boxes)), key=lambda seat: (seat in here, -seat if self._by_hand else seat))
        for seeker in seekers:
            box = view.boxes[seeker]
            if not box.filled and len(view.boxes) - 1 - seeker in here:
                return self._carded(Step("hide", seeker, view.round))
            if seeker in here and not box.outcome:
                return self._carded(Step("search" if box.filled else "wait", seeker, view.round))
            if seeker in here and self._must_pass_on(seeker):
                return Step("look", seeker, view.round, revealed=True)
        seeker = seekers[-1] if self._looking_at is None else self._looking_at
        return Step("look", seeker, view.round, revealed=bool(view.boxes[seeker].outcome))

    def _carded(self, step: Step) -> Step:
        return step._replace(behind_card=len(self._seats) > 1 and self._by_hand and step != self._let_in)

    def _must_pass_on(self, seeker: Seat) -> bool:
        unfinished = any(not self._view.boxes[seat].outcome for seat in self._seats)
        return unfinished and seeker not in self.round_notes.passed_on

    def _open(self, step: Step, *, fresh: bool) -> ScreenPhase:
        seeker, round_notes = step.seeker, self.round_notes
        other = len(self._view.boxes) - 1 - seeker
        actor = other if step.task == "hide" else seeker
        self._board.seat = actor if actor in self._seats else self._seats[0]
        basics = self.context, self._board, seeker
        if step.behind_card:
            return HandOver(*basics, lambda: self._let_through(step), hidden=step.task != "hide")
        if step.task == "hide":
            return Hiding(*basics, round_notes.hiding.setdefault(seeker, Notes()))
        if step.task == "search":
            return Searching(*basics, round_notes.seeking.setdefault(seeker, Notes()))
        if step.task == "wait":
            return Waiting(*basics)
        pass_on = (lambda: round_notes.passed_on.append(seeker)) if self._must_pass_on(seeker) else None
        return Result(*basics, ResultActions(pass_on, lambda: self._look_at(other), self._records), fresh=fresh)

    def _let_through(self, step: Step) -> None:
        self._let_in = step._replace(behind_card=False)

    def _look_at(self, seat: Seat) -> None:
        self._looking_at = seat

    def _keep_up(self) -> None:
        """Turn to the chapter that the match has come to."""
        if self._view.round != self.round_notes.round:
            self.round_notes, self._looking_at, self._records.remark = RoundNotes(self._view.round), None, ""
        step = self._current_step()
        if step != self._step:
            self._phase.close()
            self._phase, self._step = self._open(step, fresh=self._step.task == "search"), step
            self.app.redraw()

    @property
    def holding(self) -> bool:
        view = self._view
        if isinstance(self.session.due, Over):
            played_out = view.round == view.rounds and all(box.outcome for box in view.boxes)
            return played_out and (self._phase.holding or not isinstance(self._phase, Result))
        pace = RIVAL_SECONDS if self._step.task != "look" else RIVAL_SECONDS / 4
        return any(motion.since_ray < pace for seat, motion in enumerate(self._motions) if seat not in self._seats)

    @property
    def animating(self) -> bool:
        return any(motion.moving for motion in self._motions) and not self.app.preferences["reduced_motion"]

    @property
    def notice_area(self) -> Rect:
        return Rect(RIGHT.x - 12, 16, RIGHT.width + 24, 300)

    def handle(self, given: Input) -> bool:
        self._keep_up()
        before = self._view
        used = self._phase.handle(given)
        if self._view is not before:
            self._note_attempt()
        self._keep_up()
        return used

    def _note_attempt(self) -> None:
        self._records.note_attempt(self.round_notes.seeking.get(0, Notes()))

    def on_event(self, event: Event) -> None:
        view = self._view
        if isinstance(event, Fired) and event.seat == self._step.seeker:
            place = port_cells(view.width, view.height).get(event.port)
            self._board.play(sounds.sound_of(Ray(event.port, event.result)), place)
        elif isinstance(event, Revealed) and event.seat == self._step.seeker:
            self._board.play(sounds.SOME_MISSED if event.wrong else sounds.ALL_FOUND)
            if self._seats == (event.seat,) and not self._by_hand and view.boxes[event.seat].outcome:
                self._records.note_reveal(view.boxes[event.seat])

    def update(self, seconds: float) -> None:
        self._keep_up()
        if isinstance(self._phase, Searching):
            self._records.load_chunk(self._phase.notes)
        self._phase.update(seconds)
        self._keep_up()
        for motion, box in zip(self._motions, self._view.boxes, strict=True):
            motion.follow(box, seconds)

    def draw(self, canvas: Canvas) -> None:
        self._keep_up()
        with DRAWING:
            self._draw(canvas)

    def _draw(self, canvas: Canvas) -> None:
        view, phase, seeker = self._view, self._phase, self._step.seeker
        still = self.app.preferences["reduced_motion"]
        draw_background(canvas)
        picture = self._motions[seeker].picture(view.boxes[seeker], still=still)
        picture.cursor = self._board.cursor
        phase.dress(picture)
        self._memo.draw(canvas, self._board.layout, picture)
        self._rehearsal = self._rehearsal or rehearse_reveal(canvas, self._board.layout)
        next(self._rehearsal, None)
        on_table = self._board.seat if self._step.task == "hide" else seeker
        whose = f" · {self.session.players[on_table].name}" * (len(view.boxes) > 1)
        panels.draw_title(canvas, "Shadow Box", panels.round_name(view) + whose)
        panels.draw_totals(canvas, view, self.session.players, on_table)
        if len(view.boxes) > len(self._seats) and self._step.task == "search":
            rival = self._motions[1 - seeker].picture(view.boxes[1 - seeker], still=still)
            panels.draw_rival(canvas, view, self.session.players[1 - seeker].name, rival)
        phase.draw(canvas)
        self._board.draw(canvas, phase.status(), phase.doing, hints.PAUSE)

    def pause_items(self) -> Sequence[MenuItem]:
        if not self.session.in_charge or isinstance(self.session.due, Over):
            return ()
        text = "Finish with the totals as they stand. An unfinished round does not count."
        return [MenuItem("End the match", text, lambda: self.session.order(EndMatch()))]

    def saved_state(self) -> bytes:
        return codec.encode(self.round_notes)

    def close(self) -> None:
        self._note_attempt()
        self._phase.close()
