"""Joining with no window: a computer plays the seat."""

from concurrent.futures import Future
from typing import Any

from potshot.arena.report import Report
from potshot.core.bot_runner import BotFailed, SeatedBot
from potshot.core.errors import PotshotError
from potshot.core.local_session import in_background
from potshot.core.players import is_bot_file
from potshot.core.rng import derive_seed
from potshot.core.rules import Seat
from potshot.net.guest import GuestClient
from potshot.net.messages import ANY_BOT, NOT_YOUR_TURN
from potshot.net.guest_session import GuestSession
from potshot.net.loop_clock import LoopClock


class _GuestBot:
    """A computer in a guest's seat. On a Turn it thinks on a thread, so that the guest's pulse goes on."""

    def __init__(self, session: GuestSession, kind: str, seed: int) -> None:
        self.session, seat = session, session.seats[0]
        self._bot = SeatedBot(session.game, kind, seat, derive_seed(seed, f"seat {seat}"))
        self._thought: Future[Any] | None = None

    def steer(self, seat: Seat) -> Any:
        return self._bot.act(self.session.view)

    def take_turn(self) -> None:
        seat, view = self.session.seat_to_move, self.session.view
        if seat is None:
            self._thought = None  # the turn may have been played for us meanwhile
        elif self._thought is None:
            self._thought = in_background(lambda: self._bot.act(view))
        elif self._thought.done():
            thought, self._thought = self._thought, None
            self.session.submit(seat, thought.result())


def run_guest(visit: GuestClient, kind: str, seed: int, pace: LoopClock) -> Report | None:
    """Play or watch one match. None if it was stopped; PotshotError if the visit or the bot failed."""

    def refused(reason: str) -> None:
        if reason != NOT_YOUR_TURN:
            raise BotFailed(f"Illegal command: {reason}")

    visit.on_refusal = refused
    pilot: _GuestBot | None = None
    try:
        while not pace.stopped:
            seconds = pace.wait()
            visit.pump()
            if visit.report:
                return visit.report
            if visit.farewell:
                raise PotshotError(visit.farewell)
            session = visit.session
            if session and session.seats and (pilot is None or pilot.session is not session):
                kind = session.game.default_bot if kind == ANY_BOT else kind
                opponent = session.game.bot_spec(kind)
                pilot = _GuestBot(session, kind, seed) if names_file(kind) or (opponent and opponent.bot) else None
            if session:
                session.update(seconds, pilot.steer if pilot else lambda seat: None)
            if pilot:
                pilot.take_turn()
    except BotFailed as failure:
        raise PotshotError(f"{kind} failed, and has left the match:\n{failure}") from None
    return None
