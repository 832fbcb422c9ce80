"""A match with people at this screen: which box is shown, and in which phase of its round."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from potshot.core import codec
from potshot.core.phone_layout import PhoneLayout
from potshot.core.rules import Over, Seat
from potshot.games.shadowbox.rules.commands import EndMatch
from potshot.games.shadowbox.rules.events import Event, Fired, Revealed
from potshot.games.shadowbox.rules.rays import Ray, port_cells
from potshot.games.shadowbox.rules.scores import Limits, limits_for
from potshot.games.shadowbox.rules.view import View
from potshot.games.shadowbox.ui import sounds, wording
from potshot.games.shadowbox.ui.board.input import BoardInput
from potshot.games.shadowbox.ui.board.panel import Header, section
from potshot.games.shadowbox.ui.drawing import panels
from potshot.games.shadowbox.ui.drawing.board import (
    AnimationClock,
    Picture,
    draw_board,
    reveal_images,
)
from potshot.games.shadowbox.ui.drawing.box import draw_background
from potshot.games.shadowbox.ui.drawing.layout import BOARD, LEFT, RIGHT, BoardLayout
from potshot.games.shadowbox.ui.notes import Notes, RoundNotes
from potshot.games.shadowbox.ui.phone import BOX
from potshot.games.shadowbox.ui.play.phases import (
    SCORE_TOP,
    HandOver,
    ScreenPhase,
    Waiting,
    takes_turns,
    view_on_screen,
)
from potshot.games.shadowbox.ui.play.placing import Hiding
from potshot.games.shadowbox.ui.play.record_tracker import RecordTracker
from potshot.games.shadowbox.ui.play.result import Result, ResultActions, ends_by_itself
from potshot.games.shadowbox.ui.play.searching import Searching
from potshot.shell import theme, widgets
from potshot.shell.canvas import Canvas
from potshot.shell.geometry import Rect
from potshot.shell.image import Image
from potshot.shell.inputs import Input
from potshot.shell.layout import Layout
from potshot.shell.menu import Dialog, MenuItem
from potshot.shell.panel_cache import PanelCache
from potshot.shell.stage import Context, Stage

_LEFT_COLUMN = Rect(LEFT.x - 8, LEFT.y - 12, BOARD.x - LEFT.x + 8, LEFT.height + 24)
RIVAL_SECONDS = 0.8
"""A bot waits this long between rays, so that its search can be followed."""


class PhaseKey(NamedTuple):
    """Says which phase to show. When it changes, a new phase is opened."""

    task: Literal["hide", "wait", "search", "look"]
    seeker: Seat
    round: int
    revealed: bool = False
    behind_card: bool = False


class ShadowBoxStage(Stage[View]):
    shows_brief = True

    def __init__(self, context: Context[View]) -> None:
        super().__init__(context)
        view = self._view
        self._seats = self.session.seats
        self._board = BoardInput(self.app, self.controls, view.width, view.height)
        self._board.pans_sounds = not takes_turns(self.session)
        self.round_notes = RoundNotes.load(context.saved_state, view)
        self._clocks = [AnimationClock(box) for box in view.boxes]
        self._handed_over: PhaseKey | None = None
        """The phase whose hand-over card has been dismissed."""
        self._looking_at: Seat | None = None
        self._records = RecordTracker(self.app, self.session)
        self._column_cache = PanelCache()
        self._unprepared: Iterator[Image] | None = None
        self.app.audio.prepare(sounds.ALL_FOUND, sounds.SOME_MISSED)
        self._key = self._current_key()
        self._phase = self._open(self._key, fresh=False)

    @property
    def _view(self) -> View:
        return view_on_screen(self.session)

    @property
    def _players_hide(self) -> bool:
        return bool(self.session.options["setup"] == "human")

    def _current_key(self) -> PhaseKey:
        """At one screen the searches come in turn: the first player hides first, or else searches first."""
        view, here = self._view, self._seats
        if view.race:
            return self._race_key()
        seekers = sorted(range(len(view.boxes)), key=lambda seat: (seat in here, -seat if self._players_hide else seat))
        for seeker in seekers:
            box = view.boxes[seeker]
            if not box.filled and len(view.boxes) - 1 - seeker in here:
                return self._with_hand_over(PhaseKey("hide", seeker, view.round))
            if seeker in here and not box.outcome:
                return self._with_hand_over(PhaseKey("search" if box.filled else "wait", seeker, view.round))
            if seeker in here and self._must_hand_over(seeker):
                return PhaseKey("look", seeker, view.round, revealed=True)
        seeker = seekers[-1] if self._looking_at is None else self._looking_at
        return PhaseKey("look", seeker, view.round, revealed=bool(view.boxes[seeker].outcome))

    def _race_key(self) -> PhaseKey:
        """No box is opened until everyone at this screen has searched."""
        view = self._view
        for seeker in self._seats:
            if not view.finished[seeker]:
                return self._with_hand_over(PhaseKey("search", seeker, view.round))
        seeker = self._seats[0] if self._looking_at is None else self._looking_at
        return PhaseKey("look", seeker, view.round, revealed=view.finished[seeker])

    def _with_hand_over(self, key: PhaseKey) -> PhaseKey:
        secret = self._players_hide or self._view.race
        return key._replace(behind_card=len(self._seats) > 1 and secret and key != self._handed_over)

    def _must_hand_over(self, seeker: Seat) -> bool:
        unfinished = any(not self._view.boxes[seat].outcome for seat in self._seats)
        return unfinished and seeker not in self.round_notes.passed_on

    def _open(self, key: PhaseKey, *, fresh: bool) -> ScreenPhase:
        seeker, round_notes = key.seeker, self.round_notes
        other = len(self._view.boxes) - 1 - seeker
        actor = other if key.task == "hide" else seeker
        self._board.seat = actor if actor in self._seats else self._seats[0]
        basics = self.context, self._board, seeker
        if key.behind_card:
            return HandOver(*basics, lambda: self._dismiss_card(key), hidden=key.task != "hide")
        if key.task == "hide":
            return Hiding(*basics, round_notes.hiding.setdefault(seeker, Notes()))
        if key.task == "search":
            if self._view.race:  # eight players' undo would make the saved match too large
                round_notes.seeking = {seat: notes for seat, notes in round_notes.seeking.items() if seat == seeker}
            return Searching(*basics, round_notes.seeking.setdefault(seeker, Notes()))
        if key.task == "wait":
            return Waiting(*basics)
        next_player = (lambda: round_notes.passed_on.append(seeker)) if self._must_hand_over(seeker) else None
        following = (seeker + 1) % len(self._view.boxes)
        self.own_result = ends_by_itself(self.session)
        return Result(*basics, ResultActions(next_player, lambda: self._look_at(following), self._records), fresh=fresh)

    def _dismiss_card(self, key: PhaseKey) -> None:
        self._handed_over = key._replace(behind_card=False)

    def _look_at(self, seat: Seat) -> None:
        self._looking_at = seat

    def _update_phase(self) -> None:
        """Open the phase that the match has reached."""
        if self._view.round != self.round_notes.round:
            self.round_notes, self._looking_at, self._records.remark = RoundNotes(self._view.round), None, ""
        key = self._current_key()
        if key != self._key:
            self._phase.close()
            self._phase, self._key = self._open(key, fresh=self._key.task == "search"), key
            self.app.redraw()

    @property
    def holding(self) -> bool:
        view = self._view
        if isinstance(self.session.due, Over):
            played_out = view.round == view.rounds and all(box.outcome for box in view.boxes)
            return played_out and (self._phase.holding or not isinstance(self._phase, Result))
        pace = RIVAL_SECONDS if self._key.task != "look" else RIVAL_SECONDS / 4
        return any(clock.since_ray < pace for seat, clock in enumerate(self._clocks) if seat not in self._seats)

    @property
    def animating(self) -> bool:
        return any(clock.moving for clock in self._clocks) and not self.app.preferences["reduced_motion"]

    @property
    def notice_area(self) -> Rect:
        return (
            Rect(RIGHT.x - 12, 16, RIGHT.width + 24, 300) if self._board.areas.three_columns else self._board.panel.area
        )

    def lay_out(self, layout: Layout) -> None:
        super().lay_out(layout)
        self._board.lay_out(layout, networked=self.session.networked)

    @property
    def tag_area(self) -> Rect:
        return self._board.areas.tag

    @property
    def phone_layout(self) -> PhoneLayout:
        return BOX

    @property
    def acting_seats(self) -> Sequence[Seat]:
        """The rules let both act at once, but one screen shows one box."""
        return (self._board.seat,) if self._key.task in ("hide", "search") else ()

    def handle(self, given: Input) -> bool:
        self._update_phase()
        before = self.session.view
        used = self._phase.handle(given)
        if self.session.view is not before:
            self._save_attempt()
        self._update_phase()
        return used

    def _save_attempt(self) -> None:
        self._records.save_attempt(self.round_notes.seeking.get(0, Notes()))

    def on_event(self, event: Event) -> None:
        view = self._view
        if isinstance(event, Fired) and event.seat == self._key.seeker:
            place = port_cells(view.width, view.height).get(event.port)
            self._board.play(sounds.sound_of(Ray(event.port, event.result)), place)
        elif isinstance(event, Revealed) and event.seat == self._key.seeker:
            self._board.play(sounds.SOME_MISSED if event.wrong else sounds.ALL_FOUND)
            counts = self._seats == (event.seat,) and not self._players_hide and self.context.purpose == "play"
            if counts and view.boxes[event.seat].outcome:
                self._records.save_reveal(view.boxes[event.seat])

    def update(self, seconds: float) -> None:
        self._update_phase()
        if isinstance(self._phase, Searching):
            self._records.restore_attempt(self._phase.notes)
        self._phase.send_waiting()
        self._phase.update(seconds)
        self._update_phase()
        for clock, box in zip(self._clocks, self._view.boxes, strict=True):
            clock.follow(box, seconds)

    def draw(self, canvas: Canvas) -> None:
        self._update_phase()
        view, phase, seeker = self._view, self._phase, self._key.seeker
        still = self.app.preferences["reduced_motion"]
        draw_background(canvas)
        shown_seat = self._board.seat if self._key.task == "hide" else seeker
        picture = self._clocks[seeker].picture(view.boxes[seeker], still=still)
        picture.cursor = self._board.cursor
        phase.add_to_picture(picture)
        status, board = phase.status(), self._board
        if board.areas.three_columns:
            whose = f" · {self.session.players[shown_seat].name}" * (len(view.boxes) > 1)
            self._draw_title_and_scores(canvas, self._round_name + whose, shown_seat)
        board.draw_board(canvas, picture, status, covered=phase.covers_board)
        phase.draw_card(canvas)
        self._unprepared = self._unprepared or iter(reveal_images(canvas, self._board.layout))
        if image := next(self._unprepared, None):  # one in each frame
            canvas.prepare(image)
        rival, brief = None, self.brief if self._key.task == "search" else None
        if len(view.boxes) > len(self._seats) and self._key.task == "search" and not view.race:
            rival = self._clocks[1 - seeker].picture(view.boxes[1 - seeker], still=still)
        if not board.areas.three_columns:
            rows = phase.rows() + (section(*brief, theme.ACCENT) if brief else []), self._more_rows(rival)
            board.draw_panel(canvas, self._header(shown_seat), rows, status, phase.key_hints, phase.leave_hint)
            return
        if rival:
            panels.draw_rival(canvas, view, self.session.players[1 - seeker].name, rival)
        if brief:
            panels.draw_brief(canvas, *brief)
        phase.draw(canvas)
        board.draw(canvas, status, phase.key_hints, phase.leave_hint)

    @property
    def _limits(self) -> Limits | None:
        if self.context.purpose == "challenge":
            return None
        return limits_for(self._view.width, self._view.height, self._view.ball_count, self._phase.par)

    @property
    def _round_name(self) -> str:
        return "Challenge" if self.context.purpose == "challenge" else panels.round_name(self._view)

    def _header(self, shown_seat: Seat) -> Header:
        view, box = self._view, self._phase.box
        header = Header("Shadow Box", self._round_name, note=self._phase.count())
        if box.day:
            header = header._replace(title="Daily box", subtitle=box.day)
        if len(view.boxes) > 1:
            header = header._replace(title=self.session.players[shown_seat].name, colour=theme.SEAT_COLOURS[shown_seat])
        if not self._phase.shows_score:
            return header
        grade = panels.grade_of(box, self._limits)
        return header._replace(
            subtitle=", ".join(filter(None, (header.subtitle, panels.labels(box)))),
            score=", ".join(filter(None, (wording.counted(box.score, "point"), grade))),
            score_colour=panels.RATING_COLOURS.get(grade, theme.TEXT),
        )

    def _more_rows(self, rival: Picture | None) -> list[widgets.Widget]:
        view = self._view
        listed = panels.total_rows(view, self.session.players)
        if rival:
            size = view.width, view.height
            listed.append(
                widgets.Picture(lambda canvas, area: draw_board(canvas, BoardLayout(*size, area), rival), 150)
            )
        return listed + self._phase.more_rows()

    def _draw_title_and_scores(self, canvas: Canvas, subtitle: str, shown_seat: Seat) -> None:
        view, players, box = self._view, self.session.players, self._phase.box

        def paint() -> None:
            panels.draw_title(canvas, "Shadow Box", subtitle)
            canvas.announce(f"{subtitle}.", _LEFT_COLUMN)
            if self.context.purpose != "challenge":
                panels.draw_totals(canvas, view, players, shown_seat)
            if self._phase.shows_score:
                unrated = (
                    "Fewer points win a better medal."
                    if self.context.purpose == "challenge"
                    else "This box is rated against par."
                )
                panels.draw_score(canvas, box, self._limits, SCORE_TOP, unrated)

        content = subtitle, shown_seat, view, self._key, self._limits, tuple(player.name for player in players)
        self._column_cache.draw(canvas, _LEFT_COLUMN, content, paint, draw_background)

    def pause_items(self) -> Sequence[MenuItem]:
        if not self.session.in_charge or isinstance(self.session.due, Over) or self.context.purpose == "challenge":
            return ()
        if ends_by_itself(self.session):
            return ()
        return [MenuItem("End the match", "Finish with the totals as they stand.", self._confirm_end)]

    def _confirm_end(self) -> None:
        def end() -> None:
            if not isinstance(self.session.due, Over):
                self.session.order(EndMatch())

        if all(self._view.finished):
            end()
            return
        items = [MenuItem("Keep playing", "", lambda: None), MenuItem("End the match now", "", end)]
        text = "This round is not finished, so it will not count."
        if isinstance(self._phase, Searching):
            items.insert(1, self._phase.give_up_item())
            text += " To see where the balls are, give up instead."
        self.app.push(Dialog(self.app, "End the match?", text, items))

    def saved_state(self) -> bytes:
        return codec.encode(self.round_notes)

    def close(self) -> None:
        self._save_attempt()
        self._phase.close()
